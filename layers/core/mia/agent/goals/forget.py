"""Ends the turn by carrying out the erasure that its message confirms."""

from mia.agent.plan import END
from mia.agent.runtime import Runtime
from mia.agent.turn.records import AnswerStep
from mia.agent.turn.state import TurnState


def forget(runtime: Runtime, state: TurnState) -> AnswerStep:
    return AnswerStep(next=END, answer=runtime.chat_erasure().carry_out(runtime, state))
