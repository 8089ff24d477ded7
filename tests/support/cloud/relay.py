"""Stands between the functions and every server that they call, to record, refuse or fail each call.

An address is `/CALLER/SERVER/...`.
"""

import http.client
import json
import select
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

from tests.support.loopback import Answer, ThreadedServer, send_chunks

_OWN_HEADERS = {"host", "connection", "expect", "transfer-encoding", "date", "server"}


@dataclass
class Relayed:
    caller: str
    server: str
    method: str
    path: str
    headers: dict[str, str]
    body: bytes
    answer: bytes = b""

    @property
    def operation(self):
        """For the AWS services that speak JSON."""
        return self.headers.get("x-amz-target", "").partition(".")[2]

    @property
    def service(self):
        """As named in an AWS signature's scope."""
        if self.is_presigned:
            return "s3"
        return self.headers["authorization"].split("/")[3] if self.server == "aws" else self.server

    @property
    def is_presigned(self):
        """A user makes such a call, with the rights of the function that signed its address."""
        return "X-Amz-Signature=" in self.path

    @cached_property
    def json(self):
        return json.loads(self.body)


class Relay(ThreadedServer):
    def __init__(self, **servers):
        super().__init__(_Handler)
        self.servers = servers
        """A server whose address is None is down."""
        self.calls = []
        self.interceptors = []
        """Each sees a call, and may give the `Answer` in place of the server."""

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def url(self, caller, server):
        return f"http://127.0.0.1:{self.server_port}/{caller}/{server}"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        """A connection to a server lasts as long as the caller's does."""
        self._onward = {}
        with suppress(ConnectionError):  # a function was killed, or a server has stopped
            super().handle()
        for connection in self._onward.values():
            connection.close()

    def do_POST(self):
        _, caller, server, *rest = self.path.split("/", 3)
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        call = Relayed(caller, server, self.command, f"/{''.join(rest)}", headers, body)
        self.server.calls.append(call)
        answer = next(filter(None, (each(call) for each in list(self.server.interceptors))), None)
        if answer or not self.server.servers[call.server]:
            self._send(call, *_encoded(answer or Answer({}, 503)))
        else:
            self._forward(call)

    do_GET = do_HEAD = do_PUT = do_OPTIONS = do_DELETE = do_POST

    def _forward(self, call):
        target = urlsplit(self.server.servers[call.server])
        if target.netloc not in self._onward:
            self._onward[target.netloc] = http.client.HTTPConnection(target.netloc, timeout=120)
        connection = self._onward[target.netloc]
        # That signature covers this relay's host and path, so the server could not check it.
        path = call.path.partition("?")[0] if call.is_presigned else call.path
        connection.request(call.method, target.path + path, call.body, _passed(call.headers.items()))
        if call.server == "bedrock":
            self._stream(call, connection)
        else:
            response = connection.getresponse()
            self._send(call, response.status, _passed(response.getheaders()), response.read())

    def _stream(self, call, connection):
        """Pass a model's answer on as it comes, and end the request on both sides when either leaves."""

        def chunks():
            while chunk := response.read1():
                call.answer += chunk
                yield chunk

        def follow_caller():
            with suppress(OSError, ValueError):
                while not is_over.is_set():
                    if select.select([self.connection], [], [], 0.05)[0]:
                        duplicate.shutdown(socket.SHUT_RDWR)
                        return

        self.close_connection, is_over = True, threading.Event()
        with connection.sock.dup() as duplicate, suppress(ConnectionError, http.client.IncompleteRead):
            threading.Thread(target=follow_caller, daemon=True).start()
            try:
                with connection.getresponse() as response:
                    headers = _passed(response.getheaders())
                    headers.pop("content-length", None)
                    send_chunks(self, response.status, headers, chunks())
            finally:
                is_over.set()

    def _send(self, call, status, headers, body):
        call.answer = body
        with suppress(ConnectionError):  # the caller may have stopped waiting
            self.send_response(status)
            for name, value in ({"content-length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def _passed(headers):
    return {name.lower(): value for name, value in headers if name.lower() not in _OWN_HEADERS}


def _encoded(answer: Answer):
    return (
        answer.status,
        {"content-type": "application/json"} | answer.headers,
        json.dumps(answer.body).encode(),
    )
