"""A slot's head: a summary that lets the ledger read or append without replaying the slot's history."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from pydantic import BaseModel

from mia import clock
from mia.memory.facts.records import Fact
from mia.memory.facts.replay import OrderedAssertion
from mia.stores.records import Time

_LATEST = 8
"""How many assertions and past values a head keeps. Inserting further back needs a full replay."""
_MOST_LISTED = 100

Ends = dict[str, Time | None]
"""The end of each fact's last period, by fact id; None if the period is open."""


class Mark(NamedTuple):
    """Where an assertion stands in its slot's order."""

    time: Time
    position: tuple[int, int]
    many: bool
    id: str


class Head(BaseModel):
    """Holds only ids and times, never a user's text."""

    marks: list[Mark] = []
    """The last of the slot's assertions."""
    ends: Ends | None = {}
    """Each fact that ends after `since`. None if they are too many to list."""
    since: Time | None = None
    """The latest end of any fact left out of `ends`, or None if none has been left out."""
    listed: bool = False
    """The slot's facts are in the ordered lists."""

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
        """A new head, with `steps` as the slot's last assertions and `facts` as its changed facts."""
        marks = [Mark(each.time, each.assertion.position, each.many, each.id) for each in steps[-_LATEST:]]
        ends, since = None, self.since
        if self.ends is not None:
            ends, since = _pruned(self.ends | {fact.id: fact.last_end for fact in facts}, since)
        return type(self)(marks=[*earlier, *marks][-_LATEST:], ends=ends, since=since, listed=True)


def _pruned(ends: Mapping[str, datetime | None], since: datetime | None) -> tuple[Ends | None, Time | None]:
    now = clock.now()
    left_out = sorted((end, id) for id, end in ends.items() if end and end <= now)[:-_LATEST]
    kept = dict(ends)
    for end, id in left_out:
        since = max(since or end, end)
        del kept[id]
    return kept if len(kept) <= _MOST_LISTED else None, since
