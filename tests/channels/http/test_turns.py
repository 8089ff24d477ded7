"""POST /chat, and following a turn."""

import pytest

from mia.agent.loop import run_turn
from mia.errors import Unavailable
from tests.support.api import client_for, ok, problem

AT_ONCE = {"Prefer": "respond-async"}


@pytest.mark.slow
def test_a_correction_wins_and_the_citation_leads_to_its_message(make_home, home_stores):
    api = client_for(make_home(stores=home_stores))
    for message in ("I live in Lisbon", "I moved to Porto"):
        ok(api.post("/chat", json={"message": message, "conversation_id": "c"}))
    turn = ok(api.post("/chat", json={"message": "Where do I live?"}))
    assert (turn["status"], turn["response"]) == ("completed", "Your location is Porto [1].")
    assert ok(api.get(f"/turns/{turn['id']}")) == turn
    fact = ok(api.get(f"/facts/{turn['citations'][0]['id']}"))
    source = ok(api.get(f"/messages/{fact['sources'][0]['id']}"))
    assert (source["speaker"], source["text"], source["added_by"]) == ("ilse", "I moved to Porto", None)


def test_past_its_wait_it_answers_with_the_address_of_the_turn(make_home):
    home, started = make_home(chat_wait=0.05), []
    home.start_execution = started.append
    api = client_for(home)
    accepted = api.post("/chat", json={"message": "I live in Oslo"})
    assert (accepted.status_code, accepted.json()["status"]) == (202, "running")
    run_turn(home.runtime("team"), *started)
    assert ok(api.get(accepted.headers["Location"]))["status"] == "completed"


def test_a_turn_that_could_not_start_is_picked_up(home, api, advance):
    def refuse(ref):
        raise Unavailable("Throttled.")

    home.start_execution = refuse
    accepted = api.post("/chat", json={"message": "I live in Oslo"}, headers=AT_ONCE)
    assert accepted.status_code == 202
    advance(31)
    home.mia("team").catch_up()
    assert ok(api.get(accepted.headers["Location"]))["response"] == "Noted. Your location is Oslo."


def test_a_repeated_request_starts_one_turn(home, api):
    started = []
    home.start_execution = started.append
    headers = {"Idempotency-Key": "k", **AT_ONCE}
    first, second = (api.post("/chat", json={"message": "Hello"}, headers=headers).json() for _ in range(2))
    assert (first, len(started)) == (second, 1)


def test_the_events_are_those_that_a_local_watcher_sees(make_home):
    home = make_home(inject_failure="write_note")
    api = client_for(home)
    turn = ok(api.post("/chat", json={"message": "Write a note: buy milk"}))
    events = ok(api.get(f"/turns/{turn['id']}/events"))
    assert events["status"] == turn["status"]
    assert [(each["kind"], each["text"]) for each in events["items"]] == home.events
    assert [kind for kind, _ in home.events].count("retry") == 2
    assert len({each["id"] for each in events["items"]}) == len(home.events)


def test_an_unknown_plan_is_named_and_stores_nothing(api):
    assert "plan: must be one of" in problem(api.post("/chat", json={"message": "Hi", "plan": "x"}), 422)
    assert ok(api.get("/conversations"))["items"] == []


@pytest.mark.slow
def test_metadata_stays_with_a_message_that_is_tried_again_or_edited(api):
    labels = {"app": "tutor", "tags": ["a", "b"]}
    turn = ok(api.post("/chat", json={"message": "I live in Oslo", "metadata": labels}))
    for body in ({}, {"message": "I live in Lima"}):
        turn = ok(api.post(f"/turns/{turn['id']}/retry", json=body))
        said, _ = ok(api.get(f"/conversations/{turn['conversation_id']}/messages"))["items"]
        assert said["metadata"] == labels
    assert [(each["value"], each["metadata"]) for each in ok(api.get("/facts"))["items"]] == [
        ("Lima", labels)
    ]
    assert "metadata: a must" in problem(
        api.post("/chat", json={"message": "Hi", "metadata": {"a": {}}}), 422
    )
