"""Erases all that a space holds."""

from collections import Counter
from typing import Any

from mia.agent.turn.records import TURNS
from mia.erasure.report import Erasure, Removed
from mia.memory.conversations.messages import MESSAGES
from mia.memory.documents.records import DOCUMENTS
from mia.memory.facts.rows import FACTS
from mia.memory.memory import Memory
from mia.memory.notes import NOTE_RECORDS
from mia.memory.reminders.records import REMINDERS
from mia.stores.jobs import Lane, enqueue
from mia.stores.leases import Lease, TimeLimit
from mia.stores.records import Collection, delete_all

_BATCH = 200
_COUNTED: dict[str, Collection[Any]] = {
    "facts": FACTS,
    "messages": MESSAGES,
    "notes": NOTE_RECORDS,
    "documents": DOCUMENTS,
    "turns": TURNS,
    "reminders": REMINDERS,
}


def contents(memory: Memory, pace: TimeLimit) -> Removed:
    return Removed(
        **{name: sum(1 for _ in pace.paced(each.scan(memory.table))) for name, each in _COUNTED.items()}
    )


def empty_space(memory: Memory, lease: Lease, report: Erasure) -> None:
    counts: Counter[str] = Counter()
    for partition in lease.paced(memory.space.begin_wipe()):
        while items := memory.table.range(partition, limit=_BATCH):
            delete_all(memory.table, (item.key for item in items))
            counts[partition.partition("/")[0]] += len(items)
            report.removed = Removed(
                **{name: counts[collection.name] for name, collection in _COUNTED.items()}
            )
            lease.check()
    memory.blobs.clear()
    memory.files.clear()
    memory.space.end_wipe()


def reindex_space(memory: Memory, lease: Lease) -> None:
    memory.index.clear()
    # The space has been open again meanwhile, and what it has learned since was cleared too.
    for batch in lease.batches(list(memory.loader.refs()), _BATCH):
        memory.table.write([enqueue(Lane.BULK_INDEX, batch)])
    memory.scrub()
