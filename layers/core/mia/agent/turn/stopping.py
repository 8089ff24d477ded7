"""Ends a turn at its user's request, with the text so far and a true account of its actions."""

import time
from collections.abc import Mapping
from contextlib import suppress

from mia.agent.runtime import Runtime
from mia.agent.turn.answers import stopped_answer
from mia.agent.turn.drafts import current_draft
from mia.agent.turn.ending import end_early
from mia.agent.turn.records import RESULTS, CallResult, result_id
from mia.agent.turn.state import TurnState
from mia.agent.turn.toolset import tools_of
from mia.stores.ports import ABSENT, Conflict
from mia.stores.records import retry_on_conflict
from mia.tools.tool import Tool

WAIT_FOR_WRITES = 3.0
"""Seconds that a call which changes something gets to finish. After that its outcome is called unknown."""
_PAUSE = 0.05
_SKIPPED = CallResult(state="refused", error="The user stopped the turn before this ran.", skipped=True)


def stop_turn(runtime: Runtime, turn_id: str) -> None:
    """Its steps, and its request to the model, notice that it has ended. An ended turn stays as it is."""
    memory, until = runtime.memory, time.monotonic() + WAIT_FOR_WRITES

    def attempt() -> None:
        state = TurnState.load(memory, turn_id)
        while state.turn.answer is None and _settle_calls(state, tools_of(runtime, state), until):
            time.sleep(_PAUSE)
            state = TurnState.load(memory, turn_id)
        if state.turn.answer is None:
            end_early(state, stopped_answer(state, current_draft(state).text))

    retry_on_conflict(attempt)


def _settle_calls(state: TurnState, tools: Mapping[str, Tool], until: float) -> bool:
    """Keep the latest calls from starting, and tell whether there is anything still to wait for."""
    step = len(state.steps) - 1
    is_unsettled = state.is_erasing and time.monotonic() < until
    for branch, call in enumerate(each for each in state.calls if each.step == step):
        tool = tools.get(call.request.name)
        # A repeatable write claims no result beforehand, so it may be running already.
        if call.result is None and not (tool and tool.writes and tool.repeatable):
            put = RESULTS.put(result_id(state.turn.id, step, branch), _SKIPPED, ABSENT)
            with suppress(Conflict):
                state.memory.table.write([put, state.still_running])
            is_unsettled = True
        elif tool and tool.writes and (call.result is None or call.result.state == "started"):
            is_unsettled |= time.monotonic() < until
    return is_unsettled
