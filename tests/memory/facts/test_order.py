"""What is read through the ordered lists is what reading every fact gives."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest

from mia import clock
from mia.background.upkeep import Upkeep
from mia.erasure.manifest import ErasureManifest
from mia.errors import Erased
from mia.memory.facts import listing, order
from mia.memory.facts.records import Assertion, Source, is_ordinary
from mia.memory.facts.rows import FACTS, SLOTS
from mia.stores.outbox import MOST_DESTINATIONS
from mia.stores.records import delete_all
from tests.memory.facts.helpers import break_off
from tests.support.api import client_for, ok, pages
from tests.support.homes import values
from tests.support.seeds import seeds

DAY = timedelta(days=1)


@pytest.fixture
def mia(home):
    return home.mia("default", "ilse")


@pytest.fixture
def api(home):
    return client_for(home, space="default")


def newest_first(facts):
    return sorted(facts, key=lambda fact: (fact.stated_at, fact.id), reverse=True)


def listed(api, **query):
    return [each for page in pages(api, "/facts", order="newest", total=False, **query) for each in page]


def entries(memory):
    return [each for kind in (order.BY_TIME, order.BY_SUBJECT) for each in kind.scan(memory.table)]


def check_entries(memory):
    """Each row is listed once, and nothing else is."""
    rows = {id: fact for id, fact, _ in FACTS.scan(memory.table)}
    assert [id for id, *_ in order.BY_TIME.scan(memory.table)] == sorted(map(order.place, rows.values()))
    assert all(order.matches(each, rows.get(order.fact_id_of(each))) for each in entries(memory))


def check_prompt(ledger, subject, count, others):
    standing = [fact for fact in newest_first(ledger.select(subject, history=True)) if not fact.ended]
    cut = [fact.id for fact in standing if is_ordinary(fact.attribute)][count:]
    kept = sorted((fact for fact in standing if fact.id not in cut), key=lambda fact: fact.id)
    has_more = others is not None and len(cut) > others
    assert ledger.newest(subject, count, others) == (kept, cut[:others], has_more)


def random_assertion(rng, number, today):
    at = today - rng.choice([0, 0, 0, 1, 2, 30, -2]) * DAY
    since = at + rng.choice([-9, -1, 1, 3, 40]) * DAY if rng.random() < 0.3 else None
    return Assertion(
        subject=rng.choice(["ilse", "ilse", "Bram"]),
        attribute=rng.choice(["location", "likes", "standing instruction", "bank", "desk", f"bin {number}"]),
        value=rng.choice(["Oslo", "oslo", "Porto", "Rome", f"Pier {number}"]),
        source=Source(id=f"request-{number}", speaker="ilse", at=at),
        valid_from=since,
        valid_until=(since or at - DAY) + rng.randint(1, 6) * DAY if rng.random() < 0.3 else None,
        many=rng.choice([None, None, True, False]),
        retract=rng.random() < 0.15,
    )


@seeds(20, quick=0)
def test_the_lists_give_what_a_full_read_gives(mia, memory, api, advance, monkeypatch, seed):
    rng, ledger, today = random.Random(seed), memory.ledger, clock.now() - DAY / 2
    monkeypatch.setattr(listing, "_MOST_ROWS", 6)
    monkeypatch.setattr(listing, "_ROWS_A_READ", 2)
    monkeypatch.setattr("mia.memory.facts.ledger._ESSENTIAL_EXPECTED", 1)
    monkeypatch.setattr("mia.memory.facts.writing._WRITES_FOR_ROWS", rng.choice([5, 75]))
    for number in range(60):
        with suppress(Erased):
            fact = ledger.append(random_assertion(rng, number, today))
        if rng.random() < 0.15:
            advance(DAY.total_seconds())
            today += DAY
        if fact and rng.random() < 0.08:
            mia.forget(rng.choice(newest_first(ledger.select(history=True))).id)
        check_entries(memory)
        check_prompt(ledger, "ilse", rng.choice([0, 1, 3, 50]), rng.choice([0, 2, None]))
        if number % 6 == 5:
            options = {
                "history": True,
                "as_of": (today + rng.randint(-9, 5) * DAY).isoformat(),
                "contains": rng.choice(["pier", "OSL ils", "nowhere"]),
                "attribute": "bank",
            }
            query = {name: value for name, value in options.items() if rng.random() < 0.35}
            whole = ok(api.get("/facts", params=query))["items"]
            counted = api.get("/facts", params=query | {"order": "newest"})
            assert sorted(ok(counted)["items"], key=lambda each: each["id"]) == whole
            assert counted.headers["X-Total-Count"] == str(len(whole))
            assert listed(api, limit=rng.randint(1, 9), **query) == ok(counted)["items"]


@pytest.mark.parametrize(("limit", "query"), [("_MOST_ROWS", {"contains": "oslo"}), ("_MOST_ENTRIES", {})])
def test_a_read_that_reaches_its_limit_gives_a_cursor(mia, api, monkeypatch, limit, query):
    monkeypatch.setattr(listing, limit, 3)
    mia.add_fact("me", "location", "Oslo")
    for number in range(5):
        mia.add_fact("door", "code", number, many=True, valid_until=None if query else clock.now() - DAY)
    first = api.get("/facts", params={"order": "newest", "total": False, "limit": 2, **query})
    assert (ok(first)["items"], bool(ok(first)["next"])) == ([], True)
    assert "X-Total-Count" not in first.headers
    assert [each["value"] for each in listed(api, limit=2, **query)] == ["Oslo"]


def test_facts_that_ended_by_the_clock_leave_their_subjects_list(mia, memory, advance):
    mia.add_fact("me", "bank", "Orvel")
    for number in range(3):
        mia.add_fact("me", f"ticket {number}", "valid", valid_until=clock.now() + DAY)
    advance(2 * DAY.total_seconds())
    assert values(memory.ledger.newest("ilse", 1).facts) == ["Orvel"]
    assert len(list(order.BY_SUBJECT.scan(memory.table))) == 1


def test_a_value_that_is_replaced_during_the_read_is_not_lost(mia, memory, monkeypatch):
    mia.add_fact("me", "bank", "Orvel")
    get = memory.ledger.get

    def get_late(ids):
        monkeypatch.undo()
        mia.add_fact("me", "bank", "Tessary")
        return get(ids)

    monkeypatch.setattr(memory.ledger, "get", get_late)
    assert values(memory.ledger.newest("ilse", 1).facts) == ["Tessary"]
    check_entries(memory)


def test_an_erasure_hides_a_fact_at_once_and_leaves_no_entry(home, mia, memory, api):
    mia.add_fact("me", "bank", "Orvel", stated_at=clock.now() - DAY)
    gone = mia.add_fact("me", "bank", "Orvel")
    kept = mia.add_fact("me", "desk", "4")
    memory.space.hide("e" * 32)
    ErasureManifest(memory.table, "e" * 32).mark("hidden", [" ".join(FACTS.key(gone.id))])
    assert [each["id"] for each in listed(api)] == [kept.id]
    assert home.runtime("default").memory.ledger.newest("ilse", 1, None) == ([kept], [], False)
    memory.space.stop_hiding("e" * 32)

    mia.forget(gone.id)
    assert [order.fact_id_of(each) for each in entries(memory)] == [kept.id] * 2
    mia.forget_all()
    assert entries(memory) == []


def test_a_fact_whose_latest_statement_is_erased_takes_its_earlier_place(mia, memory, api):
    mia.add_fact("me", "bank", "Orvel")
    mia.add_fact("me", "desk", "4")
    mia.chat("My bank is Orvel.", conversation_id="c")
    mia.catch_up()
    assert [each["value"] for each in listed(api)] == ["Orvel", "4"]
    mia.forget_conversation("c")
    assert [each["value"] for each in listed(api)] == ["4", "Orvel"]
    check_entries(memory)


@pytest.mark.slow
def test_an_append_of_any_size_fits_its_transactions(home, memory):
    memory.space.update(listeners={str(n): ["fact.changed"] for n in range(MOST_DESTINATIONS)})
    mia, soon = home.mia("default", "ilse"), clock.now() + DAY
    for size in (24, 25, 49):
        for number in range(size):
            mia.add_fact("shop", f"stock {size}", f"item {number}", many=True)
        mia.add_fact("shop", f"stock {size}", "none", many=False, valid_until=soon, pinned=True)
    check_entries(memory)
    assert values(memory.ledger.newest("shop", 50).facts) == ["none"] * 3


@pytest.mark.slow
def test_an_append_that_breaks_off_is_put_right_in_the_background(mia, memory, api, advance):
    for number in range(40):
        mia.add_fact("shop", "stock", f"item {number}", many=True)
    mia.catch_up()
    break_off(lambda: mia.add_fact("shop", "stock", "nothing", many=False))
    advance(60)
    mia.catch_up()
    assert len(listed(api)) == len(memory.ledger.newest("shop", 50).facts) == 40


def test_a_slot_whose_head_is_older_than_the_lists_is_migrated(home, mia, memory):
    mia.add_fact("me", "bank", "Orvel")
    mia.catch_up()
    ((id, slot, _),) = SLOTS.scan(memory.table)
    slot.head.listed = False
    memory.table.write([SLOTS.put(id, slot)])
    delete_all(memory.table, order.keys_of(*mia.facts(history=True)))
    memory.space.update(migrated=order.FACTS_LISTED - 1)
    home.mia("default").catch_up()
    assert len(entries(memory)) == 2


@pytest.mark.slow
def test_the_first_releases_facts_are_read_before_and_after_each_pass(released, make_home, advance):
    released("""
        for number in range(60):
            mia.add_fact("me", f"thing {number % 55}", f"old {number}")
        mia.catch_up()
    """)
    home = make_home()
    memory, api = home.runtime("default").memory, client_for(home, space="default")
    assert not memory.ledger.is_listed
    assert len(listed(api, history=True)) == 60
    home.mia("default").catch_up()
    assert home.runtime("default").memory.ledger.is_listed
    check_entries(memory)

    released("""
        for attribute, value in [("thing 9", "new"), ("thing 10", "old 10"), ("bank", "Orvel")]:
            mia.add_fact("me", attribute, value)
        mia.catch_up()
    """)
    advance(DAY.total_seconds() + 1)
    home.mia("default").catch_up()
    check_entries(memory)
    check_prompt(home.runtime("default").memory.ledger, "ilse", 3, None)
    assert [each["value"] for each in listed(api)[:3]] == ["Orvel", "old 10", "new"]


@pytest.mark.slow
def test_what_the_first_release_writes_after_the_migration_is_found(home, mia, memory, released):
    mia.add_fact("me", "bank", "Orvel")
    released('mia.add_fact("me", "standing instruction", "Be brief"); mia.catch_up()')
    assert values(memory.ledger.newest("ilse", 1).facts) == ["Be brief", "Orvel"]
    released('mia.add_fact("me", "bank", "Tessary"); mia.add_fact("Bram", "desk", "4"); mia.catch_up()')
    assert values(memory.ledger.newest("ilse", 1).facts) == ["Be brief", "Tessary"]
    list(Upkeep(home.runtime("default")).reindex())
    check_entries(memory)
