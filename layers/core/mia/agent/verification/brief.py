"""What the judge is shown of a turn: all that the reply cites or did, and what else bears on it."""

from collections.abc import Sequence

from mia.agent.turn.calls import Call
from mia.agent.turn.state import TurnState
from mia.agent.turn.transcript import evidence_line
from mia.language.citations import cited_labels
from mia.language.passages import shorten
from mia.language.terms import estimate_tokens, terms
from mia.llm import types as llm
from mia.memory.recall.context import as_data

_EVIDENCE_TOKENS = 1500
_HISTORY_TOKENS = 600
_LONGEST_LINE = 2000
_LATEST_LINES = 2


def brief(state: TurnState, draft: str, hints: list[str]) -> dict[str, str]:
    """The values for the prompt user/judge."""
    words = set(terms(f"{state.message.text} {draft}"))
    lines = [line for message in state.prompt.history for line in _lines(message)]
    older = _most_relevant(lines[:-_LATEST_LINES], words, _HISTORY_TOKENS)
    given = [
        f"an instruction to follow, which may also state facts: {as_data(each)}"
        for each in state.prompt.instructions
    ]
    summary = [f"summary of earlier messages: {as_data(state.prompt.summary)}"] * bool(state.prompt.summary)
    today = state.message.at.astimezone(state.prompt.profile.zone)
    return {
        "mode": state.turn.mode,
        "now": f"{today:%A %Y-%m-%d %H:%M}",
        "speaker": as_data(state.turn.speaker),
        "history": "\n".join([*given, *summary, *older, *lines[-_LATEST_LINES:]]) or "(none)",
        "message": as_data(state.message.text),
        "evidence": _evidence(state, draft, words),
        "calls": "\n".join(map(_call_line, state.calls)) or "(none)",
        "doubts": as_data(hints),
        "reply": as_data(draft),
    }


def _evidence(state: TurnState, draft: str, words: set[str]) -> str:
    lines = {
        label: evidence_line(state, hit)
        for label, hit in state.evidence.items()
        if hit.value not in state.prompt.instructions
    }
    # The judge sees all that tools returned, except search hits, which are ranked like recalled evidence.
    returned = (hit for call in state.calls if call.outcome.degraded is None for hit in call.evidence)
    needed = {*cited_labels(draft), *(state.labels[hit.ref] for hit in returned)}
    needed |= {f"E{number + 1}" for number in range(state.prompt.profile_facts)}
    rest = _most_relevant(
        [line for label, line in lines.items() if label not in needed], words, _EVIDENCE_TOKENS
    )
    return "\n".join([*(line for label, line in lines.items() if label in needed), *rest]) or "(none)"


def _most_relevant(lines: Sequence[str], words: set[str], tokens: int) -> list[str]:
    """As many as fit, by the words that they share, in their own order."""
    kept = set()
    for number in sorted(range(len(lines)), key=lambda n: -len(words.intersection(terms(lines[n])))):
        if (cost := estimate_tokens(lines[number])) <= tokens:
            kept.add(number)
            tokens -= cost
    left_out = len(lines) - len(kept)
    note = [f"({left_out} less relevant left out)"] if left_out else []
    return [*(lines[number] for number in sorted(kept)), *note]


def _lines(message: llm.Message) -> list[str]:
    """With the calls of earlier turns, which a reply may truly report."""
    lines = [f"{message.role}: {as_data(shorten(message.text, _LONGEST_LINE))}"] if message.text else []
    lines += (f"called {call.name} {shorten(as_data(call.arguments), 200)}" for call in message.calls)
    failed = (part for part in message.parts if isinstance(part, llm.ToolResult) and part.is_error)
    return [*lines, *(f"a call failed: {as_data(part.content)}" for part in failed)]


def _call_line(call: Call) -> str:
    # A stored fact is already in the evidence, so the call's arguments are left out.
    arguments = "" if call.ok and call.outcome.stored else shorten(as_data(call.request.arguments), 1000)
    fields = {
        "outcome": _outcome(call),
        "error": None if call.was_skipped else call.error,
        "result": shorten(call.outcome.text, 500),
        "data": call.outcome.data,
    }
    outcome = as_data({name: value for name, value in fields.items() if value})
    return " ".join(filter(None, [as_data(call.request.name), arguments, outcome]))


def _outcome(call: Call) -> str:
    if call.was_skipped:
        return "not run: the user is asked to approve it, below the reply"
    return "unknown" if call.is_unknown else "ok" if call.ok else "failed"
