"""Puts the routes together. The app needs no lifespan and no thread of its own."""

from threading import Lock
from typing import Any

from fastapi import FastAPI
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from mia.access import RateLimit
from mia.channels.http import problems
from mia.channels.http.guard import Guard
from mia.channels.http.routes import mcp, search, status, turns
from mia.factory import Home

_EVERYDAY = (status.router, turns.router, search.router, mcp.router)
_EVERYDAY_ROOTS = {
    each.path.split("/")[1] for router in _EVERYDAY for each in router.routes if isinstance(each, Route)
}


class _Api(FastAPI):
    """Adds the less common routes on first need, since they would add a fifth to a cold start."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._lock, self._is_whole = Lock(), False
        for router in _EVERYDAY:
            self.include_router(router)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").removeprefix("/").partition("/")[0] not in _EVERYDAY_ROOTS:
            self._complete()
        await super().__call__(scope, receive, send)

    def _complete(self) -> None:
        from mia.channels.http.routers import ROUTERS

        with self._lock:
            if not self._is_whole:
                for router in ROUTERS:
                    self.include_router(router)
                self._is_whole = True

    def openapi(self) -> dict[str, Any]:
        self._complete()
        return problems.documented(super().openapi())


def create_app(home: Home) -> FastAPI:
    app = _Api(
        title="Mia",
        summary="An assistant with a memory that can be trusted.",
        version="1",
        # Both pages would load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        # Its telemetry would record what people send.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys(problems.EXPECTED, problems.answer),
    )
    app.state.home = home
    app.state.rate_limit = RateLimit(home.stores, home.settings.rate_limit)
    app.add_middleware(Guard)
    return app
