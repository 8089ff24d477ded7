"""Stores, replaces and removes documents."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import count
from typing import Literal, TypeVar

from mia import clock
from mia.errors import Erased, NotFound
from mia.language.sentences import split, without
from mia.memory.documents.records import (
    DOCUMENTS,
    ERASED_DOCUMENTS,
    FORMER_PASSAGES,
    ID_LENGTH,
    PASSAGES,
    Document,
    DocumentTombstone,
    FormerPassage,
    NewDocument,
    Passage,
    document_of,
    numbered,
    passage_ref,
)
from mia.memory.documents.revision import restore_facts, revise_facts
from mia.memory.documents.text import comparable_parts, cut, unmarked
from mia.memory.facts.ledger import Ledger
from mia.memory.spaces.space import Space
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import ABSENT, Check, Write
from mia.stores.records import SHARDS, retry_on_conflict

# A batch is one transaction, and one model call when it is extracted.
_BATCH = 24
STAYS_ERASED = "This document was erased. To bring it back, import it under another name."

Change = Literal["added", "replaced", "unchanged"]
P = TypeVar("P", bound=Passage)


class Documents:
    def __init__(self, space: Space, ledger: Ledger) -> None:
        self._space = space
        self._table = space.table
        self._ledger = ledger

    def id_for(self, source: str) -> str:
        return self._space.digest("document", source, length=ID_LENGTH)

    def find(self, name: str) -> Document:
        """Find a document by its id, its source or the id of one of its passages."""
        ids = self._ids_meant(name)
        for stored in DOCUMENTS.get_many(self._table, ids).values():
            return stored.record
        raise NotFound(f"There is no document {name[:200]!r}.")

    def trace(self, name: str) -> str:
        """The id of a document, even of a dropped one, which facts and turns may still quote."""
        ever_stored = (id for id in self._ids_meant(name) if FORMER_PASSAGES.range(self._table, id, limit=1))
        id = next(ever_stored, None)
        return id if id and not ERASED_DOCUMENTS.get(self._table, id) else self.find(name).id

    def all(self, after: str | None = None, *, source: str = "") -> Iterator[Document]:
        """The documents whose source starts with `source`, in the order of ids."""
        return (each for _, each, _ in DOCUMENTS.scan(self._table, after) if each.source.startswith(source))

    def passages(self, id: str) -> list[Passage]:
        found = (stored.record for stored in PASSAGES.range(self._table, id))
        return sorted(found, key=lambda passage: passage.position)

    def put(self, new: NewDocument, *, by: str) -> Change:
        """Add or replace a document. Raises `Erased` if the document from this source was erased."""
        return retry_on_conflict(partial(self._put, new, by))

    def compare(self, new: NewDocument) -> tuple[Change, Document | None]:
        """What `put` would do to the text, and the document that it would replace."""
        stored = DOCUMENTS.get(self._table, self.id_for(new.source))
        if not (stored and stored.record.digest):
            return "added", None
        is_the_same = stored.record.digest == self._space.digest(new.title, new.text)
        return ("unchanged", None) if is_the_same else ("replaced", stored.record)

    def beside_others(self, new: NewDocument) -> NewDocument:
        """Under a source at which it replaces nothing. What was erased from its namesakes stays out."""
        source, numbers = new.source, count(2)
        while stored := self.compare(new)[1]:
            is_erased = self._erased_from(stored.id)
            text = without(new.text, is_erased) if is_erased else new.text
            new = new.model_copy(update={"source": numbered(source, next(numbers)), "text": text})
        return new

    def drop(self, id: str) -> None:
        """Remove a deleted file's document. Unlike erasure, this keeps history and allows a new import."""

        def attempt() -> None:
            if stored := DOCUMENTS.get(self._table, id):
                version = self._rewrite(stored.record, stored.version, [], clock.now())
                self._table.write([DOCUMENTS.delete(id, version)])

        retry_on_conflict(attempt)

    def tombstone(self, id: str) -> None:
        """Begin a document's erasure: from here on it gains no passage."""
        self._table.write([ERASED_DOCUMENTS.put(id, DocumentTombstone()), DOCUMENTS.delete(id)])

    def erase_passages(self, ids: Sequence[str]) -> None:
        """Erase passages of one document, leaving a tombstone for each."""
        removals = ((PASSAGES.delete(id), FORMER_PASSAGES.put(id, FormerPassage(erased=True))) for id in ids)
        writes = [write for pair in removals for write in pair]
        retry_on_conflict(lambda: self._table.write([*self._restart(ids[0]), *writes]))

    def cut_passage(self, id: str, should_remove: Callable[[str], bool]) -> None:
        """Remove the selected sentences from the passage, and from every later version of the document."""
        if not (stored := PASSAGES.get(self._table, id)):
            return
        passage, key = stored.record, f"{id}-sentences"
        lost = (
            each for text in (passage.text, passage.section) for each in filter(should_remove, split(text))
        )
        digests = self._sentence_digests(each for sentence in lost for each in comparable_parts(sentence))
        earlier = FORMER_PASSAGES.get(self._table, key)
        former = FormerPassage(sentences=sorted(digests.union(earlier.record.sentences if earlier else ())))
        rest = _without(passage, should_remove)
        put = PASSAGES.put(id, rest, stored.version) if rest.text else PASSAGES.delete(id)
        self._table.write([*self._restart(id), FORMER_PASSAGES.put(key, former), put])

    def without_erased(self, id: str, passages: Iterable[P]) -> list[P]:
        """Passages for that document, less the sentences that were erased from it."""
        is_erased = self._erased_from(id)
        return [rest for each in passages if (rest := _without(each, is_erased) if is_erased else each).text]

    def _erased_from(self, id: str) -> Callable[[str], bool] | None:
        """A test for the sentences that were erased from the document, if any were."""
        erased = {
            digest for each in FORMER_PASSAGES.range(self._table, id) for digest in each.record.sentences
        }

        def is_erased(sentence: str) -> bool:
            parts = (each for text in {sentence, unmarked(sentence)} for each in comparable_parts(text))
            return not erased.isdisjoint(self._sentence_digests(parts))

        return is_erased if erased else None

    def _restart(self, passage_id: str) -> list[Write]:
        """Bumps the document's version, so that a concurrent write of it conflicts and starts over."""
        stored = DOCUMENTS.get(self._table, passage_id[:ID_LENGTH])
        return [DOCUMENTS.put(stored.id, stored.record, stored.version)] if stored else []

    def _sentence_digests(self, texts: Iterable[str]) -> set[str]:
        return {self._space.digest("sentence", each, length=ID_LENGTH) for each in texts}

    def _ids_meant(self, name: str) -> list[str]:
        is_an_id = len(name) == ID_LENGTH and set(name) <= set(SHARDS)
        return [self.id_for(name), *filter(None, [name if is_an_id else document_of(name)])]

    def _put(self, new: NewDocument, by: str) -> Change:
        id, digest, now = self.id_for(new.source), self._space.digest(new.title, new.text), clock.now()
        if ERASED_DOCUMENTS.get(self._table, id):
            raise Erased(STAYS_ERASED)
        stored = DOCUMENTS.get(self._table, id)
        metadata = new.metadata or (stored.record.metadata if stored else {})
        if stored and (stored.record.digest, stored.record.metadata) == (digest, metadata):
            return "unchanged"
        document = Document(
            id=id, source=new.source, title=new.title, at=new.at or now, added_by=by, metadata=metadata
        )
        # A text that changed while its date did not was edited since that date.
        edited = stored and stored.record.digest and stored.record.at == document.at
        at = now if edited else min(document.at, now)
        if stored:  # an older copy counts from the version that it replaces, or the facts would stay behind
            at = max(at, min(stored.record.at, now), *(each.at for each in self.passages(id)))
        version = self._rewrite(document, stored.version if stored else ABSENT, cut(new.text), at)
        self._table.write([DOCUMENTS.put(id, document.model_copy(update={"digest": digest}), version)])
        return "replaced" if stored else "added"

    def _rewrite(
        self, document: Document, version: str, pieces: Iterable[tuple[str, str]], at: datetime
    ) -> str:
        """Make these the document's passages. Returns its version, which guards each transaction."""
        before = {each.id: each.record for each in PASSAGES.range(self._space.whole_table, document.id)}
        passages = self._passages_from(document, pieces, before, at)
        after = {each.id: each for each in self.without_erased(document.id, passages)}
        added = [each for each in after.values() if each.id not in before]
        removed = {id: each for id, each in before.items() if id not in after}
        revise_facts(self._table, self._ledger, removed, added, at)
        if version == ABSENT:
            restore_facts(self._table, self._ledger, document.id, added)
        changed = [*(id for id, each in after.items() if each != before.get(id)), *removed]
        for start in range(0, len(changed), _BATCH):
            guard = DOCUMENTS.put(document.id, document.model_copy(update={"digest": ""}), version)
            not_erased = Check(ERASED_DOCUMENTS.key(document.id), ABSENT)
            self._table.write([guard, not_erased, *_changes(changed[start : start + _BATCH], before, after)])
            version = guard.version
        return version

    def _passages_from(
        self, document: Document, pieces: Iterable[tuple[str, str]], before: dict[str, Passage], at: datetime
    ) -> Iterator[Passage]:
        """Ids are derived from the text, so an unchanged passage keeps its date, vector and facts."""
        former = {each.id: each.record for each in FORMER_PASSAGES.range(self._table, document.id)}
        erased = {id.rpartition("-")[0] for id, each in former.items() if each.erased}
        shared = document.model_dump(include={"source", "title", "added_by", "metadata"})
        uses: Counter[str] = Counter()
        arrival = time.time_ns()
        for position, (section, text) in enumerate(pieces):
            # Salted by the source and not by the space, so that the digest still matches after an export.
            words = json.dumps([document.source, text.split()]).encode()
            stem = f"{document.id}-{hashlib.blake2b(words, digest_size=6).hexdigest()}"
            if stem in erased:
                continue
            uses[stem] += 1
            while (id := f"{stem}-{uses[stem]}") in former:  # restored text gets a new id
                uses[stem] += 1
            first = (before[id].at, before[id].arrival) if id in before else (at, arrival + position)
            yield Passage(
                id=id, section=section, text=text, position=position, at=first[0], arrival=first[1], **shared
            )


def _changes(ids: Sequence[str], before: dict[str, Passage], after: dict[str, Passage]) -> Iterator[Write]:
    for id in ids:
        if id in after:
            yield PASSAGES.put(id, after[id])
        else:
            yield from (PASSAGES.delete(id), FORMER_PASSAGES.put(id, FormerPassage()))
    if stale := [passage_ref(id) for id in ids if _indexed(before.get(id)) != _indexed(after.get(id))]:
        yield enqueue(Lane.BULK_INDEX, stale)
    if new := [passage_ref(id) for id in ids if id not in before]:
        yield enqueue(Lane.SKIM, new)


def _without(passage: P, should_remove: Callable[[str], bool]) -> P:
    return passage.model_copy(
        update={
            "text": without(passage.text, should_remove),
            "section": without(passage.section, should_remove),
        }
    )


def _indexed(passage: Passage | None) -> object:
    """What the index holds of a passage, besides the text that its id stands for."""
    return passage and (passage.heading, passage.metadata)
