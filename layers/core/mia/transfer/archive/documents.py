"""Restores documents passage by passage, so that each keeps its date and the facts learned from it."""

from collections.abc import Iterable
from datetime import datetime

from mia.memory.documents.records import (
    DOCUMENTS,
    ERASED_DOCUMENTS,
    FORMER_PASSAGES,
    PASSAGES,
    Document,
    FormerPassage,
    Passage,
    document_of,
    passage_ref,
)
from mia.memory.documents.revision import revise_facts
from mia.memory.memory import Memory
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import ABSENT, Check, Write
from mia.transfer.archive.lines import READING, DocumentLine, PassageLine

_BATCH = 24


def restore_document(memory: Memory, line: DocumentLine) -> bool:
    """Store the document unless it was erased or is no newer. The line must have this space's ids."""
    table, id = memory.table, line.id
    if ERASED_DOCUMENTS.get(table, id):
        return False
    stored = DOCUMENTS.get(table, id)
    before = {each.id: each for each in memory.documents.passages(id)}
    erased = {each.id for each in FORMER_PASSAGES.range(table, id) if each.record.erased}
    after = {
        each.id: each for each in memory.documents.without_erased(id, line.passages) if each.id not in erased
    }
    edited = _edited(line.at, after.values())
    if (
        stored
        and stored.record.digest
        and not is_newer(line.at, after.values(), stored.record.at, before.values())
    ):
        return False

    removed = {id: each for id, each in before.items() if id not in after}
    added = [each for each in after.values() if each.id not in before]
    revise_facts(table, memory.ledger, removed, added, max(edited))
    document = Document(**line.model_dump(exclude={"passages"}))
    version, changed = stored.version if stored else ABSENT, [*after, *removed]
    for start in range(0, len(changed), _BATCH):
        guard = DOCUMENTS.put(id, document, version)
        writes = _writes(changed[start : start + _BATCH], before, after)
        table.write([guard, Check(ERASED_DOCUMENTS.key(id), ABSENT), *writes])
        version = guard.version
    document.digest = memory.space.digest(line.title, "".join(each.text for each in line.passages))
    table.write([DOCUMENTS.put(id, document, version)])
    return True


def note_former_passages(memory: Memory, source_ids: Iterable[str]) -> None:
    """Facts and turns may name passages that are gone, which a document's erasure must still find."""
    ids = set(filter(document_of, source_ids))
    known = {*PASSAGES.get_many(memory.table, ids), *FORMER_PASSAGES.get_many(memory.table, ids)}
    for id in ids - known:
        memory.table.write([FORMER_PASSAGES.put(id, FormerPassage())])


def is_newer(at: datetime, passages: Iterable[Passage], than: datetime, others: Iterable[Passage]) -> bool:
    return _edited(at, passages) > _edited(than, others)


def _edited(at: datetime, passages: Iterable[Passage]) -> tuple[datetime, datetime]:
    return at, max((each.at for each in passages), default=at)


def _writes(ids: list[str], before: dict[str, Passage], after: dict[str, PassageLine]) -> list[Write]:
    writes: list[Write] = [enqueue(Lane.BULK_INDEX, [passage_ref(id) for id in ids])]
    for id in ids:
        if id in after:
            writes += [PASSAGES.put(id, Passage(**dict(after[id]))), FORMER_PASSAGES.delete(id)]
        else:
            writes += [PASSAGES.delete(id), FORMER_PASSAGES.put(id, FormerPassage())]
    for reader, lanes in READING.items():
        if new := [id for id in ids if id not in before and after[id].unread_by == reader]:
            writes += (enqueue(lane, [passage_ref(id) for id in new]) for lane in lanes)
    return writes
