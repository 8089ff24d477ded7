"""Ends the turn with the answer that the step before settled on."""

from mia.agent.plan import END
from mia.agent.runtime import Runtime
from mia.agent.turn.records import AnswerStep, Step, VerifyStep
from mia.agent.turn.state import TurnState


def reply(runtime: Runtime, state: TurnState) -> Step:
    last = state.steps[-1]
    assert isinstance(last, AnswerStep | VerifyStep)
    assert last.answer
    return AnswerStep(next=END, answer=last.answer)
