"""What follows when a message answers an approval."""

from typing import Literal

from pydantic import BaseModel

from mia.agent.plan import END
from mia.agent.runtime import Runtime
from mia.agent.turn.approvals import LONGEST_ANSWER
from mia.agent.turn.records import Answer, AnswerStep, Consent, Step, ThinkStep
from mia.agent.turn.state import TurnState
from mia.errors import MiaError
from mia.language.catalogue import ENGLISH, say
from mia.llm import types as llm
from mia.llm.loose import read_answer
from mia.memory.recall.context import as_data
from mia.tools.forget import forget as forget_tool

_SHARE_OF_TURN = 0.25
"""A slow judge must not cost the user their yes, nor a silent one the whole turn."""


class Agreement(BaseModel):
    answer: Literal["yes", "no", "other"]


def output_schema() -> llm.Schema:
    return llm.Schema("Agreement", "What the message answers.", Agreement.model_json_schema())


def consent_of(runtime: Runtime, state: TurnState) -> tuple[Consent | None, llm.Usage]:
    """Code knows a plain answer. The judge reads another, and sees nothing but the message."""
    turn, text = state.turn, state.message.text
    may_answer = turn.settles and turn.settles == turn.previous and len(text) <= LONGEST_ANSWER
    if turn.consent or not (may_answer and runtime.judge):
        return turn.consent, llm.Usage()
    request = llm.Request(
        purpose="judge",
        system=runtime.prompts.render("system/agreement"),
        messages=[llm.Message(role="user", parts=[llm.Text(text=as_data(text))])],
        output=output_schema(),
        max_tokens=runtime.settings.max_output_tokens,
        seconds=min(runtime.settings.model_timeout, state.seconds_left * _SHARE_OF_TURN),
    )
    try:
        reply = runtime.judge.complete(request)
        answer = read_answer(reply, Agreement).answer
    except MiaError:
        return None, llm.Usage()  # the approval lapses, and the user is told
    return None if answer == "other" else answer, reply.usage


def without_the_model(state: TurnState, consent: Consent | None) -> Step | None:
    """The step for an answer that code deals with alone: a no, a late yes, or a yes to forgetting."""
    if not (consent and state.asked):
        return None
    is_erasure = state.asked.tool == forget_tool.name
    if consent == "no":
        return _say(state, "forget_declined" if is_erasure else "approval_declined")
    if state.asked.expires <= state.turn.accepted:
        return _say(state, "approval_expired")
    return Step(next="forget") if is_erasure else None


def approved(runtime: Runtime, state: TurnState) -> Step:
    """Make the call that was shown, as if the model had just asked for it."""
    if not state.asked or state.asked.expires <= state.turn.accepted:  # an erasure has just taken it
        return _say(state, "approval_expired")
    call = llm.ToolCall(id=f"a{state.turn.id[:8]}", name=state.asked.tool, arguments=state.asked.arguments)
    return ThinkStep(next="tools", waves=[[0]], message=llm.Message(role="assistant", parts=[call]))


def forget(runtime: Runtime, state: TurnState) -> AnswerStep:
    return AnswerStep(next=END, answer=runtime.chat_erasure().carry_out(runtime, state))


def _say(state: TurnState, key: str) -> AnswerStep:
    language = state.earlier_language or ENGLISH  # that of the question, as a "yes" shows none
    return AnswerStep(
        next="reply", answer=Answer(text=say(language, key), language=language, unstored=False, used=[])
    )
