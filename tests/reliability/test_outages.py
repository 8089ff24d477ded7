"""Outages of a running server's parts, and of the store beneath a turn, a worker and a reader."""

import sys
from contextlib import contextmanager

import pytest

from benchmarks.reliability import outages
from mia import clock
from mia.agent.loop import run_unwatched
from mia.background import worker
from mia.background.upkeep import Upkeep
from mia.errors import Unavailable
from mia.stores.jobs import Lane
from mia.stores.local.table import SqliteTable
from mia.turns import ChatRequest, begin_turn
from tests.support.api import client_for, ok, problem
from tests.support.waiting import eventually

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it sets another process's limits")


@pytest.mark.slow
@on_linux
def test_each_outage_is_named_and_caught_up_with(tmp_path):
    outcome = outages.run([(each, tmp_path / each.name) for each in outages.OUTAGES], mid_turn=False)
    assert outcome.faults == []
    assert [row["refused"] for row in outcome.rows.values()] == [0, 0, 0, 10]


@pytest.mark.slow
def test_a_silent_outage_that_never_ends_and_loses_a_write_is_caught(tmp_path):
    @contextmanager
    def lasting(scene):
        scene.provider.down.add("embedder")
        scene.stored.append("dropped")
        yield

    outcome = outages.endure(outages.Outage("Planted", lasting, "words never said"), tmp_path, patience=0)
    for fault in ("did not catch up", "no one was told", "dropped is not held", "zq0z was never embedded"):
        assert any(fault in each for each in outcome.faults), fault


def test_a_damaged_index_says_how_to_mend_it_and_that_works(home, mia, make_home):
    mia.add_fact("me", "desk", "4")
    mia.catch_up()
    home.stores.close()
    index = home.settings.home / "index/default.db"
    index.write_text("not a database" * 100)
    assert "delete it and run `mia reindex`" in mia.search("desk").notices[0]

    index.unlink()
    mended = make_home()
    list(Upkeep(mended.runtime("default")).reindex())
    found = mended.mia("default").search("desk")
    assert (found.degraded, [hit.text for hit in found.items]) == (False, ["user, desk: 4"])


@pytest.fixture
def disk(monkeypatch):
    """Full while it holds something."""
    filling, write = [], SqliteTable.write

    def write_if_there_is_room(table, writes):
        if filling:
            raise Unavailable("The disk is full.")
        write(table, writes)

    monkeypatch.setattr(SqliteTable, "write", write_if_there_is_room)
    return filling


def test_a_turn_that_could_not_even_be_ended_goes_on_later(home, mia, disk, advance, caplog):
    home.observe = lambda event: event.text == "verify" and disk.append("ballast")
    runtime = home.runtime("default")
    ref = begin_turn(runtime, "user", ChatRequest(message="My bank is Orvel"))
    run_unwatched(runtime, ref)
    assert (mia.turn(ref.turn).status, "The disk is full." in caplog.text) == ("running", True)

    disk.clear()
    advance(31)
    mia.catch_up()
    assert mia.turn(ref.turn).response == "Noted. Your bank is Orvel."


def test_reading_goes_on_within_the_rate_limit_on_a_full_disk(make_home, disk, monkeypatch):
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    api = client_for(make_home(rate_limit=3))
    ok(api.get("/facts"))
    disk.append("ballast")
    assert "disk is full" in problem(api.post("/notes", json={"title": "a", "content": "b"}), 503)
    ok(api.get("/facts"))
    problem(api.get("/facts"), 429)


def test_the_worker_outlives_a_fault_of_its_own(home, mia, monkeypatch, caplog):
    faults, background = [KeyError("a bug")], home.background

    def faulty(space):
        if faults:
            raise faults.pop()
        return background(space)

    monkeypatch.setattr(home, "background", faulty)
    monkeypatch.setattr(worker, "_LONGEST_PAUSE", 0.1)
    mia.add_fact("me", "desk", "4")
    with home.worker():
        eventually(lambda: not home.runtime("default").memory.jobs.first(Lane.INDEX, 1))
    assert "KeyError" in caplog.text
