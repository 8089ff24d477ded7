"""The facts that follow from a slot's assertions, whatever order those arrived in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from mia.language.names import value_key
from mia.memory.facts.records import FOREVER, MAX_SOURCES, Assertion, Fact, Period

Span = tuple[datetime, datetime]


class OrderedAssertion(NamedTuple):
    """An assertion at its place in a slot's order."""

    time: datetime
    id: str
    assertion: Assertion
    many: bool
    """Whether the slot is multi-valued from this assertion on."""
    called_off: bool


def replay(assertions: Iterable[Assertion]) -> dict[str, Fact]:
    """The facts of one slot by value key, without their ids."""
    return facts_of(in_order({str(number): each for number, each in enumerate(assertions)}))


def adding(assertions: Mapping[str, Assertion]) -> dict[str, bool]:
    """Whether each of a slot's assertions adds to its values, by id."""
    return {step.id: step.many for step in in_order(assertions)}


def in_order(assertions: Mapping[str, Assertion], *, many: bool = False) -> list[OrderedAssertion]:
    """Sort a slot's assertions. To sort only the last few, pass the `many` of the step before them."""
    retractions = defaultdict(list)
    for each in assertions.values():
        if each.retract:
            retractions[value_key(each.value)].append(each)
    placed = []
    for id, each in assertions.items():
        off = each.is_a_plan and any(other.calls_off(each) for other in retractions[value_key(each.value)])
        time = each.source.at if off else max(each.source.at, each.begins)
        # Ties are broken by content, so that the order of storing never matters.
        placed.append((time, each.position, each.model_dump_json(), id, off))
    steps = []
    for time, _, _, id, off in sorted(placed):
        each = assertions[id]
        many = many if each.many is None or each.retract or off else each.many
        steps.append(OrderedAssertion(time, id, each, many, off))
    return steps


def facts_of(steps: Sequence[OrderedAssertion]) -> dict[str, Fact]:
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
    """The fact with this assertion as its latest statement. Its periods are left unchanged."""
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
        metadata=assertion.metadata or (before.metadata if before else {}),
        periods=before.periods if before else [],
        sources=[*earlier, assertion.source][-MAX_SOURCES:],
    )


def fits_in(new: OrderedAssertion, steps: Sequence[OrderedAssertion], *, is_known: bool) -> bool:
    """Whether `amended` gives what a replay would. `is_known` says that the value has a fact already."""
    assertion, key = new.assertion, value_key(new.assertion.value)
    if assertion.retract:
        # Calling off a plan gives time back to the values that it would have replaced.
        return not any(assertion.calls_off(step.assertion) for step in steps)
    later = (step.assertion for step in steps[steps.index(new) + 1 :])
    is_latest = all(each.retract or value_key(each.value) != key for each in later)
    return is_latest and not (assertion.is_a_gap or (is_known and assertion.is_about_the_past))


def amended(facts: Iterable[Fact], new: OrderedAssertion, steps: Sequence[OrderedAssertion]) -> list[Fact]:
    """Apply a new step without a full replay. `steps` are the slot's last steps, including `new`.

    A new step can only shorten earlier periods. So the time that it covers is cut out of every period,
    and then the periods from a replay of the last steps are added back.
    """
    spans, changed = _spans(steps), []
    for fact in facts:
        key = value_key(fact.value)
        held = ((period.start, period.end or FOREVER) for period in fact.periods)
        kept = [piece for span in held for piece in _without(span, _gaps(new, key))]
        changed.append(fact.model_copy(update={"periods": _joined([*kept, *spans[key]])}))
    return changed


def _gaps(step: OrderedAssertion, key: str) -> list[Span]:
    """The time spans in which this step overrides earlier statements of the value `key`."""
    assertion, is_own = step.assertion, key == value_key(step.assertion.value)
    if step.called_off:
        return []
    if assertion.retract:
        return [(assertion.takes_effect, FOREVER)] if is_own else []
    until = assertion.valid_until or FOREVER
    if step.many:
        return [(until, FOREVER)] if is_own else []
    return [(assertion.begins, until if assertion.is_about_the_past else FOREVER)]


def _spans(steps: Sequence[OrderedAssertion]) -> defaultdict[str, list[Span]]:
    """When each value held. Going backwards, an assertion holds until a later one that ends it begins."""
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    replaced = FOREVER
    retracted: defaultdict[str, datetime] = defaultdict(lambda: FOREVER)
    expiries: defaultdict[str, list[datetime]] = defaultdict(list)
    interludes: list[Span] = []
    for _, _, assertion, many, called_off in reversed(steps):
        key, begins, until = value_key(assertion.value), assertion.begins, assertion.valid_until
        if called_off:
            continue
        if assertion.retract:
            retracted[key] = min(retracted[key], assertion.takes_effect)
            continue
        ends = min(until or FOREVER, replaced, retracted[key], *(e for e in expiries[key] if e > begins))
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
    return [Period(start=start, end=None if end == FOREVER else end) for start, end in joined]
