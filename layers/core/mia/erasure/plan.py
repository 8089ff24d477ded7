"""What an erasure takes from one space: as items for people to read, and as marks for its job."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mia.erasure.repeats import Repeats
from mia.erasure.report import Mention, PreviewItem, Removed
from mia.language.sentences import split
from mia.memory.conversations.messages import Message
from mia.memory.documents.records import PASSAGES, Passage
from mia.memory.facts.records import Fact
from mia.memory.facts.rows import SLOT_LENGTH, fact_ref
from mia.memory.memory import Memory
from mia.memory.spaces.sharing import origin, shared_ref
from mia.memory.spaces.space import Space
from mia.stores.leases import TimeLimit

Mark = Literal[
    "gone",  # refs that go whole; `space/NAME` is all of a shared space
    "sentence",  # a ref, and the digest of a sentence that it loses
    "metadata",  # digests of the entries of metadata that go
    "details",  # turns that lose the words beside their reply
    "citation",  # a turn, and the ref of a citation that it loses
    "barred",  # facts, slots and documents that get a tombstone
    "assertion",  # statements that go
    "source",  # digests of the sources that are gone
    "withdrawn",  # digests of the sources whose statements go too
    "cut",  # digests of the sources that lose sentences
    "changed",  # facts that lose a quote or a statement
    "checked",  # facts and turns that the plan has looked at
    "stale",  # refs that make a running turn's prompt out of date
    "interrupted",  # turns that were running, and are ended
    "hidden",  # the keys of items that no one may read meanwhile
    "time",  # when its records were hidden
    "count",  # the report
]
Said = Message | Passage


class Target(NamedTuple):
    """What to erase. A target is stored with its job, so people and conversations are named by digests."""

    kind: Literal["facts", "messages", "note", "document", "conversation", "person", "space", "shared"]
    ids: list[str]
    thorough: bool = False
    also: Collection[str] = ()
    """The refs of mentions that go too."""
    asked_in: str = ""
    """The id of the turn in which the user asked for the erasure."""


@dataclass
class ErasurePlan:
    """Planning changes nothing that a user can see. `memory` includes records that other erasures hide."""

    memory: Memory
    target: Target
    pace: TimeLimit
    repeats: Repeats = field(default_factory=lambda: Repeats([]))
    marks: defaultdict[Mark, set[str]] = field(default_factory=lambda: defaultdict(set))
    items: dict[str, PreviewItem] = field(default_factory=dict)
    mentions: dict[str, Mention] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    cuts: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By ref, the sentences that go."""
    words: dict[str, str] = field(default_factory=dict)
    """By ref, the texts that are erased for their own sake, and not for a value that they hold."""
    said: dict[str, Said] = field(default_factory=dict)
    """By ref, the messages and passages that lose anything."""
    unfollowed: set[str] = field(default_factory=set)
    """The refs whose turns are still to be looked at."""

    @property
    def removed(self) -> Removed:
        kinds = (item.kind for item in self.items.values() if item.kind not in ("details", "title"))
        return Removed(**Counter("turns" if kind == "reply" else f"{kind}s" for kind in kinds))

    def is_gone(self, ref: str) -> bool:
        return is_among(ref, self.marks["gone"])

    def is_affected(self, ref: str) -> bool:
        return is_among(ref, self.marks["stale"])

    def take(self, ref: str, item: PreviewItem | None = None) -> None:
        self.marks["gone"].add(ref)
        self.affect(ref)
        self.items |= {ref: item} if item else {}

    def affect(self, ref: str) -> None:
        self.marks["stale"].add(ref)
        self.unfollowed.add(ref)

    def take_fact(self, fact: Fact) -> None:
        self.take(fact_ref(fact.id), fact_item(fact))
        self.marks["stale"].add(f"slot/{fact.id[:SLOT_LENGTH]}")

    def cut(self, ref: str, said: Said, sentences: Iterable[str] | None = None) -> None:
        """Those sentences of a message or passage, or all of it."""
        lost = set(split(said.text) if sentences is None else sentences)
        if lost <= self.cuts.get(ref, set()):
            return
        self.cuts[ref] |= lost
        self.said[ref] = said
        self.affect(ref)
        self.marks["sentence"].update(f"{ref} {sentence_digest(self.memory.space, each)}" for each in lost)
        item = said_item(ref, said, self.cuts[ref])
        self.items[ref] = item
        if item.whole and (isinstance(said, Message) or sentences is None):
            self.take(ref)

    def load(self, refs: Iterable[str]) -> dict[str, Said]:
        """The messages and passages among them."""
        ids = defaultdict(list)
        for kind, _, id in (ref.partition("/") for ref in refs):
            ids[kind].append(id)
        passages = PASSAGES.get_many(self.memory.table, ids["document"]).values()
        return {
            **self.memory.messages.load(ids["message"]),
            **{f"document/{id}": each for id, each, _ in passages},
        }

    def learn_from(self, shared: "ErasurePlan") -> None:
        """Take in what goes from a space that this one reads."""
        name = shared.memory.space.name
        for ref in [each for each in shared.marks["stale"] if not origin(each)[0]]:
            there = ref if ref == f"space/{name}" else shared_ref(name, ref)
            is_readable = there == ref or origin(there)[0]
            if is_readable and not self.is_affected(there):
                (self.take if shared.is_gone(ref) else self.affect)(there)
                self.cuts[there] = shared.cuts.get(ref, set())
                self.words |= {there: shared.words[ref]} if ref in shared.words else {}


def is_among(ref: str, refs: Collection[str]) -> bool:
    return ref in refs or bool((space := origin(ref)[0]) and f"space/{space}" in refs)


def sentence_digest(space: Space, sentence: str) -> str:
    return space.digest("sentence", sentence.split(), length=12)


def fact_item(fact: Fact) -> PreviewItem:
    return PreviewItem(
        kind="fact", ref=fact_ref(fact.id), text=fact.sentence, speaker=fact.sources[-1].speaker
    )


def said_item(ref: str, said: Said, lost: Collection[str]) -> PreviewItem:
    sentences = split(said.text)
    headings = split(said.section) if isinstance(said, Passage) else []
    text = "".join(each for each in sentences if each in lost) or "".join(headings)
    item = PreviewItem(
        kind="passage", ref=ref, text=text.strip(), whole=all(each in lost for each in sentences)
    )
    if isinstance(said, Passage):
        return item.model_copy(update={"title": said.title})
    return item.model_copy(update={"kind": "message", "speaker": said.speaker})
