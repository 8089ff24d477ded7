"""The sources and destinations that the owner has registered. Like keys, they outlive a space's erasure."""

import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, Literal, TypeVar, get_args

from pydantic import BaseModel, Field, IPvAnyNetwork

from mia import clock
from mia.channels.webhooks.signing import checked_secret, new_secret
from mia.errors import InvalidInput, NotFound, checked
from mia.memory.spaces.space import Space
from mia.network.addresses import check_url
from mia.stores.outbox import MOST_DESTINATIONS, EventType
from mia.stores.ports import SYSTEM_SPACE, Stores, check_space
from mia.stores.records import Collection, Name, Time, retry_on_conflict


class Secrets(BaseModel):
    """Unlike a key, these can't be kept as hashes: each signature is computed from one."""

    current: str = Field(repr=False)
    former: str | None = Field(default=None, repr=False)
    former_until: Time | None = None

    @property
    def valid(self) -> list[str]:
        is_in_grace = self.former_until and clock.now() < self.former_until
        return [self.current, self.former] if self.former and is_in_grace else [self.current]


class Registration(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(6))
    space: str
    created: Time = Field(default_factory=lambda: clock.now())
    secrets: Secrets

    def public(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"secrets", "busy_until", "rest"})


class WebhookSource(Registration):
    kind: Literal["source"] = "source"
    name: Name
    """Who speaks in its messages, unless they name a speaker."""


class Backoff(BaseModel):
    """A destination that was down or overloaded is left alone for this time."""

    start: Time
    end: Time


class Destination(Registration):
    kind: Literal["destination"] = "destination"
    url: str
    events: list[EventType]
    allow: list[IPvAnyNetwork]
    enabled: bool = True
    """False once it has answered 410."""
    busy_until: Time | None = None
    """The lease of the one worker that is sending to it."""
    rest: Backoff | None = None
    last_error: str | None = None


R = TypeVar("R", WebhookSource, Destination)

SOURCES = Collection("webhook-sources", WebhookSource, sharded=False)
DESTINATIONS = Collection("webhook-destinations", Destination, sharded=False)


class Registry:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._table = stores.table(SYSTEM_SPACE)

    def add_source(self, space: str, name: str, secret: str | None = None) -> WebhookSource:
        source = checked(WebhookSource, space=_checked_space(space), name=name, secrets=_secrets(secret))
        self._table.write([SOURCES.put(source.id, source)])
        return source

    def add_destination(
        self,
        space: str,
        url: str,
        events: Sequence[str] = (),
        allow: Sequence[str] = (),
        secret: str | None = None,
    ) -> Destination:
        """With no `events`, it gets them all."""
        destination = checked(
            Destination,
            space=_checked_space(space),
            url=url,
            events=list(dict.fromkeys(events or get_args(EventType))),
            allow=allow,
            secrets=_secrets(secret),
        )
        check_url(url, destination.allow)
        if len(self.destinations(space)) >= MOST_DESTINATIONS:
            raise InvalidInput(f"A space has {MOST_DESTINATIONS} destinations at most.")
        self._table.write([DESTINATIONS.put(destination.id, destination)])
        self._publish(space)
        return destination

    def sources(self, space: str | None = None) -> list[WebhookSource]:
        return self._all(SOURCES, space)

    def destinations(self, space: str | None = None) -> list[Destination]:
        return self._all(DESTINATIONS, space)

    def source(self, id: str) -> WebhookSource | None:
        stored = SOURCES.get(self._table, id)
        return stored.record if stored else None

    def find(self, id: str, space: str | None = None) -> WebhookSource | Destination:
        stored = SOURCES.get(self._table, id) or DESTINATIONS.get(self._table, id)
        if stored is None or space not in (None, stored.record.space):
            where = f" in the space {space}" if space else ""
            raise NotFound(f"There is no such source or destination{where}. `mia webhooks list` has the ids.")
        return stored.record

    def remove(self, registration: Registration) -> None:
        self._table.write([SOURCES.delete(registration.id), DESTINATIONS.delete(registration.id)])
        self._publish(registration.space)

    def rotate(self, registration: Registration, grace: timedelta, secret: str | None = None) -> str:
        """The new secret. The one that it replaces stays valid beside it for the `grace`."""
        new = _secrets(secret).current

        def rotated(before: Registration) -> dict[str, Any]:
            former = before.secrets.current if grace else None
            return {"secrets": Secrets(current=new, former=former, former_until=clock.now() + grace)}

        collection: Collection[Any] = SOURCES if isinstance(registration, WebhookSource) else DESTINATIONS
        if self.change(collection, registration.id, rotated) is None:
            raise NotFound("It was removed meanwhile.")
        return new

    def switch(self, destination: Destination, *, enabled: bool) -> None:
        self.change(DESTINATIONS, destination.id, lambda _: {"enabled": enabled, "rest": None})
        self._publish(destination.space)

    def change(self, collection: Collection[R], id: str, changes: Callable[[R], dict[str, Any]]) -> R | None:
        """The record as it then stands, or None if it has been removed."""

        def attempt() -> R | None:
            if (stored := collection.get(self._table, id)) is None:
                return None
            record = stored.record.model_copy(update=changes(stored.record))
            self._table.write([collection.put(id, record, stored.version)])
            return record

        return retry_on_conflict(attempt)

    def _all(self, collection: Collection[R], space: str | None) -> list[R]:
        found = (each.record for each in collection.scan(self._table) if space in (None, each.record.space))
        return sorted(found, key=lambda each: each.created)

    def _publish(self, name: str) -> None:
        """Copy who listens into the space's record, again if another change came in between."""
        space, published = Space(name, self._stores), None
        while (listeners := self._listeners(name)) != published:
            published = space.update(listeners=listeners).listeners

    def _listeners(self, space: str) -> dict[str, list[str]]:
        return {each.id: list(each.events) for each in self.destinations(space) if each.enabled}


def _secrets(given: str | None) -> Secrets:
    return Secrets(current=new_secret() if given is None else checked_secret(given))


def _checked_space(space: str) -> str:
    check_space(space)
    if space == SYSTEM_SPACE:
        raise InvalidInput(f"The name {space} is reserved.")
    return space
