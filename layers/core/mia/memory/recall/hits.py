"""What recall returns, and how each kind of record is loaded from the Table."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from functools import partial
from typing import Literal

from pydantic import BaseModel, Field

from mia.language import multilingual
from mia.language.names import SYNONYMS, attribute_key
from mia.language.passages import passages
from mia.language.terms import terms
from mia.memory.conversations.messages import MESSAGES, Message, Messages
from mia.memory.documents.records import PASSAGES, Passage, passage_ref
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.records import Fact, Source
from mia.memory.facts.rows import FACTS, SLOT_LENGTH, fact_ref
from mia.memory.metadata import Metadata
from mia.memory.notes import NOTE_RECORDS, Note, Notes, note_ref
from mia.memory.recall import tags
from mia.memory.spaces.sharing import origin, shared_ref
from mia.memory.spaces.space import Space
from mia.stores.records import Time

Kind = Literal["fact", "message", "note", "document"]


class Hit(BaseModel):
    id: str
    kind: Kind | Literal["page", "tool"]
    text: str
    score: float = 0
    at: Time
    outdated: bool = False
    speaker: str | None = None
    role: Literal["user", "assistant"] | None = None
    conversation_id: str | None = None
    title: str | None = None
    url: str | None = None
    source: str | None = None
    """For a document, where it came from."""
    sources: list[Source] = []
    """For a fact, the statements behind it."""
    space: str | None = None
    """The shared space that it comes from; None for the asker's own."""
    metadata: Metadata | None = None
    """None for a note, and in a turn's citations."""
    close: bool = True
    """Whether the hit is relevant to the query, and not merely the nearest result."""


class Evidence(Hit):
    """A hit with what a turn needs to know of it."""

    ref: str
    metadata: Metadata | None = Field(default=None, exclude=True)
    """Not stored with a turn, whose evidence must fit in one record."""
    similarity: float | None = Field(default=None, exclude=True)
    """To the query, on the embedder's own scale."""
    subject: str | None = None
    attribute: str | None = None
    value: str | None = None
    valid_from: Time | None = None
    valid_until: Time | None = None
    pinned: bool = False
    replaced: list[str] = []
    """The values in the hit's text that no longer hold."""

    def public(self) -> Hit:
        return Hit(**{name: getattr(self, name) for name in Hit.model_fields})


@dataclass
class Recallable:
    """A record as currently stored, in the form that indexing and search use."""

    evidence: Evidence
    passages: list[str]
    heading: str = ""
    """Embedded and indexed with each passage."""
    keywords: str = ""
    """Indexed with each passage."""
    ended_facts: list[str] = field(default_factory=list)
    held: list[tuple[datetime, datetime | None]] = field(default_factory=list)
    """For a fact, when it was true."""
    searchable: bool = True
    grounds: list[str] = field(default_factory=list)
    superseded: bool = False
    """It is no hit, but stays in the index so that erasure finds it."""

    def meaning(self, part: int) -> str:
        return f"{self.heading}{self.passages[part]}"

    def terms(self, part: int) -> str:
        hit, passage = self.evidence, self.passages[part]
        words, languages = f"{self.meaning(part)} {self.keywords}", multilingual.languages(passage)
        found = terms(words)
        found += tags.describing(passage, hit.at, multilingual.times(passage, hit.at, languages))
        if hit.kind == "message":
            found += [tags.speaker(hit.speaker or ""), *([tags.ASSISTANT] if hit.role == "assistant" else [])]
        elif hit.kind in ("fact", "note"):
            found += [tags.HAS_ORIGIN, tags.author(hit.speaker or "")]
            found += [tags.conversation(hit.conversation_id)] if hit.conversation_id else []
        return " ".join([*found, *tags.metadata(hit.metadata or {}), *multilingual.stems(words, languages)])

    def periods(self, part: int, zone: tzinfo) -> list[tuple[datetime, datetime | None]]:
        """When it was said, the times that the passage speaks of, and when it held."""
        said = self.evidence.at.astimezone(zone)
        times = multilingual.times(self.passages[part], said, multilingual.languages(self.passages[part]))
        spoken = [(time.start, time.end) for time in times]
        return [(said, said + timedelta(microseconds=1)), *spoken, *self.held]

    def shared_by(self, space: str) -> "Recallable":
        """Mark the record as coming from this shared space."""
        self.evidence.space, self.evidence.ref = space, shared_ref(space, self.evidence.ref)
        return self

    def hit(self, part: int, **changes: object) -> Evidence:
        if self.evidence.kind != "fact":
            changes["text"] = self.passages[part]
        return self.evidence.model_copy(update=changes)


def ref_of(fact: Fact) -> str:
    return shared_ref(fact.space, fact_ref(fact.id))


def from_fact(fact: Fact) -> Recallable:
    latest = fact.sources[-1]
    bounds = (("from", fact.valid_from), ("until", fact.valid_until))
    validity = " ".join(f"{word} {time:%Y-%m-%d}" for word, time in bounds if time)
    evidence = Evidence(
        id=fact.id,
        ref=ref_of(fact),
        space=fact.space,
        kind="fact",
        text=f"{fact.sentence} ({validity})" if validity else fact.sentence,
        at=fact.stated_at,
        outdated=fact.ended,
        pinned=fact.pinned,
        speaker=latest.speaker,
        conversation_id=latest.conversation_id,
        sources=fact.sources[-3:],
        metadata=fact.metadata,
        subject=fact.subject,
        attribute=fact.attribute,
        value=fact.value,
        valid_from=fact.valid_from,
        valid_until=fact.valid_until,
        replaced=[fact.value] if fact.ended else [],
    )
    # With its synonyms, "location" is found by "Where do I live?".
    attribute = attribute_key(fact.attribute)
    keywords = " ".join(dict.fromkeys(" ".join([attribute, *SYNONYMS.get(attribute, ())]).split()))
    return Recallable(
        evidence,
        [fact.sentence],
        keywords=keywords,
        ended_facts=[fact.id] * fact.ended,
        held=[(period.start, period.end) for period in fact.periods],
    )


def from_message(ref: str, message: Message) -> Recallable:
    fields = message.model_dump(include={"id", "text", "at", "speaker", "role", "conversation_id"})
    evidence = Evidence(ref=ref, kind="message", metadata=message.metadata, **fields)
    return Recallable(
        evidence,
        passages(message.text),
        f"{message.speaker}: ",
        searchable=message.searchable,
        superseded=message.superseded,
        grounds=message.grounds,
    )


def place_of(ref: str) -> tuple[str, int] | None:
    """A message's conversation and its position there, which its ref holds."""
    conversation, _, position = ref.rpartition("-")
    return (conversation, int(position)) if ref.startswith("message/") else None


def next_ref(ref: str) -> str:
    """The ref of the next message in the conversation, which may not exist."""
    conversation, _, position = ref.rpartition("-")
    return f"{conversation}-{int(position) + 1:0{len(position)}}"


def from_note(note: Note) -> Recallable:
    evidence = Evidence(
        id=note.id,
        ref=note_ref(note.id),
        kind="note",
        text=note.content,
        at=note.updated,
        speaker=note.author,
        title=note.title,
    )
    return Recallable(
        evidence, passages(note.content) or [note.title], f"{note.title}: ", " ".join(note.tags)
    )


def from_passage(passage: Passage) -> Recallable:
    fields = passage.model_dump(include={"id", "at", "title", "source"}) | {"metadata": passage.metadata}
    text = f"{passage.header}\n{passage.text.strip()}".lstrip()
    evidence = Evidence(ref=passage_ref(passage.id), kind="document", text=text, **fields)
    return Recallable(evidence, [text], f"{passage.heading.replace(passage.header, '').rstrip()}: ")


class RecordLoader:
    """Loads records by ref, from a space and from the shared spaces that it reads."""

    def __init__(
        self,
        space: Space,
        messages: Messages,
        ledger: Ledger,
        notes: Notes,
        shared: Callable[[], Mapping[str, "RecordLoader"]],
    ) -> None:
        self._shared = shared
        self._table = space.table
        self._start = space.start
        self._messages = messages
        self._ledger = ledger
        self._notes = notes

    def load(self, refs: Iterable[str]) -> dict[str, Recallable]:
        """Those of the records that still exist."""
        ids, elsewhere = defaultdict(list), defaultdict(list)
        for space, ref in map(origin, refs):
            if space:
                elsewhere[space].append(ref)
            else:
                kind, _, id = ref.partition("/")
                ids[kind].append(id)
        kinds = filter(ids.get, ("message", "fact", "note", "document"))
        reads = [self._start(partial(self._of_kind, kind, ids[kind])) for kind in kinds]
        found = [each for read in reads for each in read()]
        for space, there in elsewhere.items():
            if loader := self._of(space):
                found += (each.shared_by(space) for each in loader.load(there).values())
        return {each.evidence.ref: each for each in found}

    def _of_kind(self, kind: str, ids: list[str]) -> list[Recallable]:
        match kind:
            case "message":
                return [from_message(*each) for each in self._messages.load(ids).items()]
            case "fact":
                return list(map(from_fact, self._ledger.get(ids).values()))
            case "note":
                return list(map(from_note, self._notes.get(ids).values()))
        return [from_passage(each.record) for each in PASSAGES.get_many(self._table, ids).values()]

    def slot(self, space: str | None, fact_id: str, limit: int) -> list[Fact]:
        """The facts in the same slot as this fact: current values first, then the newest others."""
        loader = self._of(space)
        recent = (
            [fact for each in loader._ledger.recent(fact_id[:SLOT_LENGTH]) for fact in each.facts]
            if loader
            else []
        )
        facts = sorted(recent, key=lambda fact: (fact.current, fact.stated_at), reverse=True)[:limit]
        return [fact.model_copy(update={"space": space}) for fact in facts] if space else facts

    def mark_outdated(self, records: Iterable[Recallable]) -> None:
        """Mark the messages and passages that stated something which no longer holds."""
        spaces = defaultdict(list)
        for each in records:
            spaces[each.evidence.space].append(each)
        for space, there in spaces.items():
            if loader := self._of(space):
                loader._mark_outdated(there)

    def _of(self, space: str | None) -> "RecordLoader | None":
        return self._shared().get(space) if space else self

    def _mark_outdated(self, records: Iterable[Recallable]) -> None:
        stating = ("message", "document")
        messages = {each.evidence.id: each for each in records if each.evidence.kind in stating}
        claims = self._ledger.claims(messages)
        standing = {id: [fact for fact, holds in each.facts.items() if holds] for id, each in claims.items()}
        standing |= {id: each.grounds for id, each in messages.items() if each.grounds}
        facts = self._ledger.get(fact for each in standing.values() for fact in each)
        for id, fact_ids in standing.items():
            ended = [facts[each] for each in fact_ids if each in facts and facts[each].ended]
            messages[id].ended_facts = [fact.id for fact in ended]
            messages[id].evidence.outdated = bool(ended)
            messages[id].evidence.replaced = [fact.value for fact in ended]

    def refs(self, after: str = "") -> Iterator[str]:
        """Every record that belongs in the index, in the order of refs."""
        start, _, id = after.partition("/")
        for kind, collection in (
            ("document", PASSAGES),
            ("fact", FACTS),
            ("message", MESSAGES),
            ("note", NOTE_RECORDS),
        ):
            for each in collection.scan(self._table, id if kind == start else None) if kind >= start else ():
                if not isinstance(each.record, Message) or each.record.searchable:
                    yield f"{kind}/{each.id}"
