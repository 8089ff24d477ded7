"""Ends research with a report. Code merges the evidence, so no model can lose or reword a source."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from mia.agent import budgets
from mia.agent.failures import unresolved
from mia.agent.plan import END
from mia.agent.progress import Call, Progress
from mia.agent.records import Disagreement, Report, Step
from mia.agent.runtime import Event, Runtime
from mia.errors import MiaError
from mia.language.citations import cited_labels, without_citations
from mia.language.passages import shorten
from mia.llm import offline
from mia.llm import types as llm
from mia.llm.loose import Unreadable, read_answer
from mia.memory.context import as_data
from mia.memory.hits import Evidence
from mia.memory.ledger import SLOT_LENGTH

_MOST_BYTES = 120_000  # the report is part of one item of the Table, and of the next prompt
_MOST_REMARKS = 10


class Contradiction(BaseModel):
    text: str = Field(description="What is disputed, in a sentence.")
    evidence: list[str] = Field(description="The ids of the evidence on each side.")


class Review(BaseModel):
    conflicts: list[Contradiction] = []
    gaps: list[str] = Field([], description="Each part of the questions that no evidence answers.")


def consolidate(runtime: Runtime, progress: Progress) -> Step:
    if not progress.questions:
        return Step(next=END)
    look_ups = [call for call in progress.calls if call.step in progress.rounds]
    merged = _merged(progress, look_ups)
    evidence = _fitting(merged)
    report = Report(
        evidence=evidence,
        conflicts=list(_replacements(evidence)),
        gaps=list(dict.fromkeys(_gaps(progress, look_ups, len(merged) - len(evidence)))),
        unfinished=progress.steps[-1].unfinished,
    )
    step = Step(next=END, report=report)
    if report.unfinished:
        runtime.observe(Event("failed", f"research failed. {report.unfinished}"))
    if not evidence:
        report.gaps.append("No evidence was found.")
    elif look_ups and runtime.model.name != offline.NAME:
        step.usage = _review(*budgets.leaving_room_to_answer(runtime, progress), report)
    return step


def _merged(progress: Progress, look_ups: list[Call]) -> list[Evidence]:
    """Each source once, as it stands now. A weak match stays only if the iterator has named it."""
    closing = progress.steps[-1].message
    found = [*(hit for call in look_ups for hit in call.evidence), *progress.opening.evidence]
    hits = {label: progress.evidence[label] for label in (progress.labels[hit.ref] for hit in found)}
    named = cited_labels(closing.text) if closing else list(hits)
    kept: dict[object, Evidence] = {}
    for label, hit in sorted(hits.items(), key=lambda each: not each[1].close):
        if hit.close or label in named:
            # A tool's result has a new ref each time, even when it says the same.
            kept.setdefault((hit.title, hit.text) if hit.kind == "tool" else hit.ref, hit)

    truth = progress.memory.truth
    records = truth.load(hit.ref for hit in kept.values())
    truth.mark_outdated(records.values())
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


def _gaps(progress: Progress, look_ups: list[Call], left_out: int) -> Iterator[str]:
    if unfinished := progress.steps[-1].unfinished:
        yield f"The research was not finished. {unfinished}"
    for call in unresolved(progress):
        if call.step in progress.rounds:
            yield f"`{shorten(call.request.name, 64)}` failed. {call.error}"
    yield from (notice for call in look_ups if call.result for notice in call.result.outcome.notices)
    if progress.degraded:
        yield "Search was unavailable, so stored evidence may be missing."
    if left_out:
        yield f"There was no room for {left_out} more of the sources."


def _review(runtime: Runtime, progress: Progress, report: Report) -> llm.Usage:
    """Add the conflicts and gaps that it takes a reader to see, or say why there was none."""
    unreviewed = "The evidence was not read for conflicts and gaps."
    if budget := budgets.spent(runtime.settings, progress):
        report.gaps.append(f"{unreviewed} The research ran out of {budget}.")
        return llm.Usage()
    hits = {progress.labels[hit.ref]: hit for hit in report.evidence}
    try:
        reply = runtime.model.complete(_request(runtime, progress, hits))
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


def _request(runtime: Runtime, progress: Progress, hits: dict[str, Evidence]) -> llm.Request:
    prompt = runtime.prompts.render(
        "user/consolidate",
        questions=as_data(progress.questions),
        evidence="\n".join(map(progress.describe, hits.values())),
    )
    return llm.Request(
        purpose="research",
        system=runtime.prompts.render("system/consolidate"),
        messages=[llm.Message(role="user", parts=[llm.Text(text=prompt)])],
        output=llm.Schema("Review", "The conflicts and gaps in the evidence.", Review.model_json_schema()),
        max_tokens=runtime.settings.max_output_tokens,
        seconds=progress.seconds_left,
    )


def _plain(remark: str) -> str:
    """Labels mean nothing outside the turn."""
    return shorten(without_citations(remark), 300)
