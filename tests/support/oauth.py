"""OAuth against Mia: step by step, and by the official client."""

import hashlib
import queue
from base64 import urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl, urlsplit

import httpx2
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from tests.support.api import ok
from tests.support.mcp_clients import connected

REDIRECT = "https://chat.example/callback"
VERIFIER = "v" * 50
CHALLENGE = urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


class OAuthClient:
    """`stranger` sends no key."""

    def __init__(self, stranger, **metadata):
        self.http = stranger
        usual = {"client_name": "Chatter", "redirect_uris": [REDIRECT], "token_endpoint_auth_method": "none"}
        response = stranger.post("/oauth/register", json=usual | metadata)
        assert response.status_code == 201, response.text
        self.credentials = {name: response.json().get(name, "") for name in ("client_id", "client_secret")}

    def authorize(self, **changes):
        query = {"client_id": self.credentials["client_id"], "redirect_uri": REDIRECT, "state": "s &=é"}
        query |= {"response_type": "code", "code_challenge": CHALLENGE, "code_challenge_method": "S256"}
        return self.http.get("/oauth/authorize", params=query | changes, follow_redirects=False)

    def request(self, **changes):
        return self.authorize(**changes).headers["Location"].removeprefix("/#consent=")

    def code(self, user, scope="write", **changes):
        answer = ok(user.post("/oauth/consent", json={"request": self.request(**changes), "scope": scope}))
        assert query_of(answer["url"])["state"] == "s &=é"
        return query_of(answer["url"])["code"]

    def exchange(self, code, **changes):
        fields = {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
        return self.post("token", **{**fields, "redirect_uri": REDIRECT, **changes})

    def refresh(self, token, **changes):
        return self.post("token", grant_type="refresh_token", refresh_token=token, **changes)

    def sign_in(self, user, scope="write"):
        return ok(self.exchange(self.code(user, scope)))

    def post(self, path, **fields):
        return self.http.post(f"/oauth/{path}", data=self.credentials | fields)


def call_tool(http, token, name, headers=(), **arguments):
    request = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": name, "arguments": arguments},
    }
    usual = {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": "2025-11-25"}
    return http.post(
        "/mcp", json=request, headers={**usual, "Authorization": f"Bearer {token}", **dict(headers)}
    )


def as_official_client(url, use, browse, transport=httpx2.AsyncHTTPTransport):
    """Runs `use` on the connected client. `browse` gets the address that it opens, on this thread."""
    opened = queue.Queue()

    async def open_url(address):
        opened.put(address)

    def http(**options):
        return httpx2.AsyncClient(transport=transport(), timeout=120, trust_env=False, **options)

    @asynccontextmanager
    async def signing_in():
        auth = BrowserAuth("Chatter <b>", open_url=open_url, http_client_factory=http)
        async with http(auth=auth) as client, streamable_http_client(url, http_client=client) as streams:
            yield streams

    def run():
        try:
            with connected(signing_in()) as mia:
                return use(mia)
        finally:
            opened.put(None)

    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(run)
        if address := opened.get():
            browse(address)
        return result.result()
