"""Where the research under way has got to."""

from mia.agent.turn.calls import UNDER_WAY
from mia.agent.turn.records import ResearchStep
from mia.agent.turn.state import TurnState
from mia.tools.research import research


def questions(state: TurnState) -> list[str]:
    """The model's open calls of `research` or, in a plan that asks no model first, the user's message."""
    asked = [call for call in state.calls if call.request.name == research.name and not call.by_research]
    if not asked:
        return [state.message.text]
    return [call.request.arguments["question"] for call in asked if call.result == UNDER_WAY]


def rounds(state: TurnState) -> range:
    """The numbers of the steps at which the current research has requested look-ups."""
    start = max(number for number, step in enumerate(state.steps) if not isinstance(step, ResearchStep)) + 1
    return range(
        start, start + sum(bool(step.waves) for step in state.steps[start:] if isinstance(step, ResearchStep))
    )
