"""Checks proposed facts and writes them to the ledger, for both `store_knowledge` and extraction.

The quote must occur in the speaker's own message. If the quote doesn't plainly contain the value, a
second model call (the second reading) decides.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from functools import cached_property, lru_cache
from typing import Literal

from pydantic import ValidationError

from mia.errors import InvalidInput, explain
from mia.language.clauses import Clause, clauses
from mia.language.names import OPPOSITES, attribute_key, own_subject, resolve_subject, subject_key, value_key
from mia.language.passages import shorten
from mia.language.quotes import find
from mia.language.terms import terms
from mia.language.times import mentions
from mia.llm.proposals import Proposal
from mia.memory.conversations.messages import Message
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.profile import misfit
from mia.memory.facts.records import Assertion, Fact, Source, is_instruction
from mia.memory.facts.validity import gives_time, validity, with_dates

Finding = Literal["yes", "undated", "no"]
"""A second reading's verdict: the speaker says so, says so without those dates, or doesn't say so."""

_LONGEST_QUOTE = 500
_UNDATED = {"valid_from": None, "valid_until": None}


@dataclass(frozen=True)
class CandidateFact:
    """A proposal whose quote was found in the speaker's message."""

    assertion: Assertion
    said: datetime
    """When the message was sent, in the speaker's time zone."""
    replaces: Fact | None
    in_question: bool
    is_hedged: bool
    """The sentence looks like a supposition or a quotation, so it needs a second reading."""
    dating: Literal["sure", "unsure", "elsewhere"]
    """Whether the dates belong to the quoted sentence, may belong to another, or occur only in another."""
    lost_a_date: bool

    @property
    def is_in_doubt(self) -> bool:
        return self.assertion.inferred or self.is_hedged or self.dating != "sure"


class _Text:
    """A message's text, read once for all of its facts."""

    def __init__(self, text: str, said: datetime) -> None:
        self.text = unicodedata.normalize("NFC", text)
        self._said = said
        self._clauses = clauses(self.text)

    def touching(self, span: tuple[int, int]) -> list[Clause]:
        first = bisect_right(self._clauses, span[0], key=lambda each: each.end)
        return self._clauses[first : bisect_left(self._clauses, span[1], key=lambda each: each.start)]

    def in_question(self, clause: Clause) -> bool:
        """Whether the clause is a question or opens one, as in "If I got a Volvo, what would it cost?"."""
        place = bisect_right(self._clauses, clause.start, key=lambda each: each.start)
        following = self._clauses[place] if place < len(self._clauses) else clause
        opens = clause.mood == "supposition" and clause.text[-1].isalnum() and following.is_question
        return clause.is_question or opens

    def dating(self, dates: list[datetime], span: tuple[int, int]) -> Literal["sure", "unsure", "elsewhere"]:
        own = self.touching(span)
        quoted = " ".join(each.text for each in own)
        unfound = [each for each in dates if not gives_time(quoted, each, self._said)]
        if not unfound or len(own) == len(self._clauses):
            return "sure"
        is_given = any(start <= each <= end for each in unfound for start, end in self._times)
        return "elsewhere" if is_given else "unsure"

    @cached_property
    def _times(self) -> set[tuple[datetime, datetime]]:
        return {(each.start, each.end) for each in mentions(self.text, self._said)}


@lru_cache(maxsize=1)
def _read(text: str, said: datetime, zone: tzinfo) -> _Text:
    return _Text(text, said.astimezone(zone))


def candidate(
    proposal: Proposal, message: Message, zone: tzinfo, ledger: Ledger, replaces: Fact | None = None
) -> CandidateFact:
    """Raises `InvalidInput`, with a reason that the model can act on."""
    if message.role != "user":
        raise InvalidInput("Only what people say is learned.")
    whole = _read(message.text, message.at, zone)
    text, value = whole.text, unicodedata.normalize("NFC", proposal.value.strip())
    span = find(unicodedata.normalize("NFC", proposal.quote), text)
    if span is None:
        raise InvalidInput("The quote is not in the user's latest message. Copy their words exactly.")
    quote, said = text[slice(*span)], message.at.astimezone(zone)
    stated = find(replaces.value if replaces and proposal.retract else value, quote)
    subject, attribute = _slot(proposal, quote, message.speaker, ledger, replaces)
    if proposal.retract:
        value = replaces.value if replaces else _held_value(ledger, subject, attribute, value) or value
    elif is_instruction(attribute):
        value = value if stated else shorten(quote, _LONGEST_QUOTE)  # so that it is the user's own words
        stated = stated or (0, len(quote))
    else:
        value = with_dates(value, quote, said)
        if subject_key(subject) == subject_key(message.speaker) and (fault := misfit(attribute, value)):
            raise InvalidInput(f"{fault} Give it so, or use another attribute.")

    place = (span[0] + stated[0], span[0] + stated[1]) if stated else span
    own = whole.touching(place)
    in_question = bool(own) and all(map(whole.in_question, own))
    is_hedged = any(each.mood in ("supposition", "quotation") for each in own)
    since, until = validity(proposal, quote, said)
    source = Source(
        id=message.id,
        speaker=message.speaker,
        at=message.at,
        conversation_id=message.conversation_id,
        quote=shorten(quote, _LONGEST_QUOTE),
    )
    try:
        assertion = Assertion(
            subject=subject,
            attribute=attribute,
            value=value,
            retract=proposal.retract,
            many=proposal.many,
            source=source,
            position=(message.arrival, place[0]),
            valid_from=since,
            valid_until=until,
            inferred=not stated or in_question,
            pinned=bool(proposal.pin),
            metadata=message.metadata,
        )
    except ValidationError as error:
        raise InvalidInput(explain(error)) from error
    lost = bool((proposal.since and not since) or (proposal.until and not until))
    dates = [each for each in (since, until) if each and each != said]
    return CandidateFact(assertion, said, replaces, in_question, is_hedged, whole.dating(dates, span), lost)


def settled(candidate: CandidateFact, finding: Finding | None, *, outside_text: bool) -> CandidateFact:
    """Apply the second reading's finding, if there is one. Raises `InvalidInput` to reject the fact."""
    if (candidate.assertion.inferred or candidate.is_hedged) and finding == "no":
        raise InvalidInput("The user does not say so. Store what they state or accept, in their words.")
    if candidate.assertion.inferred and finding is None:
        if candidate.in_question:
            raise InvalidInput("The quote stands in a question.")
        if outside_text:
            raise InvalidInput("The value is not in the quote. Give it in the user's own words.")
    if finding == "undated" or (finding is None and candidate.dating == "elsewhere"):
        return replace(candidate, assertion=candidate.assertion.model_copy(update=_UNDATED), lost_a_date=True)
    return candidate


def record(ledger: Ledger, candidate: CandidateFact) -> list[Fact]:
    """Append the assertion and end the fact that it replaces. Returns the updated facts."""
    assertion = candidate.assertion
    # Coming to like something also ends disliking it, and the other way round.
    opposite = OPPOSITES.get(attribute_key(assertion.attribute))
    if (
        opposite
        and not assertion.retract
        and _held_value(ledger, assertion.subject, opposite, assertion.value, exactly=True)
    ):
        ledger.append(assertion.model_copy(update={"attribute": opposite, "retract": True}))
    old = candidate.replaces
    if old is None or assertion.retract:
        return list(filter(None, [ledger.append(assertion)]))
    is_repeat = old.id == ledger.fact_id(assertion.subject, assertion.attribute, assertion.value)
    if not (old.current or old.ended) and (assertion.valid_from or not is_repeat):
        # A plan is called off before it is made anew, or the retraction would call off the new one too.
        before = (assertion.position[0] - 1, assertion.position[1])
        ledger.append(_ending(old, assertion).model_copy(update={"valid_from": None, "position": before}))
    fact = ledger.append(assertion)
    old = None if is_repeat else ledger.get([old.id]).get(old.id)
    outlasts = old and any(each.end is None or each.end > assertion.begins for each in old.periods)
    if old and outlasts and not assertion.is_about_the_past:  # not ended by the append
        old = ledger.append(_ending(old, assertion))
    return list(filter(None, [fact, old]))


def _ending(fact: Fact, successor: Assertion) -> Assertion:
    slot_and_value = fact.model_dump(include={"subject", "attribute", "value"})
    return successor.model_copy(update=slot_and_value | {"retract": True, "valid_until": None})


def _slot(
    proposal: Proposal, quote: str, speaker: str, ledger: Ledger, replaces: Fact | None
) -> tuple[str, str]:
    """The subject and attribute: the replaced fact's, unless the proposal moves it to another slot."""
    named = proposal.subject.strip()
    # In "the speaker's name is Anna" the speaker is someone else.
    is_quoted = find(subject_key(named).partition("'s ")[0], quote)
    subject = own_subject(named, speaker) if is_quoted else resolve_subject(named, speaker)
    if not replaces or not (proposal.retract or _is_same_subject(ledger, subject, replaces.subject)):
        return subject, proposal.attribute
    is_refiled = not proposal.retract and value_key(proposal.value) == value_key(replaces.value)
    return replaces.subject, proposal.attribute if is_refiled else replaces.attribute


def _is_same_subject(ledger: Ledger, one: str, other: str) -> bool:
    """Whether two subjects are the same, as "Carol" and "my mum" are once her name is stored."""

    def names(subject: str) -> set[str]:
        return {subject_key(subject), *(subject_key(fact.value) for fact in ledger.select(subject, "name"))}

    return subject_key(one) in names(other) or subject_key(other) in names(one)


def _held_value(
    ledger: Ledger, subject: str, attribute: str, value: str, *, exactly: bool = False
) -> str | None:
    """The slot's current or planned value that these words name, as "Acme" names Acme Corp."""
    slots = ledger.recent(ledger.slot_id(subject, attribute))
    held = [fact.value for slot in slots for fact in slot.facts if not fact.ended]
    same = [each for each in held if value_key(each) == value_key(value)]
    fuller = [] if exactly else [each for each in held if set() < set(terms(value)) <= set(terms(each))]
    return next(iter(same), fuller[0] if len(fuller) == 1 else None)
