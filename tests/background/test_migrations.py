from dataclasses import replace

import pytest
from pydantic import BaseModel

from mia import InvalidInput, MiaError, clock
from mia.background import migrations
from mia.background.migrations import MIGRATIONS, Pass
from mia.background.upkeep import Upkeep
from mia.memory.spaces import idempotency
from mia.memory.spaces.idempotency import RECEIPTS
from mia.stores.jobs import PARK_AFTER, Lane, enqueue
from mia.stores.ports import Put
from mia.stores.records import Collection
from tests.support.api import client_for, ok

DAY = 24 * 3600


class Weight(BaseModel):
    grams: int


WEIGHTS = Collection("weights", Weight)
DOUBLED = replace(WEIGHTS, upgrades=[lambda fields: {"grams": 2 * fields["grams"]}])
DOUBLED_AND_ONE = replace(
    WEIGHTS, upgrades=[*DOUBLED.upgrades, lambda fields: {"grams": fields["grams"] + 1}]
)


def weights(memory, count):
    ids = sorted(memory.space.digest(number) for number in range(count))
    for id in ids:
        memory.table.write([WEIGHTS.put(id, Weight(grams=5))])
    return ids


def add_migration(monkeypatch, visit):
    number = max(MIGRATIONS) + 1
    monkeypatch.setitem(MIGRATIONS, number, Pass(WEIGHTS, visit))
    return number


def test_a_record_gets_the_upgrades_that_it_lacks_as_it_is_read(memory):
    memory.table.write([WEIGHTS.put("a", Weight(grams=5)), DOUBLED.put("b", Weight(grams=10))])
    for _ in range(2):
        assert [each.record.grams for each in DOUBLED_AND_ONE.scan(memory.table)] == [11, 11]
        DOUBLED_AND_ONE.store_upgraded(memory.table, "ab")
    assert [each.record.grams for each in WEIGHTS.scan(memory.table)] == [11, 11]
    assert [each.record.grams for each in DOUBLED.scan(memory.table)] == [11, 11]


def test_a_damaged_record_is_named_and_not_upgraded(memory):
    memory.table.write([Put(WEIGHTS.key("a"), "1:{")])
    with pytest.raises(MiaError, match="weights/a/a is damaged"):
        DOUBLED.get(memory.table, "a")


def test_a_new_space_has_nothing_to_migrate(memory):
    assert memory.space.record.migrated == max(MIGRATIONS)
    assert list(memory.jobs.all(Lane.MAINTENANCE)) == []


def test_an_interrupted_migration_goes_on_from_its_page(home, memory, monkeypatch):
    ids, pages = weights(memory, 120), []

    def visit(memory, page):
        pages.append(page)
        if len(pages) == 2:
            raise KeyboardInterrupt

    number = add_migration(monkeypatch, visit)
    with pytest.raises(KeyboardInterrupt):
        home.mia("default").catch_up()
    assert memory.space.reload().migrated == number - 1

    home.mia("default").catch_up()
    assert pages == [ids[:50], ids[50:100], ids[50:100], ids[100:]]
    assert memory.space.reload().migrated == number
    assert Upkeep(home.runtime("default")).backlog() == []


def test_migrations_run_in_order_and_again_after_a_day(home, memory, monkeypatch, advance):
    weights(memory, 1)
    ran = []
    for name in "ab":
        add_migration(monkeypatch, lambda memory, ids, name=name: ran.append(name))
    home.mia("default").catch_up()
    assert ran == ["a", "b"]
    for _ in range(2):
        advance(DAY + 1)
        home.mia("default").catch_up()
        assert ran == ["a", "b", "a", "b"]


def test_a_failing_migration_is_shown_and_never_parked(home, memory, monkeypatch, advance):
    def visit(memory, ids):
        raise MiaError("It broke.")

    weights(memory, 1)
    add_migration(monkeypatch, visit)
    for _ in range(PARK_AFTER + 1):
        advance(601)
        home.mia("default").catch_up()
    backlog = Upkeep(home.runtime("default")).backlog()
    assert [(each.lane, each.records, each.error) for each in backlog] == [("maintenance", 1, "It broke.")]


def test_a_later_releases_work_is_left_to_it(mia, memory):
    memory.table.write([enqueue(Lane.MAINTENANCE, ["migration-999"])])
    mia.catch_up()
    assert [each.job.refs for each in memory.jobs.all(Lane.MAINTENANCE)] == [["migration-999"]]
    assert Lane.of("jobs/yet-unknown") is None


@pytest.mark.slow
def test_an_idempotency_key_lasts_thirty_days_and_then_serves_another_request(home, advance):
    client = client_for(home, space="default")

    def write(title):
        return client.post("/notes", json={"title": title, "content": "x"}, headers={"Idempotency-Key": "k"})

    first = ok(write("Ferries"))
    advance(30 * DAY - 60)
    home.mia("default").catch_up()
    assert (ok(write("Ferries")), write("Quinces").status_code) == (first, 422)
    advance(120)
    assert ok(write("Quinces"))["title"] == "Quinces"
    assert len(ok(client.get("/notes"))["items"]) == 2


def test_receipts_are_removed_within_a_day_of_their_expiry(mia, memory, advance):
    for number in range(migrations._PAGE + 10):
        idempotency.once(memory.space, "ilse", f"key {number}", "request", lambda: 1)
    advance(10 * DAY)
    idempotency.once(memory.space, "ilse", "later", "request", lambda: 2)
    advance(21 * DAY)
    mia.catch_up()
    assert [each.record.result for each in RECEIPTS.scan(memory.table)] == [2]
    advance(10 * DAY)
    mia.catch_up()
    assert list(RECEIPTS.scan(memory.table)) == list(memory.jobs.all(Lane.MAINTENANCE)) == []


def test_the_first_release_works_beside_a_migration_and_its_receipts_expire(released, make_home, advance):
    write = """
        from mia.memory.jobs import Lane
        from mia.memory.receipts import once
        answer = [once(memory.space, "ilse", key, "request", lambda: "old") for key in {keys}]
        [Lane.of(partition) for _, partition in home.stores.due(clock.now())]  # as its worker does
        mia.catch_up()
    """
    released(write.format(keys=["before"]))
    home = make_home()
    memory = home.runtime("default").memory
    assert ("default", "jobs/maintenance") in home.stores.due(clock.now())
    assert idempotency.once(memory.space, "ilse", "new", "request", lambda: "new") == "new"
    assert released(write.format(keys=["before", "new"])) == ["old", "new"]

    home.mia("default").catch_up()
    assert released(write.format(keys=["before", "after"])) == ["old", "old"]
    with pytest.raises(InvalidInput, match="different request"):
        idempotency.once(memory.space, "ilse", "after", "another", lambda: "new")
    for days in (1, 31):
        advance(days * DAY + 1)
        home.mia("default").catch_up()
    assert list(RECEIPTS.scan(memory.table)) == []
