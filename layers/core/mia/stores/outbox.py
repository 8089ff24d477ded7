"""Events for a space's webhook destinations, as pending records that hold ids and no one's text."""

import secrets
from collections.abc import Container, Mapping, Sequence
from datetime import datetime
from typing import Literal, Self, cast

from pydantic import BaseModel

from mia import clock
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import Write
from mia.stores.records import Time

EventType = Literal["turn.completed", "turn.failed", "fact.changed", "reminder.due"]

MOST_DESTINATIONS = 10
"""The most webhook destinations per space. Each adds a write to the transaction of every change."""
_MOST_SUBJECTS = 100


class OutboxEvent(BaseModel):
    id: str
    """The `webhook-id` of every attempt to send it."""
    destination: str
    type: EventType
    at: Time
    subjects: list[str]
    """The ids of its turn, its facts or its reminder."""

    def job(self) -> Write:
        ref = "/".join([self.id, self.destination, self.type, self.at.isoformat(), *self.subjects])
        return enqueue(Lane.WEBHOOK, [ref])

    @classmethod
    def parse(cls, ref: str) -> Self:
        id, destination, type, at, *subjects = ref.split("/")
        moment = datetime.fromisoformat(at)
        return cls(id=id, destination=destination, type=cast(EventType, type), at=moment, subjects=subjects)


def outbox_writes(
    listeners: Mapping[str, Container[str]], type: EventType, subjects: Sequence[str]
) -> list[Write]:
    """The event jobs to commit with a change. `listeners` maps each destination to its event types."""
    now, ids = clock.now(), list(subjects[:_MOST_SUBJECTS])
    return [
        OutboxEvent(id=f"msg_{secrets.token_hex(12)}", destination=id, type=type, at=now, subjects=ids).job()
        for id, types in listeners.items()
        if type in types and ids
    ]
