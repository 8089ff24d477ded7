"""Corrects a fact. Unlike an erasure, this keeps the old value as history."""

import time
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field

from mia.errors import InvalidInput
from mia.language.names import value_key
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.profile import check_fit
from mia.memory.facts.records import Assertion, Fact, Period, Source, Value
from mia.memory.facts.rows import SLOT_LENGTH
from mia.stores.records import Time


class Correction(BaseModel, extra="forbid"):
    value: Annotated[Value | None, Field(description="What holds in its place. Null if nothing does.")]
    valid_from: Annotated[Time | None, Field(description="When the new value begins.")] = None
    valid_until: Annotated[Time | None, Field(description="A new end. By default it keeps its own.")] = None


def correct(ledger: Ledger, fact: Fact, correction: Correction, source: Source) -> Fact:
    """End or cancel the fact and store the new value. The slot's other values are unaffected.

    Returns the fact that took its place, or the ended one.
    """
    period = next((each for each in fact.periods if not each.end or each.end > source.at), None)
    if period is None:
        raise InvalidInput("Only a fact that holds now, or is still to come, can be corrected.")
    is_to_come = period.start > source.at
    if correction.valid_from and not correction.value:
        raise InvalidInput("A new start takes a value.")
    arrival = time.time_ns()
    said = Assertion(subject=fact.subject, attribute=fact.attribute, value=fact.value, source=source)

    def state(**fields: object) -> Fact:
        changed = ledger.append(said.model_copy(update=fields))
        assert changed, "it has been affirmed"
        return changed

    if correction.value is None:
        return state(retract=True, position=(arrival, 1), valid_from=correction.valid_until)

    start = correction.valid_from or (period.start if is_to_come else None)
    end = correction.valid_until or _own_end(ledger, fact, period)
    if end and end <= (start or source.at):
        raise InvalidInput(f"It would end, on {end:%Y-%m-%d}, before it begins. Give a later end.")
    check_fit(ledger, said.model_copy(update={"value": correction.value}))
    # A cancelled plan no longer marks the slot as multi-valued, so the new assertion must.
    plans = (each for each in ledger.statements(fact.id) if each.valid_from == period.start)
    many = next((each.many for each in plans if not each.retract), None) if is_to_come else None
    new = {"value": correction.value, "many": many, "valid_from": start, "valid_until": end}
    said.metadata = fact.metadata

    if value_key(correction.value) == value_key(fact.value):
        if start and start != period.start:
            state(retract=True, position=(arrival - 1, 1), valid_from=None if is_to_come else period.start)
        return state(**new, position=(arrival, 0))
    # The new value goes first, so that an interruption never leaves the slot empty.
    successor = state(**new, position=(arrival, 0))
    ends = None if is_to_come else start
    # A plan that replaces the value by itself must leave it holding if it is called off.
    if not (ends and ends > source.at and not ledger.get([fact.id])[fact.id].holds(ends)):
        state(retract=True, position=(arrival, 1), valid_from=ends)
    return successor


def _own_end(ledger: Ledger, fact: Fact, period: Period) -> datetime | None:
    """The period's end, ignoring an end caused by another planned value, which may yet be cancelled."""
    following = ledger.current(fact.id[:SLOT_LENGTH], period.end) if period.end else ()
    is_replaced = any(each.start == period.end for other in following for each in other.periods)
    return fact.valid_until if is_replaced else period.end
