"""The tools that one turn has."""

from mia.agent.runtime import Runtime
from mia.agent.turn.records import RecallStep, TurnRecord
from mia.agent.turn.state import TurnState
from mia.tools.tool import Tool


def tools_of(runtime: Runtime, state: TurnState) -> dict[str, Tool]:
    """With those that the MCP servers had when it began."""
    offers = [id for step in state.steps_of(RecallStep) for id in step.opening.offers]
    tools = runtime.catalog.beside(runtime.tools, offers) if offers and runtime.catalog else runtime.tools
    return {name: each for name, each in tools.items() if _may_use(state.turn, each)}


def _may_use(turn: TurnRecord, tool: Tool) -> bool:
    if turn.is_routine:
        return not (tool.changes_memory or tool.asks)
    return not (turn.temporary and tool.changes_memory)
