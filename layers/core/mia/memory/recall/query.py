"""What a query asks for: its words, the time that it names, and whose words it wants."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from itertools import islice

from mia.language import multilingual
from mia.language.names import speaks_of_self
from mia.language.terms import terms
from mia.language.times import TimeMention
from mia.memory.recall import tags
from mia.memory.recall.hits import Recallable

_MAX_TERMS = 64
_MAX_TIMES = 4
_YEARS_BACK = 10
_CARRIED_OVER = 0.5
_MAX_STEMS = 128
# The lists for other languages hold words such as "work" and "summer", so these still count a little.
_STOP_WORD = 0.1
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
    languages: list[str]
    """Those that it may be in; none for English."""
    stems: dict[str, str]
    """Each stem in another language, with the word that it counts as."""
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
        date = sorted(self.time_words - self.words.keys())
        return [*self.words, *self.stems, *date, *sorted(self.time_tags)]

    def as_words(self, entry_terms: str) -> list[str]:
        """An entry's terms, and as the query's words those that it has only in another form."""
        held = entry_terms.split()
        if not self.stems:
            return held
        return held + list({self.stems[each] for each in self.stems.keys() & held}.difference(held))

    @property
    def stop_words(self) -> set[str]:
        """Those of a language other than English, whose own never become terms."""
        return {word for word, weight in self.words.items() if weight == _STOP_WORD}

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
    languages = multilingual.languages(whole)
    named = multilingual.times(whole, now, languages)
    if named:
        now = now.astimezone(zone())
        named = multilingual.times(whole, now, languages)[:_MAX_TIMES]
    rest, dates, times = whole, [], []
    for time in reversed(named):
        start, end = time.span
        rest = f"{rest[:start]} {rest[end:]}"
        dates += [] if time.relative else terms(whole[start:end])
        times += _in_any_year(whole[start:end], now, languages) if time.yearless else [time]
    own = set(terms(query))
    words = [word for word in dict.fromkeys(terms(rest)) if not (named and word in _REPORTING)]
    stop_words = multilingual.stop_words(languages[0]) if languages else frozenset()
    weights = {
        word: _STOP_WORD if word in stop_words else 1 if word in own else _CARRIED_OVER
        for word in words[:_MAX_TERMS]
    }
    stems = {stem: word for stem, word in multilingual.query_stems(whole) if word in weights}
    return ParsedQuery(
        text=whole,
        words=weights,
        languages=languages,
        stems=dict(islice(stems.items(), _MAX_STEMS)),
        new_words=frozenset(own.intersection(words) if whole != query else ()),
        times=times,
        time_words=frozenset(dates),
        time_tags=frozenset(tag for time in times for tag in tags.finding(time)),
        asker=asker,
        now=now,
    )


def _in_any_year(date: str, now: datetime, languages: list[str]) -> list[TimeMention]:
    """A date such as "in March" may be that of any year."""
    years = (now.replace(year=now.year - back, day=1) for back in range(-1, _YEARS_BACK))
    return [time for year in years for time in multilingual.times(f"in {date}", year, languages)]
