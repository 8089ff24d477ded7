"""Assertions, and the facts that follow from them whatever order they arrived in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, computed_field, model_validator

from mia import clock
from mia.language.names import attribute_key, value_key
from mia.memory.records import Name, Time

MAX_SOURCES = 20
GAP = "(erased)"
"""The value of an assertion that keeps an erased one's place, so that what it ended stays ended."""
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

    @property
    def is_a_gap(self) -> bool:
        return self.value == GAP and not self.source.speaker

    @property
    def is_a_plan(self) -> bool:
        return not self.retract and self.begins > self.source.at

    @property
    def takes_effect(self) -> datetime:
        """A retraction may give the value's end as either of its times."""
        return self.valid_from or (self.retract and self.valid_until) or self.source.at

    def calls_off(self, plan: "Assertion") -> bool:
        """Whether this retracts the plan's value after the plan was stated, and before it begins."""
        return (
            self.retract
            and plan.is_a_plan
            and (plan.source.at, plan.position) < (self.source.at, self.position)
            and self.source.at < plan.begins
            and self.takes_effect <= plan.begins
            and value_key(self.value) == value_key(plan.value)
        )


class Step(NamedTuple):
    """An assertion at its place in a slot's order."""

    time: datetime
    id: str
    assertion: Assertion
    many: bool
    """Whether the slot adds values, from here on."""
    called_off: bool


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
    def last_end(self) -> datetime | None:
        """From when on it never holds. None if it has no end."""
        return self.periods[-1].end if self.periods else self.stated_at

    @property
    def sentence(self) -> str:
        if attribute_key(self.attribute) == "value":
            return f"{self.subject} = {self.value}"
        return f"{self.subject}, {self.attribute}: {self.value}"

    def holds(self, moment: datetime) -> bool:
        return any(period.start <= moment < (period.end or _FOREVER) for period in self.periods)


def replay(assertions: Iterable[Assertion]) -> dict[str, Fact]:
    """The facts of one slot by value key, without their ids."""
    return facts_of(in_order({str(number): each for number, each in enumerate(assertions)}))


def adding(assertions: Mapping[str, Assertion]) -> dict[str, bool]:
    """Whether each of a slot's assertions adds to its values, by id."""
    return {step.id: step.many for step in in_order(assertions)}


def in_order(assertions: Mapping[str, Assertion], *, many: bool = False) -> list[Step]:
    """A slot's assertions, or its last ones with the `many` of the step before them."""
    retractions = defaultdict(list)
    for each in assertions.values():
        if each.retract:
            retractions[value_key(each.value)].append(each)
    placed = []
    for id, each in assertions.items():
        off = each.is_a_plan and any(other.calls_off(each) for other in retractions[value_key(each.value)])
        time = each.source.at if off else max(each.source.at, each.begins)
        # The content only breaks ties, so that arrival never does.
        placed.append((time, each.position, each.model_dump_json(), id, off))
    steps = []
    for time, _, _, id, off in sorted(placed):
        each = assertions[id]
        many = many if each.many is None or each.retract or off else each.many
        steps.append(Step(time, id, each, many, off))
    return steps


def facts_of(steps: Sequence[Step]) -> dict[str, Fact]:
    """As `replay`, from all of a slot's steps."""
    facts: dict[str, Fact] = {}
    for each in (step.assertion for step in steps if not (step.assertion.retract or step.assertion.is_a_gap)):
        key = value_key(each.value)
        facts[key] = stated(each, facts.get(key), steps[0].assertion)
    spans = _spans(steps)
    for key, fact in facts.items():
        fact.periods = _joined(spans[key])
    return facts


def stated(assertion: Assertion, before: Fact | None, spelling: Assertion | Fact) -> Fact:
    """The fact once this is its latest statement, with its periods as they were."""
    earlier = [each for each in before.sources if each.id != assertion.source.id] if before else []
    return Fact(
        id=before.id if before else "",
        subject=spelling.subject,
        attribute=spelling.attribute,
        value=assertion.value,
        stated_at=assertion.source.at,
        valid_from=assertion.valid_from,
        valid_until=assertion.valid_until,
        inferred=assertion.inferred and (before is None or before.inferred),
        periods=before.periods if before else [],
        sources=[*earlier, assertion.source][-MAX_SOURCES:],
    )


def fits_in(new: Step, steps: Sequence[Step], *, is_known: bool) -> bool:
    """Whether `amended` gives what a replay would. `is_known` says that the value has a fact already."""
    assertion, key = new.assertion, value_key(new.assertion.value)
    if assertion.retract:
        # Calling off a plan gives time back to the values that it would have replaced.
        return not any(assertion.calls_off(step.assertion) for step in steps)
    later = (step.assertion for step in steps[steps.index(new) + 1 :])
    is_latest = all(each.retract or value_key(each.value) != key for each in later)
    return is_latest and not (assertion.is_a_gap or (is_known and assertion.is_about_the_past))


def amended(facts: Iterable[Fact], new: Step, steps: Sequence[Step]) -> list[Fact]:
    """The facts with a new step taken in. `steps` are the slot's last, and include it.

    A step only ever takes time from those before it. So its gap is cut out of every period, and the last
    steps, replayed by themselves, put back what is theirs.
    """
    spans, changed = _spans(steps), []
    for fact in facts:
        key = value_key(fact.value)
        held = ((period.start, period.end or _FOREVER) for period in fact.periods)
        kept = [piece for span in held for piece in _without(span, _gaps(new, key))]
        changed.append(fact.model_copy(update={"periods": _joined([*kept, *spans[key]])}))
    return changed


def _gaps(step: Step, key: str) -> list[Span]:
    """When the step keeps earlier statements of this value from holding."""
    assertion, is_own = step.assertion, key == value_key(step.assertion.value)
    if step.called_off:
        return []
    if assertion.retract:
        return [(assertion.takes_effect, _FOREVER)] if is_own else []
    until = assertion.valid_until or _FOREVER
    if step.many:
        return [(until, _FOREVER)] if is_own else []
    return [(assertion.begins, until if assertion.is_about_the_past else _FOREVER)]


def _spans(steps: Sequence[Step]) -> defaultdict[str, list[Span]]:
    """When each value held. Going backwards, an assertion holds until a later one that ends it begins."""
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    replaced = _FOREVER
    retracted: defaultdict[str, datetime] = defaultdict(lambda: _FOREVER)
    expiries: defaultdict[str, list[datetime]] = defaultdict(list)
    interludes: list[Span] = []
    for _, _, assertion, many, called_off in reversed(steps):
        key, begins, until = value_key(assertion.value), assertion.begins, assertion.valid_until
        if called_off:
            continue
        if assertion.retract:
            retracted[key] = min(retracted[key], assertion.takes_effect)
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
