"""How an answer's events go over the wire, and at what pace."""

import json
import re
import struct
import threading
import zlib
from collections.abc import Callable, Iterator

from tests.support.apis.rules import Json
from tests.support.script import Fail, Say

SSE = "text/event-stream"
AWS_EVENTS = "application/vnd.amazon.eventstream"
Words = Callable[[str], Iterator[str]]
"""Splits a text into its deltas, and takes the time between them that the script asks for."""


class BrokenOff(Exception):
    pass


def halves(text: str) -> list[str]:
    return [half for half in (text[: len(text) // 2], text[len(text) // 2 :]) if half]


def paced(say: Say, wait: Callable[[float], None]) -> Words:
    """`wait` raises once the client has left. Words go one by one only with a pause, to spare the CPU."""

    def words(text: str) -> Iterator[str]:
        every = re.findall(r"\s*\S+|\s+", text)
        middle = (len(every) + 1) // 2
        for is_first, half in ((True, every[:middle]), (False, every[middle:])):
            for piece in half if say.pause else filter(None, ["".join(half)]):
                yield piece
                wait(say.pause)
            if is_first:
                hold(say.hold, wait)
                if say.break_off:
                    raise BrokenOff

    return words


def hold(until: threading.Event | None, wait: Callable[[float], None]) -> None:
    while until and not until.is_set():
        wait(0.01)


def sse(data: Json | str, name: str | None = None) -> bytes:
    text = data if isinstance(data, str) else json.dumps(data)
    return ((f"event: {name}\n" if name else "") + f"data: {text}\n\n").encode()


def aws_event(name: str, payload: Json, kind: str = "event") -> bytes:
    fields = {":message-type": kind, f":{kind}-type": name, ":content-type": "application/json"}
    headers = b"".join(
        struct.pack("B", len(key)) + key.encode() + struct.pack(">BH", 7, len(value)) + value.encode()
        for key, value in fields.items()
    )
    body = json.dumps(payload).encode()
    prelude = struct.pack(">II", 16 + len(headers) + len(body), len(headers))
    message = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + body
    return message + struct.pack(">I", zlib.crc32(message))


def aws_error(fail: Fail) -> bytes:
    names = {400: "validation", 424: "modelStreamError", 429: "throttling", 500: "internalServer"}
    name = names.get(fail.status, "serviceUnavailable") + "Exception"
    return aws_event(name, {"message": fail.message}, "exception")
