"""A turn as callers see it."""

from pydantic import BaseModel

from mia.agent.turn import events
from mia.agent.turn.failures import unresolved
from mia.agent.turn.records import (
    Action,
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
from mia.memory.recall.hits import Hit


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


def view(state: TurnState) -> Turn:
    turn, answer = state.turn, state.turn.answer
    summary = summary_of(state)
    return Turn(
        id=turn.id,
        conversation_id=turn.conversation_id,
        status=answer.status if answer else "running",
        response=answer and answer.text,
        citations=[hit.public() for hit in answer.citations] if answer else [],
        remarks=answer.remarks if answer else [],
        **{name: value for name, value in summary if name in Turn.model_fields},
    )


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
