"""What a query asks for: its words, the time that it names, and whose words it wants."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from mia.language.names import speaks_of_self
from mia.language.terms import terms
from mia.language.times import TimeMention, mentions
from mia.memory.recall import tags
from mia.memory.recall.hits import Recallable

_MAX_TERMS = 64
_MAX_TIMES = 4
_YEARS_BACK = 10
_CARRIED_OVER = 0.5
# "What did I say yesterday?" asks for a day, and not for the word "say".
_REPORTING = frozenset(terms("say tell talk discuss mention happen"))
_COURTESY = re.compile(
    r"\b(?:(?:can|could|will|would) you|do you (?:know|remember|recall)|thank you)\b", re.I
)


@dataclass(frozen=True)
class ParsedQuery:
    text: str
    words: dict[str, float]
    """Each term with its weight, which is less for one that a follow-up carries over."""
    new_words: frozenset[str]
    """The terms that a follow-up adds to the previous question."""
    times: list[TimeMention]
    time_words: frozenset[str]
    """The terms of a date as the query spells it, which a text may also contain."""
    time_tags: frozenset[str]
    asker: str
    now: datetime

    @property
    def terms(self) -> list[str]:
        return [*self.words, *sorted(self.time_words - self.words.keys()), *sorted(self.time_tags)]

    @property
    def is_about_another_time(self) -> bool:
        return bool(self.times) and not any(time.start <= self.now < time.end for time in self.times)

    def wants(self, speaker: str) -> bool:
        """Whether the query names this speaker, given as their tag's value."""
        if tags.SPEAKER + speaker == tags.speaker(self.asker) and speaks_of_self(self.text):
            return True
        return any(len(name) > 1 and name in self.words for name in speaker.split("_"))

    @property
    def wants_assistant(self) -> bool:
        return bool(re.search(r"\byour?\b", _COURTESY.sub("", self.text), re.IGNORECASE))

    def is_timely(self, record: Recallable, part: int) -> bool:
        """The record was said in the time asked for, speaks of it, or held in it."""
        if self.time_words and self.time_words <= set(terms(record.meaning(part))):
            return True
        return any(
            start < time.end and (end is None or time.start < end)
            for start, end in record.periods(part, self.now.tzinfo or UTC)
            for time in self.times
        )


def parse_query(query: str, whole: str, asker: str, now: datetime, zone: Callable[[], tzinfo]) -> ParsedQuery:
    """`whole` is the query with whatever it takes over from the conversation."""
    named = mentions(whole, now)
    if named:
        now = now.astimezone(zone())
        named = mentions(whole, now)[:_MAX_TIMES]
    rest, dates, times = whole, [], []
    for time in reversed(named):
        start, end = time.span
        rest = f"{rest[:start]} {rest[end:]}"
        dates += [] if time.relative else terms(whole[start:end])
        times += _in_any_year(whole[start:end], now) if time.yearless else [time]
    own = set(terms(query))
    words = [word for word in dict.fromkeys(terms(rest)) if not (named and word in _REPORTING)]
    return ParsedQuery(
        text=whole,
        words={word: 1 if word in own else _CARRIED_OVER for word in words[:_MAX_TERMS]},
        new_words=frozenset(own.intersection(words) if whole != query else ()),
        times=times,
        time_words=frozenset(dates),
        time_tags=frozenset(tag for time in times for tag in tags.finding(time)),
        asker=asker,
        now=now,
    )


def _in_any_year(date: str, now: datetime) -> list[TimeMention]:
    """A date such as "in March" may be that of any year."""
    years = (now.replace(year=now.year - back, day=1) for back in range(-1, _YEARS_BACK))
    return [time for year in years for time in mentions(f"in {date}", year)]
