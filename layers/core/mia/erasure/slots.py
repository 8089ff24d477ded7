"""Takes statements out of the ledger, so that no value comes to hold where it did not."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from functools import partial

from mia import clock
from mia.erasure.manifest import ErasureManifest
from mia.erasure.metadata import remaining
from mia.language.names import value_key
from mia.memory.facts import order
from mia.memory.facts.heads import Head
from mia.memory.facts.records import GAP, Assertion, Source
from mia.memory.facts.replay import OrderedAssertion, adding, in_order
from mia.memory.facts.rows import (
    ASSERTIONS,
    CLAIMS,
    EDGES,
    FACT_LENGTH,
    FACTS,
    SLOT_LENGTH,
    SLOTS,
    Claims,
    Slot,
)
from mia.memory.facts.writing import possible_entries
from mia.memory.memory import Memory
from mia.stores.leases import TimeLimit
from mia.stores.outbox import outbox_writes
from mia.stores.ports import ABSENT, Check, Write
from mia.stores.records import retry_on_conflict

_WRITES_AT_ONCE = 80
_MOST_TOMBSTONES = 500
"""The most in a slot's record. Beyond that, a single tombstone covers the whole slot."""


def tombstone_facts(memory: Memory, slot_id: str, ids: Collection[str], until: datetime) -> None:
    """Block statements made up to `until` of these facts, or of the whole slot if its id is in `ids`."""

    def attempt() -> None:
        _, slot, version = SLOTS.get(memory.table, slot_id) or (slot_id, Slot(), ABSENT)
        erased = slot.erased | {id: max(until, slot.erased.get(id, until)) for id in ids}
        if slot_id in ids or len(erased) > _MOST_TOMBSTONES:
            erased = {slot_id: max(erased.values())}
        memory.table.write([SLOTS.put(slot_id, Slot(erased=erased, head=slot.head), version)])

    retry_on_conflict(attempt)


def tombstone_sources(memory: Memory, manifest: ErasureManifest, keys: Sequence[str]) -> None:
    """Block extraction from these sources' erased words, and mark facts learned since planning."""

    def attempt() -> None:
        stored, writes = CLAIMS.get_many(memory.table, keys), []
        late = {id for each in stored.values() for id in each.record.facts if id not in manifest["checked"]}
        manifest.mark("changed", late)
        for key in keys:
            _, claims, version = stored.get(key, (key, Claims(), ABSENT))
            change = {"erased" if key in manifest["source"] else "cut": True}
            writes.append(CLAIMS.put(key, claims.model_copy(update=change), version))
        memory.table.write(writes)

    retry_on_conflict(attempt)


def clear_slot(memory: Memory, manifest: ErasureManifest, slot_id: str, pace: TimeLimit) -> None:
    retry_on_conflict(partial(_clear, memory, manifest, slot_id, pace))


def _clear(memory: Memory, manifest: ErasureManifest, slot_id: str, pace: TimeLimit) -> None:
    table, ledger = memory.table, memory.ledger
    if (slot := SLOTS.get(table, slot_id)) is None:
        return  # the space was wiped meanwhile
    stored = {each.id: each.record for each in ASSERTIONS.range(table, slot_id)}
    steps = in_order(stored)
    kept = dict(_remaining(memory, manifest, slot.record, steps))
    added, adds_now = {step.id: step.many for step in steps}, adding(kept)
    for id in kept.keys() & added.keys():
        if added[id] != adds_now[id]:  # it inherited `many` from an erased statement
            kept[id] = kept[id].model_copy(update={"many": added[id]})
    before = {fact.id: fact for fact in ledger.under(slot_id)}
    after = ledger.rows(slot_id, kept.values())

    # What stays is put right first. The rest is hidden, so readers use the new head while it is deleted.
    puts: list[Write] = [ASSERTIONS.put(id, each) for id, each in kept.items() if each != stored.get(id)]
    puts += (FACTS.put(id, fact) for id, fact in after.items() if fact != before.get(id))
    puts += order.repairs(table, after.values(), possible_entries(stored, before.values()))
    gone = sorted(before.keys() - after.keys())
    head, version = Head().updated([], in_order(kept), after.values()), slot.version
    for start in range(0, len(puts) + 1, _WRITES_AT_ONCE):
        is_last = start + _WRITES_AT_ONCE > len(puts)
        guard = SLOTS.put(slot_id, Slot(erased=slot.record.erased, head=head if is_last else None), version)
        events = outbox_writes(memory.space.record.listeners, "fact.changed", gone) if is_last else []
        table.write([guard, *puts[start : start + _WRITES_AT_ONCE], *events])
        version = guard.version
    deletes = [ASSERTIONS.delete(id) for id in stored.keys() - kept.keys()]
    deletes += (each for id in gone for each in (EDGES.delete(ledger.edge_id(before[id])), FACTS.delete(id)))
    for start in range(0, len(deletes), _WRITES_AT_ONCE):
        table.write([Check(SLOTS.key(slot_id), version), *deletes[start : start + _WRITES_AT_ONCE]])
        pace.check()


def _remaining(
    memory: Memory, manifest: ErasureManifest, slot: Slot, steps: Sequence[OrderedAssertion]
) -> Iterator[tuple[str, Assertion]]:
    """The statements that stay, plus blank ones in place of erased statements that ended a kept value."""

    def goes(step: OrderedAssertion) -> bool:
        fact_id, source = step.id[:FACT_LENGTH], step.assertion.source
        erased = slot.erased.get(fact_id) or slot.erased.get(step.id[:SLOT_LENGTH])
        if erased and source.at <= erased and f"fact/{fact_id}" in manifest["gone"]:
            return True
        return step.id in manifest["assertion"] or memory.space.digest(source.id) in manifest["withdrawn"]

    staying = {step.id: step.assertion for step in steps if not (goes(step) or step.assertion.is_a_gap)}
    values = {value_key(each.value) for each in staying.values() if not each.retract}
    # The values that a later statement would end, and when the earliest gap since they were stated begins.
    standing, ended = set[str](), clock.now()
    for _, id, each, many, called_off in steps:
        key, replaces = value_key(each.value), not (each.retract or many or called_off)
        if id in staying or (each.retract and key in values):
            yield (id, _without_lost_words(memory, manifest, each)) if id in staying else _blank(memory, each)
            if id in staying and not each.retract:
                standing = {key} if replaces and not each.is_about_the_past else standing | {key}
                ended = clock.now()
        elif replaces and standing - {key} and each.begins < ended:
            yield _blank(memory, each.model_copy(update={"value": GAP, "many": False}))
            ended = ended if each.is_about_the_past else each.begins


def _without_lost_words(memory: Memory, manifest: ErasureManifest, assertion: Assertion) -> Assertion:
    source, key = assertion.source, memory.space.digest(assertion.source.id)
    assertion = assertion.model_copy(update={"metadata": remaining(memory, manifest, assertion.metadata)})
    if (key in manifest["source"] or key in manifest["cut"]) and not memory.ledger.can_quote(source):
        return assertion.model_copy(update={"source": source.model_copy(update={"quote": None})})
    return assertion


def _blank(memory: Memory, assertion: Assertion) -> tuple[str, Assertion]:
    """A copy of the statement without its source or metadata, at the same place in the slot's order."""
    at = assertion.source.at
    source = Source(id=f"ending-{memory.space.digest(at.isoformat(), assertion.position)}", speaker="", at=at)
    blank = assertion.model_copy(update={"source": source, "metadata": {}})
    return memory.ledger.assertion_id(blank), blank
