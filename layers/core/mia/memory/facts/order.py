"""Lists of facts by the time of their latest statement, so that the newest are found without the rest.

One list has all of a space's facts, and the other each subject's facts that have not ended. They are
copies of the ledger's rows, and hold only ids and times.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime

from pydantic import BaseModel

from mia.memory.facts.records import SUBJECT_LENGTH, Fact, is_ordinary
from mia.stores.ports import Delete, Key, Put, Table
from mia.stores.records import Collection, Stored, Time

FACTS_LISTED = 4
"""The number of the migration after which the lists are complete."""


class Entry(BaseModel):
    end: Time | None = None
    """That of the fact's last period, so that a reader can pass over a past fact without its row."""

    def has_ended(self, moment: datetime) -> bool:
        return self.end is not None and self.end <= moment


BY_TIME = Collection("facts-by-time", Entry, sharded=False, compact=True)
BY_SUBJECT = Collection("facts-by-subject", Entry, compact=True)

# Read from its end, a subject's list gives its profile and instructions before its ordinary facts.
_ORDINARY, _ESSENTIAL = "-0-", "-1-"


def place(fact: Fact) -> str:
    """Sorts as the facts do, oldest first."""
    return _place(fact.id, fact.stated_at)


def fact_id_of(entry: Stored[Entry]) -> str:
    return entry.id.rpartition("-")[2]


def is_essential(entry: Stored[Entry]) -> bool:
    return _ESSENTIAL in entry.id


def matches(entry: Stored[Entry], fact: Fact | None) -> bool:
    return fact is not None and entry.id.endswith(place(fact)) and entry.record.end == fact.last_end


def of_subject(table: Table, subject_id: str, page: int) -> Iterator[Stored[Entry]]:
    """The subject's profile and instructions, and then its ordinary facts from the newest back."""
    after = None
    while entries := BY_SUBJECT.range(table, subject_id, after=after, limit=page, reverse=True):
        yield from entries
        if len(entries) < page:
            return
        after, page = entries[-1].id, 2 * page


def keys(fact_id: str, attribute: str, stated_at: datetime) -> tuple[Key, Key]:
    """Where the two lists have the fact while its latest statement is of that time."""
    at, part = _place(fact_id, stated_at), _ORDINARY if is_ordinary(attribute) else _ESSENTIAL
    return BY_TIME.key(at), BY_SUBJECT.key(fact_id[:SUBJECT_LENGTH] + part + at)


def keys_of(fact: Fact) -> tuple[Key, Key]:
    return keys(fact.id, fact.attribute, fact.stated_at)


def moves(before: Fact | None, after: Fact) -> list[Put | Delete]:
    """The writes that go with a change to a fact's row: four at most."""
    puts = _puts(after)
    return [*puts.values(), *(Delete(key) for key in (keys_of(before) if before else ()) if key not in puts)]


def repairs(table: Table, facts: Iterable[Fact], former: Iterable[Key]) -> list[Put | Delete]:
    """The writes that list these facts rightly, and leave nothing else under the `former` keys."""
    puts = {key: put for fact in facts for key, put in _puts(fact).items()}
    stored = {key: item.body for key, item in table.get([*puts, *former]).items()}
    wrong = (put for key, put in puts.items() if stored.get(key) != put.body)
    return [*wrong, *(Delete(key) for key in stored if key not in puts)]


def _puts(fact: Fact) -> dict[Key, Put]:
    (in_space, in_subject), entry = keys_of(fact), Entry(end=fact.last_end)
    puts = {in_space: BY_TIME.put(in_space.sort, entry)}
    return puts if fact.ended else puts | {in_subject: BY_SUBJECT.put(in_subject.sort, entry)}


def _place(fact_id: str, stated_at: datetime) -> str:
    return f"{stated_at:%Y%m%d%H%M%S%f}".zfill(20) + f"-{fact_id}"
