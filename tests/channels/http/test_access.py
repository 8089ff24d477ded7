"""Keys, scopes, spaces and the rate limit."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from mia import clock
from mia.access import Keys, RateLimit, TooManyRequests, UnknownKey
from mia.access.keys import KEYS
from mia.stores.local.table import SqliteTable
from mia.stores.ports import SYSTEM_SPACE
from tests.support.api import client_for, ok, problem


def operations(api):
    paths = ok(api.get("/openapi.json"))["paths"]
    keyless = re.compile("/.well-known/|/oauth/(?!consent)")  # OAuth has errors of its own
    paths = {path: methods for path, methods in paths.items() if not keyless.match(path)}
    return [(method, re.sub("{.*}", "x", path)) for path in paths for method in paths[path]]


@pytest.fixture
def frozen(monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: datetime(2030, 1, 1, 12, 0, 15, tzinfo=UTC))


@pytest.mark.slow
def test_every_route_but_health_needs_a_key(api):
    del api.headers["Authorization"]
    answers = {path + method: api.request(method, path) for method, path in operations(api)}
    assert ok(answers.pop("/healthget")) == {"status": "ok"}
    assert problem(answers.pop("/sign-inpost"), 422) == "body: Field required"
    assert "webhook-signature" in problem(answers.pop("/webhooks/xpost"), 401)
    for path in ("events", "commands"):
        assert "MIA_SLACK_SIGNING_SECRET" in problem(answers.pop(f"/slack/{path}post"), 401)
    assert api.head("/health").status_code == 200
    for answer in answers.values():
        assert "Authorization: Bearer" in problem(answer, 401)
        assert answer.headers["WWW-Authenticate"].split()[0] == "Bearer"


@pytest.mark.slow
def test_a_read_key_can_search_but_change_nothing(home):
    api = client_for(home, scope="read")
    # The last checks each tool's scope.
    reading = ("/search", "/search/wake", "/context", "/markdown", "/sign-in", "/sign-out", "/mcp")
    changes = [(method, path) for method, path in operations(api) if method != "get" and path not in reading]
    changes.remove(("post", "/oauth/consent"))  # it grants no more than the key has
    for signed in ("/webhooks/x", "/slack/events", "/slack/commands"):  # these take no key
        changes.remove(("post", signed))
    assert [each for each in changes if api.request(*each).status_code != 403] == []
    assert "scope write, not read" in problem(api.post("/chat", json={"message": "Hi"}), 403)
    assert ok(api.post("/search", json={"query": "x"}))["items"] == []


def test_only_the_whole_live_key_is_accepted(home, api, advance):
    keys = Keys(home.stores)
    secret, key = keys.create("team", "bram", "read")
    brief, _ = keys.create("team", "bram", "read", expires=clock.now() + timedelta(seconds=60))

    def me(secret):
        return api.get("/me", headers={"Authorization": f"Bearer {secret}"})

    assert ok(me(secret))["user"] == ok(me(brief))["user"] == "bram"
    wrong = [me(each) for each in (secret[:-48] + "0" * 48, key.id, "mia_")]
    keys.revoke(key.id)
    advance(61)
    for answer in (*wrong, me(secret), me(brief)):
        assert "wrong, revoked or expired" in problem(answer, 401)


def test_the_secret_is_not_stored(home):
    secret, key = Keys(home.stores).create("team", "ilse", "write")
    stored = KEYS.get(home.stores.table(SYSTEM_SPACE), key.id)
    assert stored.record.key == key
    assert secret[-48:] not in repr(stored)


@pytest.mark.slow
def test_another_space_sees_nothing(home, api):
    turn = ok(api.post("/chat", json={"message": "I live in Oslo", "conversation_id": "c"}))
    note = ok(api.post("/notes", json={"title": "Oslo", "content": "Oslo"}))
    (fact,) = ok(api.get("/facts"))["items"]
    other = client_for(home, scope="admin", space="other")
    for path in (
        f"turns/{turn['id']}",
        f"messages/{turn['id']}",
        f"notes/{note['id']}",
        f"facts/{fact['id']}",
    ):
        problem(other.get(f"/{path}"), 404)
    problem(other.put(f"/notes/{note['id']}", json={"title": "x", "content": "x"}), 404)
    problem(other.get("/facts?space=team"), 422)
    for path in ("/facts", "/notes", "/conversations"):
        assert ok(other.get(path))["items"] == []
    assert ok(other.post("/search", json={"query": "Oslo"}))["items"] == []
    assert "space: Extra" in problem(other.post("/search", json={"query": "Oslo", "space": "team"}), 422)


@pytest.mark.usefixtures("frozen")
def test_a_key_over_its_limit_waits_for_the_next_minute_and_others_do_not(make_home, advance):
    home = make_home(rate_limit=2)
    api = client_for(home)
    *_, refused = answers = [api.get("/me") for _ in range(3)]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert ("MIA_RATE_LIMIT" in problem(refused, 429), refused.headers["Retry-After"]) == (True, "45")
    ok(api.get("/me", headers=client_for(home).headers))
    advance(45)
    ok(api.get("/me"))


def admitted(limit, key):
    try:
        limit.admit(key.id)
    except TooManyRequests:
        return False
    return True


@pytest.mark.slow
@pytest.mark.usefixtures("frozen")
@pytest.mark.parametrize("stores", ["local_stores", "moto_stores"])
def test_processes_share_one_limit(request, stores):
    stores = request.getfixturevalue(stores)
    _, key = Keys(stores).create("team", "ilse", "write")
    processes = [RateLimit(stores, 100) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda limit: sum(admitted(limit, key) for _ in range(110)), processes)
    assert sum(counts) == 100


@pytest.mark.usefixtures("frozen")
def test_a_flood_costs_few_writes_and_cannot_revive_a_key(local_stores, monkeypatch):
    _, key = Keys(local_stores).create("team", "ilse", "write")
    writes, write = [], SqliteTable.write
    monkeypatch.setattr(
        SqliteTable, "write", lambda table, batch: (writes.append(batch), write(table, batch))
    )
    limit = RateLimit(local_stores, 1200)
    assert sum(admitted(limit, key) for _ in range(5000)) == 1200
    assert len(writes) < 30
    Keys(local_stores).revoke(key.id)
    with pytest.raises(UnknownKey):
        RateLimit(local_stores, 1200).admit(key.id)
    assert Keys(local_stores).list() == []
