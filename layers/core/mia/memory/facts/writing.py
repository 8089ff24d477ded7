"""Works out what an assertion changes in its slot, and stores that under the slot's version."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from mia import clock
from mia.errors import Erased
from mia.memory.conversations.messages import Pointer
from mia.memory.facts import order
from mia.memory.facts.heads import Head
from mia.memory.facts.records import Assertion, Fact
from mia.memory.facts.replay import amended, facts_of, fits_in, in_order, stated
from mia.memory.facts.rows import (
    ASSERTIONS,
    CLAIMS,
    EDGES,
    FACT_LENGTH,
    FACTS,
    LONGEST_ENTITY,
    PINS,
    SLOT_LENGTH,
    SLOTS,
    Claims,
    Pin,
    Rows,
    Slot,
    fact_ref,
)
from mia.memory.spaces.space import Space
from mia.stores.jobs import Lane, enqueue
from mia.stores.outbox import outbox_writes
from mia.stores.ports import ABSENT, Check, Key, Write
from mia.stores.records import Stored

_WRITES_FOR_ROWS = 75
"""The rest of a transaction is for the assertion, its jobs and events, and the guards."""
_REPAIR_WAIT = 10


class Change(NamedTuple):
    head: Head
    before: Mapping[str, Fact]
    after: Mapping[str, Fact]
    replayed: Mapping[str, Assertion] = {}


def possible_entries(assertions: Mapping[str, Assertion], facts: Iterable[Fact]) -> Iterator[Key]:
    """Every key under which the ordered lists may have a slot's facts."""
    for id, each in assertions.items():
        yield from order.keys(id[:FACT_LENGTH], each.attribute, each.source.at)
    for fact in facts:
        yield from order.keys_of(fact)


class SlotWriter(Rows):
    def __init__(self, space: Space, claims: dict[str, Stored[Claims]] | None = None) -> None:
        """`claims` keeps those last read, from one append to the next. Each write checks their version."""
        super().__init__(space, space.whole_table)  # hidden rows must not look absent
        self._claims = {} if claims is None else claims

    def append(self, assertion: Assertion) -> Fact | None:
        id = self.assertion_id(assertion)
        slot_id, fact_id = id[:SLOT_LENGTH], id[:FACT_LENGTH]
        slot = SLOTS.get(self._table, slot_id) or Stored(slot_id, Slot(), ABSENT)
        if ASSERTIONS.get(self._table, id):
            return self.get([fact_id]).get(fact_id)
        erased, head = slot.record.erased, slot.record.head
        if any(assertion.source.at <= erased[id] for id in erased.keys() & {slot_id, fact_id}):
            raise Erased("That fact was erased after it was stated. To bring it back, state it anew.")

        change = (head and self._amended(head, id, assertion)) or self.replayed(slot_id, {id: assertion})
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

    def store_rebuilt(self, slot: Stored[Slot], change: Change) -> None:
        changed_ids = _changed_ids(change)
        writes = outbox_writes(self._space.record.listeners, "fact.changed", changed_ids)
        if changed_ids:
            writes.append(enqueue(Lane.RENDER, [fact_ref(changed_ids[0])]))
        self._store(slot, change, writes)

    def replayed(self, slot_id: str, new: Mapping[str, Assertion]) -> Change:
        assertions = {**{each.id: each.record for each in ASSERTIONS.range(self._table, slot_id)}, **new}
        steps = in_order(assertions)
        facts = self._with_ids(slot_id, facts_of(steps))
        before = {fact.id: fact for fact in self.under(slot_id)}
        return Change(Head().updated([], steps, facts.values()), before, facts, assertions)

    def _amended(self, head: Head, id: str, assertion: Assertion) -> Change | None:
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
        return Change(head.updated(earlier, steps, after), before, {fact.id: fact for fact in after})

    def _store(self, slot: Stored[Slot], change: Change, writes: Sequence[Write]) -> None:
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
        known = self._claims
        known[key] = known.get(key) or CLAIMS.get(self._table, key) or Stored(key, Claims(), ABSENT)
        _, claims, version = known[key]
        if claims.erased or (claims.cut and not self.can_quote(assertion.source)):
            raise Erased("That statement has been erased. To bring it back, state it anew.")
        if claims.facts.get(fact_id) == stands(assertion):
            return Check(CLAIMS.key(key), version)
        del known[key]
        claims.facts[fact_id] = stands(assertion)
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


def stands(assertion: Assertion) -> bool:
    return not (assertion.retract or assertion.is_about_the_past)


def _changed_ids(change: Change) -> list[str]:
    """The ids of the facts that are new or hold at other times. A repeat only adds a source."""
    before = change.before
    return [id for id, fact in change.after.items() if id not in before or fact.periods != before[id].periods]
