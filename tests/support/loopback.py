"""An HTTP server on a free loopback port, for the length of a `with` block."""

import json
import select
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self


@dataclass(frozen=True)
class Received:
    method: str
    path: str
    headers: dict[str, str]
    """With names in lower case."""
    body: bytes
    connection: socket.socket = field(compare=False, repr=False)

    def is_abandoned(self, within: float) -> bool:
        """Whether the client closes its connection, which is all that it has left to send."""
        return bool(select.select([self.connection], [], [], within)[0])


@dataclass(frozen=True)
class Answer:
    body: Any
    """A string is sent as a web page, an iterator of bytes in chunks, and anything else as JSON."""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


class Loopback:
    """Answers through `respond`, or hangs up when that gives None. If it raises, so does the block's end."""

    def __init__(self, respond: Callable[[Received], Answer | None]):
        self.respond = respond
        self.received: list[Received] = []
        self.faults: list[BaseException] = []

    def __enter__(self) -> Self:
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self._server.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.stop()
        if self.faults:
            raise self.faults[0]


class ThreadedServer(ThreadingHTTPServer):
    """Stops at once, where `serve_forever` would poll."""

    request_queue_size = 128

    def __init__(self, handler: type[BaseHTTPRequestHandler]):
        super().__init__(("127.0.0.1", 0), handler)
        self._stopping = False
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        socket.create_connection(self.server_address).close()
        self._thread.join()
        self.server_close()

    def verify_request(self, *_: object) -> bool:
        return not self._stopping

    def _serve(self) -> None:
        while not self._stopping:
            self.handle_request()


class _Server(ThreadedServer):
    def __init__(self, owner: Loopback):
        super().__init__(_Handler)
        self.owner = owner


def send_chunks(handler: BaseHTTPRequestHandler, status: int, headers: dict, chunks: Iterator[bytes]) -> None:
    """If `chunks` raises, the response is left without its end."""
    handler.protocol_version = "HTTP/1.1"
    handler.send_response(status)
    for name, value in (headers | {"Transfer-Encoding": "chunked", "Connection": "close"}).items():
        handler.send_header(name, value)
    handler.end_headers()
    for chunk in chunks:
        handler.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
    handler.wfile.write(b"0\r\n\r\n")


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        owner = self.server.owner
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        received = Received(self.command, self.path, headers, body, self.connection)
        owner.received.append(received)
        try:
            answer = owner.respond(received)
        except Exception as fault:  # noqa: BLE001 (raised again in the test's own thread)
            owner.faults.append(fault)
            answer = Answer({"error": {"message": f"the test's server failed: {fault!r}"}}, 400)
        if answer:
            with suppress(ConnectionError):  # the client may have stopped waiting
                self._send(answer)

    do_GET = do_HEAD = do_POST

    def _send(self, answer: Answer) -> None:
        if isinstance(answer.body, Iterator):
            send_chunks(self, answer.status, answer.headers, answer.body)
            return
        page = isinstance(answer.body, str)
        payload = (answer.body if page else json.dumps(answer.body)).encode()
        self.send_response(answer.status)
        self.send_header("Content-Type", "text/html" if page else "application/json")
        self.send_header("Content-Length", str(len(payload)))
        for name, value in answer.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_: object) -> None:
        pass
