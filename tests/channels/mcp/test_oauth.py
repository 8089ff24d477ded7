"""OAuth for /mcp, step by step."""

import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from mia.access import Keys, grants
from mia.channels.http import create_app
from tests.support.api import client_for, ok, prefix_client, problem
from tests.support.oauth import REDIRECT, OAuthClient, call_tool, query_of

FACT = {"subject": "me", "attribute": "team", "value": "Hydraulics"}


@pytest.fixture
def stranger(home):
    return TestClient(create_app(home))


@pytest.fixture
def client(stranger):
    return OAuthClient(stranger)


@pytest.fixture
def ilse(home):
    return client_for(home, scope="admin")


def refusal(response, status=400):
    assert (response.status_code, response.headers.get("Location")) == (status, None), response.text
    return response.json()["error"]


def works(client, tokens):
    return call_tool(client.http, tokens["access_token"], "list_facts").status_code == 200


def may_write(client, tokens):
    answer = call_tool(client.http, tokens["access_token"], "store_knowledge", facts=[FACT])
    return not ok(answer)["result"].get("isError")


def stored(home):
    with closing(sqlite3.connect(home.settings.home / "mia.db")) as database:
        return database.execute("SELECT * FROM items").fetchall()


def test_a_client_finds_its_way_from_a_401(stranger):
    for headers in ({}, {"Authorization": "Bearer stale"}):
        challenge = stranger.post("/mcp", json={}, headers=headers).headers["WWW-Authenticate"]
        resource = ok(stranger.get(challenge.split('resource_metadata="')[1].rstrip('"')))
    assert resource == ok(stranger.get("/.well-known/oauth-protected-resource"))
    server = ok(stranger.get("/.well-known/oauth-authorization-server"))
    assert (resource["resource"], resource["authorization_servers"]) == (
        "http://testserver/mcp",
        [server["issuer"]],
    )
    assert server["code_challenge_methods_supported"] == ["S256"]


def test_strangers_store_nothing_and_no_secret_is_stored(home, stranger, client, ilse):
    before = stored(home)
    for _ in range(3):
        assert OAuthClient(stranger).authorize().status_code == 302
    assert stored(home) == before
    confidential = OAuthClient(stranger, token_endpoint_auth_method="client_secret_post")
    code = confidential.code(ilse)
    assert refusal(confidential.exchange(code, client_secret="0" * 32), 401) == "invalid_client"
    tokens = ok(confidential.exchange(code))
    for secret in (
        code,
        tokens["access_token"],
        tokens["refresh_token"],
        confidential.credentials["client_secret"],
    ):
        assert secret[-32:] not in repr(stored(home))


@pytest.mark.slow
def test_a_code_works_once_for_its_own_client_verifier_and_redirect(stranger, client, ilse, advance):
    code = client.code(ilse)
    assert not works(client, {"access_token": code})
    assert refusal(client.exchange(code, code_verifier="w" * 50)) == "invalid_grant"
    assert refusal(client.exchange(code, redirect_uri=f"{REDIRECT}2")) == "invalid_request"
    assert refusal(client.exchange(code, resource="https://other.example/mcp")) == "invalid_target"
    assert refusal(client.refresh(code)) == "invalid_grant"
    assert refusal(OAuthClient(stranger).exchange(code)) == "invalid_grant"
    tokens = ok(client.exchange(code, resource="http://testserver/mcp"))
    assert refusal(client.exchange(tokens["refresh_token"])) == "invalid_grant"
    assert may_write(client, tokens)
    assert ok(ilse.get("/facts"))["items"][0]["subject"] == "ilse"
    assert refusal(client.exchange(code)) == "invalid_grant"
    assert not works(client, tokens)

    code, request = client.code(ilse), client.request()
    advance(31 * 60)
    assert refusal(client.exchange(code)) == "invalid_grant"
    assert "expired" in problem(ilse.get("/oauth/consent", params={"request": request}), 404)


def test_a_bad_request_for_access_is_never_redirected(client):
    id = client.credentials["client_id"]
    for changes, error in [
        ({"redirect_uri": "https://other.example/callback"}, "invalid_request"),
        ({"redirect_uri": "https://chat.example:8443/callback"}, "invalid_request"),
        ({"client_id": f"A{id}"}, "invalid_request"),
        ({"client_id": client.request()}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge": ""}, "invalid_request"),
        ({"state": "s" * 2001}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
    ]:
        assert refusal(client.authorize(**changes)) == error
    assert client.authorize(resource="http://testserver/", scope="openid read", prompt="consent").is_redirect


def test_malformed_requests_are_the_senders_fault(stranger, client):
    form = {"Content-Type": "multipart/form-data; boundary=b"}
    answers = [
        *(
            stranger.get("/.well-known/oauth-authorization-server", headers={"Host": each})
            for each in ("a:99999", "1.2.3.999", "xn--")
        ),
        stranger.post("/oauth/register", content=b'{"redirect_uris": ["https://a.example/\\ud800"]}'),
        stranger.post("/oauth/token", content=b"\xff", headers=form),
        stranger.post("/oauth/token", headers={"Authorization": b"Basic \xff"}),
        stranger.post("/oauth/token", files={"client_id": b"x", "resource": b"x"}),
        stranger.post("/oauth/revoke", data=client.credentials, files={"token": b"x"}),
        client.exchange("é", code_verifier="é"),
    ]
    assert [each.text for each in answers if each.is_server_error] == []


@pytest.mark.slow
def test_the_redirects_that_may_be_registered(stranger, ilse):
    unsafe = [
        "http://chat.example/cb",
        "javascript:alert(1)",
        f"{REDIRECT}#x",
        "https://a.example@b.example/",
    ]
    for uris in [*([REDIRECT, each] for each in unsafe), [REDIRECT + "x" * 2000], None]:
        assert (
            refusal(stranger.post("/oauth/register", json={"redirect_uris": uris})) == "invalid_redirect_uri"
        )
    problem(stranger.post("/oauth/register", json={"client_name": "x" * 20_000}), 413)
    for registered, used, destination in [
        ("http://127.0.0.1/cb", "http://127.0.0.1:5173/cb", "127.0.0.1:5173"),
        ("editor://mcp/cb?a=", "editor://mcp/cb?a=", "editor://mcp"),
    ]:
        client = OAuthClient(stranger, redirect_uris=[registered], client_name="Ed\u202e\nitor")
        asked = ok(ilse.get("/oauth/consent", params={"request": client.request(redirect_uri=used)}))
        assert (asked["client"], asked["destination"]) == ("Ed itor", destination)
        assert works(client, ok(client.exchange(client.code(ilse, redirect_uri=used), redirect_uri=used)))


@pytest.mark.slow
def test_no_more_is_granted_than_was_asked_for_allowed_and_chosen(home, client, ilse):
    def answer(user, request, scope):
        return user.post("/oauth/consent", json={"request": request, "scope": scope})

    for user, request in (
        (client_for(home, scope="read"), client.request()),
        (ilse, client.request(scope="read")),
    ):
        assert ok(user.get("/oauth/consent", params={"request": request}))["scope"] == "read"
        problem(answer(user, request, "write"), 422)
    problem(answer(ilse, client.request(scope="admin"), "admin"), 422)
    problem(answer(ilse, f"A{client.request()}", "read"), 404)
    assert query_of(ok(answer(ilse, client.request(), None))["url"])["error"] == "access_denied"
    assert {key.kind for key in Keys(home.stores).list()} == {"api"}

    reading = client.sign_in(ilse, "read")
    assert (reading["scope"], may_write(client, reading)) == ("read", False)
    assert refusal(client.refresh(reading["refresh_token"], scope="read write")) == "invalid_scope"
    narrowed = ok(client.refresh(client.sign_in(ilse)["refresh_token"], scope="read"))
    assert not may_write(client, narrowed)
    assert may_write(client, ok(client.refresh(narrowed["refresh_token"])))


@pytest.mark.slow
def test_tokens_rotate_and_a_late_replay_ends_the_grant(client, ilse, advance):
    first = client.sign_in(ilse)
    assert not works(client, {"access_token": first["refresh_token"]})
    assert refusal(client.refresh(first["access_token"])) == "invalid_grant"
    advance(3601)
    assert not works(client, first)
    second = ok(client.refresh(first["refresh_token"]))
    assert refusal(client.refresh(first["refresh_token"])) == "invalid_grant"
    assert works(client, second)
    advance(61)
    assert refusal(client.refresh(first["refresh_token"])) == "invalid_grant"
    assert not works(client, second)

    unused = client.sign_in(ilse)
    advance(91 * 24 * 3600)
    assert refusal(client.refresh(unused["refresh_token"])) == "invalid_grant"


@pytest.mark.slow
def test_each_way_to_revoke_ends_both_tokens(home, stranger, client, run):
    def key_of(user):
        return user.headers["Authorization"].split()[1]

    for revoke in (
        lambda user, tokens: client.post("revoke", token=tokens["access_token"]),
        lambda user, tokens: client.post("revoke", token=tokens["refresh_token"]),
        lambda user, tokens: run("keys", "revoke", tokens["access_token"][4:16]),
        lambda user, tokens: run("keys", "revoke", key_of(user)),
        lambda user, tokens: ok(user.delete("/people/ilse")),
    ):
        user = client_for(home, scope="admin")
        tokens = client.sign_in(user)
        OAuthClient(stranger).post("revoke", token=tokens["access_token"])
        assert works(client, tokens)
        assert "oauth, Chatter" in run("keys", "list", "--space", "team").out
        revoke(user, tokens)
        assert not works(client, tokens)
        assert refusal(client.refresh(tokens["refresh_token"])) == "invalid_grant"


@pytest.mark.slow
def test_a_user_has_a_limited_number_of_grants_and_expired_ones_go(home, client, ilse, advance, monkeypatch):
    monkeypatch.setattr(grants, "MOST_GRANTS", 2)
    client.sign_in(ilse), client.code(ilse), client.sign_in(client_for(home, "bram"))
    refused = ilse.post("/oauth/consent", json={"request": client.request(), "scope": "read"})
    assert "mia keys revoke" in problem(refused, 422)
    advance(301)
    client.sign_in(ilse)
    assert sum(key.kind == "oauth" for key in Keys(home.stores).list()) == 3


@pytest.mark.slow
def test_the_first_release_neither_fails_on_the_new_keys_nor_accepts_them(home, client, ilse, released):
    secrets = [client.sign_in(ilse)["access_token"], prefix_client(home).headers["Authorization"].split()[1]]
    assert released(f"""
        from mia.access import Keys, UnknownKey
        keys = Keys(home.stores)
        answer = [key.space for key in keys.list()]
        for secret in {secrets}:
            try:
                answer.append(keys.authenticate(secret).kind)
            except UnknownKey:
                pass
    """) == ["team"]
