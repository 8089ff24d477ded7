"""A synchronous client for one MCP server. The SDK takes seconds to load, so it is imported late."""

import json
import logging
import os
from collections.abc import Awaitable, Callable
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic_core import to_json

from mia.errors import InvalidInput, MiaError
from mia.language.passages import shorten
from mia.tools.mcp.servers import NO_PROGRAMS_ON_AWS, Server

if TYPE_CHECKING:
    from mcp import Client, types

    from mia.tools.mcp.program import Program

_MOST_PAGES = 20

T = TypeVar("T")


class ServerFailure(MiaError):
    def __init__(self, message: str, *, may_have_acted: bool = False, transient: bool = False) -> None:
        super().__init__(message)
        self.may_have_acted = may_have_acted
        self.transient = transient
        """Another attempt may work, and would be quick to fail."""


class ServerClient:
    def __init__(self, name: str, server: Server) -> None:
        self.name = name
        self.server = server
        self._program: Program | None = None
        self._lock = Lock()

    def list_tools(self, seconds: float) -> list["types.Tool"]:
        async def pages(client: "Client") -> list["types.Tool"]:
            tools, cursor = [], None
            for _ in range(_MOST_PAGES):
                page = await client.list_tools(cursor=cursor)
                tools += page.tools
                if not (cursor := page.next_cursor):
                    return tools
            raise MiaError(f"lists its tools on more than {_MOST_PAGES} pages")

        return self._ask(pages, seconds)

    def call_tool(self, tool: str, arguments: dict[str, Any], seconds: float) -> tuple[str, bool]:
        """The result as text, and whether it reports an error."""
        result = self._ask(lambda client: client.call_tool(tool, arguments), seconds)
        text = "\n".join(map(_as_text, result.content)).strip()
        if result.structured_content is not None and not _repeats(text, result.structured_content):
            text = f"{text}\n{to_json(result.structured_content).decode()}".strip()
        return self.server.without_secrets(text, hide_all=result.is_error), result.is_error

    def _ask(self, request: Callable[["Client"], Awaitable[T]], seconds: float) -> T:
        from mia.tools.mcp.exchange import Exchange

        # The SDK logs addresses and whatever it could not parse. Each failure is raised from here instead.
        for name in ("mcp.client", "client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            server = self.server.filled_in()
        except InvalidInput as error:
            raise ServerFailure(f"The MCP server {self.name} {error}.") from None
        exchange = Exchange(request, min(seconds, server.timeout))
        try:
            if server.url:
                exchange.over_http(server)
            else:
                exchange.with_program(self._running(server))
        except Exception as error:  # noqa: BLE001 - raised below, without a cause that may hold credentials
            reason, acted, transient = exchange.explain(error)
        if exchange.answer is not None:  # the answer is valid even if disconnecting failed
            return exchange.answer
        reason = shorten(self.server.without_secrets(reason, hide_all=True), 400).rstrip(". ")
        raise ServerFailure(
            f"The MCP server {self.name} {reason}.", may_have_acted=acted, transient=transient
        )

    def _running(self, server: Server) -> "Program":
        from mia.tools.mcp.program import Program

        if "AWS_LAMBDA_FUNCTION_NAME" in os.environ:
            raise MiaError(NO_PROGRAMS_ON_AWS)
        with self._lock:
            if self._program and self._program.server != server:
                self._program.retire()
            if not (self._program and self._program.is_usable):
                self._program = Program(server)
            return self._program


def _repeats(text: str, data: Any) -> bool:
    """Whether the text repeats the data. Some servers give only a summary, such as "Found 2 parts."."""
    if isinstance(data, dict | list):
        values = data.values() if isinstance(data, dict) else data
        return bool(text) and all(_repeats(text, value) for value in values)
    if not isinstance(data, str):
        return data is None or json.dumps(data) in text or str(data) in text
    spellings = (data.strip(), json.dumps(data), json.dumps(data, ensure_ascii=False))
    return any(each in text for each in spellings)


def _as_text(block: "types.ContentBlock") -> str:
    if block.type == "text":
        return block.text
    if block.type == "resource_link":
        return f"{block.name}: {block.uri}"
    if block.type == "resource" and hasattr(block.resource, "text"):
        return str(block.resource.text)
    return f"(Content of the type {block.type} is left out.)"
