"""Drafts, stopping, trying again and approvals, in both homes."""

import base64
import os
import threading
import time

import pytest

from mia.stores.local.table import SqliteTable
from mia.stores.ports import Put
from tests.deployed.scenarios import citing
from tests.deployed.test_recovery import REFUSED, failing, hurry_the_watch
from tests.support.script import Call, Say
from tests.support.waiting import eventually

ESSAY = " ".join(f"word{number}" for number in range(60))
POLL = 0.05


def begin(client, message):
    body = {"message": message, "conversation_id": "talk"}
    return client.send("POST", "/chat", body, Prefer="respond-async").json()["id"]


@pytest.mark.slow
def test_an_essay_is_stopped_and_then_edited(site):
    client, hold = site.client(), threading.Event()
    site.model.play(Say(ESSAY, hold=hold), Say("A short one."))
    id = begin(client, "Write an essay")
    draft = eventually(lambda: client.get(f"/turns/{id}/events")["draft"])
    assert site.client(client.space, "bram").send("POST", f"/turns/{id}/stop").status_code == 403

    stopped = client.post(f"/turns/{id}/stop")

    assert site.model.closed.wait(60)
    assert (stopped["status"], stopped["stopped"], stopped["draft"]) == ("completed", True, None)
    assert stopped["response"].startswith(draft.strip())
    assert client.ended(client.post(f"/turns/{id}/retry", message="Be brief"))["response"] == "A short one."
    assert [each["text"] for each in client.get("/conversations/talk/messages")["items"]] == [
        "Be brief",
        "A short one.",
    ]
    assert client.send("POST", f"/turns/{id}/retry").status_code == 409


@pytest.mark.slow
def test_an_approved_call_runs_once_though_its_turn_was_never_started(site, tmp_path):
    client, file = site.client(), tmp_path / "lines"
    site.model.play(
        Call(("append_line", {"path": str(file), "line": "hello"})), Say("Shall I?"), Say("Added.")
    )
    path = f"/approvals/{client.chat('Add a line')['approval']['id']}"
    assert site.client(client.space, "bram").send("POST", path, {"approve": True}).status_code == 403
    assert not file.exists()

    with site.intercepting(failing("api", "states", REFUSED)):
        turn = client.send("POST", path, {"approve": True}, Prefer="respond-async").json()
    hurry_the_watch(site, client)

    assert client.ended(turn)["response"] == "Added."
    assert client.send("POST", path, {"approve": True}).status_code == 409
    assert file.read_text() == "hello\n"


@pytest.mark.slow
def test_a_file_in_a_temporary_chat_is_cited_and_leaves_no_copy(site):
    client = site.client()
    payslip = {"name": "pay.md", "content": base64.b64encode(b"Net pay: 3141 quillmarks").decode()}
    site.model.play(citing("quillmarks", "It is 3141."))
    turn = client.chat("What is my pay?", temporary=True, attachments=[payslip])
    assert [each["title"] for each in turn["citations"]] == ["pay.md"]
    assert client.send("DELETE", "/conversations/talk").status_code == 200
    assert site.holding("quillmarks") == []


@pytest.mark.slow
def test_a_slow_reply_is_seen_as_it_is_written(site, request, record_property, monkeypatch):
    """benchmarks/streaming.py reports what this records."""
    client, began, local_writes, write = site.client(), [], [], SqliteTable.write

    def counting(table, writes):
        local_writes.extend(
            each for each in writes if isinstance(each, Put) and "drafts/" in each.key.partition
        )
        write(table, writes)

    monkeypatch.setattr(SqliteTable, "write", counting)
    for _ in range(int(os.environ.get("STREAMING_ROUNDS", "1"))):
        site.model.play(lambda seen: began.append(time.monotonic()) or Say(ESSAY, pause=0.05))
        calls, drafts = len(site.relay.calls), {}
        local_writes.clear()
        id = begin(client, "Write an essay")
        while (events := client.get(f"/turns/{id}/events"))["status"] == "running":
            drafts.setdefault(events["draft"], time.monotonic())
            time.sleep(POLL)
        drafts.pop(None, None)
        assert len(drafts) > 1
        assert all(map(ESSAY.startswith, drafts))
        puts = (each for each in site.relay.calls[calls:] if each.operation == "TransactWriteItems")
        writes = len(local_writes) + sum(
            b"drafts/" in each.body and b"turn-links/" not in each.body for each in puts
        )
        figures = {
            "first words (s)": min(drafts.values()) - began[-1],
            "whole reply (s)": time.monotonic() - began[-1],
            "draft writes": writes,
        }
        record_property("streaming", (request.node.callspec.id, figures))
