"""Kills at a seeded sample of points, and what the next process does with a dead turn."""

import shutil
import subprocess
import sys
import threading

import pytest

from benchmarks.reliability import crashes
from mia.agent.loop import run_turn
from mia.agent.plan import END
from mia.agent.plans import PLANS
from mia.agent.steps import run_goal
from mia.turns import ChatRequest, begin_turn
from tests.support.homes import values

DYING_IN_A_TURN = """
import os
from mia import open_mia

with open_mia() as mia:
    die = lambda event: event.text == "verify" and os._exit(9)
    mia.chat("My bank is Orvel", conversation_id="c", observe=die)
"""


DYING_IN_A_FILE = """
import os, pathlib
from mia import open_mia

pathlib.Path.replace = lambda *paths: os._exit(9)
with open_mia() as mia:
    mia.add_fact("me", "bank", "Quenzal")
"""


def begin(runtime, message):
    return begin_turn(runtime, "user", ChatRequest(message=message, conversation_id="c"))


@pytest.mark.slow
def test_kills_and_repeated_steps_change_nothing_and_planted_faults_are_caught(tmp_path):
    outcome = crashes.run(tmp_path, sample=4, seed=1)
    assert (outcome.faults, [row["runs"] for row in outcome.rows.values()]) == ([], [4, 2])

    expected = crashes.finish(tmp_path / "undisturbed")
    assert set(expected["goals"]) >= {goal.name for plan in PLANS.values() for goal in plan.goals} - {END}
    damaged = shutil.copytree(tmp_path / "undisturbed", tmp_path / "damaged")
    (damaged / "rings").write_text("||")
    (damaged / "home/stray").write_text("Quenzal")
    shutil.rmtree(damaged / "home/spaces/default/notes")
    found = {each.partition(":")[0] for each in crashes.differences(expected, crashes.finish(damaged))}
    assert found >= {"rings", "files with the secret", "notes", "found"}


def test_an_effect_may_be_missing_only_if_its_turn_says_so():
    expected = {"rings": 1, "unknown outcomes": 0}
    for rings, unknown, is_sound in ((0, 1, True), (1, 1, True), (0, 0, False), (2, 1, False)):
        found = crashes.differences(expected, {"rings": rings, "unknown outcomes": unknown})
        assert any(found) != is_sound


@pytest.mark.slow
def test_the_next_message_finishes_a_turn_whose_process_died(home, mia):
    assert subprocess.call([sys.executable, "-c", DYING_IN_A_TURN]) == 9
    waiting = begin(home.runtime("default"), "My desk is 4")  # it died too, before its turn began

    turn = mia.chat("What is my bank?", conversation_id="c")

    said = home.runtime("default").memory.messages.latest("c", 9)
    assert [each.text for each in said if each.role == "assistant"] == [
        "Noted. Your bank is Orvel.",
        mia.turn(waiting.turn).response,
        turn.response,
    ]
    assert (turn.response, values(mia.facts())) == ("Your bank is Orvel [1].", ["4", "Orvel"])
    assert list((home.settings.home / "running").iterdir()) == []


@pytest.mark.slow
def test_erasure_reaches_the_draft_of_a_file_whose_process_died(home, mia):
    def copies():
        return [each for each in home.settings.home.glob("spaces/*/*") if b"Quenzal" in each.read_bytes()]

    assert (subprocess.call([sys.executable, "-c", DYING_IN_A_FILE]), len(copies())) == (9, 1)
    mia.forget(mia.facts()[0].id)
    assert copies() == []


def test_background_work_finishes_a_deserted_turn_and_leaves_an_attended_one(make_home, advance):
    running, watching = make_home(), make_home()
    runtime, mia = running.runtime("default"), watching.mia("default")
    ref = run_goal(runtime, begin(runtime, "My bank is Orvel"))
    with running.turn_locks.hold(ref.turn):
        advance(31)
        mia.catch_up()
        assert mia.turn(ref.turn).status == "running"
    advance(31)
    mia.catch_up()
    assert mia.turn(ref.turn).response == "Noted. Your bank is Orvel."


@pytest.mark.slow
def test_a_turn_waits_for_one_that_another_process_is_running(make_home):
    running, waiting, noticed = make_home(), make_home(), threading.Event()
    waiting.observe = lambda event: event.kind == "notice" and noticed.set()
    first, second = (begin(running.runtime("default"), f"My desk is {desk}") for desk in (4, 9))
    thread = threading.Thread(target=run_turn, args=(waiting.runtime("default"), second), daemon=True)
    with running.turn_locks.hold(first.turn):
        thread.start()
        assert noticed.wait(60)
        assert running.mia("default").turn(first.turn).steps == []
        run_turn(running.runtime("default"), first)
    thread.join()
    assert values(running.mia("default").facts()) == ["9"]
