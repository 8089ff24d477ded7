"""A short stress run, and proof that its audit catches what it looks for."""

from copy import deepcopy

import pytest

from benchmarks.reliability import audit, load, stress
from benchmarks.reliability.client import Client
from benchmarks.reliability.servers import new_key
from mia.agent.loop import run_turn
from tests.support.api import client_for


@pytest.mark.slow
def test_processes_that_share_a_store_lose_nothing_though_one_is_killed(tmp_path):
    outcome = stress.run(tmp_path / "home", clients=32, writes=4, processes=2, kills=1, seed=1)
    (row,) = outcome.rows.values()
    assert (outcome.faults, row["writes"]) == ([], 128)
    assert row["repeats"] > 0 < row["retries"]


@pytest.mark.slow
def test_the_audit_catches_each_planted_fault(home):
    home.start_execution = lambda ref: run_turn(home.runtime(ref.space), ref)
    client = Client([client_for(home)], new_key(home.settings.home, "team"))
    writes = load.plan(space=0, client=0, writes=18, seed=1)
    load.send_all([(client, writes)], seed=1)
    held = audit.read(client, writes)
    assert list(audit.audit(0, writes, held)) == []

    for kind, plant in PLANTED:
        damaged = deepcopy(held)
        plant(damaged)
        assert {found for found, _ in audit.audit(0, writes, damaged)} == {kind}, plant.__name__


def lose_a_fact(held):
    held.facts.pop()


def lose_a_note(held):
    held.notes.pop()


def lose_a_message(held):
    held.messages.remove(next(each for each in held.messages if not each["turn"]))


def lose_a_reply(held):
    held.messages.remove(next(each for each in held.messages if each["role"] == "assistant"))


def lose_an_index_entry(held):
    next(iter(held.found.values())).clear()


def fail_a_turn(held):
    next(iter(held.turns.values()))["status"] = "failed"


def count_a_retry_as_a_source(held):
    held.facts[0]["sources"] *= 2


def copy_a_note(held):
    held.notes.append(held.notes[0])


def revive_a_replaced_value(held):
    next(each for each in held.facts if not each["current"])["current"] = True


def swap_replies(held):
    replies = [each for each in held.messages if each["role"] == "assistant"]
    held.messages = [each for each in held.messages if each not in replies] + replies[::-1]


def swap_messages(held):
    held.messages = [each for each in held.messages if each["turn"]] + [
        each for each in held.messages[::-1] if not each["turn"]
    ]


def show_another_space(held):
    next(iter(held.found.values())).append(f"{load.mark_prefix(1)}0n0z")


PLANTED = [
    *(("lost", each) for each in (lose_a_fact, lose_a_note, lose_a_message, lose_a_reply)),
    *(("lost", each) for each in (lose_an_index_entry, fail_a_turn)),
    *(("duplicated", each) for each in (count_a_retry_as_a_source, copy_a_note)),
    *(("out of order", each) for each in (revive_a_replaced_value, swap_replies, swap_messages)),
    ("crossed", show_another_space),
]
