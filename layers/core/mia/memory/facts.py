"""Assertions, and the facts that follow from them whatever order they arrived in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, computed_field, model_validator

from mia import clock
from mia.language.names import attribute_key, value_key
from mia.memory.records import Name, Time

MAX_SOURCES = 20
_FOREVER = datetime.max.replace(tzinfo=UTC)


def _number_as_text(value: object) -> object:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return str(value) if is_number and str(value) not in ("nan", "inf", "-inf") else value


Value = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2000),
    BeforeValidator(_number_as_text),
]
Span = tuple[datetime, datetime]


class NewFact(BaseModel):
    subject: Name
    attribute: Name
    value: Value
    many: bool | None = None
    stated_at: Time | None = None
    valid_from: Time | None = None
    valid_until: Time | None = None


class Source(BaseModel):
    id: str
    """The message's id, or that of the request which stated the fact directly."""
    speaker: str
    at: Time
    conversation_id: str | None = None
    quote: str | None = None


class Assertion(BaseModel):
    subject: Name
    attribute: Name
    value: Value
    retract: bool = False
    many: bool | None = None
    """Adds to the slot's values, replaces them, or (None) does as the slot did before."""
    source: Source
    position: tuple[int, int] = (0, 0)
    """The source's arrival and the place within it, which order statements of the same time."""
    valid_from: Time | None = None
    valid_until: Time | None = None
    inferred: bool = False
    """A model worked the value out from the quote, which doesn't plainly state it."""

    @model_validator(mode="after")
    def _ends_after_it_begins(self) -> Self:
        if self.valid_from and self.valid_until and self.valid_until <= self.valid_from:
            raise ValueError("valid_until must be later than valid_from")
        return self

    @property
    def begins(self) -> datetime:
        return self.valid_from or self.source.at

    @property
    def is_about_the_past(self) -> bool:
        return self.valid_until is not None and self.valid_until <= self.source.at


class Period(BaseModel):
    start: Time
    end: Time | None


class Fact(BaseModel):
    """One value of a slot, with every period in which it held."""

    id: str
    subject: str
    attribute: str
    value: str
    stated_at: Time
    valid_from: Time | None = None
    valid_until: Time | None = None
    inferred: bool = False
    """No one stated the value in so many words."""
    periods: list[Period]
    sources: list[Source]
    """The latest statements of it, oldest first. The ledger keeps them all."""
    space: str | None = Field(default=None, exclude_if=lambda space: space is None)
    """The shared space that it was read from."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def current(self) -> bool:
        return self.holds(clock.now())

    @property
    def ended(self) -> bool:
        """It is not current, and is not still to come."""
        now = clock.now()
        return all(period.end and period.end <= now for period in self.periods)

    @property
    def sentence(self) -> str:
        if attribute_key(self.attribute) == "value":
            return f"{self.subject} = {self.value}"
        return f"{self.subject}, {self.attribute}: {self.value}"

    def holds(self, moment: datetime) -> bool:
        return any(period.start <= moment < (period.end or _FOREVER) for period in self.periods)


def replay(assertions: Iterable[Assertion]) -> dict[str, Fact]:
    """The facts of one slot by value key, without their ids."""
    ordered = sorted(assertions, key=_order)
    affirmed = defaultdict(list)
    for assertion in ordered:
        if not assertion.retract:
            affirmed[value_key(assertion.value)].append(assertion)
    spans = _spans(ordered)
    facts = {}
    for key, statements in affirmed.items():
        latest = statements[-1]
        facts[key] = Fact(
            id="",
            subject=ordered[0].subject,
            attribute=ordered[0].attribute,
            value=latest.value,
            stated_at=latest.source.at,
            valid_from=latest.valid_from,
            valid_until=latest.valid_until,
            inferred=all(each.inferred for each in statements),
            periods=_joined(spans[key]),
            sources=list({each.source.id: each.source for each in statements}.values())[-MAX_SOURCES:],
        )
    return facts


def adding(assertions: Mapping[str, Assertion]) -> dict[str, bool]:
    """Whether each of a slot's assertions adds to its values, by id."""
    ids = sorted(assertions, key=lambda id: _order(assertions[id]))
    return dict(zip(ids, _adds([assertions[id] for id in ids]), strict=True))


def _adds(ordered: list[Assertion]) -> list[bool]:
    adds, many = [], False
    for assertion in ordered:
        many = many if assertion.many is None or assertion.retract else assertion.many
        adds.append(many)
    return adds


def _order(assertion: Assertion) -> tuple[datetime, tuple[int, int], str]:
    # The content only breaks ties, so that arrival never does.
    return max(assertion.source.at, assertion.begins), assertion.position, assertion.model_dump_json()


def _spans(ordered: list[Assertion]) -> defaultdict[str, list[Span]]:
    """When each value held. Going backwards, an assertion holds until a later one that ends it begins."""
    adds = _adds(ordered)
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    replaced = _FOREVER
    retracted: defaultdict[str, datetime] = defaultdict(lambda: _FOREVER)
    expiries: defaultdict[str, list[datetime]] = defaultdict(list)
    interludes: list[Span] = []
    for assertion, many in zip(reversed(ordered), reversed(adds), strict=True):
        key, begins, until = value_key(assertion.value), assertion.begins, assertion.valid_until
        if assertion.retract:
            retracted[key] = min(retracted[key], assertion.valid_from or until or begins)
            continue
        ends = min(until or _FOREVER, replaced, retracted[key], *(e for e in expiries[key] if e > begins))
        spans[key] += _without((begins, ends), interludes)
        if until:
            expiries[key].append(until)
        if many:
            continue
        if until and assertion.is_about_the_past:
            interludes.append((begins, until))
        else:
            replaced = min(replaced, begins)
    return spans


def _without(span: Span, gaps: list[Span]) -> list[Span]:
    pieces = [span]
    for gap_start, gap_end in gaps:
        if gap_start < gap_end:
            halves = (((start, min(end, gap_start)), (max(start, gap_end), end)) for start, end in pieces)
            pieces = [(start, end) for pair in halves for start, end in pair if start < end]
    return [(start, end) for start, end in pieces if start < end]


def _joined(spans: list[Span]) -> list[Period]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return [Period(start=start, end=None if end == _FOREVER else end) for start, end in joined]
