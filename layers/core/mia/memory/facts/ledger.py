"""Stores assertions, and keeps a row for each fact so that reads never replay history."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import islice
from typing import NamedTuple

from mia import clock
from mia.errors import Erased, InvalidInput, MiaError, Unavailable
from mia.language.names import attribute_key
from mia.memory.facts import order
from mia.memory.facts.records import INSTRUCTION, PROFILE_FIELDS, Assertion, Fact
from mia.memory.facts.rows import ASSERTIONS, CLAIMS, EDGES, FACTS, SLOT_LENGTH, SLOTS, Claims, Rows, Slot
from mia.memory.facts.writing import SlotWriter, stands
from mia.stores.ports import ABSENT, MAX_WRITES, Conflict
from mia.stores.records import SHARDS, Stored, retry_on_conflict

_ESSENTIAL_EXPECTED = 50
"""Room for a profile and instructions in the first read of a subject's list."""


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


def is_selected(fact: Fact, attribute: str | None, history: bool, as_of: datetime | None) -> bool:
    if attribute and attribute_key(fact.attribute) != attribute_key(attribute):
        return False
    if not history:
        return fact.holds(as_of or clock.now())
    return not as_of or fact.sources[0].at <= as_of or any(each.start <= as_of for each in fact.periods)


class Ledger(Rows):
    _claims: dict[str, Stored[Claims]] | None = None
    """Only `stating`'s ledger keeps them."""

    def append(self, assertion: Assertion) -> Fact | None:
        """Store the assertion and return its fact, or None if it retracts something never affirmed.

        Raises `Erased` if the statement is one that was erased, or is older than its fact's erasure.
        """

        def attempt() -> Fact | None:
            try:
                return SlotWriter(self._space, self._claims).append(assertion)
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
            ahead = {self.fact_id(a.subject, a.attribute, a.value): stands(a) for a in assertions}
            with suppress(Conflict, InvalidInput):  # then each append makes its own claim
                table.write([CLAIMS.put(key, Claims(facts=ahead | claims.facts), version)])
        return ledger

    def holds(self, assertion: Assertion) -> bool:
        return ASSERTIONS.get(self._table, self.assertion_id(assertion)) is not None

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
        writer = SlotWriter(self._space)

        def attempt(id: str) -> None:
            if (slot := SLOTS.get(self._table, id)) and not slot.record.head:
                writer.store_rebuilt(slot, writer.replayed(id, {}))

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
        writer = SlotWriter(self._space)
        change = writer.replayed(slot.id, {})
        with suppress(Conflict, Erased, Unavailable):  # saving is only an optimisation
            writer.store_rebuilt(slot, change)
        return [change.after[id] for id in sorted(change.after)]
