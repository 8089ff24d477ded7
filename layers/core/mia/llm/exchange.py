"""A request in a thread of its own, so that its caller can give it up at any moment.

The SDKs can't interrupt a request that is waiting for its headers. Shutting its socket down does.
"""

import socket
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Self

POLL_SECONDS = 0.04


class Exchange(threading.Thread):
    """Reads `events` for the length of a `with` block, whose end closes a request that is still open."""

    def __init__(self, events: Iterable[dict[str, Any]]):
        super().__init__(name="model request", daemon=True)
        self._events = events
        self._arrived: deque[dict[str, Any]] = deque()
        self._failure: Exception | None = None
        self._guard = threading.Lock()
        self._socket: socket.socket | None = None
        self._is_abandoned = False

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._guard:
            self._is_abandoned = True
            self._shut_down()

    def batches(self) -> Iterator[list[dict[str, Any]]]:
        """What has arrived since the last poll, which may be nothing. Raises as `events` does."""
        is_running = True
        while is_running:
            self.join(POLL_SECONDS)
            is_running = self.is_alive()
            yield [self._arrived.popleft() for _ in range(len(self._arrived))]
        if self._failure:
            raise self._failure

    def run(self) -> None:
        try:
            for event in self._events:
                self._arrived.append(event)
        except Exception as failure:  # noqa: BLE001 (raised again in the caller's thread)
            self._failure = failure
        finally:
            self.track(None)

    def track(self, connection: socket.socket | None) -> None:
        with self._guard:
            if self._socket:
                self._socket.close()
            # A duplicate, since the original is replaced when TLS starts and may be closed at any time.
            self._socket = connection and socket.fromfd(
                connection.fileno(), connection.family, connection.type
            )
            if self._is_abandoned:
                self._shut_down()

    def _shut_down(self) -> None:
        if self._socket:
            with suppress(OSError):  # the server has closed it already
                self._socket.shutdown(socket.SHUT_RDWR)


def track_httpx_request(request: Any) -> None:
    """An httpx hook. It reveals a socket only on connecting, so an exchange leaves none to be reused."""
    exchange = threading.current_thread()
    if not isinstance(exchange, Exchange):
        return

    def trace(step: str, details: dict[str, Any]) -> None:
        if step.endswith("connect_tcp.complete"):
            exchange.track(details["return_value"].get_extra_info("socket"))

    request.headers["Connection"] = "close"
    request.extensions["trace"] = trace


def track_boto_requests(client: Any) -> None:
    """botocore has no hook that reveals a socket, so its connection classes are replaced for this client."""

    class Tracked:
        sock: socket.socket

        def getresponse(self) -> Any:
            if isinstance(exchange := threading.current_thread(), Exchange):
                exchange.track(self.sock)
            return super().getresponse()  # type: ignore[misc]

    pools = client._endpoint.http_session._pool_classes_by_scheme
    for scheme, pool in pools.items():
        connection = type("TrackedConnection", (Tracked, pool.ConnectionCls), {})
        pools[scheme] = type("TrackedPool", (pool,), {"ConnectionCls": connection})
