"""One call to the model, if the budgets allow it."""

from mia.agent.runtime import Event, Runtime
from mia.agent.turn import budgets
from mia.agent.turn.answers import answer_from_record, failure
from mia.agent.turn.records import Answer, AnswerStep, Step, ThinkStep
from mia.agent.turn.state import TurnState
from mia.agent.turn.transcript import transcript
from mia.errors import AllowanceSpent, MiaError, Unavailable
from mia.language.catalogue import say
from mia.llm import types as llm
from mia.settings import Settings
from mia.tools.offers import offer
from mia.tools.research import research


def think(runtime: Runtime, state: TurnState) -> Step:
    settings = runtime.settings
    if budget := _spent_budget(settings, state):
        return _out_of(budget, state)
    request = llm.Request(
        system=state.prompt.system,
        messages=transcript(state),
        tools=[offer(each) for each in runtime.tools.values()],
        max_tokens=settings.max_output_tokens,
        seconds=state.seconds_left,
        on_retry=lambda sentence: runtime.observe(Event("retry", sentence)),
    )
    try:
        reply = runtime.model.complete(request)
    except MiaError as error:
        return AnswerStep(next="reply", answer=failure(state, _reason(error), str(error)))

    calls = reply.message.calls
    if budget := budgets.exceeded_by(calls, settings, state):
        return _out_of(budget, state).model_copy(update={"usage": reply.usage})
    if calls:
        following = "research" if any(call.name == research.name for call in calls) else "tools"
        return ThinkStep(
            next=following, waves=_waves(runtime, calls), message=reply.message, usage=reply.usage
        )
    if reply.stop == "refused" or not reply.message.text.strip():
        reason, detail = {
            "refused": ("declined", None),
            "truncated": (
                "no_reply",
                "The model ran out of room (MIA_MAX_OUTPUT_TOKENS) before it answered.",
            ),
            "done": ("no_reply", None),
        }[reply.stop]
        return AnswerStep(next="reply", answer=_partial(state, reason, detail), usage=reply.usage)
    return ThinkStep(
        next="verify", message=reply.message, truncated=reply.stop == "truncated", usage=reply.usage
    )


def _spent_budget(settings: Settings, state: TurnState) -> str | None:
    if sum(step.goal == "think" for step in state.steps) >= settings.turn_steps:
        return "steps (MIA_TURN_STEPS)"
    return budgets.spent(settings, state)


def _out_of(budget: str, state: TurnState) -> Step:
    return AnswerStep(next="reply", answer=_partial(state, "over_budget", f"The turn ran out of {budget}."))


def _partial(state: TurnState, reason: str, detail: str | None) -> Answer:
    return answer_from_record(state, say(state.language, reason), state.language, detail=detail, quote=True)


def _reason(error: MiaError) -> str:
    if isinstance(error, AllowanceSpent):
        return "allowance_spent"
    if isinstance(error, llm.QuotaSpent):
        return "quota_spent"
    return "model_unavailable" if isinstance(error, Unavailable) else "model_misconfigured"


def _waves(runtime: Runtime, calls: list[llm.ToolCall]) -> list[list[int]]:
    """Writes go first, so that a question asked beside an update sees the update."""
    writers = [
        n for n, call in enumerate(calls) if call.name in runtime.tools and runtime.tools[call.name].writes
    ]
    readers = [n for n in range(len(calls)) if n not in writers]
    return [wave for wave in (writers, readers) if wave]
