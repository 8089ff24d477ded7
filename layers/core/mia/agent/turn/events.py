"""What a watcher is told of a turn: as it happens, or afterwards from what the turn has stored."""

import json
from collections.abc import Iterator

from mia.agent.runtime import Event
from mia.agent.turn.calls import Call
from mia.agent.turn.records import (
    CallResult,
    RecallStep,
    waves_of,
)
from mia.agent.turn.state import TurnState
from mia.language.passages import shorten
from mia.llm.types import ToolCall
from mia.memory.recall.hits import Evidence
from mia.tools.reminders import NEEDS_ZONE

ATTEMPTS = 3


def calling(request: ToolCall) -> Event:
    return Event("call", f"{request.name} {shorten(as_text(request.arguments), 200)}")


def as_text(arguments: object) -> str:
    return json.dumps(arguments, ensure_ascii=False)


def sources(result: CallResult) -> list[Evidence]:
    return [hit for hit in result.outcome.evidence if hit.close and not (hit.outdated or result.writes)][:3]


def retrying(name: str, retry: int, error: str | None) -> Event:
    return Event("retry", f"{name} failed, retry {retry} of {ATTEMPTS - 1}. {error or ''}".strip())


def outcome(name: str, result: CallResult) -> list[Event]:
    if result.skipped or result.error == NEEDS_ZONE:
        return []
    if result.error:
        return [Event("failed", f"{name} failed. {result.error}")]
    return [
        Event("done", name),
        *(Event("source", f"{hit.kind}: {shorten(hit.text, 100)}") for hit in sources(result)),
    ]


def so_far(state: TurnState) -> Iterator[tuple[str, Event]]:
    """Each event with an id that stays the same. Calls run side by side, so the list grows in the middle."""
    if state.turn.summary:
        yield from ((id, Event(kind, text)) for id, kind, text in state.turn.summary.events)
        return
    for number, step in enumerate(state.steps):
        yield str(number), Event("goal", step.goal)
        for place, text in enumerate(step.notices if isinstance(step, RecallStep) else []):
            yield f"{number}.{place}", Event("notice", text)
        for branch, call in enumerate(each for each in state.calls if each.step == number):
            for place, event in enumerate(_of_call(call)):
                yield f"{number}.{branch}.{place}", event
    if state.steps and state.turn.answer is None and not waves_of(state.steps[-1]):
        yield str(len(state.steps)), Event("goal", state.steps[-1].next)


def _of_call(call: Call) -> Iterator[Event]:
    yield calling(call.request)
    if call.result and call.result.state != "started":
        name = call.request.name
        yield from (retrying(name, retry, call.result.error) for retry in range(1, call.result.attempts))
        yield from outcome(name, call.result)
