"""One tool call: its guards, its retries and its record."""

import threading
import time
from concurrent.futures import Future, wait
from contextlib import suppress
from datetime import timedelta
from typing import Any

from mia import clock
from mia.agent.extraction.second_reading import read_again
from mia.agent.runtime import Runtime
from mia.agent.turn import events
from mia.agent.turn.calls import INTERRUPTED, NEEDS_APPROVAL
from mia.agent.turn.events import ATTEMPTS
from mia.agent.turn.records import FAILED_CALLS, RESULTS, CallResult, FailedCall, result_id
from mia.agent.turn.state import TurnState
from mia.agent.turn.waking import wait_for_search
from mia.errors import InvalidInput, NotFound
from mia.language.passages import shorten
from mia.llm.types import ToolCall
from mia.memory.recall.context import as_data
from mia.stores.jobs import cause
from mia.stores.ports import ABSENT, Conflict, Write
from mia.tools.tool import Outcome, Tool, TurnContext

_EARLIER_MESSAGES = 6
_LONGEST_EARLIER = 2000


def call_tool(runtime: Runtime, state: TurnState, branch: int) -> None:
    table, step = runtime.memory.table, len(state.steps) - 1
    call = [each for each in state.calls if each.step == step][branch]
    if call.result:
        return  # done, or begun by a tool that must not run twice
    request, id = call.request, result_id(state.turn.id, step, branch)
    tool = runtime.tools.get(request.name)
    runtime.observe(events.calling(request))

    failure_id = fingerprint(state, request)
    is_approved = state.steps[step].goal == "approved"
    version = ABSENT
    writes: list[Write] = []
    if tool is None:
        result = CallResult(state="refused", error=f"There is no such tool. Use: {', '.join(runtime.tools)}.")
    elif request.malformed is not None:
        result = CallResult(state="refused", error="The arguments were not a JSON object.")
    elif not is_approved and (blocked := _repeated_failure(state, failure_id)):
        result = CallResult(state="failed", error=blocked, writes=tool.writes)
    elif tool.asks and not is_approved:
        result = _to_approve(tool, request.arguments)
    else:
        if not tool.repeatable:
            started = CallResult(state="started", attempts=1, error=INTERRUPTED, writes=tool.writes)
            claim = RESULTS.put(id, started, ABSENT)
            try:
                table.write([claim, state.still_running])
            except Conflict:
                return  # another run of this step has it, or the turn has ended
            version = claim.version
        result = _attempts(runtime, tool, request.arguments, _context(runtime, state, id))
        if result.error and not result.outcome.unstored:  # unstored facts are reported one by one
            # A refusal depends on the user's message, so it binds this turn only.
            wait = 0 if result.state == "refused" else runtime.settings.failed_call_cooldown
            failure = FailedCall(
                turn=state.turn.id, until=clock.now() + timedelta(seconds=wait), error=result.error
            )
            writes.append(FAILED_CALLS.put(failure_id, failure))

    with suppress(Conflict):  # another run of this step was first, or the turn has ended
        table.write([RESULTS.put(id, result, version), state.still_running, *writes])
        for event in events.outcome(request.name, result):
            runtime.observe(event)


def fingerprint(state: TurnState, request: ToolCall) -> str:
    return state.memory.space.digest(state.turn.conversation_id, request.name, request.arguments)


def _to_approve(tool: Tool, arguments: dict[str, Any]) -> CallResult:
    """The user is not asked about a call that would only be refused."""
    try:
        tool.check(arguments)
    except InvalidInput as error:
        return CallResult(state="refused", attempts=1, error=str(error), writes=tool.writes)
    return NEEDS_APPROVAL


def _repeated_failure(state: TurnState, id: str) -> str | None:
    stored = FAILED_CALLS.get(state.memory.table, id)
    if stored and (stored.record.turn == state.turn.id or clock.now() < stored.record.until):
        return f"The same call has just failed, so it was not tried again. {stored.record.error}".strip()
    return None


def _context(runtime: Runtime, state: TurnState, key: str) -> TurnContext:
    history = [each for each in state.prompt.history if each.text][-_EARLIER_MESSAGES:]
    said = [(each.role, shorten(each.text, _LONGEST_EARLIER)) for each in history]
    conversation = "\n".join(
        f"{role}: {as_data(text)}" for role, text in (*said, ("user", state.message.text))
    )
    return TurnContext(
        space=runtime.memory.space.name,
        user=state.turn.speaker,
        key=key,
        memory=runtime.memory,
        message=state.message,
        deadline=state.turn.deadline,
        seen=state.evidence,
        said=[*(each.text for each in state.prompt.history if each.role == "user"), state.message.text],
        address=state.turn.address,
        read_again=lambda candidates: read_again(runtime, conversation, candidates, state.seconds_left / 2),
        wait_for_search=lambda: state.prompt.degraded and wait_for_search(state),
    )


def _attempts(runtime: Runtime, tool: Tool, arguments: dict[str, Any], context: TurnContext) -> CallResult:
    result = CallResult(state="failed", writes=tool.writes)
    while True:
        result.attempts += 1
        running = _in_background(tool, arguments, context)
        if not wait([running], timeout=max(0, (context.deadline - clock.now()).total_seconds())).done:
            result.state = "unknown" if tool.writes else "failed"
            result.error = "It did not finish in the time that the turn had."
            return result
        error = running.exception()
        if error is None:
            result.outcome = running.result()
            result.error = result.outcome.refused
            result.state = "refused" if result.error else "ok"
            return result
        result.error = cause(error)
        if isinstance(error, InvalidInput | NotFound):
            result.state = "refused"  # the same arguments would be refused again
        elif not tool.repeatable:
            result.state = "unknown"
        if result.state != "failed" or result.attempts == ATTEMPTS or clock.now() >= context.deadline:
            return result
        runtime.observe(events.retrying(tool.name, result.attempts, result.error))
        time.sleep(runtime.settings.tool_retry_delay * result.attempts)


def _in_background(tool: Tool, arguments: dict[str, Any], context: TurnContext) -> Future[Outcome]:
    """On a daemon thread, so that a tool which hangs holds up neither the turn nor the process."""
    future: Future[Outcome] = Future()

    def run() -> None:
        try:
            future.set_result(tool.run(arguments, context))
        except BaseException as error:  # noqa: BLE001 - whoever waits for the future gets it
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
