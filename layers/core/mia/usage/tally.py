"""Each day's tokens. They are kept outside the spaces, so that wiping one does not renew its allowance."""

import random
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from pydantic import BaseModel

from mia import clock
from mia.llm.types import Purpose, Usage
from mia.stores.ports import ABSENT, SYSTEM_SPACE, Stores
from mia.stores.records import SHARDS, Collection, retry_on_conflict

EVERYONE = "*"
"""In place of a space, for the whole installation's sum."""

_PARTS = SHARDS[:8]  # a sharded counter, since every call writes it and one item would be contended


class Part(BaseModel):
    used: dict[Purpose, dict[str, Usage]] = {}
    """By purpose and model."""


PARTS = Collection("usage", Part)


class DailyUsage(NamedTuple):
    day: date
    space: str
    purpose: Purpose
    model: str
    usage: Usage


def today() -> date:
    return clock.now().date()


class UsageCounter:
    def __init__(self, stores: Stores) -> None:
        self._table = stores.table(SYSTEM_SPACE)

    def add(self, space: str, purpose: Purpose, model: str, usage: Usage) -> None:
        def attempt() -> None:
            part = random.choice(_PARTS)
            ids = [f"{part}/{name}/{today()}" for name in (space, EVERYONE)]
            stored, writes = PARTS.get_many(self._table, ids), []
            for id in ids:
                _, record, version = stored.get(id) or (id, Part(), ABSENT)
                models = record.used.setdefault(purpose, {})
                models[model] = models.get(model, Usage()) + usage
                writes.append(PARTS.put(id, record, version))
            self._table.write(writes)

        retry_on_conflict(attempt)

    def tokens_today(self, space: str) -> int:
        parts = PARTS.get_many(self._table, (f"{part}/{space}/{today()}" for part in _PARTS))
        return sum(entry.usage.tokens for id, part, _ in parts.values() for entry in _entries(id, part))

    def since(self, first: date, space: str | None = None) -> Iterator[DailyUsage]:
        """The usage since `first`, of one space or of all. A day has several entries, in no order."""
        for part in _PARTS:
            prefix = f"{part}/{space}/" if space else f"{part}/"
            # For one space, start reading after the day before `first`.
            after = f"{prefix}{date.fromordinal(first.toordinal() - 1)}" if space else None
            for id, record, _ in PARTS.range(self._table, prefix, after=after):
                yield from (
                    each for each in _entries(id, record) if each.day >= first and each.space != EVERYONE
                )


def _entries(id: str, part: Part) -> Iterator[DailyUsage]:
    _, space, day = id.split("/")
    for purpose, models in part.used.items():
        for model, usage in models.items():
            yield DailyUsage(date.fromisoformat(day), space, purpose, model, usage)
