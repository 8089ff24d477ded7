"""Scores candidates. It is the same arithmetic in both homes, whichever index supplied them.

docs/recall.md explains each signal, and docs/benchmarks.md has what each gains.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mia.memory.recall import tags
from mia.memory.recall.matching import Match
from mia.memory.recall.query import ParsedQuery
from mia.stores.ports import Candidate

EARLIER_SHARE = 0.5
LATER_SHARE = 0.4
ANSWER_SHARE = 0.75
TOPIC_SHARE = 0.25
OTHER_SPEAKER = 0.5
UNDATED = 0.88
SHORTEST = 0.7
_REACH = (-2, -1, 1, 2)
_FULL_LENGTH = 25


class Scored(NamedTuple):
    candidate: Candidate
    score: float
    coverage: float
    """The share of the query's terms that the candidate contains, weighted by rarity."""


def rank(matches: Sequence[Match], parsed: ParsedQuery) -> list[Scored]:
    """Best first, from 1 down to 0."""
    places = {match.place: match for match in matches if match.place}
    topics: dict[object, float] = {}
    for match in matches:
        topics[match.topic_key] = max(topics.get(match.topic_key, 0), match.score)
    wanted = _wanted_speakers(matches, parsed)
    scored = []
    for match in matches:
        score = _in_context(match, places) * (1 - TOPIC_SHARE + TOPIC_SHARE * topics[match.topic_key])
        if match.place:
            score *= _by_length(match.candidate.terms)
            score *= 1 if tags.speaks_of_another_time(match.candidate.terms) else UNDATED
            score *= OTHER_SPEAKER if wanted and match.speaker not in wanted else 1
        if score > 0:
            scored.append(Scored(match.candidate, score, match.coverage))
    return sorted(scored, key=lambda each: (-each.score, each.candidate.ref))


def _in_context(match: Match, places: dict[tuple[str, int], Match]) -> float:
    """For each score component, take the larger of the message's own and a share of a neighbour's."""
    parts = match.parts
    for neighbour, share in _neighbours(match, places):
        if lent := {
            name: share * part for name, part in neighbour.parts.items() if share * part > parts.get(name, 0)
        }:
            parts = parts | lent
    return min(sum(parts.values()), 1) if parts is not match.parts else match.score


def _neighbours(match: Match, places: dict[tuple[str, int], Match]) -> Iterator[tuple[Match, float]]:
    if match.place:
        conversation, position = match.place
        for step in _REACH:
            if other := places.get((conversation, position + step)):
                answers = step == -1 and other.asks and other.speaker != match.speaker
                yield other, ANSWER_SHARE if answers else EARLIER_SHARE if step < 0 else LATER_SHARE


def _by_length(terms: str) -> float:
    """Favour longer messages from people. An assistant's length says nothing, so its factor is fixed."""
    fullness = 0.5 if tags.ASSISTANT in terms else min(tags.word_count(terms) / _FULL_LENGTH, 1)
    return SHORTEST + (1 - SHORTEST) * fullness


def _wanted_speakers(matches: Sequence[Match], parsed: ParsedQuery) -> set[str]:
    speakers = {match.speaker: match for match in matches if match.speaker is not None}
    return {
        speaker
        for speaker, match in speakers.items()
        if parsed.wants(speaker) or (tags.ASSISTANT in match.candidate.terms and parsed.wants_assistant)
    }
