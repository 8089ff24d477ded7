"""Starts ministack, in its own Python, without the overhead that would take most of its time.

What its services answer is unchanged. This reaches into the version that .ci/install-services pins.
"""

import asyncio
import gc
import select
import signal
import time
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from urllib.parse import unquote

import hypercorn.asyncio
from ministack.app import main
from ministack.core.concurrency import esm_wake
from ministack.core.lambda_runtime import Worker
from ministack.services import dynamodb


async def serve(app, config):
    """In place of hypercorn, which works four times as long on a request as the service does."""

    async def converse(reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                await _answer(app, reader, writer)
        writer.close()

    events, replies = asyncio.Queue(), asyncio.Queue()
    events.put_nowait({"type": "lifespan.startup"})
    lifespan = asyncio.create_task(app({"type": "lifespan"}, events.get, replies.put))
    await replies.get()
    host, port = config.bind[0].split(":")
    async with await asyncio.start_server(converse, host, port):
        asyncio.get_running_loop().add_signal_handler(
            signal.SIGTERM, events.put_nowait, {"type": "lifespan.shutdown"}
        )
        await lifespan


async def _answer(app, reader, writer):
    """One request. Every client here, and the emulator too, says how long its body is."""
    start, *lines = (await reader.readuntil(b"\r\n\r\n"))[:-4].split(b"\r\n")
    method, target, _ = start.split()
    path, _, query = target.partition(b"?")
    headers = [(name.lower(), value.strip()) for name, _, value in (each.partition(b":") for each in lines)]
    named = dict(headers)
    assert b"transfer-encoding" not in named
    if b"expect" in named:
        writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    body, answer = await reader.readexactly(int(named.get(b"content-length", 0))), []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        if status := message.get("status"):
            answer.append(b"HTTP/1.1 %d %b\r\n" % (status, HTTPStatus(status).phrase.encode()))
            answer.extend([*(b"%b: %b\r\n" % each for each in message["headers"]), b"\r\n"])
        elif method != b"HEAD":
            answer.append(message["body"])

    scope = {"type": "http", "method": method.decode(), "headers": headers, "query_string": query}
    await app(scope | {"path": unquote(path), "raw_path": path}, receive, send)
    writer.write(b"".join(answer))
    await writer.drain()


def _read_log(worker, read=Worker._drain_stderr_bounded):
    """A function logs before it answers, so once its pipe is empty there are no 50 ms to wait."""
    while worker._proc and worker._stderr_thread.is_alive() and _has_input(worker._proc.stderr):
        time.sleep(0.001)
    return read(worker, first_line_wait=0.005)


def _has_input(pipe):
    return select.select([pipe], [], [], 0)[0]


hypercorn.asyncio.serve = serve
Worker._drain_stderr_bounded = _read_log
# It would parse a query's condition again for each item.
dynamodb._condition_syntax_error = cache(dynamodb._condition_syntax_error)
# It would notice up to a second late that a delayed message is due.
esm_wake.wait = lambda seconds, wait=esm_wake.wait: wait(0.2)
gc.set_threshold(50_000)
main()
