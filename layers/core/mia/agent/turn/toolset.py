"""The tools that one turn has."""

from mia.agent.runtime import Runtime
from mia.agent.turn.records import RecallStep
from mia.agent.turn.state import TurnState
from mia.tools.tool import Tool


def tools_of(runtime: Runtime, state: TurnState) -> dict[str, Tool]:
    """With those that the MCP servers had when it began. A temporary conversation changes no memory."""
    offers = [id for step in state.steps_of(RecallStep) for id in step.opening.offers]
    tools = runtime.catalog.beside(runtime.tools, offers) if offers and runtime.catalog else runtime.tools
    return {name: each for name, each in tools.items() if not (state.turn.temporary and each.changes_memory)}
