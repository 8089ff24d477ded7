"""One request to a server, and what to say if it fails."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

import anyio
import httpx2
from mcp import Client, MCPError, types
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError
from pydantic import ValidationError

from mia.errors import MiaError
from mia.tools.mcp.program import Program
from mia.tools.mcp.servers import Server

MAX_BYTES = 4_000_000

T = TypeVar("T")

_tls = cache(httpx2.create_ssl_context)  # reading the certificates takes longer than most requests


@dataclass
class Exchange(Generic[T]):
    request: Callable[[Client], Awaitable[T]]
    seconds: float
    answer: T | None = None
    sent: bool = False
    status: int = 200
    """The HTTP status of the latest POST, which the SDK does not expose."""
    received: int = 0
    last_stderr_line: str = ""

    def over_http(self, server: Server) -> None:
        """Send the request on a new connection, so that a failure can't affect later requests."""
        # Uncompressed, so that the bytes counted are the bytes held.
        headers = server.headers | {"Accept-Encoding": "identity"}
        if not all(each.isascii() and each.isprintable() for pair in headers.items() for each in pair):
            raise MiaError("is given a header with a character that HTTP does not allow")

        async def connect_and_ask() -> None:
            http = httpx2.AsyncClient(
                headers=headers, timeout=None, verify=_tls(), event_hooks={"response": [self._watch]}
            )
            transport = streamable_http_client(server.url, http_client=http, max_sse_event_size=None)
            with anyio.fail_after(self.seconds):
                async with http, Client(transport, validate_tool_results=False) as client:
                    await self._ask(client, self.seconds)

        anyio.run(connect_and_ask)

    def with_program(self, program: Program) -> None:
        stop = time.monotonic() + self.seconds
        try:
            portal, client = program.started.result(self.seconds)
            portal.call(self._ask, client, stop - time.monotonic())
        except* ConnectionClosedError:
            program.end()
            self.last_stderr_line = program.last_stderr_line
            raise
        except* TimeoutError:
            if self.sent:  # it may be stuck for good
                program.retire()
            raise

    def explain(self, error: BaseException) -> tuple[str, bool, bool]:
        """The reason; whether the server may have acted; and whether a quick retry may work."""
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        acted, transient = self.sent, False
        match error:
            case _ if self.received > MAX_BYTES:
                reason = f"sent more than {MAX_BYTES // 10**6} MB. Ask for less"
            case TimeoutError():
                reason = f"did not answer within {self.seconds:.3g} s"
            case MiaError():
                reason = str(error)
            case _ if self.status in (401, 403):
                reason, acted = f"refused the credentials (HTTP {self.status})", False
            case _ if self.status == 429 or self.status >= 500 or (self.status >= 300 and not self.sent):
                reason, transient = f"answered with HTTP {self.status}", self.status in (429, 502, 503, 504)
            case httpx2.RequestError():
                reason, transient = f"can't be reached ({type(error).__name__})", True
            case OSError():
                reason = f"can't be started: {error.strerror}"
            case ConnectionClosedError():
                reason, transient = f"stopped without answering. {self.last_stderr_line}", self.sent
            case MCPError():
                reason = f"answered with an error: {error.message}"
                acted &= error.code not in (types.INVALID_PARAMS, types.METHOD_NOT_FOUND)
            case ValidationError():
                reason = "sent an answer that breaks the protocol"
            case _:
                reason = f"could not be used ({type(error).__name__})"
        return reason, acted, transient

    async def _ask(self, client: Client, seconds: float) -> None:
        self.sent = True
        with anyio.fail_after(seconds):
            self.answer = await self.request(client)

    async def _watch(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self.status = response.status_code
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Counted(response.stream, self._count)

    def _count(self, size: int) -> None:
        self.received += size
        if self.received > MAX_BYTES:
            raise httpx2.ReadError("The answer is too large.")


@dataclass
class _Counted(httpx2.AsyncByteStream):
    stream: httpx2.AsyncByteStream
    count: Callable[[int], None]

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self.stream:
            self.count(len(chunk))
            yield chunk

    async def aclose(self) -> None:
        await self.stream.aclose()
