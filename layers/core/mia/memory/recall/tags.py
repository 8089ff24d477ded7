"""Terms that describe an entry: who said it, when, and whether it asks.

Tags begin with an underscore, which no word's term does, so any index can store them with the words.
"""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from mia.language.terms import terms
from mia.language.times import TimeMention

ASKS = "_asks"
ASSISTANT = "_assistant"
SPEAKER = "_by_"
DAY = "_on_"
"""The day on which it was said, as against a day that it speaks of."""

_DATE_LENGTHS = {"year": 4, "month": 7, "day": 10}


def describing(text: str, said: datetime, times: Iterable[TimeMention]) -> list[str]:
    day = _day(said)
    dates = [day, *(date for time in times for date in _dates(time))]
    # A day is also found by its month and its year.
    periods = {f"_{date[:length]}": None for date in dates for length in _DATE_LENGTHS.values()}
    return [DAY + day, *periods, *([ASKS] if any(mark in text for mark in "?？؟") else [])]


def finding(time: TimeMention) -> list[str]:
    """The tags to search for a time. Entries are dated in UTC, so other zones need an extra day."""
    edges = (time.start, time.end - timedelta(seconds=1)) if time.start.utcoffset() else ()
    return [f"_{date}" for date in (*_dates(time), *(_day(edge.astimezone(UTC)) for edge in edges))]


@lru_cache(maxsize=1000)
def speaker(name: str) -> str:
    return SPEAKER + "_".join(terms(name))


def value(entry_terms: str, prefix: str) -> str | None:
    """What follows the prefix, in the entry's tag that has it."""
    _, found, rest = entry_terms.partition(prefix)
    return rest.partition(" ")[0] if found else None


def word_count(entry_terms: str) -> int:
    """Count an entry's words, which come before its tags."""
    return entry_terms.partition(" _")[0].count(" ") + 1


def _dates(time: TimeMention) -> Iterator[str]:
    if time.unit in ("year", "month"):
        yield _day(time.start)[: _DATE_LENGTHS[time.unit]]
    else:
        yield from (_day(time.start + timedelta(days)) for days in range((time.end - time.start).days))


def _day(moment: datetime) -> str:
    return moment.date().isoformat()
