"""Files attached to a message. Each is a document, unless its conversation is temporary."""

from collections.abc import Iterable, Sequence
from itertools import islice

from pydantic import BaseModel

from mia import clock
from mia.language.terms import estimate_tokens, terms
from mia.memory.conversations.messages import TEMPORARY_SECONDS, Message
from mia.memory.documents.records import DOCUMENTS, ID_LENGTH, NewDocument, Passage
from mia.memory.documents.text import cut
from mia.memory.memory import Memory
from mia.memory.recall.hits import Evidence, from_passage
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import MAX_WRITES
from mia.stores.records import Collection

TEMPORARY_PASSAGES = Collection("temporary-passages", Passage)
"""Their ids begin with their conversation's key. Nothing indexes them or learns from them."""
TEMPORARY_REF = "attachment/"


class Attachment(BaseModel):
    id: str | None
    """The document's. None in a temporary conversation."""
    name: str


def attach(memory: Memory, name: str, text: str, by: str, temporary_in: str | None) -> str:
    """Store a file's text, and return the id for its message to hold."""
    digest = memory.space.digest(name, text, length=8)
    if temporary_in is None:
        # With the digest, a file replaces no other of its name.
        document = NewDocument(source=f"attachments/{digest}/{name}", title=name, text=text)
        memory.documents.put(document, by=by)
        return memory.documents.id_for(document.source)
    key = memory.messages.key(temporary_in)
    memory.table.write([enqueue(Lane.DISCARD, [key], wait=TEMPORARY_SECONDS)])  # its turn may never be stored
    shared = {"source": "", "title": name, "at": clock.now(), "arrival": 0, "added_by": by}
    passages = (
        Passage(id=f"{key}-{digest}-{number:05}", section=section, text=piece, position=number, **shared)
        for number, (section, piece) in enumerate(cut(text))
    )
    while batch := list(islice(passages, MAX_WRITES - 1)):
        memory.table.write([TEMPORARY_PASSAGES.put(each.id, each) for each in batch])
    return f"{key}-{digest}"


def described(memory: Memory, ids: Sequence[str]) -> list[Attachment]:
    """Those that have not been erased."""
    kept = DOCUMENTS.get_many(memory.table, (id for id in ids if len(id) == ID_LENGTH))
    first = TEMPORARY_PASSAGES.get_many(memory.table, (f"{id}-{0:05}" for id in ids if len(id) > ID_LENGTH))
    return [
        *(Attachment(id=id, name=kept[id].record.title) for id in ids if id in kept),
        *(Attachment(id=None, name=each.record.title) for each in first.values()),
    ]


def attached_evidence(memory: Memory, said: Sequence[Message], tokens: int) -> tuple[list[Evidence], int]:
    """The passages of these messages' files that fit, in their own order, and how many are left out.

    The last message's files come first, and then the passages that share the most words with it.
    """
    ids = dict.fromkeys(id for message in said for id in message.attachments)
    hits = [(id, hit) for id in ids for hit in _evidence(memory, id)]
    words, kept = set(terms(said[-1].text)), set[str]()

    def worth(each: tuple[str, Evidence]) -> tuple[bool, int]:
        return each[0] in said[-1].attachments, len(words.intersection(terms(each[1].text)))

    for _, hit in sorted(hits, key=worth, reverse=True):
        if (tokens := tokens - estimate_tokens(f"{hit.title} {hit.text}")) < 0:
            break
        kept.add(hit.ref)
    return [hit for _, hit in hits if hit.ref in kept], len(hits) - len(kept)


def _evidence(memory: Memory, id: str) -> Iterable[Evidence]:
    if len(id) == ID_LENGTH:
        return (from_passage(each).evidence for each in memory.documents.passages(id))
    return (
        from_passage(each.record).evidence.model_copy(update={"ref": TEMPORARY_REF + each.id, "source": None})
        for each in TEMPORARY_PASSAGES.range(memory.table, id)
    )
