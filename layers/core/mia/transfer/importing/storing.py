"""Stores what the readers yield. Storing an item again adds nothing, which is how an import resumes."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic import BaseModel

from mia.errors import Erased, InvalidInput
from mia.memory.conversations.messages import MESSAGE_IDS, Message, NewMessage
from mia.memory.documents.records import NewDocument
from mia.memory.facts.profile import check_fit
from mia.memory.memory import Memory
from mia.transfer.importing.items import ImportedFact, Item, Skipped
from mia.transfer.importing.rows import still_to_state

MAX_ITEMS = 100
_BATCH_BYTES = 500_000


class ImportCounts(BaseModel):
    messages: int = 0
    facts: int = 0
    documents: int = 0
    notes: int = 0
    turns: int = 0
    """Like notes, they come only from Mia's own archives."""
    replaced: int = 0
    """Documents that had changed."""
    already_stored: int = 0
    """Messages and facts that were erased count here too."""
    skipped: list[Skipped] = []

    def __add__(self, other: "ImportCounts") -> "ImportCounts":
        return ImportCounts(**{name: value + getattr(other, name) for name, value in self})

    @property
    def added(self) -> int:
        return self.messages + self.facts + self.documents + self.notes + self.turns


def batches(items: Iterable[Item], most: int = MAX_ITEMS) -> Iterator[list[Item]]:
    """Each is small enough for one request, unless a single document is not."""
    batch: list[Item] = []
    size = 0
    for item in items:
        length = len(item.model_dump_json().encode())
        if batch and (len(batch) == most or size + length > _BATCH_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += length
    if batch:
        yield batch


def store(memory: Memory, items: Sequence[Item], user: str) -> ImportCounts:
    tally = _messages(memory, [each for each in items if isinstance(each, NewMessage)], user)
    for item in items:
        if isinstance(item, ImportedFact):
            tally += _fact(memory, item, user)
        elif isinstance(item, NewDocument):
            tally += _document(memory, item, user)
        elif isinstance(item, Skipped):
            tally.skipped.append(item)
    return tally


def _messages(memory: Memory, messages: Sequence[NewMessage], user: str) -> ImportCounts:
    """A message that was edited since the last export must not keep the others out."""
    known = {id: (each.conversation_id, each.text) for id, each in _stored(memory, messages).items()}
    taken, skipped = [], []
    for message in messages:
        content = (message.conversation_id, message.text)
        if message.id is None or known.setdefault(message.id, content) == content:
            taken.append(message)
        else:
            reason = "Its id already belongs to a different message, which is kept."
            skipped.append(Skipped(source=f"message {message.id}", reason=reason))
    added = memory.messages.add(taken, by=user, imported=True)
    return ImportCounts(messages=added, already_stored=len(taken) - added, skipped=skipped)


def _stored(memory: Memory, messages: Sequence[NewMessage]) -> dict[str, Message]:
    pointers = MESSAGE_IDS.get_many(memory.table, (memory.space.digest(each.id) for each in messages))
    refs = filter(None, (stored.record.to for stored in pointers.values()))
    return {each.id: each for each in memory.messages.load(refs).values()}


def _fact(memory: Memory, fact: ImportedFact, user: str) -> ImportCounts:
    if not (assertion := still_to_state(memory, fact, user)):
        return ImportCounts(already_stored=1)
    try:
        check_fit(memory.ledger, assertion)
    except InvalidInput as error:
        return ImportCounts(
            skipped=[Skipped(source=f"{assertion.subject}, {assertion.attribute}", reason=str(error))]
        )
    try:
        memory.ledger.append(assertion)
    except Erased:
        _unless_wiped(memory)
        return ImportCounts(already_stored=1)
    return ImportCounts(facts=1)


def _document(memory: Memory, document: NewDocument, user: str) -> ImportCounts:
    try:
        change = memory.documents.put(document, by=user)
    except Erased as error:
        _unless_wiped(memory)
        return ImportCounts(skipped=[Skipped(source=document.source, reason=str(error))])
    counted = {"added": "documents", "replaced": "replaced", "unchanged": "already_stored"}[change]
    return ImportCounts.model_validate({counted: 1})


def _unless_wiped(memory: Memory) -> None:
    if memory.space.is_being_wiped or memory.space.is_stale():
        raise Erased("This memory was erased meanwhile.")
