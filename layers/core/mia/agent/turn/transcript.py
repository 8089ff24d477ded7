"""A turn as the model is shown it: the frozen prompt, then each message and the results of its calls."""

import re
from collections.abc import Iterable

from mia.agent.turn.calls import ASK_LATER, Call
from mia.agent.turn.records import MessageStep, ResearchStep
from mia.agent.turn.state import TurnState
from mia.llm import types as llm
from mia.memory.recall.context import as_data, describe
from mia.memory.recall.hits import Evidence


def transcript(state: TurnState) -> list[llm.Message]:
    own = (number for number, step in enumerate(state.steps) if not isinstance(step, ResearchStep))
    return transcript_of(state, own)


def transcript_of(state: TurnState, steps: Iterable[int], *more: llm.Text) -> list[llm.Message]:
    """With these steps alone, and `more` after the user's message."""
    asked: list[llm.Part] = [
        llm.Text(text=state.prompt.context),
        llm.Text(text=state.message.text, spoken=True),
        *more,
    ]
    messages = [*state.prompt.history, llm.Message(role="user", parts=asked)]
    for number in steps:
        if isinstance(step := state.steps[number], MessageStep) and step.message:
            messages.append(step.message)
        if results := [_result(state, call) for call in state.calls if call.step == number]:
            messages.append(llm.Message(role="user", parts=[*results]))
    return messages


def evidence_line(state: TurnState, hit: Evidence, *, found: bool = False) -> str:
    return describe(hit, state.labels[hit.ref], state.turn.speaker, state.prompt.profile.zone, found=found)


def _result(state: TurnState, call: Call) -> llm.ToolResult:
    if call.asks and call not in state.asking:
        return llm.ToolResult(call_id=call.request.id, content=ASK_LATER)
    lines = [call.error, call.outcome.text]
    if call.is_unknown:
        lines.append("Whether it took effect is unknown.")
    if data := _data(state, call):
        lines += ["<data>", *data, "</data>"]
    content = "\n".join(filter(None, lines))
    return llm.ToolResult(call_id=call.request.id, content=content, is_error=not (call.ok or call.asks))


def _data(state: TurnState, call: Call) -> list[str]:
    found = call.outcome.degraded is not None
    lines = [evidence_line(state, hit, found=found) for hit in call.evidence]
    if call.outcome.data:
        data = as_data(call.outcome.data)
        for hit in call.evidence:
            data = re.sub(rf"{re.escape(hit.ref)}(?![\w-])", state.labels[hit.ref], data)
        lines.append(data)
    return lines
