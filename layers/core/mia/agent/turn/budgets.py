"""What a turn may still spend."""

from dataclasses import replace
from datetime import timedelta

from mia.agent.runtime import Runtime
from mia.agent.turn.state import TurnState
from mia.llm.types import ToolCall
from mia.settings import Settings

_RESEARCH_SHARE = 0.75


def spent(settings: Settings, state: TurnState) -> str | None:
    """The name of a budget that allows no further call to the model."""
    if state.usage.input_tokens + state.usage.output_tokens >= settings.turn_tokens:
        return "tokens (MIA_TURN_TOKENS)"
    return "time (MIA_TURN_SECONDS)" if state.seconds_left <= 0 else None


def exceeded_by(calls: list[ToolCall], settings: Settings, state: TurnState) -> str | None:
    too_many = len(state.calls) + len(calls) > settings.turn_tool_calls
    return "tool calls (MIA_TURN_TOOL_CALLS)" if too_many else None


def leaving_room_to_answer(runtime: Runtime, state: TurnState) -> tuple[Runtime, TurnState]:
    """The turn with smaller token and time budgets, so that research leaves enough for the answer."""
    settings = runtime.settings
    tokens = round(settings.turn_tokens * _RESEARCH_SHARE)
    deadline = state.turn.deadline - timedelta(seconds=settings.turn_seconds * (1 - _RESEARCH_SHARE))
    return (
        replace(runtime, settings=settings.model_copy(update={"turn_tokens": tokens})),
        replace(state, turn=state.turn.model_copy(update={"deadline": deadline})),
    )
