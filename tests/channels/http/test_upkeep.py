"""Upkeep is queued a page at a time."""

from mia.background import upkeep
from mia.channels.http.routes import upkeep as routes
from tests.support.api import client_for, ok, problem


def add_conversations(api, count):
    messages = [
        {"conversation_id": str(n), "speaker": "s", "text": "Finally joined Acme"} for n in range(count)
    ]
    ok(api.post("/messages", json={"messages": messages}))


def test_reindexing_by_pages_reaches_every_kind_of_record(home, api, monkeypatch):
    monkeypatch.setattr(upkeep, "_REINDEX_PAGE", 2)
    add_conversations(api, 3)
    ok(api.post("/facts", json={"subject": "Acme", "attribute": "city", "value": "Ghent"}))
    ok(api.post("/notes", json={"title": "Acme", "content": "Acme"}))
    home.mia("team").catch_up()
    home.stores.index("team").clear()
    home.stores.files("team").delete("learned_facts.md")
    found = [ok(api.post("/reindex"))]
    while found[-1]["next"]:
        found.append(ok(api.post("/reindex", params={"cursor": found[-1]["next"]})))
    assert [each["records"] for each in found] == [2, 2, 1]
    home.mia("team").catch_up()
    assert len(ok(api.post("/search", json={"query": "Acme"}))["items"]) == 5
    assert "Ghent" in home.stores.files("team").get("learned_facts.md").text


def test_a_request_queues_extraction_and_never_calls_the_model(make_home, model_server, monkeypatch):
    api = client_for(make_home(**model_server.settings("compatible")))
    add_conversations(api, 5)
    exact = ok(api.get("/extraction"))
    monkeypatch.setattr(routes, "_COST_SAMPLE", 2)
    assert (ok(api.get("/extraction")), exact["calls"]) == (exact, 5)
    assert [ok(api.post("/extraction", json={"calls": 3}))["queued"] for _ in range(3)] == [3, 2, 0]
    assert ok(api.get("/pending?lane=extract"))["items"] == [{"lane": "extract", "records": 5, "error": None}]
    assert model_server.seen == []


def test_extraction_needs_a_model(api):
    assert "needs a language model" in problem(api.post("/extraction", json={"calls": 1}), 422)
