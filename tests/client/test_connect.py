"""`mia.connect` beside `open_mia`, and the commands with a prefix key."""

import inspect
import re
import subprocess
import sys
from datetime import UTC, datetime

import pytest

import mia
from mia.access import Keys
from mia.client.remote import RemoteMia

THEN = datetime(2020, 5, 1, tzinfo=UTC)


def methods(kind):
    members = inspect.getmembers(kind, inspect.isfunction)
    return {name: inspect.signature(each) for name, each in members if not name.startswith("_")}


def test_every_public_method_has_its_remote_twin():
    assert methods(RemoteMia) == methods(mia.Mia)


@pytest.fixture
def server(start_server):
    """Its address, and a prefix key."""
    home, _ = start_server()
    return home.url, Keys(home.stores).create_for_prefix("app-", "backend", "admin")[0]


def story(memory):
    said = {"conversation_id": "old", "speaker": "Zoë", "at": THEN}
    messages = [{**said, "id": f"m{n}", "text": f"Crate {n} has come"} for n in range(101)]
    yield [memory.add_messages(messages), memory.add_messages(messages[:3]), memory.add_messages([])]
    turn = memory.chat("I live in Oslo", conversation_id="c", metadata={"app": "tutor"})
    assert memory.messages("c")[0].metadata == {"app": "tutor"}
    yield turn.response, memory.turn(turn.id) == turn
    for value in ("Orvel", "Orvel"):
        bank = memory.add_fact("me", "bank", value, stated_at=THEN, key="é")
    yield bank.subject, len(bank.sources), memory.add_fact("me", "pet", "cat", key="é").value
    yield memory.correct_fact(bank.id, "Tessary", key="k").value
    memory.catch_up()
    yield [each.sentence for each in memory.facts("me", history=True)]
    yield [each.value for each in memory.facts(as_of=THEN)], memory.profile()
    yield memory.search("Crate 57", k=1).items[0].text
    yield memory.forget(bank.id, preview=True).removed, memory.forget_conversation("c").removed
    for mistake in (
        lambda: memory.chat(" "),
        lambda: memory.turn("0" * 32),
        lambda: memory.search("x", k=0),
        lambda: memory.add_fact("me", "", "x"),
        lambda: memory.correct_fact("0" * 32, "x"),
        lambda: memory.add_messages([{**said, "text": "Hello"}, {**said, "text": ""}]),
        lambda: memory.forget(),
        lambda: memory.forget(bank.id, ".."),
        lambda: memory.forget(bank.id, shown="stale"),
        lambda: memory.forget_note("0" * 16),
        lambda: memory.forget_document("a/b?.md"),
        lambda: memory.forget_conversation("a/b?"),
    ):
        with pytest.raises(mia.MiaError) as raised:
            mistake()
        yield raised.type, str(raised.value)
    yield memory.forget_all().status, memory.facts()


@pytest.mark.slow
def test_the_results_and_errors_are_those_of_a_local_mia(server):
    with mia.open_mia(user="Zoë") as here, mia.connect(*server, space="app-1", user="Zoë") as there:
        assert list(story(there)) == list(story(here))


@pytest.mark.slow
def test_a_user_id_is_enough_and_a_with_block_is_optional(server):
    memory = mia.connect(*server, user="Zoë@Example.test")
    memory.add_fact("me", "city", "Oslo")
    for user, values in (("Zoë@Example.test", ["Oslo"]), ("zoë@example.test", [])):
        with mia.connect(*server, user=user) as again:
            assert [each.value for each in again.facts()] == values
    with memory:
        turn = memory.chat("Hello", temporary=True)
    with mia.connect(*server, user="Zoë@Example.test") as again, pytest.raises(mia.NotFound):
        again.messages(turn.conversation_id)


def test_a_wrong_argument_is_named(server):
    url, key = server
    for arguments, options, cause in [
        ((url, "mia_x"), {}, "`key`: The key is wrong"),
        ((url.removeprefix("http://"), key), {}, "`url`"),
        (server, {}, "Name one"),
        (server, {"space": "team"}, "for the space app-*, not team"),
        (server, {"space": "app-1\r\nX: y"}, "1 to 64"),
    ]:
        with pytest.raises(mia.MiaError, match=re.escape(cause)), mia.connect(*arguments, **options) as there:
            there.facts()


@pytest.mark.slow
def test_no_model_sdk_is_loaded(server):
    program = (
        "import sys, mia\n"
        "with mia.connect(*sys.argv[1:], space='app-1') as there: there.chat('I live in Oslo')\n"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program, *server], text=True).split())
    assert "httpx2" in loaded
    assert not loaded & {"anthropic", "openai", "boto3", "mcp", "fastembed", "onnxruntime", "numpy"}


@pytest.mark.slow
def test_the_commands_manage_an_applications_spaces(run, server, tmp_path):
    remote = dict(zip(("MIA_URL", "MIA_API_KEY"), server, strict=True))
    for space in ("app-1", "app-2"):
        run("chat", "I live in Oslo", "--space", space, "--user", "Zoë", **remote)
    assert "strict mode, with 9 tokens" in " ".join(
        run(
            "spaces", "set", "--space", "app-2", "--mode", "strict", "--daily-tokens", 9, **remote
        ).err.split()
    )
    listed = run("spaces", "--json", **remote)["items"]
    assert [(each["name"], each["daily_tokens"]) for each in listed] == [("app-1", None), ("app-2", 9)]
    assert "app-2" not in run("usage", "--space", "app-1", **remote).out
    run("export", tmp_path / "one.zip", "--space", "app-1", **remote)
    run("forget", "--all", "--yes", "--space", "app-1", **remote)
    assert ["Oslo" in run("facts", "--space", f"app-{n}", **remote).out for n in (1, 2)] == [False, True]
    run("import", tmp_path / "one.zip", "--space", "app-3", **remote)
    assert "Zoë\tlocation\tOslo" in run("facts", "--space", "app-3", **remote).out
    assert "--space" in run("facts", code=1, **remote).err
