"""Stores assertions, and keeps a row for each fact so that reads never replay history."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import islice
from typing import NamedTuple

from pydantic import BaseModel, field_validator

from mia import clock
from mia.errors import Erased, InvalidInput, MiaError, Unavailable
from mia.language.names import attribute_key, subject_key, value_key
from mia.language.quotes import letters
from mia.memory.conversations.messages import Messages, Pointer
from mia.memory.documents.records import PASSAGES, document_of
from mia.memory.facts import order
from mia.memory.facts.heads import Head
from mia.memory.facts.records import INSTRUCTION, PROFILE_FIELDS, SUBJECT_LENGTH, Assertion, Fact, Source
from mia.memory.facts.replay import amended, facts_of, fits_in, in_order, replay, stated
from mia.memory.spaces.space import Space
from mia.stores.jobs import Lane, enqueue
from mia.stores.outbox import outbox_writes
from mia.stores.ports import ABSENT, MAX_WRITES, Check, Conflict, Key, Table, Write
from mia.stores.records import SHARDS, Collection, Stored, Time, retry_on_conflict

# A fact's id is the digests of its subject, attribute and value, so a prefix reads a subject or a slot.
SLOT_LENGTH = SUBJECT_LENGTH + 8
_VALUE_LENGTH = 10
FACT_LENGTH = SLOT_LENGTH + _VALUE_LENGTH
_WRITES_FOR_ROWS = 75
"""The rest of a transaction is for the assertion, its jobs and events, and the guards."""
_ESSENTIAL_EXPECTED = 50
"""Room for a profile and instructions in the first read of a subject's list."""
_REPAIR_WAIT = 10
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


class SlotValues(NamedTuple):
    """Some of one slot's facts."""

    facts: list[Fact]
    has_earlier: bool = False
    """Whether the slot has older values that `facts` leaves out."""


class Newest(NamedTuple):
    facts: list[Fact]
    others: list[str]
    """The ids of the subject's other facts that have not ended."""
    has_more: bool = False
    """Whether there are still others, beyond those."""


class _Change(NamedTuple):
    head: Head
    before: Mapping[str, Fact]
    after: Mapping[str, Fact]
    replayed: Mapping[str, Assertion] = {}


def fact_ref(id: str) -> str:
    return f"fact/{id}"


def is_selected(fact: Fact, attribute: str | None, history: bool, as_of: datetime | None) -> bool:
    if attribute and attribute_key(fact.attribute) != attribute_key(attribute):
        return False
    if not history:
        return fact.holds(as_of or clock.now())
    return not as_of or fact.sources[0].at <= as_of or any(each.start <= as_of for each in fact.periods)


def possible_entries(assertions: Mapping[str, Assertion], facts: Iterable[Fact]) -> Iterator[Key]:
    """Every key under which the ordered lists may have a slot's facts."""
    for id, each in assertions.items():
        yield from order.keys(id[:FACT_LENGTH], each.attribute, each.source.at)
    for fact in facts:
        yield from order.keys_of(fact)


class Ledger:
    def __init__(self, space: Space, table: Table | None = None) -> None:
        self._space = space
        self._table = table or space.table
        self._claims: dict[str, Stored[Claims]] | None = None
        """Those last read or written by `stating`'s ledger. Each write checks their version."""

    def append(self, assertion: Assertion) -> Fact | None:
        """Store the assertion and return its fact, or None if it retracts something never affirmed.

        Raises `Erased` if the statement is one that was erased, or is older than its fact's erasure.
        """
        whole = Ledger(self._space, self._space.whole_table)  # hidden rows must not look absent
        whole._claims = self._claims

        def attempt() -> Fact | None:
            try:
                return whole._append(assertion)
            except Conflict:
                (self._claims or {}).clear()
                raise

        return retry_on_conflict(attempt)

    def stating(self, assertions: Sequence[Assertion]) -> "Ledger":
        """A ledger for appending many assertions of one source.

        It writes the source's claims ahead, since rewriting them for each fact takes quadratic time.
        """
        ledger, table = Ledger(self._space, self._table), self._space.whole_table
        ledger._claims = {}
        key = self._space.digest(assertions[0].source.id)
        _, claims, version = CLAIMS.get(table, key) or (key, Claims(), ABSENT)
        if not (claims.erased or claims.cut):
            ahead = {self.fact_id(a.subject, a.attribute, a.value): _stands(a) for a in assertions}
            with suppress(Conflict, InvalidInput):  # then each append makes its own claim
                table.write([CLAIMS.put(key, Claims(facts=ahead | claims.facts), version)])
        return ledger

    def can_quote(self, source: Source) -> bool:
        """Whether the source's message or passage still contains the source's quote."""
        passage = PASSAGES.get(self._table, source.id) if document_of(source.id) else None
        said = passage.record if passage else Messages(self._space, self._table).get(source.id)
        return said is not None and letters(source.quote or "") in letters(said.text)

    def holds(self, assertion: Assertion) -> bool:
        return ASSERTIONS.get(self._table, self.assertion_id(assertion)) is not None

    def get(self, ids: Iterable[str]) -> dict[str, Fact]:
        well_formed = (id for id in ids if re.fullmatch(r"[0-9a-f]{32}", id))
        return {id: stored.record for id, stored in FACTS.get_many(self._table, well_formed).items()}

    def under(self, prefix: str, limit: int | None = None) -> list[Fact]:
        """The facts, past ones too, of the subject or slot with this id. `limit` picks arbitrary ones."""
        return [stored.record for stored in FACTS.range(self._table, prefix, limit=limit)]

    def current(
        self, prefix: str = "", as_of: datetime | None = None, after: str | None = None
    ) -> Iterator[Fact]:
        """Each fact of the subject, slot or space that holds now, or at `as_of`, in the order of ids."""
        moment = as_of or clock.now()
        slots = self._values(prefix, moment, after and after[: SLOT_LENGTH - 1])
        return (
            fact for each in slots for fact in each.facts if fact.holds(moment) and fact.id > (after or "")
        )

    def recent(self, prefix: str = "") -> Iterator[SlotValues]:
        """For each slot, all that holds or is still to come, and at least its latest few past values."""
        return (each for each in self._values(prefix) if each.facts)

    @property
    def is_listed(self) -> bool:
        """Whether the ordered lists can be relied on."""
        return self._space.record.migrated >= order.FACTS_LISTED

    def newest(self, subject: str, count: int | None, others: int | None = 0) -> Newest:
        """The subject's facts that have not ended, of which the ordinary ones may be cut to the newest.

        That leaves `count` of them, and the ids of the next `others`. None is no limit.
        """
        is_reliable = self.is_listed and not self._space.hidden  # the lists still have the hidden facts
        if count is not None and is_reliable and (found := self._newest_listed(subject, count, others)):
            return found
        slots = self.recent(self.subject_id(subject))
        return Newest([fact for each in slots for fact in each.facts if not fact.ended], [])

    def statements(self, fact_id: str) -> list[Assertion]:
        return [stored.record for stored in ASSERTIONS.range(self._table, fact_id)]

    def rebuild(self, slot_ids: Iterable[str]) -> None:
        """For each slot that has no head, rebuild the head, the fact rows and their entries in the lists."""
        whole = Ledger(self._space, self._space.whole_table)  # hidden rows must not look absent

        def attempt(id: str) -> None:
            if (slot := SLOTS.get(self._table, id)) and not slot.record.head:
                whole._store_rebuilt(slot, whole._replayed(id, {}))

        for id in slot_ids:
            retry_on_conflict(partial(attempt, id))

    def select(
        self,
        subject: str | None = None,
        attribute: str | None = None,
        *,
        history: bool = False,
        as_of: datetime | None = None,
        after: str | None = None,
        to_the_end: bool = False,
    ) -> Iterator[Fact]:
        """In the order of ids. With `history`, every fact that had begun or been stated by then.

        `to_the_end` says that all will be taken, so the shards are read side by side.
        """
        prefix = (
            (self.slot_id(subject, attribute) if attribute else self.subject_id(subject)) if subject else ""
        )
        facts: Iterator[Fact]
        # Whoever takes every fact of a space reads less without the heads, once no slot awaits rebuilding.
        rows_alone = history or (to_the_end and not prefix and self.is_listed)

        def read(prefix: str) -> Iterator[Fact]:
            if not rows_alone:
                return self.current(prefix, as_of, after)
            return (each.record for page in FACTS.pages(self._table, prefix, after=after) for each in page)

        if to_the_end and not prefix:
            reads = [self._space.start(partial(list[Fact], read(each))) for each in SHARDS]
            facts = (fact for each in reads for fact in each())
        else:
            facts = read(prefix)
        yield from (fact for fact in facts if is_selected(fact, attribute, history, as_of))

    def naming(self, entity: str, limit: int | None = None, as_of: datetime | None = None) -> list[Fact]:
        """The facts whose value is this entity (its incoming edges). With `as_of`, those that hold then."""
        pages = EDGES.pages(self._table, self.subject_id(entity), size=limit)
        facts = (fact for page in pages for fact in self.get(edge.record.to for edge in page).values())
        return list(islice((fact for fact in facts if not as_of or fact.holds(as_of)), limit))

    def claims(self, source_ids: Iterable[str]) -> dict[str, Claims]:
        ids = {self._space.digest(id): id for id in source_ids}
        return {ids[key]: stored.record for key, stored in CLAIMS.get_many(self._table, ids).items()}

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

    def _newest_listed(self, subject: str, count: int, others: int | None) -> Newest | None:
        """None if the subject's list turns out to differ from the ledger."""
        # The first release writes past the list. What it says of these must still be in the next prompt.
        fixed = [self.slot_id(subject, each) for each in (*PROFILE_FIELDS, INSTRUCTION)]
        read_fixed = self._space.start(partial(SLOTS.get_many, self._table, fixed))
        now, page = clock.now(), _ESSENTIAL_EXPECTED + count + (others or 0)
        essential, ordinary, ended = (list[Stored[order.Entry]]() for _ in range(3))
        has_more = False
        for entry in order.of_subject(self._table, self.subject_id(subject), page):
            if entry.record.has_ended(now):
                ended.append(entry)
            elif order.is_essential(entry):
                essential.append(entry)
            elif has_more := others is not None and len(ordinary) == count + others:
                break
            else:
                ordinary.append(entry)
        wanted = [*essential, *ordinary[:count]]
        rows = self.get(map(order.fact_id_of, wanted))
        wrong = [each for each in wanted if not order.matches(each, rows.get(order.fact_id_of(each)))]
        # No write marks a fact's end by the clock, so its first reader spares the others its entry.
        if needless := [*wrong, *ended][:MAX_WRITES]:
            with suppress(MiaError):  # the next reader tries again
                self._table.write([order.BY_SUBJECT.delete(id, version) for id, _, version in needless])
        if wrong or not all(each.record.head for each in read_fixed().values()):
            return None
        return Newest([rows[id] for id in sorted(rows)], [*map(order.fact_id_of, ordinary[count:])], has_more)

    def _values(
        self, prefix: str, moment: datetime | None = None, after: str | None = None
    ) -> Iterator[SlotValues]:
        """Per slot, at least the facts that end after `moment`, or by default those that its head lists."""
        for page in SLOTS.pages(self._table, prefix, after=after):
            yield from self._values_of(page, moment)

    def _values_of(self, page: Sequence[Stored[Slot]], moment: datetime | None) -> Iterator[SlotValues]:
        heads = {id: slot.head for id, slot, _ in page if slot.head}
        listed = {id: head.ending_after(moment) if moment else head.ends for id, head in heads.items()}
        rows = self.get(id for ends in listed.values() for id in ends or ())
        for slot in page:
            ends = listed.get(slot.id)
            if slot.id not in heads:
                yield SlotValues(self._rebuilt(slot))
            # A row that differs from the head means that the slot changed after the head was read.
            elif ends is None or any(id not in rows or rows[id].last_end != ends[id] for id in ends):
                yield SlotValues(self.under(slot.id))
            else:
                yield SlotValues([rows[id] for id in sorted(ends)], heads[slot.id].since is not None)

    def _rebuilt(self, slot: Stored[Slot]) -> list[Fact]:
        if self._space.hidden:
            return self.under(slot.id)  # a replay without the hidden statements would revive what they ended
        change = self._replayed(slot.id, {})
        with suppress(Conflict, Erased, Unavailable):  # saving is only an optimisation
            self._store_rebuilt(slot, change)
        return [change.after[id] for id in sorted(change.after)]

    def _store_rebuilt(self, slot: Stored[Slot], change: _Change) -> None:
        changed_ids = _changed_ids(change)
        writes = outbox_writes(self._space.record.listeners, "fact.changed", changed_ids)
        if changed_ids:
            writes.append(enqueue(Lane.RENDER, [fact_ref(changed_ids[0])]))
        self._store(slot, change, writes)

    def _append(self, assertion: Assertion) -> Fact | None:
        id = self.assertion_id(assertion)
        slot_id, fact_id = id[:SLOT_LENGTH], id[:FACT_LENGTH]
        slot = SLOTS.get(self._table, slot_id) or Stored(slot_id, Slot(), ABSENT)
        if ASSERTIONS.get(self._table, id):
            return self.get([fact_id]).get(fact_id)
        erased, head = slot.record.erased, slot.record.head
        if any(assertion.source.at <= erased[id] for id in erased.keys() & {slot_id, fact_id}):
            raise Erased("That fact was erased after it was stated. To bring it back, state it anew.")

        change = (head and self._amended(head, id, assertion)) or self._replayed(slot_id, {id: assertion})
        writes = [ASSERTIONS.put(id, assertion), self._claim(assertion, fact_id)]
        if fact := change.after.get(fact_id):
            writes += self._follow_ups(fact, is_new=fact_id not in change.before)
            if assertion.pinned and not (assertion.retract or fact.ended):
                writes.append(PINS.put(fact_id, Pin()))
        writes += outbox_writes(
            self._space.record.listeners,
            "fact.changed",
            sorted(_changed_ids(change), key=lambda id: id != fact_id),
        )
        self._store(slot, change, writes)
        return fact

    def _replayed(self, slot_id: str, new: Mapping[str, Assertion]) -> _Change:
        assertions = {**{each.id: each.record for each in ASSERTIONS.range(self._table, slot_id)}, **new}
        steps = in_order(assertions)
        facts = self._with_ids(slot_id, facts_of(steps))
        before = {fact.id: fact for fact in self.under(slot_id)}
        return _Change(Head().updated([], steps, facts.values()), before, facts, assertions)

    def _amended(self, head: Head, id: str, assertion: Assertion) -> _Change | None:
        """Compute the change from the slot's last assertions alone. None if a full replay is needed."""
        slot_id, fact_id = id[:SLOT_LENGTH], id[:FACT_LENGTH]
        earlier, later = head.split(assertion.source.at, assertion.position)
        if not earlier:
            return None
        stored = ASSERTIONS.get_many(self._table, (mark.id for mark in later)).values()
        steps = in_order({id: assertion} | {each.id: each.record for each in stored}, many=earlier[-1].many)
        new = next(step for step in steps if step.id == id)
        if [step.many for step in steps if step is not new] != [mark.many for mark in later]:
            return None

        ends = {} if assertion.retract or new.many else head.ending_after(assertion.begins)
        if ends is None:
            return None
        before = self.get([fact_id, *ends])
        own = before.get(fact_id)
        spelling = next(iter(before.values() or self.under(slot_id, 1)), None)
        if not (spelling and fits_in(new, steps, is_known=own is not None)):
            return None
        facts = dict(before)
        if not assertion.retract:
            facts[fact_id] = stated(assertion, own, spelling).model_copy(update={"id": fact_id})
        after = amended(facts.values(), new, steps)
        return _Change(head.updated(earlier, steps, after), before, {fact.id: fact for fact in after})

    def _store(self, slot: Stored[Slot], change: _Change, writes: Sequence[Write]) -> None:
        """Write the change, in several transactions if needed. New rows, the head and `writes` go last.

        If the last one fails, nothing was acknowledged, and the slot's next reader rebuilds the slot.
        """
        changed = [fact for id, fact in change.after.items() if fact != change.before.get(id)]
        changed.sort(key=lambda fact: fact.id not in change.before)
        groups = [[FACTS.put(row.id, row), *order.moves(change.before.get(row.id), row)] for row in changed]
        if slot.version != ABSENT and not slot.record.head:  # its last writer may have left the lists alone
            moved = {write.key for group in groups for write in group}
            former = possible_entries(change.replayed, change.before.values())
            repairs = order.repairs(self._table, change.after.values(), former)
            groups[:0] = ([write] for write in repairs if write.key not in moved)
        batches, version = _batches(groups), slot.version
        if changed and len(batches) > 1:
            # Readers of the lists see no head. Rendering does, and so rebuilds what is left half done.
            batches[0].append(enqueue(Lane.RENDER, [fact_ref(changed[0].id)], wait=_REPAIR_WAIT))
        for batch in batches:
            is_last = batch is batches[-1]
            record = Slot(erased=slot.record.erased, head=change.head if is_last else None)
            guard = SLOTS.put(slot.id, record, version)
            self._table.write([guard, *batch, *(writes if is_last else [])])
            version = guard.version

    def _claim(self, assertion: Assertion, fact_id: str) -> Write:
        key = self._space.digest(assertion.source.id)
        known = {} if self._claims is None else self._claims
        known[key] = known.get(key) or CLAIMS.get(self._table, key) or Stored(key, Claims(), ABSENT)
        _, claims, version = known[key]
        if claims.erased or (claims.cut and not self.can_quote(assertion.source)):
            raise Erased("That statement has been erased. To bring it back, state it anew.")
        if claims.facts.get(fact_id) == _stands(assertion):
            return Check(CLAIMS.key(key), version)
        del known[key]
        claims.facts[fact_id] = _stands(assertion)
        return CLAIMS.put(key, claims, version)

    def _follow_ups(self, fact: Fact, *, is_new: bool) -> list[Write]:
        refs = [fact_ref(fact.id)]
        now = clock.now()
        # The files must also change when a fact begins or ends by itself.
        coming = sorted(
            time for each in fact.periods for time in (each.start, each.end) if time and time > now
        )
        waits = [0, *((time - now).total_seconds() for time in coming[:4])]
        writes: list[Write] = [enqueue(Lane.RENDER, refs, wait=wait) for wait in waits]
        writes.append(enqueue(Lane.INDEX, refs))
        if is_new and len(fact.value) <= LONGEST_ENTITY:
            writes.append(EDGES.put(self.edge_id(fact), Pointer(to=fact.id)))
        return writes


def _batches(groups: Iterable[Sequence[Write]]) -> list[list[Write]]:
    """At least one batch, and no group split between two."""
    batches: list[list[Write]] = [[]]
    for group in groups:
        if len(batches[-1]) + len(group) > _WRITES_FOR_ROWS:
            batches.append([])
        batches[-1] += group
    return batches


def _stands(assertion: Assertion) -> bool:
    return not (assertion.retract or assertion.is_about_the_past)


def _changed_ids(change: _Change) -> list[str]:
    """The ids of the facts that are new or hold at other times. A repeat only adds a source."""
    before = change.before
    return [id for id, fact in change.after.items() if id not in before or fact.periods != before[id].periods]
