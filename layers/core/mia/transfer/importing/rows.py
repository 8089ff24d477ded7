"""A table's row as an assertion."""

import time

from mia import clock
from mia.language.names import resolve_subject, value_key
from mia.memory.facts.records import Assertion, Source
from mia.memory.facts.rows import ASSERTIONS
from mia.memory.memory import Memory
from mia.transfer.importing.items import ImportedFact


def still_to_state(memory: Memory, fact: ImportedFact, user: str) -> Assertion | None:
    """None if the row is stored already.

    A row without a date is taken once, so that saving its file again undoes no one's correction. It is
    taken again only where another row has replaced it: Ops, Sales and Ops in three files give Ops.
    """
    ledger, at = memory.ledger, fact.stated_at or clock.now()
    first = Assertion(
        **fact.model_dump(exclude={"id", "subject", "stated_at"}),
        subject=resolve_subject(fact.subject, user)[:200],
        source=Source(id=memory.space.digest("row", fact.id), speaker=user, at=at, row=True),
        position=(time.time_ns(), 0),
    )
    if not (stored := ASSERTIONS.get(memory.table, ledger.assertion_id(first))):
        return first
    if not fact.stated_at or stored.record.source.at >= at:
        return None
    source = first.source.model_copy(update={"id": memory.space.digest("row", fact.id, at.isoformat())})
    again, held = (
        first.model_copy(update={"source": source}),
        list(ledger.select(first.subject, first.attribute)),
    )
    is_replaced = held and all(
        value_key(each.value) != value_key(fact.value) and each.sources[-1].row and each.stated_at <= at
        for each in held
    )
    return again if is_replaced and not ledger.holds(again) else None
