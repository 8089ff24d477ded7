"""A turn as callers see it."""

from pydantic import BaseModel

from mia.agent.turn import events
from mia.agent.turn.approvals import still_open
from mia.agent.turn.drafts import current_draft, for_reading
from mia.agent.turn.failures import unresolved
from mia.agent.turn.records import (
    Action,
    Approval,
    Disagreement,
    RecallStep,
    Remark,
    Status,
    TurnSummary,
    Verification,
    waves_of,
)
from mia.agent.turn.state import TurnState
from mia.llm.types import Usage
from mia.memory.memory import Memory
from mia.memory.recall.hits import Evidence, Hit


class Turn(BaseModel):
    id: str
    conversation_id: str
    status: Status
    response: str | None
    citations: list[Hit]
    actions: list[Action]
    verification: Verification
    steps: list[str]
    usage: Usage
    notices: list[str]
    remarks: list[Remark] = []
    """What code says of the turn, in the user's language."""
    conflicts: list[Disagreement] = []
    """Where the evidence that research found disagrees."""
    gaps: list[str] = []
    """What research could not find out."""
    draft: str | None = None
    """While the turn runs, its text so far. It is not checked yet, and may be replaced."""
    waiting: str | None = None
    """While the turn runs, what holds it up, in a sentence."""
    stopped: bool = False
    approval: Approval | None = None
    """The call that the reply asks about, for as long as that can be answered."""


def view(state: TurnState) -> Turn:
    turn, answer = state.turn, state.turn.answer
    summary, (draft, waiting) = summary_of(state), progress(state)
    return Turn(
        id=turn.id,
        conversation_id=turn.conversation_id,
        status=answer.status if answer else "running",
        response=answer and answer.text,
        citations=_as_they_stand(state.memory, answer.citations) if answer else [],
        remarks=answer.remarks if answer else [],
        draft=draft,
        waiting=waiting,
        stopped=bool(answer and answer.stopped),
        approval=still_open(state.memory, turn),
        **{name: value for name, value in summary if name in Turn.model_fields},
    )


def _as_they_stand(memory: Memory, citations: list[Evidence]) -> list[Hit]:
    """What a reply cited may have been corrected since."""
    records = memory.loader.load(hit.ref for hit in citations)
    memory.loader.mark_outdated(records.values())
    hits = [hit.public() for hit in citations]
    for hit, cited in zip(hits, citations, strict=True):
        if record := records.get(cited.ref):
            hit.outdated = record.evidence.outdated
    return hits


def progress(state: TurnState) -> tuple[str | None, str | None]:
    """A running turn's draft, and what it is waiting for."""
    if not (state.turn.answer or state.steps) and state.previous and not state.previous.answer:
        return None, "Waiting for the reply before this one."
    draft = current_draft(state)
    return for_reading(draft.text) or None, draft.waiting


def summary_of(state: TurnState) -> TurnSummary:
    if state.turn.summary:
        return state.turn.summary
    answer = state.turn.answer
    verdicts = state.verdicts
    # While the turn runs, a call without a final result is not an action yet.
    calls = [call for call in state.calls if answer or (call.result and call.result.state != "started")]
    failed = unresolved(state)
    notices = [
        *(notice for step in state.steps_of(RecallStep) for notice in step.notices),
        *(notice for call in calls if call.result for notice in call.result.outcome.notices),
    ]
    return TurnSummary(
        events=[(id, *event) for id, event in events.so_far(state)],
        actions=[
            Action(
                tool=call.request.name,
                ok=call.ok,
                attempts=call.attempts,
                error=f"Outcome unknown. {call.error}" if call.is_unknown else call.error,
                put_right=None if call.ok or call in failed else True,
            )
            for call in calls
            if not call.was_skipped
        ],
        verification=Verification(
            passed=not verdicts[-1].problems if verdicts else None,
            stages=verdicts[-1].stages if verdicts else [],
            rejected=[verdict.problems for verdict in verdicts if verdict.problems],
        ),
        steps=[
            goal
            for step in state.steps
            for goal in ([step.goal, step.next] if waves_of(step) else [step.goal])
        ],
        usage=state.usage,
        notices=list(dict.fromkeys(notices)),
        conflicts=[conflict for report in state.reports for conflict in report.conflicts],
        gaps=list(dict.fromkeys(gap for report in state.reports for gap in report.gaps)),
    )
