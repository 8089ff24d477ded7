"""Erasing over HTTP."""

import pytest

from mia.access import Keys
from mia.channels.http.routes import erasure
from tests.erasure.helpers import said
from tests.support.api import client_for, ok, pages, problem

NICKNAME = {"subject": "Tove", "attribute": "nickname", "value": "Zorblet"}
ONCE = {"Idempotency-Key": "k"}


@pytest.fixture
def api(home):
    return client_for(home, scope="admin", space="default")


@pytest.mark.slow
def test_a_fact_a_note_and_a_conversation(home_stores, api, settle, holding):
    fact = ok(api.post("/facts", json=NICKNAME))
    note = ok(api.post("/notes", json={"title": "Zorblet", "content": "Call her"}))
    ok(api.post("/messages", json={"messages": [said("1", "Zorblet rang", conversation="a/b")]}))
    settle()

    for path, kind in [
        (f"/facts/{fact['id']}", "facts"),
        (f"/notes/{note['id']}", "notes"),
        ("/conversations/a/b", "messages"),
    ]:
        assert ok(api.delete(path))["removed"][kind] == 1
        assert "There is no" in problem(api.delete(path), 404)
    settle()
    assert holding("Zorblet") == []


def test_each_route_takes_its_scope_and_stays_in_its_space(home, api):
    id = ok(api.post("/facts", json=NICKNAME))["id"]
    reader, writer = (client_for(home, scope=scope, space="default") for scope in ("read", "write"))
    stranger = client_for(home, scope="admin", space="other")
    for path in (f"/facts/{id}", "/notes/a", "/conversations/a"):
        problem(reader.delete(path), 403)
    for path in ("/memory", "/people/Tove"):
        problem(writer.delete(path), 403)
    for path in (f"/facts/{id}", "/people/Tove"):
        problem(stranger.delete(path), 404)
    ok(stranger.delete("/memory"))
    assert ok(api.get(f"/facts/{id}"))["value"] == "Zorblet"


@pytest.mark.parametrize("path", ["/facts/{id}", "/memory"])
def test_a_retry_gets_the_same_answer_and_spares_what_came_since(api, path):
    path = path.format(**ok(api.post("/facts", json=NICKNAME)))
    first = ok(api.delete(path, headers=ONCE))
    ok(api.post("/facts", json=NICKNAME))
    assert ok(api.delete(path, headers=ONCE)) == first
    assert len(ok(api.get("/facts"))["items"]) == 1


def test_out_of_time_it_answers_202_and_the_next_read_finds_nothing(api, monkeypatch):
    monkeypatch.setattr(erasure, "SECONDS", 0)
    ok(api.post("/facts", json=NICKNAME))
    response = api.delete("/memory", headers=ONCE)
    assert (response.status_code, response.json()["status"]) == (202, "running")
    assert ok(api.get("/facts"))["items"] == []


def test_a_person_loses_their_keys_to_this_space_only(home, api, stores):
    here, elsewhere = (client_for(home, "tove", space=space) for space in ("default", "other"))
    ok(api.post("/facts", json=NICKNAME))

    preview = ok(api.delete("/people/Tove", params={"preview": True}))
    assert (preview["status"], len(Keys(stores).list())) == ("preview", 3)
    assert ok(api.delete("/people/Tove"))["removed"] == preview["removed"]

    problem(here.get("/facts"), 401)
    ok(elsewhere.get("/facts"))


def test_a_conversation_with_gaps_can_be_paged_from_either_end(api, mia):
    lines = ["One", "Two", *["My cat is Zorblet"] * 4, "Three", *["My cat is Zorblet"] * 4]
    mia.add_messages(said(str(number), text) for number, text in enumerate(lines))
    mia.catch_up()
    mia.forget(mia.facts()[0].id)
    for first, texts in [("oldest", ["One", "Two", "Three"]), ("newest", ["Three", "Two", "One"])]:
        found = pages(api, "/conversations/c/messages", first=first, limit=1)
        assert [message["text"] for page in found for message in page] == texts


@pytest.mark.slow
def test_every_route_previews(api, mia, memory):
    fact = ok(api.post("/facts", json=NICKNAME))
    note = ok(api.post("/notes", json={"title": "Names", "content": "Zorblet"}))
    document = ok(api.put("/documents", json={"source": "a", "title": "A", "text": "Zorblet sings."}))
    mia.chat("Who is Zorblet?", conversation_id="c")
    before = [ok(api.get(each)) for each in ("/facts", "/notes", "/documents", "/conversations/c/messages")]
    paths = [
        f"/facts/{fact['id']}",
        f"/notes/{note['id']}",
        f"/documents/{document['id']}",
        "/conversations/c",
    ]

    for path in [*paths, "/people/Tove", "/memory"]:
        seen = ok(api.delete(path, params={"preview": True, "thorough": True}, headers=ONCE))
        assert seen["status"] == "preview"
        assert path == "/memory" or "Zorblet" in seen["items"][0]["text"]
        assert "since it was shown" in problem(api.delete(path, params={"shown": "other"}), 409)

    assert [
        ok(api.get(each)) for each in ("/facts", "/notes", "/documents", "/conversations/c/messages")
    ] == before


def test_a_note_that_has_changed_since_it_was_read_stays(api):
    note = ok(api.post("/notes", json={"title": "Shop", "content": "milk"}))
    path, stale = f"/notes/{note['id']}", {"version": note["version"]}
    ok(api.put(path, json={"title": "Shop", "content": "milk, eggs"}))
    saving = problem(api.put(path, json={"title": "Shop", "content": "tea", **stale}), 409)
    assert problem(api.delete(path, params=stale), 409) == saving.replace("saved", "erased")
    assert ok(api.get(path))["content"] == "milk, eggs"
