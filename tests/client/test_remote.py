"""The commands against a server."""

import json
import re
import threading

import pytest

import mia
from mia.client.remote import Connection, RemoteMia, connection, upkeep
from mia.errors import MiaError
from tests.support.homes import WordEmbedder, fact
from tests.support.loopback import Answer, Loopback
from tests.support.scripted_server import Call, Fail, Say


@pytest.fixture
def history(tmp_path):
    def write(*texts):
        lines = (
            {"conversation_id": "c", "speaker": "Bram", "text": text, "at": f"{1900 + n}-03-01"}
            for n, text in enumerate(texts)
        )
        (tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
        return tmp_path / "old.jsonl"

    return write


@pytest.mark.slow
def test_the_output_is_that_of_the_local_commands(run, start_server, history):
    _, remote = start_server(inject_failure="write_note")
    local = {"INJECT_FAILURE": "write_note", "MIA_TOOL_RETRY_DELAY": 0}
    path = history("I live in Lisbon", "I moved to Porto", "The boiler is in the attic")
    for arguments in [
        ["import", path],
        ["import", path],
        ["facts", "--history"],
        ["facts", "--as-of", "1900-06-01", "--subject", "bram"],
        ["search", "Lisbon", "--kind", "message"],
        ["search", "zebra"],
        ["reindex"],
        ["pending", "--run"],
        ["chat", "My bank is Orvel"],
        ["chat", "What is my bank?", "--mode", "strict"],
        ["chat", "Write a note: buy milk"],
    ]:
        there, here = (
            re.sub("[0-9a-f]{32}", "ID", "|".join(run(*arguments, **each))) for each in (remote, local)
        )
        assert there == here, arguments


@pytest.mark.slow
def test_an_interactive_chat_keeps_its_conversation(run, start_server):
    home, remote = start_server()
    printed = run("chat", "--conversation", "c", typed="I live in Oslo\n/facts\nWhere do I live?\n", **remote)
    assert "user\tlocation\tOslo" in printed.out
    assert home.runtime("team").memory.messages.conversation("c").record.length == 4


@pytest.mark.slow
def test_a_tool_call_shows_while_it_runs(start_server, model_server):
    shown = threading.Event()

    @mia.tool
    def slow() -> str:
        """Takes a while."""
        assert shown.wait(30)
        return "done"

    _, remote = start_server(tools=[slow], **model_server.settings("compatible"))
    model_server.play(Call(("slow", {})), Say("Well."))
    server = RemoteMia(Connection(*remote.values()))
    turn = server.chat("Go", observe=lambda event: event.kind == "call" and shown.set())
    assert [(each.ok, each.attempts) for each in turn.actions] == [(True, 1)]


@pytest.mark.slow
def test_a_large_import_goes_in_requests_that_fit(run, start_server, history):
    _, remote = start_server()
    path = history(*["Hm"] * 110, *["語" * 70_000] * 20)
    assert run("import", path, "--json", **remote)["added"] == 130


@pytest.mark.slow
def test_extract_states_the_cost_fails_with_the_cause_and_resumes(run, start_server, history, model_server):
    _, remote = start_server(**model_server.settings("compatible"))
    assert "`mia extract`" in run("import", history("Finally joined Acme"), **remote).err
    assert "1 message takes 1 call" in run("extract", code=1, **remote).err
    assert model_server.seen == []
    model_server.structured = lambda seen: Fail(400, message="no such model")
    assert "no such model" in run("extract", "--yes", code=1, **remote).err
    model_server.structured = lambda seen: {"facts": [fact("employer", "Acme", "joined Acme")]}
    assert run("extract", "--yes", "--json", **remote) == {"messages": 1, "facts": 1}


@pytest.mark.slow
def test_failed_work_is_shown_and_can_be_run_again(run, start_server, history):
    embedder = WordEmbedder(fails=lambda text: MiaError("No credit."))
    _, remote = start_server(embedder=embedder)
    run("import", history("Hello there"), **remote)
    assert "embed\t1\tNo credit." in run("pending", "--run", code=1, **remote).out
    assert "Reindexing stopped" in run("reindex", code=1, **remote).err
    embedder.fails = lambda text: None
    assert "embed" not in run("pending", "--run", **remote).out


def test_it_does_not_wait_for_ever_on_a_server_that_does_no_work(run, start_server, history, monkeypatch):
    monkeypatch.setattr(upkeep, "STALL_SECONDS", 0)
    _, remote = start_server(working=False)
    assert "is not moving" in run("import", history("Hello"), code=1, **remote).err


@pytest.mark.slow
def test_a_write_whose_answer_is_lost_happens_once(run, start_server):
    def losing_the_first_answer(app):
        lost = []

        async def gateway(scope, receive, send):
            async def as_timeout(message):
                await send(message | {"status": 504})

            if scope["method"] == "POST" and not lost:
                lost.append(scope)
                return await app(scope, receive, as_timeout)
            return await app(scope, receive, send)

        return gateway

    home, remote = start_server(wrap=losing_the_first_answer)
    run("chat", "I live in Oslo", "--conversation", "c", **remote)
    assert home.runtime("team").memory.messages.conversation("c").record.length == 2


def test_it_waits_as_long_as_the_server_asks(run, monkeypatch):
    waits, answers = [], [Answer({}, 429, {"Retry-After": "17"}), Answer({"items": [], "next": None})]
    monkeypatch.setattr(connection.time, "sleep", waits.append)
    with Loopback(lambda request: answers.pop(0)) as server:
        assert "again in 17 s" in run("facts", MIA_URL=server.url, MIA_API_KEY="k").err
    assert waits == [17]


def test_mistakes_with_the_key_are_named(run, start_server):
    _, remote = start_server(scope="read")
    run("search", "x", "--space", "team", "--user", "user", **remote)
    for arguments, changes, cause in [
        (["facts", "--space", "default"], {}, "is for the space team, not default"),
        (["search", "x", "--user", "bram"], {}, "is for the user user, not bram"),
        (["chat", "Hi"], {}, "scope write, not read"),
        (["facts", "--subject", "\udcff"], {}, "not valid text"),
        (["facts"], {"MIA_API_KEY": "mia_x"}, "MIA_API_KEY: The key is wrong"),
        (["facts"], {"MIA_API_KEY": "“key”"}, "Copy it again"),
        (["facts"], {"MIA_API_KEY": ""}, "MIA_URL needs MIA_API_KEY"),
    ]:
        assert cause in run(*arguments, code=1, **remote | changes).err


@pytest.mark.parametrize(
    ("answer", "cause", "requests"),
    [
        (None, "Can't reach", connection.ATTEMPTS),
        (Answer("<html>"), "can't read", 1),
        (Answer("<html>", 404), "not as Mia", 1),
        (Answer("", 307, {"Location": "/elsewhere"}), "HTTP 307", 1),
    ],
)
def test_a_server_that_is_not_mia_is_named(run, monkeypatch, answer, cause, requests):
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0)
    with Loopback(lambda request: answer) as server:
        assert cause in run("facts", code=1, MIA_URL=server.url, MIA_API_KEY="k").err
    assert len(server.received) == requests
