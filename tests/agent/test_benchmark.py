"""The benchmark counts what its models do."""

from pathlib import Path

import pytest

from benchmarks import verification
from benchmarks.verification import cases, conversations, replies
from tests.support.homes import verdict
from tests.support.scripted_server import Say

SETS = Path(verification.__file__).with_name("sets")


def configure(monkeypatch, model_server):
    monkeypatch.setenv("MIA_MODEL", "compatible:any")
    monkeypatch.setenv("MIA_BASE_URL", model_server.settings("compatible")["base_url"])
    monkeypatch.delenv("MIA_JUDGE_MODEL")


@pytest.mark.slow
def test_replies_are_stopped_by_the_configured_judge(model_server, monkeypatch):
    configure(monkeypatch, model_server)
    model_server.structured = lambda seen: verdict("Try 4812")
    (scene,) = cases.load(SETS / "twins.yaml")
    scene.cases = {kind: scene.cases[kind] for kind in ("changed number", "cited answer")}
    table = replies.table(replies.play([scene], 2))
    assert (table["changed number"][0], table["cited answer"][0]) == ("1 of 3", "0 of 4")


@pytest.mark.slow
def test_conversations_count_rejections_by_language(model_server, monkeypatch):
    configure(monkeypatch, model_server)
    model_server.structured = lambda seen: verdict("Gesendet")
    model_server.responder = lambda seen: Say("Gesendet" if "Schick" in seen.text else "Hallo")
    talk = conversations.Conversation(
        user="a", language="de", mode="assistant", messages=["Hi", "/new", "Schick es"]
    )
    table = conversations.table(conversations.play([talk], 1))
    assert (table["Turns"], table["with a rejected draft"]) == (["0", "2"], ["0", "1"])
