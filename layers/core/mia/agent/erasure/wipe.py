"""Erases all that a space holds."""

from collections import Counter
from typing import Any

from mia.agent.erasure.report import Erasure, Removed
from mia.agent.records import TURNS
from mia.memory.documents.records import DOCUMENTS
from mia.memory.jobs import Lane, enqueue
from mia.memory.leases import Lease, Pace
from mia.memory.ledger import FACTS
from mia.memory.memory import Memory
from mia.memory.messages import MESSAGES
from mia.memory.notes import CARDS
from mia.memory.records import Shelf, delete_all

_BATCH = 200
_COUNTED: dict[str, Shelf[Any]] = {
    "facts": FACTS,
    "messages": MESSAGES,
    "notes": CARDS,
    "documents": DOCUMENTS,
    "turns": TURNS,
}


def contents(memory: Memory, pace: Pace) -> Removed:
    return Removed(
        **{name: sum(1 for _ in pace.paced(each.scan(memory.table))) for name, each in _COUNTED.items()}
    )


def empty_space(memory: Memory, lease: Lease, report: Erasure) -> None:
    counts: Counter[str] = Counter()
    for partition in lease.paced(memory.space.begin_wipe()):
        while items := memory.table.range(partition, limit=_BATCH):
            delete_all(memory.table, (item.key for item in items))
            counts[partition.partition("/")[0]] += len(items)
            report.removed = Removed(**{name: counts[shelf.name] for name, shelf in _COUNTED.items()})
            lease.check()
    memory.blobs.clear()
    memory.files.clear()
    memory.space.end_wipe()


def reindex_space(memory: Memory, lease: Lease) -> None:
    memory.index.clear()
    # The space has been open again meanwhile, and what it has learned since was cleared too.
    for batch in lease.batches(list(memory.truth.refs()), _BATCH):
        memory.table.write([enqueue(Lane.BULK_INDEX, batch)])
    memory.scrub()
