"""One space's memory, as tools for one user."""

import logging
import secrets
import traceback
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from mcp import types
from pydantic_core import to_json

from mia import clock
from mia.agent.runtime import Runtime
from mia.channels.mcp.facts import correcting_tools, list_facts, store_knowledge_tool
from mia.channels.mcp.text import store_text
from mia.erasure.waiting import wait_until_open
from mia.errors import InvalidInput, MiaError
from mia.factory import Home
from mia.memory.conversations.messages import Message
from mia.memory.recall.hits import Evidence, Hit
from mia.tools.tool import Outcome, Tool, TurnContext

# An allowlist: a key grants the memory, not the owner's tools, the web or other servers.
_SHARED = (
    *("answer_from_knowledge", "write_note", "read_notes"),
    *("node_search", "relationship_query", "node_properties", "path_query", "summarize"),
)
_SECONDS = 25  # the gateway allows 30
_SHOWN = {*Hit.model_fields, "ref", "subject", "attribute", "value", "close"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class MemoryTools:
    home: Home
    space: str
    user: str
    may_write: bool
    idempotency_key: str | None = None

    def list(self) -> types.ListToolsResult:
        tools = self._tools(self.home.runtime(self.space)).values()
        return types.ListToolsResult(
            tools=[_described(each) for each in tools if self.may_write or not each.writes]
        )

    def call(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        try:
            return _result(self._run(name, arguments))
        except MiaError as error:
            return failure(str(error))
        except Exception as error:  # noqa: BLE001 - its message may quote someone, and the SDK would log that
            place = "".join(traceback.format_tb(error.__traceback__, limit=-8))
            log.error("The tool %s failed: %s\n%s", name, type(error).__name__, place)
            return failure("Mia failed. The server's log says where.")

    def _run(self, name: str, arguments: dict[str, Any]) -> Outcome:
        runtime = wait_until_open(self.home.runtime(self.space))
        memory, tools, now = runtime.memory, self._tools(runtime), clock.now()
        if name not in tools:
            raise InvalidInput(f"There is no such tool. Use: {', '.join(tools)}.")
        if tools[name].writes and not self.may_write:
            raise InvalidInput(f"{name} writes, and this connection may only read. It takes a write key.")
        if name == "read_notes":
            memory.notes.sync()  # they may have been edited by hand
        key = memory.space.digest(self.user, self.idempotency_key or secrets.token_hex(16), name, arguments)
        message = Message(id=key, conversation_id=key, speaker=self.user, role="user", text=name, at=now)
        context = TurnContext(
            space=self.space,
            user=self.user,
            key=key,
            memory=memory,
            message=message,
            deadline=now + timedelta(seconds=_SECONDS),
        )
        return tools[name].run(arguments, context)

    def _tools(self, runtime: Runtime) -> dict[str, Tool]:
        shared = (runtime.tools[name] for name in _SHARED if name in runtime.tools)
        own = (store_knowledge_tool(runtime), store_text, *correcting_tools(runtime), list_facts)
        return {each.name: each for each in (*own, *shared)}


def failure(reason: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=reason)], is_error=True)


def _described(tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=not tool.writes,
        destructive_hint=tool.name == "write_note",  # a replaced fact is kept for good; a note is not
        open_world_hint=False,
    )
    schema = tool.schema
    return types.Tool(
        name=schema.name, description=schema.description, input_schema=schema.parameters, annotations=hints
    )


def _item(hit: Evidence) -> dict[str, Any]:
    labels = {"metadata": hit.metadata} if hit.metadata else {}
    return hit.model_dump(mode="json", include=_SHOWN, exclude_none=True) | labels


def _result(outcome: Outcome) -> types.CallToolResult:
    notices = (notice for notice in outcome.notices if notice not in outcome.text)
    data = {
        "text": " ".join(filter(None, (outcome.refused, outcome.text, *notices))),
        "items": list(map(_item, outcome.evidence)),
        "degraded": bool(outcome.degraded),
        **outcome.data,
    }
    return types.CallToolResult(
        content=[types.TextContent(text=to_json(data).decode())],
        structured_content=data,
        is_error=bool(outcome.refused),
    )
