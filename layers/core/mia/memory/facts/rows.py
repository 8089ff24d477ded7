"""The ledger's stored records, their ids, and reading facts by id."""

import re
from collections.abc import Iterable, Mapping

from pydantic import BaseModel, field_validator

from mia.language.names import attribute_key, subject_key, value_key
from mia.language.quotes import letters
from mia.memory.conversations.messages import Messages, Pointer
from mia.memory.documents.records import PASSAGES, document_of
from mia.memory.facts.heads import Head
from mia.memory.facts.records import SUBJECT_LENGTH, Assertion, Fact, Source
from mia.memory.facts.replay import replay
from mia.memory.spaces.space import Space
from mia.stores.ports import Table
from mia.stores.records import Collection, Time

# A fact's id is the digests of its subject, attribute and value, so a prefix reads a subject or a slot.
SLOT_LENGTH = SUBJECT_LENGTH + 8
_VALUE_LENGTH = 10
FACT_LENGTH = SLOT_LENGTH + _VALUE_LENGTH
LONGEST_ENTITY = 100


class Slot(BaseModel):
    """One attribute of one subject. The record's version is the optimistic lock for its facts."""

    erased: dict[str, Time] = {}
    """Tombstones by fact or slot id. Assertions stated up to that time are rejected."""
    head: Head | None = None
    """A writer that doesn't update the head must drop it, as the first release does."""

    @field_validator("head")
    @classmethod
    def _only_if_listed(cls, head: Head | None) -> Head | None:
        """A slot without a head gets rebuilt, which lists its facts."""
        return head if head and head.listed else None


class Claims(BaseModel):
    """The ids of the facts that a source mentions: True if it affirmed them, and not as past."""

    facts: dict[str, bool] = {}
    erased: bool = False
    """A tombstone: nothing more is learned from this source."""
    cut: bool = False
    """An erasure removed sentences from the source, so a new assertion must quote the remaining text."""


class Pin(BaseModel):
    """Its id is its fact's."""


ASSERTIONS = Collection("assertions", Assertion)
SLOTS = Collection("slots", Slot)
FACTS = Collection("facts", Fact)
EDGES = Collection("edges", Pointer)
CLAIMS = Collection("claims", Claims)
PINS = Collection("pins", Pin, sharded=False)


def fact_ref(id: str) -> str:
    return f"fact/{id}"


class Rows:
    def __init__(self, space: Space, table: Table | None = None) -> None:
        self._space = space
        self._table = table or space.table

    def get(self, ids: Iterable[str]) -> dict[str, Fact]:
        well_formed = (id for id in ids if re.fullmatch(r"[0-9a-f]{32}", id))
        return {id: stored.record for id, stored in FACTS.get_many(self._table, well_formed).items()}

    def under(self, prefix: str, limit: int | None = None) -> list[Fact]:
        """The facts, past ones too, of the subject or slot with this id. `limit` picks arbitrary ones."""
        return [stored.record for stored in FACTS.range(self._table, prefix, limit=limit)]

    def can_quote(self, source: Source) -> bool:
        """Whether the source's message or passage still contains the source's quote."""
        passage = PASSAGES.get(self._table, source.id) if document_of(source.id) else None
        said = passage.record if passage else Messages(self._space, self._table).get(source.id)
        return said is not None and letters(source.quote or "") in letters(said.text)

    def subject_id(self, subject: str) -> str:
        return self._space.digest("subject", subject_key(subject), length=SUBJECT_LENGTH)

    def slot_id(self, subject: str, attribute: str) -> str:
        digest = self._space.digest(attribute_key(attribute), length=SLOT_LENGTH - SUBJECT_LENGTH)
        return self.subject_id(subject) + digest

    def fact_id(self, subject: str, attribute: str, value: str) -> str:
        return self._fact_id(self.slot_id(subject, attribute), value)

    def edge_id(self, fact: Fact) -> str:
        return self.subject_id(fact.value) + fact.id

    def rows(self, slot_id: str, assertions: Iterable[Assertion]) -> dict[str, Fact]:
        """The facts that follow from a slot's assertions, by id."""
        return self._with_ids(slot_id, replay(assertions))

    def _with_ids(self, slot_id: str, facts: Mapping[str, Fact]) -> dict[str, Fact]:
        for key, fact in facts.items():
            fact.id = self._fact_id(slot_id, key)
        return {fact.id: fact for fact in facts.values()}

    def _fact_id(self, slot_id: str, value: str) -> str:
        return slot_id + self._space.digest(slot_id, value_key(value), length=_VALUE_LENGTH)

    def assertion_id(self, assertion: Assertion) -> str:
        """A retry has the same source and position, and so adds nothing."""
        fact_id = self._fact_id(self.slot_id(assertion.subject, assertion.attribute), assertion.value)
        return fact_id + self._space.digest(assertion.source.id, assertion.position[1], assertion.retract)
