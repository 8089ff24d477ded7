"""An event's body, built from the records as they stand when it is sent."""

from typing import Any

from pydantic_core import to_json

from mia.agent.turn.state import TurnState
from mia.agent.turn.view import view
from mia.errors import NotFound
from mia.memory.memory import Memory
from mia.memory.reminders.records import REMINDERS
from mia.stores.outbox import OutboxEvent


def payload(memory: Memory, event: OutboxEvent) -> bytes | None:
    """None if its turn or reminder is gone."""
    data = {"fact.changed": _facts, "reminder.due": _reminder}.get(event.type, _turn)(memory, event)
    if data is None:
        return None
    return to_json({"type": event.type, "timestamp": event.at, "data": {"space": memory.space.name, **data}})


def _facts(memory: Memory, event: OutboxEvent) -> dict[str, Any]:
    found = memory.ledger.get(event.subjects)
    return {
        "facts": [found[id] for id in event.subjects if id in found],
        "erased": [id for id in event.subjects if id not in found],
    }


def _reminder(memory: Memory, event: OutboxEvent) -> dict[str, Any] | None:
    stored = REMINDERS.get(memory.table, event.subjects[0])
    return {"reminder": stored.record.public()} if stored else None


def _turn(memory: Memory, event: OutboxEvent) -> dict[str, Any] | None:
    try:
        return {"turn": view(TurnState.load(memory, event.subjects[0]))}
    except NotFound:
        return None
