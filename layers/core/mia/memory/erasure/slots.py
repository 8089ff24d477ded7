"""Takes statements out of the ledger, so that nothing which had ended begins to hold again."""

from collections.abc import Iterable
from functools import partial

from mia import clock
from mia.memory.announcements import announce
from mia.memory.erasure.trail import Lease, Trail
from mia.memory.facts import Assertion, Fact, Source, adding
from mia.memory.ledger import ASSERTIONS, CLAIMS, EDGES, FACT_LENGTH, FACTS, SLOT_LENGTH, SLOTS, Claims, Slot
from mia.memory.memory import Memory
from mia.memory.records import despite_conflicts
from mia.stores.ports import ABSENT, Write

_WRITES_AT_ONCE = 50
_ENDING = "ending"
"""Stands for the source of a retraction that erasure made."""
_AFTER_ALL = (2**63, 0)


def bar_facts(memory: Memory, ids: Iterable[str]) -> None:
    """Leave a tombstone for each fact or slot, against whatever was said of it until now."""

    def bar(id: str) -> None:
        slot = SLOTS.get(memory.table, id[:SLOT_LENGTH])
        record = Slot(erased=(slot.record.erased if slot else {}) | {id: clock.now()})
        memory.table.write([SLOTS.put(id[:SLOT_LENGTH], record, slot.version if slot else ABSENT)])

    for id in ids:
        despite_conflicts(partial(bar, id))


def bar_sources(memory: Memory, trail: Trail, lease: Lease) -> None:
    """Leave a tombstone for each source, and mark what was learned from it up to that moment."""

    def bar(keys: Iterable[str]) -> None:
        stored = CLAIMS.get_many(memory.table, keys)
        trail.mark("changed", (id for each in stored.values() for id in each.record.facts))
        writes = []
        for key in keys:
            _, claims, version = stored.get(key, (key, Claims(), ABSENT))
            if not claims.erased:
                writes.append(CLAIMS.put(key, Claims(facts=claims.facts, erased=True), version))
        memory.table.write(writes)

    for keys in lease.batches(sorted(trail["source"]), _WRITES_AT_ONCE):
        despite_conflicts(partial(bar, keys))


def clear_slots(memory: Memory, trail: Trail, lease: Lease) -> None:
    for slot_id in lease.paced(sorted({id[:SLOT_LENGTH] for id in trail["fact"] | trail["changed"]})):
        despite_conflicts(partial(_clear, memory, trail, slot_id))


def _clear(memory: Memory, trail: Trail, slot_id: str) -> None:
    table, ledger = memory.table, memory.ledger
    slot = SLOTS.get(table, slot_id)
    if slot is None:
        return  # the space was wiped meanwhile
    stored = {each.id: each.record for each in ASSERTIONS.range(table, slot_id)}
    before = {fact.id: fact for fact in ledger.under(slot_id)}
    kept = _survivors(memory, trail, stored)
    for id, fact in ledger.rows(slot_id, kept.values()).items():
        if id in before and before[id].ended and fact.periods != before[id].periods:
            kept[id + _ENDING] = _ending(before[id])
    after = ledger.rows(slot_id, kept.values())

    # In this order, a run that breaks off between two transactions leaves the next one all that it needs.
    writes: list[Write] = announce(memory.space, "fact.changed", sorted(before.keys() - after.keys()))
    writes += (ASSERTIONS.put(id, each) for id, each in kept.items() if each != stored.get(id))
    writes += (ASSERTIONS.delete(id) for id in stored.keys() - kept.keys())
    writes += (FACTS.put(id, fact) for id, fact in after.items() if fact != before.get(id))
    for id in before.keys() - after.keys():
        writes += [EDGES.delete(ledger.edge_id(before[id])), FACTS.delete(id)]
    version = slot.version
    for start in range(0, len(writes), _WRITES_AT_ONCE):
        guard = SLOTS.put(slot_id, Slot(erased=slot.record.erased), version)
        table.write([guard, *writes[start : start + _WRITES_AT_ONCE]])
        version = guard.version


def _survivors(memory: Memory, trail: Trail, stored: dict[str, Assertion]) -> dict[str, Assertion]:
    kept = {
        id: each.model_copy(deep=True)
        for id, each in stored.items()
        if id[:FACT_LENGTH] not in trail["fact"] and id not in trail["assertion"]
    }
    added, adds_now = adding(stored), adding(kept)
    for id, assertion in kept.items():
        if memory.space.digest(assertion.source.id) in trail["source"]:
            assertion.source.quote = None
        if added[id] != adds_now[id]:
            assertion.many = added[id]  # it followed the lead of one that goes
    return kept


def _ending(fact: Fact) -> Assertion:
    """Ends the fact where an erased statement did, and says nothing of that statement."""
    end = fact.periods[-1].end if fact.periods else None
    return Assertion(
        subject=fact.subject,
        attribute=fact.attribute,
        value=fact.value,
        retract=True,
        source=Source(id=_ENDING, speaker="", at=max(end or fact.stated_at, fact.stated_at)),
        position=_AFTER_ALL,
        valid_from=end or fact.valid_from,
    )
