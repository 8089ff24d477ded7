"""Stands between the functions and every server that they call, to record, refuse or fail each call.

An address is `/CALLER/SERVER/...`.
"""

import http.client
import json
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

from tests.support.loopback import Answer, ThreadedServer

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

    def do_POST(self):
        _, caller, server, *rest = self.path.split("/", 3)
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        call = Relayed(caller, server, self.command, f"/{''.join(rest)}", headers, body)
        self.server.calls.append(call)
        answer = next(filter(None, (each(call) for each in list(self.server.interceptors))), None)
        status, headers, call.answer = _encoded(answer) if answer else self._forward(call)
        with suppress(ConnectionError):  # the caller may have stopped waiting
            self.send_response(status)
            for name, value in ({"content-length": len(call.answer)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(call.answer)

    do_GET = do_HEAD = do_PUT = do_OPTIONS = do_DELETE = do_POST

    def _forward(self, call):
        if not self.server.servers[call.server]:
            return _encoded(Answer({}, 503))
        target = urlsplit(self.server.servers[call.server])
        with closing(http.client.HTTPConnection(target.netloc, timeout=120)) as connection:
            # That signature covers this relay's host and path, so the server could not check it.
            path = call.path.partition("?")[0] if call.is_presigned else call.path
            connection.request(call.method, target.path + path, call.body, _passed(call.headers.items()))
            response = connection.getresponse()
            return response.status, _passed(response.getheaders()), response.read()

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
