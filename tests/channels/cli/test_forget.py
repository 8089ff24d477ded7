"""`mia forget`, on this machine and against a server."""

from functools import partial
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from mia.channels.cli import forget
from mia.channels.http.routes import status
from mia.client.shapes import Identity
from tests.support.api import client_for, ok


@pytest.fixture(params=["local", pytest.param("remote", marks=pytest.mark.slow)])
def mia(request, run, start_server):
    return partial(run, **(start_server(scope="admin")[1] if request.param == "remote" else {}))


def ids(mia):
    return {fact["value"]: fact["id"] for fact in mia("facts", "--history", "--json")["items"]}


@pytest.mark.slow
def test_facts_are_shown_and_then_erased(mia):
    for words in ("My bank is Orvel", "My bank is Tessary", "My desk is 9"):
        mia("chat", words)
    known = ids(mia)
    assert "--yes" in mia("forget", known["Tessary"], code=1).err
    assert "There is no" in mia("forget", known["Tessary"], "nope", "--yes", code=1).err
    assert ids(mia) == known

    printed = mia("forget", known["Tessary"], known["Orvel"], "--yes")

    assert "- fact by user: user, bank: Tessary" in printed.err
    assert printed.out.startswith("Erased 2 facts, 2 messages and")
    assert list(ids(mia)) == ["9"]


@pytest.mark.slow
def test_more_facts_than_one_request_holds(mia, monkeypatch):
    monkeypatch.setattr("mia.client.remote.eraser._FACTS_AT_ONCE", 1)
    for message in ("My bank is Orvel", "My bank is Tessary", "My car is Volvo", "My cat is Pim"):
        mia("chat", message)
    stored = ids(mia)
    printed = mia("forget", stored["Tessary"], stored["Orvel"], stored["Volvo"], "--yes")
    assert ("Volvo" in printed.err, printed.out.startswith("Erased 3 facts")) == (True, True)
    assert list(ids(mia)) == ["Pim"]


@pytest.mark.slow
def test_a_note_a_conversation_and_everything(mia):
    mia("chat", "Write a note: buy milk")
    mia("chat", "My bank is Orvel", "--conversation", "../a b?")
    mia("chat", "My desk is 9")
    (note,) = mia("search", "milk", "--kind", "note", "--json")["items"]

    assert mia("forget", "--note", note["id"], "--yes", "--json")["removed"]["notes"] == 1
    mia("forget", "--conversation", "../a b?", "--yes")
    assert list(ids(mia)) == ["9"]
    mia("forget", "--all", "--yes")
    assert mia("search", "desk", "--json")["items"] == []


@pytest.mark.slow
def test_a_preview_erases_nothing_and_mentions_are_added_on_request(mia):
    mia("chat", "Tove's nickname is Zorblet")
    mia("chat", "Write a note: Zorblet is a band")
    (id,) = ids(mia).values()

    shown = mia("forget", id, "--preview", "--thorough").out
    assert "- message by user: Tove's nickname is Zorblet" in shown
    assert "note “Zorblet is a band” by user: Zorblet is a band" in shown.partition("--mentions")[2]
    assert id not in shown
    assert mia("forget", id, "--preview", "--json")["status"] == "preview"

    assert mia("forget", id, "--mentions", "--yes", "--json")["removed"]["notes"] == 1
    assert mia("search", "Zorblet", "--json")["items"] == []


@pytest.mark.slow
def test_in_a_terminal_it_asks_which_mentions_to_add(run, monkeypatch):
    run("chat", "Tove's nickname is Zorblet")
    run("chat", "Write a note: Zorblet is a band")
    answers = iter(["99", "all"])
    monkeypatch.setattr(forget, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True)))
    monkeypatch.setattr(forget.typer, "prompt", lambda *arguments, **options: next(answers))
    monkeypatch.setattr(forget, "confirm", lambda question, yes: True)
    assert "1 note" in run("forget", ids(run)["Zorblet"]).out


def test_a_server_that_would_erase_on_a_preview_is_not_asked(run, start_server, monkeypatch):
    home, variables = start_server()
    fact = home.mia("team").add_fact("Tove", "nickname", "Zorblet")
    monkeypatch.setattr(status, "Identity", lambda **fields: Identity(**fields | {"previews": False}))
    assert "Upgrade it" in run("forget", fact.id, "--preview", code=1, **variables).err


def behind_api_gateway(app):
    async def gateway(scope, receive, send):
        await app(scope | {"path": unquote(scope["path"].partition("?")[0])}, receive, send)

    return gateway


@pytest.mark.parametrize(("option", "other"), [("--conversation", "Tove?"), ("--person", "Tov%65")])
def test_a_name_that_the_gateway_would_change_erases_no_one_elses(run, start_server, option, other):
    home, variables = start_server(scope="admin", wrap=behind_api_gateway)
    said = [{"conversation_id": name, "speaker": name, "text": "Hello"} for name in ("Tove", other)]
    api = client_for(home)
    ok(api.post("/messages", json={"messages": said}))
    run("forget", option, other, "--yes", **variables)
    assert [each["id"] for each in ok(api.get("/conversations"))["items"]] == ["Tove"]


def test_a_person_is_previewed_first(mia):
    mia("chat", "Tove's nickname is Zorblet")
    assert "This would erase 1 fact, 1 message and 1 turn." in mia("forget", "--person", "Tove", code=1).err
    assert list(ids(mia)) == ["Zorblet"]
    mia("forget", "--person", "Tove", "--yes")
    assert ids(mia) == {}


@pytest.mark.slow
def test_a_person_goes_from_every_space_unless_one_is_named(run):
    for space in "abc":
        run("chat", "My desk is 9", "--user", "Bram", "--space", space)
    run("keys", "create", "--user", "Bram", "--space", "unused")
    assert list(run("forget", "--person", "Bram", "--space", "a", "--yes", "--json")["spaces"]) == ["a"]
    erased = run("forget", "--person", "Bram", "--yes", "--json")
    assert (list(erased["spaces"]), erased["removed"]["keys"]) == (["b", "c"], 1)


def test_saying_no_erases_nothing(run, monkeypatch):
    monkeypatch.setattr(forget, "confirm", lambda question, yes: False)
    run("chat", "My desk is 9")
    assert "Nothing was erased." in run("forget", "--all", code=1).err
    assert list(ids(run)) == ["9"]


@pytest.mark.parametrize("arguments", [[], ["--all", "abc"], ["--note", ""], ["--all", "--person", "Bram"]])
def test_it_takes_exactly_one_thing(run, arguments):
    assert "Name one thing" in run("forget", *arguments, "--yes", code=1).err
