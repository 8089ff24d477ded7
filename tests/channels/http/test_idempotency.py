"""A write that is sent twice happens once."""

import pytest

from mia.errors import Unavailable
from mia.memory.conversations.messages import Messages
from mia.memory.spaces.idempotency import RECEIPTS
from tests.support.api import client_for, ok, problem

KEY = {"Idempotency-Key": "zebra key"}
WRITES = {
    "/chat": lambda text: {"message": text},
    "/facts": lambda text: {"subject": "a", "attribute": "b", "value": text},
    "/messages": lambda text: {"messages": [{"conversation_id": "c", "speaker": "s", "text": text}] * 2},
    "/notes": lambda text: {"title": text, "content": text},
}


@pytest.mark.parametrize("path", WRITES)
def test_a_key_belongs_to_one_request_and_keeps_no_text(home, api, path):
    body = WRITES[path]("zebra")
    first = ok(api.post(path, json=body, headers=KEY))
    assert ok(api.post(path, json=dict(reversed(body.items())), headers=KEY)) == first
    assert "different request" in problem(api.post(path, json=WRITES[path]("other"), headers=KEY), 422)
    assert "different request" in problem(api.post("/reindex", headers=KEY), 422)
    (receipt,) = RECEIPTS.scan(home.stores.table("team"))
    assert "zebra" not in repr(receipt)


def test_users_do_not_share_keys(home, api):
    ilse, bram = (
        ok(each.post("/notes", json=WRITES["/notes"]("x"), headers=KEY))
        for each in (api, client_for(home, "bram"))
    )
    assert (ilse["id"] != bram["id"], bram["author"]) == (True, "bram")


def test_a_late_retry_does_not_undo_a_later_edit(api):
    note = ok(api.post("/notes", json=WRITES["/notes"]("first"), headers=KEY))
    ok(api.put(f"/notes/{note['id']}", json=WRITES["/notes"]("second")))
    assert ok(api.post("/notes", json=WRITES["/notes"]("first"), headers=KEY))["content"] == "second"


def test_a_refused_request_does_not_use_the_key_up(api):
    backwards = {"valid_from": "2024-01-02", "valid_until": "2024-01-01"}
    refusal = api.post("/facts", json=WRITES["/facts"]("x") | backwards, headers=KEY)
    assert "valid_until must be later" in problem(refusal, 422)
    assert ok(api.post("/facts", json=WRITES["/facts"]("x"), headers=KEY))["value"] == "x"


def test_a_write_that_broke_off_is_finished_by_the_retry(api, monkeypatch):
    add = Messages.add

    def only_the_first(self, new, **options):
        add(self, new[:1], **options)
        raise Unavailable("The table is too busy.")

    with monkeypatch.context() as patch:
        patch.setattr(Messages, "add", only_the_first)
        problem(api.post("/messages", json=WRITES["/messages"]("x"), headers=KEY), 503)
    assert ok(api.post("/messages", json=WRITES["/messages"]("x"), headers=KEY))["added"] == 1
    assert len(ok(api.get("/conversations/c/messages"))["items"]) == 2
