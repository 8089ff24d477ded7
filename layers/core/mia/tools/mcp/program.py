"""A server that is a local program. It is kept running: it takes seconds to start, and may hold state."""

import atexit
import math
import os
import tempfile
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import IO, TextIO, cast

import anyio
from anyio.from_thread import BlockingPortal
from mcp import Client, StdioServerParameters, stdio_client

from mia.tools.mcp.servers import Server

_SECONDS_TO_END = 7  # the SDK closes its input, then signals it, then kills it


class Program:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.started: Future[tuple[BlockingPortal, Client]] = Future()
        self.is_usable = True
        self.last_stderr_line = ""
        """The last line of its standard error, once it has ended."""
        self._thread = Thread(target=self._run, daemon=True)
        atexit.register(self.end)
        self._thread.start()

    def retire(self) -> None:
        """Stop the program once the calls under way have finished."""
        self.is_usable = False
        if self.started.done() and not self.started.exception():
            portal, _ = self.started.result()
            with suppress(RuntimeError):  # it has been retired already
                portal.call(portal.stop)

    def end(self) -> None:
        self.retire()
        if self.started.done():  # otherwise it ends with its input, or at its timeout
            self._thread.join(_SECONDS_TO_END)

    def _run(self) -> None:
        with tempfile.TemporaryFile() as errors:
            try:
                anyio.run(self._keep, errors)
            except Exception as error:  # noqa: BLE001 - whoever waits for the start gets it; later calls fail
                if not self.started.done():
                    self.started.set_exception(error)
            self.is_usable = False
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - 10_000))
            self.last_stderr_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        atexit.unregister(self.end)

    async def _keep(self, errors: IO[bytes]) -> None:
        server = self.server
        # To `env` the SDK adds only PATH, HOME and the like: nothing of Mia's.
        command = StdioServerParameters(
            command=server.command, args=server.args, env=server.env, cwd=server.cwd or None
        )
        client = Client(stdio_client(command, cast(TextIO, errors)), validate_tool_results=False, cache=None)
        with anyio.fail_after(server.timeout) as starting:
            async with client, BlockingPortal() as portal:
                starting.deadline = math.inf
                self.started.set_result((portal, client))
                await portal.sleep_until_stopped()
