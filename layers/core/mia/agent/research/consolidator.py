"""Ends research with a report. Code merges the evidence, so no model can lose or reword a source."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from mia.agent.plan import END
from mia.agent.research.rounds import questions, rounds
from mia.agent.runtime import Event, Runtime
from mia.agent.turn import budgets
from mia.agent.turn.calls import Call
from mia.agent.turn.failures import unresolved
from mia.agent.turn.records import (
    Disagreement,
    Report,
    ReportStep,
    ResearchStep,
    Step,
)
from mia.agent.turn.state import TurnState
from mia.agent.turn.transcript import evidence_line
from mia.errors import MiaError
from mia.language.citations import cited_labels, without_citations
from mia.language.passages import shorten
from mia.llm import offline
from mia.llm import types as llm
from mia.llm.loose import Unreadable, read_answer
from mia.memory.facts.rows import SLOT_LENGTH
from mia.memory.recall.context import as_data
from mia.memory.recall.hits import Evidence

_MOST_BYTES = 120_000  # the report is part of one item of the Table, and of the next prompt
_MOST_REMARKS = 10


class Contradiction(BaseModel):
    text: str = Field(description="What is disputed, in a sentence.")
    evidence: list[str] = Field(description="The ids of the evidence on each side.")


class Review(BaseModel):
    conflicts: list[Contradiction] = []
    gaps: list[str] = Field([], description="Each part of the questions that no evidence answers.")


def consolidate(runtime: Runtime, state: TurnState) -> Step:
    if not questions(state):
        return Step(next=END)
    look_ups = [call for call in state.calls if call.step in rounds(state)]
    merged = _merged(state, look_ups)
    evidence = _fitting(merged)
    report = Report(
        evidence=evidence,
        conflicts=list(_replacements(evidence)),
        gaps=list(dict.fromkeys(_gaps(state, look_ups, len(merged) - len(evidence)))),
        unfinished=_last(state).unfinished,
    )
    step = ReportStep(next=END, report=report)
    if report.unfinished:
        runtime.observe(Event("failed", f"research failed. {report.unfinished}"))
    if not evidence:
        report.gaps.append("No evidence was found.")
    elif look_ups and runtime.model.name != offline.NAME:
        step.usage = _review(*budgets.leaving_room_to_answer(runtime, state), report)
    return step


def _last(state: TurnState) -> ResearchStep:
    return state.steps_of(ResearchStep)[-1]


def _merged(state: TurnState, look_ups: list[Call]) -> list[Evidence]:
    """Each source once, as it stands now. A weak match stays only if the iterator has named it."""
    closing = _last(state).message
    found = [*(hit for call in look_ups for hit in call.evidence), *state.prompt.evidence]
    hits = {label: state.evidence[label] for label in (state.labels[hit.ref] for hit in found)}
    named = cited_labels(closing.text) if closing else list(hits)
    kept: dict[object, Evidence] = {}
    for label, hit in sorted(hits.items(), key=lambda each: not each[1].close):
        if hit.close or label in named:
            # A tool's result has a new ref each time, even when it says the same.
            kept.setdefault((hit.title, hit.text) if hit.kind == "tool" else hit.ref, hit)

    loader = state.memory.loader
    records = loader.load(hit.ref for hit in kept.values())
    loader.mark_outdated(records.values())
    now = {ref: each.evidence.model_dump(include={"outdated", "replaced"}) for ref, each in records.items()}
    return [hit.model_copy(update=now.get(hit.ref)) for hit in kept.values()]


def _fitting(hits: list[Evidence]) -> list[Evidence]:
    size = 0
    for count, hit in enumerate(hits):
        size += len(hit.model_dump_json().encode())
        if size > _MOST_BYTES:
            return hits[:count]
    return hits


def _replacements(evidence: list[Evidence]) -> Iterator[Disagreement]:
    facts = [hit for hit in evidence if hit.kind == "fact"]
    for old in (hit for hit in facts if hit.outdated):
        newer = [hit.id for hit in facts if not hit.outdated and hit.id[:SLOT_LENGTH] == old.id[:SLOT_LENGTH]]
        yield Disagreement(text=f"No longer so: {shorten(old.text, 300)}", evidence=[old.id, *newer])


def _gaps(state: TurnState, look_ups: list[Call], left_out: int) -> Iterator[str]:
    if unfinished := _last(state).unfinished:
        yield f"The research was not finished. {unfinished}"
    for call in unresolved(state):
        if call.step in rounds(state):
            yield f"`{shorten(call.request.name, 64)}` failed. {call.error}"
    yield from (notice for call in look_ups if call.result for notice in call.result.outcome.notices)
    if state.degraded:
        yield "Search was unavailable, so stored evidence may be missing."
    if left_out:
        yield f"There was no room for {left_out} more of the sources."


def _review(runtime: Runtime, state: TurnState, report: Report) -> llm.Usage:
    """Have the model add conflicts and gaps to the report, or note why it could not."""
    unreviewed = "The evidence was not read for conflicts and gaps."
    if budget := budgets.spent(runtime.settings, state):
        report.gaps.append(f"{unreviewed} The research ran out of {budget}.")
        return llm.Usage()
    hits = {state.labels[hit.ref]: hit for hit in report.evidence}
    try:
        reply = runtime.model.complete(_request(runtime, state, hits))
    except MiaError as error:
        report.gaps.append(f"{unreviewed} {error}")
        return llm.Usage()
    try:
        review = read_answer(reply, Review)
    except Unreadable:
        report.gaps.append(f"{unreviewed} The model's answer was malformed.")
        return reply.usage
    for conflict in review.conflicts[:_MOST_REMARKS]:
        if ids := [hits[label].id for label in dict.fromkeys(conflict.evidence) if label in hits]:
            report.conflicts.append(Disagreement(text=_plain(conflict.text), evidence=ids))
    report.gaps += map(_plain, review.gaps[:_MOST_REMARKS])
    return reply.usage


def output_schema() -> llm.Schema:
    return llm.Schema("Review", "The conflicts and gaps in the evidence.", Review.model_json_schema())


def _request(runtime: Runtime, state: TurnState, hits: dict[str, Evidence]) -> llm.Request:
    prompt = runtime.prompts.render(
        "user/consolidate",
        questions=as_data(questions(state)),
        evidence="\n".join(evidence_line(state, hit) for hit in hits.values()),
    )
    return llm.Request(
        purpose="research",
        system=runtime.prompts.render("system/consolidate"),
        messages=[llm.Message(role="user", parts=[llm.Text(text=prompt)])],
        output=output_schema(),
        max_tokens=runtime.settings.max_output_tokens,
        seconds=state.seconds_left,
    )


def _plain(remark: str) -> str:
    """Labels mean nothing outside the turn."""
    return shorten(without_citations(remark), 300)
