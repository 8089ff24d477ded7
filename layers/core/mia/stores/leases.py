"""Long work on a job: it stops when its time is up, and keeps other workers off meanwhile."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from mia import clock
from mia.stores.jobs import Jobs, Lane, Pending

LEASE_SECONDS = 40

T = TypeVar("T")


class Paused(Exception):
    """The time is up, or another worker has the job."""


class TimeLimit:
    """Long loops run through this, which stops them when the time is up."""

    def __init__(self, seconds: float | None) -> None:
        self._stop = None if seconds is None else time.monotonic() + seconds

    @property
    def seconds_left(self) -> float | None:
        return None if self._stop is None else max(0, self._stop - time.monotonic())

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.check()
            yield item

    def batches(self, items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
        return self.paced(items[start : start + size] for start in range(0, len(items), size))

    def check(self) -> None:
        if self._stop is not None and time.monotonic() >= self._stop:
            raise Paused


class Lease(TimeLimit):
    """Keeps other workers off a job. Each `check` renews the lease when needed."""

    def __init__(self, jobs: Jobs, pending: Pending, seconds: float | None) -> None:
        super().__init__(seconds)
        self.pending = pending
        self._jobs = jobs

    def check(self) -> None:
        super().check()
        if (self.pending.job.due - clock.now()).total_seconds() < LEASE_SECONDS * 3 / 4:
            self._hold(self._jobs.move(self.pending, self.pending.lane, LEASE_SECONDS))

    def move_to(self, lane: Lane) -> None:
        self._hold(self._jobs.move(self.pending, lane, LEASE_SECONDS, lane=lane, attempts=0, error=None))

    def release(self) -> None:
        self._jobs.move(self.pending, self.pending.lane)

    def _hold(self, moved: Pending | None) -> None:
        if moved is None:
            raise Paused
        self.pending = moved
