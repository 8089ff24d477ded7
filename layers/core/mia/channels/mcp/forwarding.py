"""The tools of a Mia elsewhere, for a client that can only start programs."""

from dataclasses import dataclass
from typing import Any

from mcp import types
from pydantic import BaseModel

from mia.channels.mcp.memory import failure
from mia.client.remote import Connection
from mia.errors import MiaError

# /mcp keeps no session, so each request stands alone, and has the retries of any other command's.
_HEADERS = {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": "2025-11-25"}


class _Answer(BaseModel):
    result: dict[str, Any] = {}
    error: types.ErrorData | None = None


@dataclass(frozen=True)
class ForwardedTools:
    server: Connection

    def list(self) -> types.ListToolsResult:
        return types.ListToolsResult.model_validate(self._ask("tools/list"))

    def call(self, name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        try:
            return types.CallToolResult.model_validate(
                self._ask("tools/call", name=name, arguments=arguments)
            )
        except MiaError as error:
            return failure(str(error))

    def _ask(self, method: str, **params: object) -> dict[str, Any]:
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        answer = self.server.write(_Answer, "POST", "/mcp", request, headers=_HEADERS)
        if answer.error:
            raise MiaError(answer.error.message)
        return answer.result
