"""Ends the turn with research's report as it is, for a caller with a model of its own."""

from mia.agent.plan import END
from mia.agent.runtime import Runtime
from mia.agent.turn.records import Answer, AnswerStep, Step
from mia.agent.turn.state import TurnState


def evidence(runtime: Runtime, state: TurnState) -> Step:
    report = state.reports[-1]
    marks = {hit.id: f"[{number}]" for number, hit in enumerate(report.evidence, 1)}
    lines = [
        f"Evidence: {''.join(marks.values()) or 'none'}",
        *(
            f"- Conflict: {each.text} {''.join(marks[id] for id in each.evidence)}"
            for each in report.conflicts
        ),
        *(f"- Gap: {gap}" for gap in report.gaps),
    ]
    return AnswerStep(next=END, answer=Answer(text="\n".join(lines), citations=report.evidence))
