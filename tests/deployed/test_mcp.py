"""MCP in both directions, in the deployed stack."""

import json
from urllib.parse import urlsplit

import httpx2
import pytest

from mia.access import Keys
from tests.support.cloud.stack import SECRET
from tests.support.mcp_clients import QUESTION, at_site, connected, edge, three_hops
from tests.support.oauth import as_official_client
from tests.support.parts import listed, over_http, parts_server

pytestmark = pytest.mark.slow


def test_the_official_client_uses_one_warm_function_twice(aws_site):
    client = aws_site.client()

    def use(mode, project):
        with at_site(client, mode=mode) as mia:
            assert "path_query" in mia.tools()
            facts = [edge("me", "team", "Hydraulics"), edge("Hydraulics", "project", project)]
            mia.call("store_knowledge", facts=facts)
            assert set(mia.values("path_query", source="me", target=project)) == {"Hydraulics", project}
            assert mia.values("answer_from_knowledge", question="Which project has Hydraulics?")[0] == project

    use("auto", "Heron")
    begun = len(aws_site.relay.calls)
    use("auto", "Osprey")
    use("legacy", "Plover")
    # A function reads its secret when it starts, and then keeps it.
    calls = [each for each in aws_site.relay.calls[begun:] if each.caller == "mcp"]
    assert calls
    assert "GetSecretValue" not in {each.operation for each in calls}
    with at_site(client, "read") as reader:
        assert "may only read" in reader.refusal("write_note", title="Tides", content="High")


def test_the_official_client_signs_in_by_oauth_to_one_of_an_applications_spaces(aws_site):
    keys, space = Keys(aws_site.home.stores), f"app-{aws_site.client().space}"
    secret, _ = keys.create_for_prefix("app-", "backend", "admin")
    backend = {"Authorization": f"Bearer {secret}", "Mia-Space": space, "Mia-User": "Zo%C3%AB"}
    http, emulator = aws_site.http, httpx2.URL(aws_site.stack.url)
    resource = http.get("/.well-known/oauth-protected-resource/mcp").json()["resource"]
    assert urlsplit(resource).netloc == http.headers["Host"]

    class ToTheEmulator(httpx2.AsyncHTTPTransport):
        """The API's name doesn't resolve, so it goes as the Host header alone."""

        async def handle_async_request(self, request):
            url = emulator.copy_with(raw_path=request.url.raw_path)
            sent = httpx2.Request(request.method, url, headers=request.headers, stream=request.stream)
            return await super().handle_async_request(sent)

    def allow(address):
        authorize = httpx2.URL(httpx2.get(address, trust_env=False).headers["Location"])
        request = http.get(authorize.raw_path.decode()).headers["Location"].removeprefix("/#consent=")
        answer = http.post("/oauth/consent", json={"request": request, "scope": "write"}, headers=backend)
        httpx2.get(answer.json()["url"], trust_env=False)

    def use(mia):
        mia.call("store_knowledge", facts=[edge("me", "team", "Hydraulics")])
        return mia.values("answer_from_knowledge", question="Which team am I in?")

    assert as_official_client(resource, use, allow, ToTheEmulator) == ["Hydraulics"]
    assert [each["subject"] for each in http.get("/facts", headers=backend).json()["items"]] == ["Zoë"]
    assert [each["name"] for each in http.get("/spaces", headers=backend).json()["items"]] == [space]
    assert http.get("/facts", headers=backend | {"Mia-Space": "team"}).status_code == 403
    assert [key.kind for key in keys.list(space)] == ["api", "oauth"]


@pytest.mark.redeploys
@pytest.mark.soak
def test_three_hops_on_a_separate_server_follow_a_replaced_edge(aws_site, tmp_path):
    parts, credentials, token = parts_server(tmp_path / "graph.json"), set(), SECRET["LOCKER_CODE"]

    def noting_credentials(app):
        async def noted(scope, receive, send):
            credentials.update(value for name, value in scope.get("headers", ()) if name == b"authorization")
            await app(scope, receive, send)

        return noted

    def ask(client):
        aws_site.model.play(*three_hops())
        turn = client.chat(QUESTION, mode="strict")
        assert [hit["kind"] for hit in turn["citations"]] == ["tool"] * 3, turn
        return turn["response"]

    with over_http(parts, noting_credentials) as url:
        server = {"url": url, "headers": {"Authorization": "Bearer ${LOCKER_CODE}"}}
        aws_site.change(MIA_MCP_SERVERS=listed(plm=server))
        client = aws_site.client()
        assert [each["status"] for each in client.post("/doctor/mcp")["items"]] == ["ok"]
        assert ask(client).endswith("Gasket G-22 [2]. Gasket G-22 supplied by Norvik Seals [3].")
        with connected(parts) as owner:
            owner.raw("relink", part="Impeller I-7", relation="sealed by", other="Gasket G-31")
        assert ask(client).endswith("Gasket G-31 [2]. Gasket G-31 supplied by Tessary Rubber [3].")
    assert credentials == {f"Bearer {token}".encode()}
    assert token not in json.dumps(aws_site.stack.synthesized.template) + aws_site.stack.logs()
