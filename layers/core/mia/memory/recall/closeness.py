"""Decides whether a hit is close: relevant to the query, and not merely the nearest result."""

import re
from functools import cache

from mia.language.clauses import tells
from mia.language.names import speaks_of_self, subject_key
from mia.language.questions import gives_the_measure
from mia.language.terms import terms
from mia.language.times import MONTHS, WEEKDAYS
from mia.memory.recall.hits import Evidence
from mia.memory.recall.query import ParsedQuery
from mia.memory.recall.ranking import Scored

_ENOUGH_COVERAGE = 0.55
_DEMOTION = 0.6
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w-]+(?: \d{1,3}\b)?")
_GREETED = re.compile(r"(?:\b(?:[Hh]ey|[Hh]i|[Hh]ello|[Tt]hanks|[Ww]ow),?|,) [A-Z]\w+(?=[,.!?])")
_WHICH = re.compile(r"(?i)\b(?:which|what) ([\w ]{1,200}?) do(?:es)? ")
_ASKING_WORDS = set(terms("tell know remember say said"))
_TIME_WORDS = set(terms(" ".join([*MONTHS, *WEEKDAYS])))


class Closeness:
    def __init__(self, parsed: ParsedQuery, enough_similarity: float) -> None:
        self._query = query = parsed.text
        self._parsed = parsed
        self._asker = subject_key(parsed.asker)
        self._terms = set(terms(query)) - parsed.stop_words
        self._names = set(terms(" ".join(_NAME.findall(query)))) - _TIME_WORDS
        self._owners = set(terms(" ".join(re.findall(r"(?<![\w-])([\w-]+)['’]s(?= \w)", query))))
        self._which = terms(" ".join(_WHICH.findall(query)[:1]))
        self._about_self = speaks_of_self(query)
        self._enough_similarity = enough_similarity
        self._tells = cache(tells)  # each hit is asked about several times

    def is_close(self, hit: Evidence, scored: Scored) -> bool:
        if self._is_irrelevant(hit) or not self._has_the_names(hit, scored):
            return False
        if hit.attribute and self._asks_which(hit.attribute):
            return True
        # A hit must match the topic as well as the person: Bram's project doesn't say where he lives.
        topic = self._terms - self._names - self._owners - set(terms(hit.subject or "")) - _ASKING_WORDS
        if self._names | self._owners and topic.isdisjoint(self._parsed.as_words(scored.candidate.terms)):
            return not topic
        similarity = scored.candidate.similarity
        is_similar = similarity is not None and similarity > self._enough_similarity
        return is_similar or scored.coverage >= _ENOUGH_COVERAGE

    def is_measured_by(self, hit: Evidence) -> bool:
        """Whether the hit gives the quantity asked for, as "weekly" does for "How often…?"."""
        return gives_the_measure(hit.text, self._query) and not self._is_irrelevant(hit)

    def weight(self, hit: Evidence) -> float:
        return _DEMOTION if self._is_irrelevant(hit) else 1

    def _asks_which(self, attribute: str) -> bool:
        """Whether the query asks for this attribute, as "Which bank do I use?" does, whatever the verb."""
        return (
            bool(self._which) and self._which == terms(attribute) and (self._about_self or bool(self._names))
        )

    def _has_the_names(self, hit: Evidence, scored: Scored) -> bool:
        """Whether the hit contains each name in the query, in full and not just in a greeting."""
        said = _GREETED.sub("", hit.text) if hit.kind == "message" else hit.text
        held = set(terms(f"{said} {hit.title or ''} {hit.speaker or ''}"))
        # Many languages inflect names, and German gives every noun a capital.
        stems = self._parsed.stems
        held.update(stems[each] for each in stems.keys() & scored.candidate.terms.split())
        return self._names <= held and (hit.kind != "fact" or self._owners <= held)

    def _is_irrelevant(self, hit: Evidence) -> bool:
        # An earlier asking of the same question matches it best of all, and answers nothing.
        only_asks = hit.kind == "message" and not self._tells(hit.text)
        return only_asks or (self._about_self and self._is_someone_elses(hit))

    def _is_someone_elses(self, hit: Evidence) -> bool:
        """Asked "Where do I live?", another person's home is no answer, unless the query names them."""
        said_by_asker = subject_key(hit.speaker or "") == self._asker
        if hit.subject is None:
            by_another = hit.kind == "message" and hit.role == "user" and not said_by_asker
            return by_another and speaks_of_self(hit.text) and not self._mentions(hit.speaker or "")
        owner, _, owned = subject_key(hit.subject).partition("'s ")
        if owner == self._asker:
            return bool(owned) and not self._mentions(owned)
        return not (self._mentions(owner) or (said_by_asker and self._mentions(hit.value or "")))

    def _mentions(self, name: str) -> bool:
        return not self._terms.isdisjoint(terms(name))
