"""Terms that describe an entry: who said it, when, whether it asks, and its metadata.

Tags begin with an underscore, which no word's term does, so any index can store them with the words.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from mia.language.terms import terms
from mia.language.times import TimeMention
from mia.memory.metadata import Metadata, texts

ASKS = "_asks"
ASSISTANT = "_assistant"
SPEAKER = "_by_"
DAY = "_on_"
"""The day on which it was said, as against a day that it speaks of."""
HAS_ORIGIN = "_origin"
"""On a fact or a note that is tagged with its author and its conversation."""

_DATE_LENGTHS = {"year": 4, "month": 7, "day": 10}
_DATE = re.compile(r" _\d")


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


def author(name: str) -> str:
    """For a fact or a note. With `speaker`'s tag, it would change how messages are ranked."""
    return _exact("author", name.casefold())


def conversation(id: str) -> str:
    return _exact("conversation", id)


def metadata(labels: Metadata) -> list[str]:
    return [_exact("metadata", key, text) for key, each in labels.items() for text in sorted(texts(each))]


def days(first: datetime | None, last: datetime | None) -> tuple[str, str]:
    """The range of the tags of what was said on these days, or between them."""
    return DAY + (_day(first) if first else "0000"), DAY + (_day(last) if last else "9999")


def value(entry_terms: str, prefix: str) -> str | None:
    """What follows the prefix, in the entry's tag that has it."""
    _, found, rest = entry_terms.partition(prefix)
    return rest.partition(" ")[0] if found else None


def speaks_of_another_time(entry_terms: str) -> bool:
    """Whether the entry has more dates than the day, the month and the year in which it was said."""
    return len(_DATE.findall(entry_terms)) > len(_DATE_LENGTHS)


def word_count(entry_terms: str) -> int:
    """Count an entry's words, which come before its tags."""
    return entry_terms.partition(" _")[0].count(" ") + 1


def _exact(*parts: str) -> str:
    """A digest, so that any text makes one short term."""
    return f"_is_{hashlib.blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()}"


def _dates(time: TimeMention) -> Iterator[str]:
    if time.unit in ("year", "month"):
        yield _day(time.start)[: _DATE_LENGTHS[time.unit]]
    else:
        yield from (_day(time.start + timedelta(days)) for days in range((time.end - time.start).days))


def _day(moment: datetime) -> str:
    return moment.date().isoformat()
