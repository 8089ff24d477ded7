import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from mia import InvalidInput, MiaError
from mia.memory.facts.records import Assertion, Source
from mia.memory.facts.replay import replay
from mia.memory.facts.rows import ASSERTIONS, SLOTS
from mia.memory.facts.writing import SlotWriter
from mia.stores.ports import Put
from tests.support.homes import values
from tests.support.seeds import seeds


def year(number):
    return number and datetime(number, 1, 1, tzinfo=UTC)


def said(value, when, since=None, until=None, *, attribute="location", source=None, **more):
    return Assertion(
        subject="Ilse",
        attribute=attribute,
        value=value,
        source=Source(id=source or f"{value}-{when}", speaker="Ilse", at=year(when)),
        valid_from=year(since),
        valid_until=year(until),
        **more,
    )


def held(assertions, when):
    return values(fact for fact in replay(assertions).values() if fact.holds(year(when)))


@pytest.mark.parametrize(
    ("assertions", "expected"),
    [
        ([said("Lisbon", 2010), said("Porto", 2020)], {2009: [], 2015: ["Lisbon"], 2020: ["Porto"]}),
        (
            [said("Lisbon", 2010), said("Porto", 2015), said("lisbon", 2020)],
            {2016: ["Porto"], 2021: ["lisbon"]},
        ),
        (
            [said("Lisbon", 2010), said("Porto", 2015), said("Porto", 2020, retract=True)],
            {2016: ["Porto"], 2021: []},
        ),
        ([said("Lisbon", 2010), said("Porto", 2015, until=2018)], {2017: ["Porto"], 2019: []}),
        (
            [said("Lisbon", 2010), said("Oslo", 2020, 2015, 2016)],
            {2014: ["Lisbon"], 2015: ["Oslo"], 2016: ["Lisbon"], 2021: ["Lisbon"]},
        ),
        ([said("Lisbon", 2010), said("Oslo", 2020, since=2030)], {2025: ["Lisbon"], 2030: ["Oslo"]}),
        ([said("Lisbon", 2010), said("Oslo", 2020, since=2015)], {2014: ["Lisbon"], 2016: ["Oslo"]}),
        ([said("Oslo", 2010), said("Oslo", 2020, until=2015)], {2014: ["Oslo"], 2016: []}),
        ([said("Oslo", 2019), said("Oslo", 2020, 2005, 2006)], {2005: ["Oslo"], 2010: [], 2021: ["Oslo"]}),
        (
            [said("Lisbon", 2010), said("Oslo", 2020, since=2030), said("Oslo", 2021, retract=True)],
            {2025: ["Lisbon"], 2031: ["Lisbon"]},
        ),
        (
            [said("Lisbon", 2010), said("Oslo", 2020, since=2030), said("Oslo", 2021, 2030, retract=True)],
            {2031: ["Lisbon"]},
        ),
        (
            [said("Lisbon", 2010), said("Oslo", 2020, since=2030), said("Oslo", 2021, 2032, retract=True)],
            {2031: ["Oslo"], 2033: []},
        ),
        ([said("Oslo", 2019, retract=True), said("Oslo", 2020, since=2030)], {2031: ["Oslo"]}),
        (
            [
                said("Oslo", 2020, since=2030),
                said("Oslo", 2021, retract=True),
                said("Oslo", 2022, since=2035),
            ],
            {2031: [], 2036: ["Oslo"]},
        ),
        ([said("a", 2010), said("b", 2011, many=True), said("c", 2012)], {2013: ["a", "b", "c"]}),
        ([said("a", 2010, many=True), said("b", 2011), said("c", 2012, many=False)], {2013: ["c"]}),
    ],
)
def test_what_holds_when(assertions, expected):
    assert {when: held(assertions, when) for when in expected} == expected


def random_assertions(rng):
    assertions = []
    for number in range(rng.randint(2, 9)):
        since, until = sorted(rng.sample(range(2000, 2012), 2))
        assertions.append(
            said(
                rng.choice(["Oslo", "oslo", "Porto", "Rome"]),
                rng.randint(2003, 2008),
                since if rng.random() < 0.3 else None,
                until if rng.random() < 0.3 else None,
                attribute=rng.choice(["location", "Current Location", "bank"]),
                source=f"message-{number}",
                many=rng.choice([None, None, True, False]),
                retract=rng.random() < 0.2,
                position=(rng.randint(0, 1), 0),
            )
        )
    return assertions


@seeds(40, quick=8)
def test_any_order_and_any_repetition_gives_the_same_facts(home, seed):
    rng = random.Random(seed)
    assertions = random_assertions(rng)
    outcomes = set()
    for space in ("a", "b", "c"):
        arriving = assertions + rng.choices(assertions, k=rng.randint(0, 5))
        rng.shuffle(arriving)
        ledger = home.runtime(space).memory.ledger
        for assertion in arriving:
            ledger.append(assertion)
        outcomes.add(frozenset(fact.model_dump_json(exclude={"id"}) for fact in ledger.select(history=True)))
    assert len(outcomes) == 1
    assert bool(outcomes.pop()) == any(not each.retract for each in assertions)


def arriving_nearly_in_order(rng):
    """Each year a statement or two. Some arrive late, and some are plans, backdated or about the past."""
    for number in range(40):
        when = 1990 + number * 2 // 3 - rng.choice([0, 0, 0, 0, 1, 2, 9])
        since = when + rng.choice([-9, -2, -1, 1, 2, 3, 40]) if rng.random() < 0.35 else None
        yield said(
            rng.choice(["Oslo", "oslo", "Porto", "Rome", f"Pier {number}", f"Pier {number}"]),
            when,
            since,
            (since or when - 1) + rng.randint(1, 4) if rng.random() < 0.25 else None,
            attribute=rng.choice(["location", "Current Location"]),
            source=f"message-{number // 2}",
            many=rng.choice([None, None, None, True, False]),
            retract=rng.random() < 0.25,
            inferred=rng.random() < 0.5,
            position=(rng.randint(0, 1), number % 2),
        )


@seeds(25, quick=3)
@pytest.mark.slow
def test_each_append_leaves_the_rows_and_current_values_that_a_replay_gives(memory, monkeypatch, seed):
    rng, ledger, replays = random.Random(seed), memory.ledger, []
    slot, replayed = ledger.slot_id("Ilse", "location"), SlotWriter.replayed
    monkeypatch.setattr(SlotWriter, "replayed", lambda *given: replays.append(1) or replayed(*given))
    for assertion in arriving_nearly_in_order(rng):
        ledger.append(assertion)
        expected = ledger.rows(slot, (each.record for each in ASSERTIONS.range(memory.table, slot)))
        assert {fact.id: fact for fact in ledger.under(slot)} == expected
        for moment in (year(rng.randint(1985, 2020)), assertion.source.at, year(2025), year(2060)):
            holding = sorted(id for id, fact in expected.items() if fact.holds(moment))
            assert [fact.id for fact in ledger.current(slot, moment)] == holding
    assert len(replays) < 30, "too few took the short way for this to test it"


@seeds(200, quick=40)
def test_periods_agree_with_replaying_one_assertion_at_a_time(seed):
    rng = random.Random(seed)
    years = rng.sample(range(2000, 2020), 8)
    assertions = [
        said(rng.choice("abc"), when, many=rng.random() < 0.5, retract=rng.random() < 0.25) for when in years
    ]
    current = set()
    for assertion in sorted(assertions, key=lambda each: each.source.at):
        if assertion.retract:
            current.discard(assertion.value)
        else:
            current = {assertion.value, *(current if assertion.many else ())}
        assert held(assertions, assertion.source.at.year) == sorted(current)


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_statement_wins_whichever_is_stored_first(mia, order):
    ten = datetime(2024, 5, 1, 10, tzinfo=UTC)
    for desk, at in [("4", ten), ("9", ten + timedelta(minutes=1))][::order]:
        mia.add_fact("Bram", "desk", desk, stated_at=at)
    assert values(mia.facts()) == ["9"]
    assert values(mia.facts(as_of=ten + timedelta(seconds=30))) == ["4"]
    assert values(mia.facts(history=True)) == ["4", "9"]
    assert values(mia.facts(history=True, as_of=ten)) == ["4"]


@pytest.mark.slow
def test_eight_parallel_statements_make_one_fact(mia):
    with ThreadPoolExecutor(8) as pool:
        turns = list(pool.map(mia.chat, ["My tortoise is Pim"] * 8))
    mia.catch_up()
    (fact,) = mia.facts(history=True)
    assert fact.value == "Pim"
    assert {source.id for source in fact.sources} == {turn.id for turn in turns}


def test_similar_names_are_not_merged(mia):
    for subject in ("Pier 31", "Pier 32", "C++", "C#"):
        mia.add_fact(subject, "owner", f"owner of {subject}")
    assert len(mia.facts()) == 4


@pytest.mark.slow
def test_one_value_can_replace_more_than_a_transaction_holds(mia):
    for number in range(120):
        mia.add_fact("shop", "stock", f"item {number}", many=True)
    mia.add_fact("shop", "stock", "nothing", many=False)
    assert values(mia.facts()) == ["nothing"]
    assert len(mia.facts(history=True)) == 121


def test_a_fact_ends_by_itself(mia, advance):
    mia.add_fact("door", "code", "1234", valid_until=datetime.now(UTC) + timedelta(hours=1))
    assert values(mia.facts()) == ["1234"]
    advance(3601)
    assert mia.facts() == []


def test_edges_lead_back_from_a_value(mia, memory):
    edge = mia.add_fact("Ilse", "project", "Project Heron")
    mia.add_fact("Bram", "project", "Quill")
    assert [fact.id for fact in memory.ledger.naming("project heron")] == [edge.id]


def test_ids_differ_between_spaces_and_so_reveal_nothing(home):
    assert len({home.mia(space).add_fact("Ilse", "bank", "Orvel").id for space in "ab"}) == 2


def test_an_interval_that_ends_before_it_begins_is_refused(mia):
    with pytest.raises(InvalidInput, match="valid_until must be later"):
        mia.add_fact("Ilse", "location", "Oslo", valid_from=year(2020), valid_until=year(2010))


def test_a_record_of_a_newer_format_is_refused(mia, memory):
    memory.table.write([Put(SLOTS.key("a" * 22), "2:{}")])
    with pytest.raises(MiaError, match="Upgrade Mia"):
        mia.facts()
