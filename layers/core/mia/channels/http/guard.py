"""What holds for every request: a limit on its size, and an answer whatever goes wrong."""

from dataclasses import dataclass

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mia.channels.http import problems
from mia.client.shapes import MAX_BODY_BYTES

_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


@dataclass
class Guard:
    """Replaces Starlette's middleware, which answers in plain text and logs error messages."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        size, answering = 0, False

        async def limited() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            limit = scope.get("state", {}).get("body_limit", MAX_BODY_BYTES)  # an upload has its own
            if size > limit:
                raise HTTPException(413, f"A request's body may have {limit:,} bytes at most.")
            return message

        async def with_headers(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering = True
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        try:
            await self.app(scope, limited, with_headers)
        except Exception as error:  # noqa: BLE001 - logged and answered
            response = await problems.answer(Request(scope), error)
            if answering:
                raise RuntimeError("The answer broke off.") from None
            await response(scope, receive, with_headers)
