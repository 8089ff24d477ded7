"""A reply is shown as it is written, and can be stopped."""

import threading

import pytest

from mia import tool
from mia.agent.turn import drafts, stopping
from mia.agent.turn.drafts import DRAFTS, for_reading
from mia.errors import Forbidden
from tests.agent.live import ESSAY, ended, start
from tests.support.homes import fact, store
from tests.support.scripted_server import Call, Fail, Say, Silence
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(drafts, "INTERVAL", 0.01)


@pytest.fixture
def hold():
    event = threading.Event()
    yield event
    event.set()


def test_the_draft_grows_and_gives_way_to_the_reply(scripted, model_server, hold):
    home = scripted()
    mia = home.mia("default")
    model_server.play(Say(ESSAY, hold=hold))
    id = start(home)
    eventually(lambda: mia.turn(id).draft)
    running = mia.turn(id)
    assert ESSAY.startswith(running.draft)
    assert (running.status, running.response, running.draft == ESSAY) == ("running", None, False)

    hold.set()
    turn = ended(mia, id)
    assert (turn.response, turn.draft, turn.stopped) == (ESSAY, None, False)
    assert DRAFTS.get(home.runtime("default").memory.table, id) is None


@pytest.mark.parametrize(
    ("settings", "before", "is_shown"),
    [
        ({}, [], True),
        ({"drafts": False}, [], False),
        ({"mode": "strict"}, [], False),
        ({"inject_failure": "write_note"}, [Call(("write_note", {"title": "a", "content": "b"}))], False),
    ],
)
def test_a_draft_is_withheld_where_it_could_mislead(scripted, model_server, settings, before, is_shown):
    model_server.responder = lambda seen: Say("Saved it for you.")
    model_server.play(*before)
    seen = []
    scripted(**settings).mia("default").chat("Note this", on_draft=seen.append)
    assert any(seen) is is_shown


def test_a_draft_shows_no_label_of_evidence():
    assert for_reading("In Porto [E3], at `[E4]` since May [E1, E") == "In Porto, at `[E4]` since May"


def test_a_wait_is_shown_in_words(scripted, model_server):
    home = scripted(model_retry_delay=20, model_retry_max_delay=20)
    mia = home.mia("default")
    model_server.play(Fail(529))
    id = start(home)
    eventually(lambda: mia.turn(id).waiting)
    assert "overloaded or down" in mia.turn(id).waiting
    queued = start(home, "And then?")
    assert mia.turn(queued).waiting == "Waiting for the reply before this one."
    assert [mia.stop(each).stopped for each in (queued, id)] == [True, True]


def test_stopping_an_essay_closes_the_request_and_keeps_the_text(scripted, model_server, hold):
    home = scripted()
    mia = home.mia("default")
    model_server.play(Say(ESSAY, hold=hold))
    id = start(home)
    eventually(lambda: mia.turn(id).draft)
    with pytest.raises(Forbidden):
        home.mia("default", "Bram").stop(id)

    turn = mia.stop(id)

    assert model_server.closed.wait(5)
    text, _, said = turn.response.partition("\n\n")
    assert (turn.status, turn.stopped, said) == ("completed", True, "⚠ Stopped. No action was taken.")
    assert text
    assert ESSAY.startswith(text)
    assert "unchecked" in [each.kind for each in turn.remarks]
    assert mia.stop(id) == turn


def test_a_stop_after_a_search_says_only_that_nothing_changed(scripted, model_server, hold):
    home = scripted()
    model_server.play(Call(("read_notes", {})), Say(ESSAY, hold=hold))
    id = start(home)
    eventually(lambda: home.mia("default").turn(id).draft)
    assert home.mia("default").stop(id).response.endswith("⚠ Stopped. I didn't save or change anything.")


@pytest.mark.slow
def test_a_stopped_turn_says_which_actions_ran(scripted, model_server, hold):
    sent, sending = [], threading.Event()

    @tool(writes=True)
    def send(to: str) -> None:
        """Send it."""
        sending.set()
        threading.Event().wait(0.1)
        sent.append(to)

    @tool
    def look() -> None:
        """Look."""
        hold.wait()

    home = scripted(tools=[send, look])
    model_server.play(
        Call(store(fact("bank", "Orvel", "bank is Orvel")), ("send", {"to": "Bram"}), ("look", {})),
        Silence(),  # the turn may ask again before the stop has seen the calls end
    )
    id = start(home, "My bank is Orvel. Tell Bram.")
    assert sending.wait(5)
    turn = home.mia("default").stop(id)
    assert sent == ["Bram"]
    assert [(each.tool, each.ok) for each in turn.actions] == [("store_knowledge", True), ("send", True)]
    assert turn.response == "What I did:\n- Stored: user, bank: Orvel\n- Done: send\n\n⚠ Stopped."


def test_a_write_that_outlasts_the_stop_is_called_unknown(scripted, model_server, hold, monkeypatch):
    monkeypatch.setattr(stopping, "WAIT_FOR_WRITES", 0.05)
    sending = threading.Event()

    @tool(writes=True)
    def send() -> None:
        """Send it."""
        sending.set()
        hold.wait()

    home = scripted(tools=[send])
    model_server.play(Call(("send", {})))
    id = start(home)
    assert sending.wait(5)
    assert (
        home.mia("default").stop(id).response
        == "⚠ Stopped.\n\n⚠ I can't tell whether this took effect: send."
    )


@pytest.mark.slow
def test_an_erasure_reaches_a_draft(scripted, model_server, hold):
    home = scripted()
    mia = home.mia("default")
    nickname = mia.add_fact("me", "name", "Zorblet")
    model_server.play(Say(f"Zorblet, here it is. {ESSAY}", hold=hold), Say("Here it is."))
    id = start(home)
    eventually(lambda: "Zorblet" in (mia.turn(id).draft or ""))
    mia.forget(nickname.id)
    assert "Zorblet" not in mia.turn(id).model_dump_json()
    assert ended(mia, id).response == "Here it is."
