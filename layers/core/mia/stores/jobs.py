"""Pending records: background work, committed with the write that needs it."""

import re
import secrets
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from pydantic import BaseModel

from mia import clock
from mia.errors import MiaError, Unavailable
from mia.stores.ports import Conflict, Put, Table, Write
from mia.stores.records import Collection, Time

PARK_AFTER = 5
_LONGEST_WAIT = 600
_FINISHED_AT_ONCE = 25
# The first release fails on a lane under pending/ that it doesn't know, and looks nowhere else.
_FIRST_LANES = re.compile(
    "erase|purge|turn|index|extract|bulk-index|skim|render|embed|transfer|expire|slack|webhook|unread|parked"
)
_DUE = "%Y%m%d%H%M%S%f"
_GENERIC_ERROR = "The model failed to read these. `mia extract` tries again, and says why."
"""Stored in place of the real error, which may quote a user: erasure doesn't scan the many unread jobs."""
_BLANKED = "It failed, and the cause was erased with other text."


class Lane(StrEnum):
    WIPE = "erase"
    """The wipe of a space, which is closed until it is empty. The first release put every erasure here."""
    PURGE = "purge"
    """The rest of a wipe: the index, and what is left in the storage."""
    FORGET = "forget"
    """Any other erasure. Its records are hidden, and the space stays open."""
    TURN = "turn"
    """A running turn, to be ended if it passes its deadline."""
    INDEX = "index"
    EXTRACT = "extract"
    BULK_INDEX = "bulk-index"
    SKIM = "skim"
    """Imported messages, for the patterns to read."""
    RENDER = "render"
    EMBED = "embed"
    """Found by keyword already, but without a vector."""
    TRANSFER = "transfer"
    """An uploaded file to import, or an export to write."""
    EXPIRE = "expire"
    """A transfer, to be removed with its files."""
    SLACK = "slack"
    """A Slack event to take up, or a reply to post."""
    WEBHOOK = "webhook"
    """An event to send to a registered address."""
    MAINTENANCE = "maintenance"
    """A pass over a family of records: a migration, or the removal of those that have expired."""
    DISCARD = "discard"
    """A temporary conversation, to be removed once it is idle."""
    SUMMARY = "summary"
    """A long conversation, whose summary is to be extended."""
    REMINDER = "reminder"
    """A reminder or routine, at its time."""
    UNREAD = "unread"
    """Read by the patterns alone. These wait for `mia extract`."""
    PARKED = "parked"
    """Failed too often. These wait for `mia pending --run`."""

    @cached_property
    def collection(self) -> "Collection[Job]":
        return Collection(
            f"pending/{self}" if _FIRST_LANES.fullmatch(self) else f"jobs/{self}", Job, sharded=False
        )

    @property
    def parks(self) -> bool:
        """Whether failing jobs are parked. Not erasures, nor lanes that would break the first release."""
        return bool(_FIRST_LANES.fullmatch(self)) and not self.erases

    @property
    def wakes(self) -> bool:
        return self not in (Lane.UNREAD, Lane.PARKED)

    @property
    def is_bulk(self) -> bool:
        return self in (Lane.BULK_INDEX, Lane.SKIM, Lane.EMBED, Lane.TRANSFER, Lane.MAINTENANCE)

    @property
    def gathering(self) -> int:
        """Seconds for which workers let jobs gather, so that a burst is done at once."""
        return 2 if self is Lane.RENDER else 0

    @property
    def calls_the_model(self) -> bool:
        return self in (Lane.EXTRACT, Lane.SUMMARY)

    @property
    def delivers(self) -> bool:
        return self in (Lane.SLACK, Lane.WEBHOOK)

    @property
    def erases(self) -> bool:
        return self in (Lane.WIPE, Lane.PURGE, Lane.FORGET)

    @classmethod
    def of(cls, partition: str) -> "Lane | None":
        """None also for a later release's lane, which is left to that release."""
        return next((lane for lane in cls if lane.collection.name == partition), None)


class JobsTaken(Exception):
    """Other workers have all of a lane's due jobs in hand."""


class Job(BaseModel):
    lane: Lane
    """The lane in which the job runs. A parked job keeps its original lane here."""
    refs: list[str]
    due: Time
    attempts: int = 0
    error: str | None = None
    indexed: bool = False
    """Written to the index, and kept only until the index shows it."""

    @property
    def is_planned(self) -> bool:
        """Some jobs are set long ahead, and are no backlog until then."""
        is_set_ahead = self.lane in (Lane.MAINTENANCE, Lane.DISCARD, Lane.REMINDER)
        return is_set_ahead and not self.error and self.due > clock.now()

    @property
    def is_forced_retry(self) -> bool:
        """Whether the job had failed and `Jobs.retry` has made it due now."""
        return self.attempts > 0 and self.error is None


class Pending(NamedTuple):
    lane: Lane
    id: str
    job: Job
    version: str

    def removal(self) -> Write:
        return self.lane.collection.delete(self.id, self.version)


def enqueue(
    lane: Lane, refs: Sequence[str], *, wait: float = 0, error: str | None = None, indexed: bool = False
) -> Put:
    due = clock.now() + timedelta(seconds=wait)
    return _put(lane, Job(lane=lane, refs=list(refs), due=due, error=error, indexed=indexed))


def timed(lane: Lane, ref: str, due: datetime) -> Put:
    """A job whose id follows from its ref and time, so that it can be found again."""
    return lane.collection.put(f"{due:{_DUE}}-{ref}", Job(lane=lane, refs=[ref], due=due), due=due)


def _put(lane: Lane, job: Job) -> Put:
    # Sorted by due time, so that a worker never reads past jobs that are waiting.
    id = f"{job.due:{_DUE}}-{secrets.token_hex(6)}"
    return lane.collection.put(id, job, due=job.due if lane.wakes else None)


def due_time(id: str) -> datetime:
    """The due time in a job's id, for a stream reader that sees only keys."""
    return datetime.strptime(id.partition("-")[0], _DUE).replace(tzinfo=UTC)


class Jobs:
    def __init__(self, table: Table) -> None:
        self._table = table

    def add(self, lane: Lane, refs: Sequence[str], *, wait: float) -> Pending:
        job = Job(lane=lane, refs=list(refs), due=clock.now() + timedelta(seconds=wait))
        put = _put(lane, job)
        self._table.write([put])
        return Pending(lane, put.key.sort, job, put.version)

    def add_once(self, lane: Lane, ref: str, due: datetime) -> None:
        """Add the job, unless the same one is already scheduled for that time."""
        put = timed(lane, ref, due)
        if not lane.collection.get(self._table, put.key.sort):
            self._table.write([put])

    def first(self, lane: Lane, limit: int, *, newest: bool = False) -> list[Pending]:
        return [
            Pending(lane, *each) for each in lane.collection.range(self._table, limit=limit, reverse=newest)
        ]

    def all(self, lane: Lane) -> Iterator[Pending]:
        return (Pending(lane, *each) for each in lane.collection.scan(self._table))

    def due(self, lane: Lane, limit: int) -> list[Pending]:
        now = clock.now()
        return [pending for pending in self.first(lane, limit) if pending.job.due <= now]

    def finish(self, pending: Pending, *follow_ups: Write) -> bool:
        """False if another worker has dealt with the job."""
        try:
            self._table.write([pending.removal(), *follow_ups])
        except Conflict:
            return False
        return True

    def finish_all(self, done: Sequence[tuple[Pending, Sequence[Write]]]) -> None:
        """Finish jobs and write their follow-ups, many per transaction, since each commit waits for disk."""
        for start in range(0, len(done), _FINISHED_AT_ONCE):
            group = done[start : start + _FINISHED_AT_ONCE]
            try:
                self._table.write([write for pending, more in group for write in (pending.removal(), *more)])
            except Conflict:
                for pending, more in group:
                    self.finish(pending, *more)

    def move(self, pending: Pending, lane: Lane, seconds: float = 0, /, **changes: object) -> Pending | None:
        """Reschedule the job. Moving it ahead also leases it: None if another worker was first."""
        job = pending.job.model_copy(update={"due": clock.now() + timedelta(seconds=seconds), **changes})
        put = _put(lane, job)
        return Pending(lane, put.key.sort, job, put.version) if self.finish(pending, put) else None

    def fail(self, pending: Pending, error: Exception) -> None:
        """Try again later. An outage is waited out; any other fault parks the job, if its lane parks."""
        attempts = pending.job.attempts + 1
        if attempts >= PARK_AFTER and pending.lane.parks and not isinstance(error, Unavailable):
            self.move(pending, Lane.PARKED, attempts=attempts, error=cause(error))
        else:
            wait = min(5 * 2 ** min(attempts, 10), _LONGEST_WAIT)
            message = _GENERIC_ERROR if pending.lane is Lane.UNREAD else cause(error)
            self.move(pending, pending.lane, wait, attempts=attempts, error=message)

    def retry(self) -> int:
        """Make due now every job that has failed, or that a worker which may have died has leased."""
        waiting = (pending for lane in Lane for pending in self.all(lane))
        failed = [each for each in waiting if each.job.error or each.lane is Lane.EXTRACT]
        moved = 0
        for each in failed:
            # A webhook keeps its attempt count, or timed retries would stop it becoming a dead letter.
            attempts = each.job.attempts if each.lane is Lane.WEBHOOK else 0
            moved += bool(self.move(each, each.job.lane, attempts=attempts, error=None))
        return moved

    def blank_errors(self) -> None:
        """Replace the jobs' stored errors, since an error may quote erased text."""
        lanes = (lane for lane in Lane if not (lane.erases or lane is Lane.UNREAD))
        for pending in [each for lane in lanes for each in self.all(lane)]:
            if pending.job.error not in (None, _BLANKED):
                wait = (pending.job.due - clock.now()).total_seconds()
                self.move(pending, pending.lane, wait, error=_BLANKED)


def cause(error: BaseException) -> str:
    return (str(error) if isinstance(error, MiaError) else f"{type(error).__name__}: {error}")[:500]
