"""`Upkeep`'s methods, as requests. The server does the work in the background, and these wait for it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from mia.background.upkeep import Backlog, ExtractionCost
from mia.client.remote.connection import Connection
from mia.client.shapes import Page, Queued, Reindexing
from mia.errors import MiaError, Unavailable
from mia.memory.facts.records import Fact
from mia.stores.jobs import Lane

STALL_SECONDS = 180.0
_PAUSE = 0.5
_CALLS_AT_ONCE = 4
"""Few, so that new messages don't wait behind them and Ctrl-C stops the spending."""
# Each lane comes before those that its work adds to.
_LANES = (
    *(Lane.WIPE, Lane.PURGE, Lane.FORGET, Lane.BULK_INDEX, Lane.SKIM),
    *(Lane.EXTRACT, Lane.INDEX, Lane.EMBED, Lane.RENDER),
)


@dataclass
class RemoteUpkeep:
    server: Connection

    def backlog(self, lane: Lane | None = None, *, due: bool = False) -> list[Backlog]:
        return self.server.read(Page[Backlog], "/pending", lane=lane and lane.value, due=due).items

    def catch_up(self) -> Iterator[tuple[Lane, int]]:
        return ((lane, records) for lane in _LANES for records in self._drain(lane))

    def retry(self) -> int:
        return self.server.write(Queued, "POST", "/pending/retry").queued

    def extraction_cost(self) -> ExtractionCost:
        return self.server.read(ExtractionCost, "/extraction")

    def extract(self) -> Iterator[int]:
        """Yields once for each call. The server keeps no tally, so the last yield counts all new facts."""
        before, calls = self._fact_ids(), None
        while calls != 0:
            calls = self.server.write(Queued, "POST", "/extraction", {"calls": _CALLS_AT_ONCE}).queued
            self._finish(Lane.EXTRACT, "Extraction")
            yield from [0] * calls
        yield len(self._fact_ids() - before)

    def reindex(self) -> Iterator[int]:
        self.retry()  # or an earlier failure would pass for this run's
        cursor = None
        while True:
            page = self.server.write(Reindexing, "POST", "/reindex", query={"cursor": cursor})
            for lane in (Lane.BULK_INDEX, Lane.EMBED, Lane.RENDER):
                self._finish(lane, "Reindexing")
            yield page.records
            if (cursor := page.next) is None:
                return

    def _fact_ids(self) -> set[str]:
        return {fact.id for fact in self.server.read_all(Page[Fact], "/facts", history=True, limit=1000)}

    def _finish(self, lane: Lane, work: str) -> None:
        for _ in self._drain(lane):
            pass
        for each in self.backlog(lane):
            if each.error:
                raise MiaError(f"{work} stopped; run it again to finish. {each.error}")

    def _drain(self, lane: Lane) -> Iterator[int]:
        """Wait until the lane has done what it can for now, yielding how many records at a time."""
        left, moved = self._waiting(lane), time.monotonic()
        while left:
            time.sleep(_PAUSE)
            before, left = left, self._waiting(lane)
            if left != before:
                moved = time.monotonic()
                yield max(before - left, 0)
            elif time.monotonic() - moved > STALL_SECONDS:
                raise Unavailable(
                    f"The server's background work ({lane}) is not moving. It stays queued; try `mia doctor`."
                )

    def _waiting(self, lane: Lane) -> int:
        if lane is Lane.EXTRACT:  # a job that the model is reading is leased, and so is not due
            return sum(each.records for each in self.backlog(lane) if not each.error)
        return sum(each.records for each in self.backlog(lane, due=True))
