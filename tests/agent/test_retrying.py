"""The last message can be tried again, or edited."""

import threading

import pytest

from mia.errors import Changed, Forbidden
from tests.agent.live import ESSAY, start
from tests.support.homes import fact, store
from tests.support.scripted_server import Call, Fail, Say
from tests.support.waiting import eventually


def spoken(seen):
    return [turn.text.rpartition("Their message:")[2].strip() for turn in seen.turns if turn.text]


def last_request(model_server):
    return next(each for each in reversed(model_server.seen) if each.tools)


@pytest.mark.parametrize("provider", ["anthropic", "compatible"])
@pytest.mark.slow
def test_stop_then_another_message_then_a_retry_gives_a_valid_history(make_home, model_server, provider):
    home, hold = make_home(**model_server.settings(provider)), threading.Event()
    mia = home.mia("default")
    model_server.play(Say(ESSAY, hold=hold), Say("Short."), Say("Shorter."))
    first = start(home)
    eventually(lambda: mia.turn(first).draft)
    stopped = mia.stop(first)
    hold.set()
    second = mia.chat("Briefly", conversation_id="c")
    with pytest.raises(Changed, match="last message"):
        mia.retry(first)
    assert mia.retry(second.id).response == "Shorter."
    assert spoken(last_request(model_server)) == ["Write an essay", stopped.response, "Briefly"]
    assert mia.conversations()[0].length == 4


def test_a_failed_turn_is_answered_and_its_message_found_once(scripted, model_server):
    home = scripted(model_retries=0)
    mia = home.mia("default")
    model_server.play(Fail(503), Say("It is long."))
    failed = mia.chat("How long is the quillhorn?")
    with pytest.raises(Forbidden):
        home.mia("default", "Bram").retry(failed.id)
    turn = mia.retry(failed.id)
    mia.catch_up()
    assert (failed.status, turn.response, turn.conversation_id) == (
        "failed",
        "It is long.",
        failed.conversation_id,
    )
    assert [hit.id for hit in mia.search("quillhorn").items] == [turn.id]
    with pytest.raises(Changed):
        mia.retry(failed.id)


def test_an_edit_tells_the_model_what_the_first_attempt_did(scripted, model_server):
    mia = scripted().mia("default")
    model_server.play(Call(store(fact("bank", "Orvl", "bank is Orvl"))), Say("Noted Orvl."), Say("Fine."))
    mia.retry(mia.chat("My bank is Orvl").id, "My bank is Orvel")
    seen = last_request(model_server)
    assert [len(turn.calls) for turn in seen.turns if turn.calls] == [1]
    assert "Noted Orvl." not in seen.text
    assert spoken(seen)[-1] == "My bank is Orvel"
    assert mia.conversations()[0].title == "My bank is Orvel"


@pytest.mark.slow
def test_a_replaced_wording_teaches_nothing_later_and_is_still_erased(mia, memory):
    turn = mia.retry(mia.chat("Tove's nickname is Zorblet", conversation_id="c").id)
    mia.catch_up()
    mia.forget(mia.facts()[0].id)
    assert "Zorblet" not in str(memory.messages.page("c", 10)) + mia.turn(turn.id).response
