"""`Archiver`'s methods, as requests. The server works in the background, and these wait for it."""

import time
from dataclasses import dataclass
from pathlib import Path

from mia.client.remote.connection import Connection
from mia.client.shapes import TransferState
from mia.errors import InvalidInput, MiaError, Unavailable
from mia.transfer.archive.archiver import Approver, Watcher
from mia.transfer.uploads.requests import MAX_UPLOAD_BYTES

STALL_SECONDS = 600.0
_PAUSE = 0.5


@dataclass
class RemoteArchiver:
    server: Connection

    def export(self, path: Path, watch: Watcher = lambda progress: None) -> dict[str, int]:
        state = self._follow(self.server.write(TransferState, "POST", "/exports"), watch)
        with self.server.streaming("GET", state.url or "") as response, path.open("wb") as file:
            file.writelines(response.iter_bytes())
        if path.stat().st_size != state.size:
            raise Unavailable("The download was cut short. Try again.")
        self.server.send("DELETE", f"/exports/{state.id}")
        return state.counts

    def restore(
        self,
        path: Path,
        watch: Watcher = lambda progress: None,
        *,
        me: str | None = None,
        approve: Approver | None = None,
    ) -> dict[str, int]:
        if (size := path.stat().st_size) > MAX_UPLOAD_BYTES:
            raise InvalidInput(f"{path} has {size:,} bytes, and a server takes {MAX_UPLOAD_BYTES:,} at most.")
        body = {"name": path.name, "size": size, "me": me}
        try:
            asking = {"existing": "ask"} if approve else {}
            state = self.server.write(TransferState, "POST", "/imports", body | asking)
        except InvalidInput:  # the first release can't ask
            state = self.server.write(TransferState, "POST", "/imports", body)
        with path.open("rb") as file, self.server.streaming("PUT", state.url or "", file):
            pass
        address = f"/imports/{state.id}"
        state = self._follow(self.server.write(TransferState, "POST", f"{address}/start"), watch)
        if approve and state.needs:
            try:
                approve(state.replaces, state.replacing)
            except BaseException:
                self.server.send("DELETE", address)
                raise
            answer = {"existing": "replace"}
            state = self._follow(self.server.write(TransferState, "POST", f"{address}/start", answer), watch)
        return state.counts

    def _follow(self, state: TransferState, watch: Watcher) -> TransferState:
        address, moved = f"/{state.kind}s/{state.id}", time.monotonic()
        while state.status == "running":
            time.sleep(_PAUSE)
            before, state = state, self.server.read(TransferState, address)
            watch(state)
            if (state.stage, state.done) != (before.stage, before.done):
                moved = time.monotonic()
            elif time.monotonic() - moved > STALL_SECONDS:
                why = state.error or "Try `mia doctor`."
                raise Unavailable(f"The {state.kind} is not moving. It stays queued as {address}. {why}")
        if state.status == "failed":
            self.server.send("DELETE", address)
            raise MiaError(state.error)
        return state
