"""Prefix keys and OAuth tokens on every route. The routes come from the app, so a new one is covered."""

import re

import pytest
from fastapi.testclient import TestClient

from mia.channels.http import create_app
from mia.memory.spaces.space import space_names
from tests.support.api import client_for, ok, prefix_client, problem
from tests.support.oauth import OAuthClient, call_tool

KEYLESS = {
    *("/health", "/sign-in", "/webhooks/{id}", "/slack/events", "/slack/commands"),
    *("/.well-known/oauth-protected-resource/mcp", "/.well-known/oauth-authorization-server"),
    *("/oauth/register", "/oauth/authorize", "/oauth/token", "/oauth/revoke"),
}


@pytest.fixture
def stranger(home):
    return TestClient(create_app(home))


@pytest.fixture
def routes(stranger):
    """Those that take a key."""
    paths = stranger.app.openapi()["paths"]
    assert {path for path in paths for each in paths[path].values() if "security" not in each} == KEYLESS
    return [(method, path) for path in paths.keys() - KEYLESS for method in paths[path]]


def filled(path, value):
    return re.sub("{.*?}", value, path)


def statuses(client, routes, space, **headers):
    """The routes, by how they answer."""
    found = {}
    for method, path in routes:
        status = client.request(method, filled(path, space), headers=headers).status_code
        found.setdefault(status, set()).add(path)
    return found


@pytest.mark.slow
def test_no_route_lets_a_key_name_a_space_that_it_does_not_open(home, routes):
    for client in (prefix_client(home, "admin"), client_for(home, scope="admin", space="app-1")):
        for space in ("team", "app", "_system"):
            assert statuses(client, routes, space, **{"Mia-Space": space}).keys() == {403}
    unnamed = statuses(prefix_client(home, "admin"), routes, "team")
    assert (unnamed.pop(200), unnamed.pop(403)) == ({"/spaces", "/v1/models"}, {"/spaces/{space}"})
    assert (unnamed.pop(400), unnamed.pop(404)) == ({"/v1/chat/completions"}, {"/v1/models/{model}"})
    assert unnamed.keys() == {422}
    assert space_names(home.stores) == []


@pytest.mark.slow
def test_no_route_shows_or_changes_another_space_of_the_same_key(home, routes):
    app = prefix_client(home, "admin")
    app.headers["Mia-Space"] = "app-1"
    made = {
        "turns": app.post("/chat", json={"message": "I live in Quimbrel", "conversation_id": "c"}),
        "facts": app.post("/facts", json={"subject": "me", "attribute": "bank", "value": "Quimbrel"}),
        "notes": app.post("/notes", json={"title": "Quimbrel", "content": "Quimbrel"}),
        "documents": app.put("/documents", json={"source": "a.md", "title": "Quimbrel", "text": "Quimbrel"}),
        "imports": app.post("/imports", json={"name": "Quimbrel.jsonl", "size": 9}),
        "exports": app.post("/exports"),
    }
    ids = {name: response.json()["id"] for name, response in made.items()}
    ids |= {"messages": ids["turns"], "conversations": "c", "people": "backend"}
    home.mia("app-1").catch_up()

    def everything(space):
        reading = [
            filled(path, ids.get(path.split("/")[1], space)) for method, path in routes if method == "get"
        ]
        answers = {path: app.get(path, headers={"Mia-Space": space}).text for path in reading}
        return {path for path, text in answers.items() if "Quimbrel" in text}

    before = everything("app-1")
    assert len(before) > 10
    assert everything("app-2") == set()
    app.headers["Mia-Space"] = "app-2"
    assert ok(app.post("/search", json={"query": "Quimbrel"}))["items"] == []
    for method, path in routes:
        answer = app.request(method, filled(path, ids.get(path.split("/")[1], "app-2")))
        assert answer.status_code < 500
        assert "Quimbrel" not in answer.text
    assert everything("app-1") == before


@pytest.mark.slow
def test_an_oauth_token_opens_the_mcp_route_of_one_space_and_nothing_else(home, stranger, routes):
    app = prefix_client(home, "admin")
    for space, city in (("app-2", "Lima"), ("app-1", "Oslo")):
        app.headers["Mia-Space"] = space
        ok(app.post("/facts", json={"subject": "me", "attribute": "city", "value": city}))
    token = OAuthClient(stranger).sign_in(app)["access_token"]
    others = [each for each in routes if each != ("post", "/mcp")]
    assert statuses(stranger, others, "app-1", Authorization=f"Bearer {token}").keys() == {403}
    facts = ok(call_tool(stranger, token, "list_facts"))["result"]["structuredContent"]["items"]
    assert [each["value"] for each in facts] == ["Oslo"]
    for header in ({"Mia-Space": "app-2"}, {"Mia-User": "bram"}):
        problem(call_tool(stranger, token, "list_facts", header), 403)
