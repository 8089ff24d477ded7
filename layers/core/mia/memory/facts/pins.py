"""What is in every prompt: pinned facts, and the asker's standing instructions."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from mia.errors import InvalidInput, MiaError, NotFound
from mia.language.names import subject_key, value_key
from mia.memory.facts.records import Fact, is_instruction
from mia.memory.facts.rows import PINS, SLOT_LENGTH, Pin
from mia.memory.memory import Memory
from mia.stores.ports import Write

MOST_IN_A_PROMPT = 100


def pinned_facts(memory: Memory) -> list[Fact]:
    """Those that hold or are still to come. A pin passes to the value that replaces its fact."""
    ids = [each.id for each in PINS.scan(memory.table)]
    facts, found = memory.ledger.get(ids), dict[str, Fact]()
    for id in ids:
        fact = facts.get(id)
        standing = [] if fact is None else _successors(memory, fact) if fact.ended else [fact]
        found |= {each.id: each for each in standing}
        if standing != [fact] and not memory.space.hidden:  # a hidden fact may come back
            moves: list[Write] = [PINS.put(each.id, Pin()) for each in standing[: MOST_IN_A_PROMPT // 2]]
            with suppress(MiaError):  # the next reader moves it
                memory.table.write([PINS.delete(id), *moves])
    return list(found.values())


def instructions_among(facts: Iterable[Fact], asker: str) -> list[Fact]:
    """Only what the asker said themselves counts. No document or colleague can instruct for them."""
    return [
        each
        for each in facts
        if each.current and _instructs(each) and subject_key(each.subject) == subject_key(asker)
    ]


def marked(memory: Memory, facts: Iterable[Fact]) -> Iterator[Fact]:
    """With `pinned` set, which their stored rows don't hold."""
    ids = {each.id for each in pinned_facts(memory)}
    return (
        each.model_copy(update={"pinned": each.id in ids or (each.current and _instructs(each))})
        for each in facts
    )


def narrowed(memory: Memory, facts: Iterable[Fact], value: str | None, only_pinned: bool) -> Iterator[Fact]:
    """Marked, and with that value if one is given."""
    wanted = (each for each in facts if value is None or value_key(each.value) == value_key(value))
    return (each for each in marked(memory, wanted) if each.pinned or not only_pinned)


def set_pinned(memory: Memory, id: str, pinned: bool) -> Fact:
    if not (fact := memory.ledger.get([id]).get(id)):
        raise NotFound("There is no such fact.")
    if pinned and fact.ended:
        raise InvalidInput("Only a fact that holds now, or is still to come, can be pinned.")
    if not pinned and fact.current and _instructs(fact):
        raise InvalidInput("A standing instruction is followed for as long as it holds. End it instead.")
    pinned_facts(memory)  # or a pin on an earlier value would pass to this one later
    memory.table.write([PINS.put(id, Pin()) if pinned else PINS.delete(id)])
    return fact.model_copy(update={"pinned": pinned})


def _instructs(fact: Fact) -> bool:
    speakers = {subject_key(source.speaker) for source in fact.sources}
    return is_instruction(fact.attribute) and subject_key(fact.subject) in speakers


def _successors(memory: Memory, ended: Fact) -> list[Fact]:
    """The standing facts that began when it ended, or when one of those that did so ended in turn."""
    ends, standing = {ended.last_end}, []
    slot = memory.ledger.under(ended.id[:SLOT_LENGTH])
    periods = sorted(
        ((period, fact) for fact in slot for period in fact.periods), key=lambda each: each[0].start
    )
    for period, fact in periods:
        if period.start in ends:
            if fact.ended or period != fact.periods[-1]:
                ends.add(period.end)
            else:
                standing.append(fact)
    return standing
