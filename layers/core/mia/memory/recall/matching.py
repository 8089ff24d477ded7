"""How well each candidate matches a query by itself: in its words, its time and its meaning."""

import math
from dataclasses import dataclass

from mia.memory.recall import tags
from mia.memory.recall.hits import place_of
from mia.memory.recall.query import ParsedQuery
from mia.stores.ports import Candidate, Found

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.5
_ENOUGH_FOR_A_FLOOR = 20
_MEANING = "_meaning"
_TIME = "_time"


@dataclass(slots=True)
class Match:
    candidate: Candidate
    parts: dict[str, float]
    """What each word, the time and the meaning add to the score."""
    score: float
    coverage: float
    place: tuple[str, int] | None
    """For a message, its conversation and its position there."""
    speaker: str | None
    asks: bool
    topic_key: object
    """Shared by the messages of one conversation on one day, which tend to have one topic."""

    @classmethod
    def of(cls, candidate: Candidate, parts: dict[str, float] | None = None, coverage: float = 0) -> "Match":
        ref, _, terms, _ = candidate
        place, parts = place_of(ref), parts or {}
        topic_key = (place[0], tags.value(terms, tags.DAY)) if place else ref
        speaker = tags.value(terms, tags.SPEAKER)
        return cls(
            candidate, parts, sum(parts.values()), coverage, place, speaker, tags.ASKS in terms, topic_key
        )


def match(
    found: Found, parsed: ParsedQuery, limit: int, keyword_weight: float, vector_weight: float
) -> list[Match]:
    """Each record's best passage. BM25 and similarity are each scaled to their best, then weighted."""
    candidates = found.candidates
    rarity = _rarities(found, parsed)
    keywords = _bm25(found, parsed, rarity)
    nearest = sorted((each.similarity for each in candidates if each.similarity is not None), reverse=True)
    floor = nearest[:limit][-1] if len(nearest) >= _ENOUGH_FOR_A_FLOOR else 0
    best_keywords = max((sum(each.values()) for each in keywords), default=0)
    best_meaning = nearest[0] - floor if nearest else 0
    total = keyword_weight * (best_keywords > 0) + vector_weight * (best_meaning > 0) or 1
    keyword_scale = keyword_weight / total / (best_keywords or 1)
    meaning_scale = vector_weight / total / best_meaning if best_meaning > 0 else 0
    needed = {word: rarity[word] for word in parsed.words} or {_TIME: 1}
    all_needed = sum(needed.values())

    best: dict[str, Match] = {}
    for candidate, held in zip(candidates, keywords, strict=True):
        ref, _, _, similarity = candidate
        parts = {name: weight * keyword_scale for name, weight in held.items()}
        if similarity is not None and similarity > floor:
            parts[_MEANING] = (similarity - floor) * meaning_scale
        if ref not in best or sum(parts.values()) > best[ref].score:
            coverage = sum([needed.get(name, 0) for name in held]) / all_needed
            best[ref] = Match.of(candidate, parts, coverage)
    return list(best.values())


def _rarities(found: Found, parsed: ParsedQuery) -> dict[str, float]:
    def rarity(frequency: int) -> float:
        return math.log(1 + (max(found.entries - frequency, 0) + 0.5) / (frequency + 0.5))

    frequencies = {word: found.frequencies.get(word, 0) for word in parsed.words}
    for stem, word in parsed.stems.items():
        frequencies[word] = max(frequencies[word], found.frequencies.get(stem, 0))
    words = {word: weight * rarity(frequencies[word]) for word, weight in parsed.words.items()}
    return words | {_TIME: rarity(sum(found.frequencies.get(tag, 0) for tag in parsed.time_tags))}


def _bm25(found: Found, parsed: ParsedQuery, rarity: dict[str, float]) -> list[dict[str, float]]:
    """For each candidate, the weight of each of the query's words that it holds. A time counts as one."""
    lengths = [tags.word_count(candidate.terms) for candidate in found.candidates]
    usual_length = sum(lengths) / (len(lengths) or 1)
    words, date = frozenset(parsed.words), parsed.time_words
    weights = []
    for candidate, length in zip(found.candidates, lengths, strict=True):
        terms = parsed.as_words(candidate.terms)
        counts = {word: terms.count(word) for word in sorted(words.intersection(terms))}
        if parsed.times and (not parsed.time_tags.isdisjoint(terms) or (date and date.issubset(terms))):
            counts[_TIME] = 1
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * length / usual_length)
        weights.append({name: rarity[name] * count / (count + damping) for name, count in counts.items()})
    return weights
