"""A slot's head: the little that it takes to read its values, or to append to it, without its history."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from pydantic import BaseModel

from mia import clock
from mia.memory.facts.records import Fact
from mia.memory.facts.replay import OrderedAssertion
from mia.stores.records import Time

_LATEST = 8
"""Assertions, and as many past values. A statement that belongs further back replays the slot."""
_MOST_LISTED = 100

Ends = dict[str, Time | None]
"""When each fact holds for the last time, by id; None for one with no end."""


class Mark(NamedTuple):
    """Where an assertion stands in its slot's order."""

    time: Time
    position: tuple[int, int]
    many: bool
    id: str


class Head(BaseModel):
    """It holds ids and times, and no one's text."""

    marks: list[Mark] = []
    """The last of the slot's assertions."""
    ends: Ends | None = {}
    """Each fact that ends after `since`. None if they are too many to list."""
    since: Time | None = None
    """None while no fact has been left out."""

    def ending_after(self, moment: datetime) -> Ends | None:
        """The facts that may hold at that moment or later. None if only the slot's rows can tell."""
        if self.ends is None or (self.since and moment < self.since):
            return None
        return {id: end for id, end in self.ends.items() if end is None or end > moment}

    def split(self, time: datetime, position: tuple[int, int]) -> tuple[list[Mark], list[Mark]]:
        """The marks before this place in the order, and the others."""
        earlier = [mark for mark in self.marks if (mark.time, mark.position) < (time, position)]
        return earlier, self.marks[len(earlier) :]

    def updated(
        self, earlier: Sequence[Mark], steps: Sequence[OrderedAssertion], facts: Iterable[Fact]
    ) -> Self:
        """With `steps` as the slot's last assertions, and these facts as they now stand."""
        marks = [Mark(each.time, each.assertion.position, each.many, each.id) for each in steps[-_LATEST:]]
        ends, since = None, self.since
        if self.ends is not None:
            ends, since = _pruned(self.ends | {fact.id: fact.last_end for fact in facts}, since)
        return type(self)(marks=[*earlier, *marks][-_LATEST:], ends=ends, since=since)


def _pruned(ends: Mapping[str, datetime | None], since: datetime | None) -> tuple[Ends | None, Time | None]:
    now = clock.now()
    left_out = sorted((end, id) for id, end in ends.items() if end and end <= now)[:-_LATEST]
    kept = dict(ends)
    for end, id in left_out:
        since = max(since or end, end)
        del kept[id]
    return kept if len(kept) <= _MOST_LISTED else None, since
