"""The first turn after a pause, when a Serverless collection has gone to sleep."""

import pytest

from mia.agent.turn.waking import WAITING
from mia.errors import Unavailable
from mia.memory.recall.waking import NOTICE
from tests.support.api import client_for, ok
from tests.support.commands import run as run
from tests.support.homes import label
from tests.support.script import Call, Say
from tests.support.servers import start_server as start_server
from tests.support.sleeping import put_to_sleep


@pytest.fixture
def home(make_home, model_server):
    home = make_home(**model_server.settings("anthropic"))
    ok(client_for(home).post("/notes", json={"title": "Refunds", "content": "The refund window is 30 days."}))
    home.mia("team").add_fact("me", "bank", "Orvel")
    home.mia("team").catch_up()
    return home


@pytest.fixture
def index(home, monkeypatch):
    """It also notes what a client is told during each long wait."""
    index, api = put_to_sleep(home, monkeypatch), client_for(home)
    index.shown = []

    def look():
        (talk,) = ok(api.get("/conversations"))["items"]
        index.shown.append(ok(api.get(f"/turns/{talk['last_turn']}/events"))["waiting"])

    index.while_waiting = look
    return index


def from_the_note(seen):
    return Say(f"30 days. {label(seen, '30 days')}")


@pytest.mark.slow
def test_a_question_waits_for_search_and_says_so(home, index, model_server):
    model_server.play(from_the_note)
    turn = home.mia("team").chat("How long is the refund window?")
    assert ([hit.kind for hit in turn.citations], turn.notices, index.shown) == (["note"], [], [WAITING])


@pytest.mark.parametrize("message", ["Good morning!", "I moved to Ghent.", "What is my bank?"])
def test_a_turn_that_needs_no_search_goes_on_while_it_wakes(home, index, model_server, message):
    model_server.play(Say("I see."))
    turn = home.mia("team").chat(message)
    assert (turn.response, turn.notices, index.shown, index.requests) == ("I see.", [NOTICE], [], 1)
    assert "Search is waking" in model_server.seen[0].text


def test_the_model_can_wait_where_code_saw_no_question(home, index, model_server):
    model_server.play(Call(("answer_from_knowledge", {"question": "refund window"})), from_the_note)
    turn = home.mia("team").chat("Bitte die Frist für Erstattungen nennen")
    assert (turn.response, index.shown) == ("30 days. [1]", [WAITING])


def test_an_index_that_never_wakes_is_waited_for_once_and_one_that_is_down_never(home, index, model_server):
    model_server.responder = lambda seen: Say("I can't tell.")
    index.needs = 1000
    assert home.mia("team").chat("How long is the refund window?", conversation_id="c").notices == [NOTICE]
    index.failure = Unavailable("It is down.")
    assert "It is down." in home.mia("team").chat("And for returns?", conversation_id="c").notices[0]
    assert index.shown == [WAITING]


def test_showing_up_starts_the_waking_and_other_requests_do_not(home, index):
    api = client_for(home, scope="read")
    for path in ("/health", "/me", "/facts", "/pending"):
        ok(api.get(path))
    assert index.requests == 0
    assert api.post("/search/wake").status_code == 204
    assert (index.requests, index.shown) == (1, [])


def test_opening_a_chat_in_the_terminal_starts_the_waking(run, start_server, monkeypatch):
    server, remote = start_server(working=False)
    index = put_to_sleep(server, monkeypatch)
    run("facts", **remote)
    assert index.requests == 0
    run("chat", typed="/quit\n", **remote)
    assert index.requests == 1
