"""Brings a space's records up to date in the background, a page at a time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from mia.agent.turn.compaction import TURNS_COMPACTED, compact
from mia.agent.turn.records import TURNS
from mia.errors import Erased, Unavailable
from mia.memory.facts.order import FACTS_LISTED
from mia.memory.facts.rows import SLOTS
from mia.memory.memory import Memory
from mia.memory.spaces import idempotency
from mia.stores.jobs import Lane, Pending, enqueue
from mia.stores.records import Collection

_PAGE = 50
_SECOND_PASS = 24 * 3600
"""Seconds until a migration is repeated, by when the earlier release has stopped writing."""


class Pass(NamedTuple):
    """A visit to each record of a collection."""

    collection: Collection[Any]
    visit: Callable[[Memory, Sequence[str]], object]
    """Called with a page of ids. It must be idempotent, and safe beside other writers."""


_EXPIRY = Pass(idempotency.RECEIPTS, lambda memory, ids: idempotency.expire(memory.space, ids))
_REBUILD = Pass(SLOTS, lambda memory, ids: memory.ledger.rebuild(ids))


def _compact(memory: Memory, ids: Sequence[str]) -> None:
    for id in ids:
        compact(memory, id)


# A space stores the last number that it has finished, so no number is ever changed or used again.
MIGRATIONS: dict[int, Pass] = {
    1: _EXPIRY,
    2: _REBUILD,
    TURNS_COMPACTED: Pass(TURNS, _compact),
    FACTS_LISTED: _REBUILD,
}


def schedule(memory: Memory) -> None:
    """See that the space's next migration is under way. For one that is up to date, this costs nothing."""
    record = memory.space.record
    if record.migrated >= max(MIGRATIONS):
        return
    # The space can be read all the same, and whoever opens it next tries again.
    with suppress(Erased, Unavailable):
        name = f"migration-{record.migrated + 1}"
        if not record.families:
            memory.space.update(migrated=max(MIGRATIONS))
        elif all(_read(pending)[0] != name for pending in memory.jobs.all(Lane.MAINTENANCE)):
            memory.table.write([enqueue(Lane.MAINTENANCE, [name])])


def maintain(memory: Memory, pending: Pending) -> None:
    """Visit the job's next page. The job keeps the place, so an interruption costs that page at most."""
    name, after = _read(pending)
    kind, _, digits = name.partition("-")
    number = int(digits or 0)
    work = _EXPIRY if name == idempotency.EXPIRY else MIGRATIONS.get(number)
    if work is None:
        memory.jobs.move(pending, pending.lane, 60)  # a later release queued this migration
        return
    ids = [each.id for each in islice(work.collection.scan(memory.table, after, page=_PAGE), _PAGE)]
    work.visit(memory, ids)
    if len(ids) == _PAGE:
        memory.jobs.move(pending, pending.lane, refs=[f"{name}/{ids[-1]}"], attempts=0, error=None)
    elif kind == "migration":
        memory.space.update(migrated=max(number, memory.space.record.migrated))
        memory.jobs.finish(pending, enqueue(Lane.MAINTENANCE, [f"again-{number}"], wait=_SECOND_PASS))
        schedule(memory)
    else:
        memory.jobs.finish(pending)


def _read(pending: Pending) -> tuple[str, str | None]:
    """The pass's name, and the last id that it has visited."""
    name, _, after = pending.job.refs[0].partition("/")
    return name, after or None
