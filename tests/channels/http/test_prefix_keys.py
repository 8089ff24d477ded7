"""One key for an application's many spaces."""

from datetime import UTC, datetime

import pytest

from mia import clock
from mia.access import Keys
from mia.access.keys import SPACE_REQUESTS
from mia.errors import InvalidInput
from mia.memory.spaces.sharing import share
from mia.stores.ports import SYSTEM_SPACE
from tests.support.api import client_for, ok, pages, prefix_client, problem


def named(space, user=None):
    return {"Mia-Space": space} | ({} if user is None else {"Mia-User": user})


@pytest.mark.slow
def test_each_request_names_its_space_and_user(home):
    app = prefix_client(home)
    for space, user, city in (("app-1", "Ana", "Oslo"), ("app-2", "Bo", "Lima")):
        ok(app.post("/chat", json={"message": f"I live in {city}"}, headers=named(space, user)))
    for space, stated in (("app-1", [("Ana", "Oslo")]), ("app-2", [("Bo", "Lima")]), ("app-3", [])):
        facts = ok(app.get("/facts", headers=named(space)))["items"]
        assert [(each["subject"], each["value"]) for each in facts] == stated
    assert "Mia-Space" in problem(app.get("/facts"), 422)
    assert "1 to 64" in problem(app.get("/facts", headers=named("app-../team")), 422)
    for space in ("team", "app", "", "_system", "APP-1"):
        assert "app-*" in problem(app.get("/facts", headers=named(space)), 403)


def test_a_users_name_may_be_in_any_script(home):
    app = prefix_client(home)
    for header, user in ((None, "backend"), ("Jos%C3%A9", "José"), ("李".encode(), "李"), ("a+b@c", "a+b@c")):
        assert ok(app.get("/me", headers=named("app-1", header)))["user"] == user
    for header in ("", "%20", "x" * 201, "Jos%E9"):
        assert "Mia-User" in problem(app.get("/me", headers=named("app-1", header)), 422)


def test_a_user_alone_names_their_own_space(home):
    app, ana = prefix_client(home, "admin"), {"Mia-User": "ana"}
    assert ok(app.get("/me", headers=ana))["space"] == "app-ana"
    assert ok(app.patch("/spaces/app-1", json={}, headers=ana))["name"] == "app-1"
    assert ok(app.get("/me", headers={"Mia-User": "../team"}))["space"].startswith("app-_")
    for header in ("", "%20", "Jos%E9"):
        assert "Mia-User: must" in problem(app.get("/me", headers={"Mia-User": header}), 422)


def test_an_ordinary_key_may_name_only_its_own_space_and_user(api):
    ok(api.get("/me", headers=named("team", "ilse")))
    assert "space team" in problem(api.get("/me", headers=named("team-2")), 403)
    assert "user ilse" in problem(api.get("/me", headers=named("team", "bram")), 403)


@pytest.mark.parametrize("prefix", ["", "*", "app-*", "_", "_doctor-", "_system", "App", "a" * 64])
def test_a_prefix_is_the_start_of_a_name_that_a_user_could_choose(local_stores, prefix):
    with pytest.raises(InvalidInput, match="A prefix is"):
        Keys(local_stores).create_for_prefix(prefix, "backend")


def test_the_rate_limit_counts_by_space_and_its_counts_go_with_the_key(make_home, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: datetime(2030, 1, 1, 12, 0, 15, tzinfo=UTC))
    home = make_home(rate_limit=2)
    app, keys = prefix_client(home), Keys(home.stores)
    spaces = ["app-1", "app-1", "app-1", "app-2", "app-3"]
    assert [app.get("/me", headers=named(each)).status_code for each in spaces] == [200, 200, 429, 200, 200]
    (key,) = keys.list("app-9")
    assert key.last_used == datetime(2030, 1, 1, 12, 0, tzinfo=UTC)
    keys.revoke(key.id)
    problem(app.get("/me", headers=named("app-2")), 401)
    assert list(SPACE_REQUESTS.scan(home.stores.table(SYSTEM_SPACE))) == []


def test_erasing_an_end_user_leaves_the_applications_key(home):
    app = prefix_client(home, "admin")
    app.headers.update(named("app-1"))
    ok(app.post("/facts", json={"subject": "me", "attribute": "city", "value": "Oslo"}))
    assert ok(app.delete("/people/backend"))["removed"]["keys"] == 0
    assert ok(app.get("/facts"))["items"] == []


@pytest.mark.slow
def test_spaces_are_listed_and_configured_by_the_keys_that_open_them(home):
    app, own = prefix_client(home, "admin"), client_for(home, scope="admin", space="app-1")
    for name in ("app", "app-2", "app-1", "apple", "app-3"):
        home.runtime(name)
    for reader in ("app-2", "apple"):
        share(home.stores, reader, "app-1")
    listed = pages(app, "/spaces", limit=2)
    assert [[each["name"] for each in page] for page in listed] == [["app-1", "app-2"], ["app-3"]]
    assert (listed[0][0]["read_by"], listed[0][1]["reads"]) == (["app-2"], ["app-1"])
    assert [each["name"] for each in ok(own.get("/spaces"))["items"]] == ["app-1"]

    problem(app.get("/spaces/app-4"), 404)
    ok(app.patch("/spaces/app-4", json={"mode": "strict", "daily_tokens": 0}))
    assert ok(app.patch("/spaces/app-4", json={"mode": None}))["mode"] == "assistant"
    refused, answered = (
        ok(app.post("/chat", json={"message": "Hello"}, headers=named(each))) for each in ("app-4", "app-3")
    )
    assert (refused["status"], answered["status"]) == ("failed", "completed")
    assert [ok(app.get(f"/spaces/app-{n}"))["used_today"] > 0 for n in (2, 3)] == [False, True]

    problem(app.get("/spaces/apple"), 403)
    problem(app.patch("/spaces/apple", json={}, headers=named("app-1")), 403)
    problem(app.patch("/spaces/app-2", json={}, headers=named("app-1")), 422)
    problem(prefix_client(home).patch("/spaces/app-1", json={}), 403)
    ok(own.patch("/spaces/app-1", json={"mode": "assistant"}))
    assert "own allowance" in problem(own.patch("/spaces/app-1", json={"daily_tokens": None}), 403)
