"""Search over facts, messages, notes and documents, with every hit checked against the Table."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from typing import NamedTuple

from pydantic import BaseModel

from mia import clock
from mia.language.followups import completed, is_follow_up
from mia.language.questions import asks_for
from mia.memory.conversations.messages import Message
from mia.memory.facts.profile import build_profile
from mia.memory.facts.rows import SLOT_LENGTH
from mia.memory.recall.calibration import Calibration
from mia.memory.recall.candidates import Retrieved, Retriever, Wanted
from mia.memory.recall.closeness import Closeness
from mia.memory.recall.filters import EVERYTHING, Filter
from mia.memory.recall.hits import Evidence, Recallable, from_fact
from mia.memory.recall.matching import Match, match
from mia.memory.recall.query import ParsedQuery, parse_query
from mia.memory.recall.ranking import Scored, rank
from mia.settings import Settings

UNTIMELY = 0.6
LOOSE_FACT = 0.5
QUESTIONS_FOLLOWED = 10
_EARLIER_MESSAGES = 8
_EARLIER_CHARACTERS = 500
_SPARE = 5
_SLOT_VALUES = 200
_JUST_ABOVE = 0.001


class Recalled(BaseModel):
    items: list[Evidence]
    degraded: bool = False
    """Some of the memory could not be searched, so finding nothing proves nothing."""
    notices: list[str] = []


class _Succession(NamedTuple):
    old: Evidence
    value: str
    """The value in `old` that no longer holds."""
    new: Evidence


@dataclass
class Recall:
    retriever: Retriever
    calibration: Calibration
    settings: Settings

    def search(
        self,
        query: str,
        *,
        asker: str,
        k: int | None = None,
        kinds: Sequence[str] = (),
        exclude: Collection[str] = (),
        wait: float | None = None,
        during: Message | None = None,
        filter: Filter = EVERYTHING,
    ) -> Recalled:
        """`during` is the message being answered, which gives the query its time and its conversation."""
        k = k or self.settings.recall_k
        now = during.at if during else clock.now()
        whole = (
            completed([*self._said_before(during), query], now) if during and is_follow_up(query) else query
        )
        parsed = parse_query(query, whole, asker, now, lambda: self._zone(asker))
        wanted = Wanted(k, kinds, exclude, filter)
        gathered = self.retriever.gather(parsed, wanted, wait or self.settings.index_wait)
        matches = self._with_answers(gathered, parsed, wanted)
        closeness = Closeness(parsed, self.calibration.threshold())
        hits = self._checked(rank(matches, parsed), gathered, parsed, closeness, k)
        records = {ref: gathered.records[ref] for ref in hits}
        wants_facts = not kinds or "fact" in kinds
        successions = self._put_current_facts_first(hits, records, parsed) if wants_facts else []
        _settle_closeness(hits.values(), successions, parsed, closeness)
        admitted = (hit for hit in hits.values() if filter.admits(hit))  # a current fact may have been added
        items = sorted(admitted, key=lambda hit: (-hit.score, -hit.at.timestamp(), hit.ref))[:k]
        return Recalled(items=items, degraded=gathered.degraded, notices=gathered.notices)

    def _said_before(self, message: Message) -> list[str]:
        earlier = self.retriever.messages.before(message, _EARLIER_MESSAGES)
        return [each.text[-_EARLIER_CHARACTERS:] for each in earlier if each.role == "user"]

    def _zone(self, asker: str) -> tzinfo:
        ledger = self.retriever.ledger
        return build_profile(ledger.select(asker, "time zone")).zone

    def _with_answers(self, gathered: Retrieved, parsed: ParsedQuery, wanted: Wanted) -> list[Match]:
        """An answer may share nothing with the query, and is then found only through its question."""
        settings, limit = self.settings, wanted.candidates
        matches = match(gathered.found, parsed, limit, settings.keyword_weight, settings.vector_weight)
        best = sorted(matches, key=lambda each: (-each.score, each.candidate.ref))[:QUESTIONS_FOLLOWED]
        known = {*wanted.exclude, *(each.candidate.ref for each in matches)}
        questions = [each.candidate.ref for each in best if each.asks and each.place]
        return [*matches, *map(Match.of, self.retriever.replies(gathered, questions, known, wanted))]

    def _checked(
        self, ranked: list[Scored], gathered: Retrieved, parsed: ParsedQuery, closeness: Closeness, k: int
    ) -> dict[str, Evidence]:
        """Load the best candidates' records until the top k are certain. Loading can only lower a score."""
        hits: dict[str, Evidence] = {}
        start = 0
        while page := ranked[start : 2 * start + k + _SPARE]:  # each twice as long, to save round trips
            if sum(hit.score > page[0].score for hit in hits.values()) >= k:
                break
            start += len(page)
            records = self.retriever.read(gathered, [each.candidate.ref for each in page])
            self.retriever.loader.mark_outdated(records.values())
            for scored in page:
                record = records.get(scored.candidate.ref)
                if record and not record.superseded and scored.candidate.part < len(record.passages):
                    hits[scored.candidate.ref] = _hit(record, scored, parsed, closeness)
        return hits

    def _put_current_facts_first(
        self, hits: dict[str, Evidence], records: dict[str, Recallable], parsed: ParsedQuery
    ) -> list[_Succession]:
        """For each hit with a replaced value, add the current fact and rank it just above that hit."""
        slots: dict[tuple[str | None, str], list[tuple[Evidence, str]]] = {}
        for ref, record in records.items():
            old = hits[ref]
            if not (parsed.is_about_another_time and old.close):
                for fact_id, value in zip(record.ended_facts, record.evidence.replaced, strict=True):
                    slots.setdefault((old.space, fact_id[:SLOT_LENGTH]), []).append((old, value))
        successions = []
        for (space, slot), outdated in slots.items():
            for fact in self.retriever.loader.slot(space, slot, _SLOT_VALUES):
                if fact.current:
                    found = from_fact(fact).hit(0, close=False)
                    hit = hits.setdefault(found.ref, found)
                    hit.score = max(hit.score, *(old.score + _JUST_ABOVE for old, _ in outdated))
                    successions += [_Succession(old, value, hit) for old, value in outdated]
        succeeding = {each.new.ref for each in successions if each.old.close}
        messages = {(hit.space, hit.id): hit for hit in hits.values() if hit.kind == "message"}
        for hit in hits.values():
            if (hit.close or hit.ref in succeeding) and not hit.outdated:
                stating = filter(None, (messages.get((hit.space, source.id)) for source in hit.sources))
                hit.score = max([hit.score, *(each.score + _JUST_ABOVE for each in stating)])
        return successions


def _settle_closeness(
    hits: Collection[Evidence], successions: list[_Succession], parsed: ParsedQuery, closeness: Closeness
) -> None:
    """Make the last changes to each hit's `close` flag. Scores and order stay as they are."""
    for hit in hits:
        hit.close = hit.close or closeness.is_measured_by(hit)
    for old, value, new in successions:
        # The current fact is relevant only if the query asks about the value that it replaced.
        new.close = new.close or (old.close and asks_for(value, old.text, parsed.text))


def _hit(record: Recallable, scored: Scored, parsed: ParsedQuery, closeness: Closeness) -> Evidence:
    hit = record.hit(scored.candidate.part)
    score, close = scored.score * closeness.weight(hit), closeness.is_close(hit, scored)
    if parsed.is_about_another_time and not parsed.is_timely(record, scored.candidate.part):
        score *= UNTIMELY
        close &= hit.kind not in ("message", "fact")  # a policy also applies to last week's order
    if parsed.new_words and parsed.new_words.isdisjoint(parsed.as_words(scored.candidate.terms)):
        close = False  # it answers the question before the follow-up
    if hit.kind == "fact" and not close:
        score *= LOOSE_FACT  # so that it doesn't displace a more informative message
    hit.score, hit.close, hit.similarity = score, close, scored.candidate.similarity
    return hit
