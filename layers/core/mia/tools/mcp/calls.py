"""A server's tool as one of Mia's."""

from typing import Any

from mia import clock
from mia.language.passages import shorten
from mia.llm.types import Schema
from mia.memory.recall.context import as_data
from mia.tools.mcp.client import ServerClient, ServerFailure
from mia.tools.mcp.offer import RemoteTool
from mia.tools.tool import MAX_RESULT, Outcome, Tool, TurnContext, citable


def as_tool(name: str, server_name: str, client: ServerClient | None, remote: RemoteTool) -> Tool:
    def run(arguments: dict[str, Any], context: TurnContext) -> Outcome:
        if client is None:
            return Outcome(refused=f"The MCP server {server_name} is no longer configured.")
        # Use half of the time left, so that the model has time to report a timeout.
        seconds = (context.deadline - clock.now()).total_seconds() / 2
        try:
            text, is_error = client.call_tool(remote.name, arguments, seconds)
        except ServerFailure as failure:
            # Raising makes the turn retry a read, or report that a write's outcome is unknown.
            if failure.transient if remote.read_only else failure.may_have_acted:
                raise
            return Outcome(refused=str(failure))
        if is_error:
            return Outcome(refused=f"The MCP server {server_name} says: {as_data(shorten(text, 400))}")
        outcome = citable(name, text or None, context)
        if len(text) > MAX_RESULT:
            outcome.text = f"The result was cut at {MAX_RESULT:,} of {len(text):,} characters. Ask for less."
        return outcome

    schema = Schema(name, f"On the server {server_name}: {remote.description}", remote.parameters)
    return Tool(schema.name, lambda: schema, run, writes=not remote.read_only, repeatable=remote.read_only)
