"""Starts ministack, in its own Python, without the overhead that would take most of its time.

What its services answer is unchanged. This reaches into the version that .ci/install-services pins.
"""

import gc
import select
import time
from functools import cache

import hypercorn.asyncio
import uvicorn
from ministack.app import main
from ministack.core.concurrency import esm_wake
from ministack.core.lambda_runtime import Worker
from ministack.services import dynamodb


async def serve(app, config):
    """In place of hypercorn, which works four times as long on a request as the service does."""
    host, port = config.bind[0].split(":")
    # The relay keeps its connections, and would not notice one that was closed for being idle.
    options = {"http": "httptools", "timeout_keep_alive": 3600, "access_log": False, "date_header": False}
    await uvicorn.Server(uvicorn.Config(app, host, int(port), **options)).serve()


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
