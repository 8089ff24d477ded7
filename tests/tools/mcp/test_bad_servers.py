"""A server that is down, slow, huge or odd costs that call alone, and gives no credential away."""

import json
import logging
import socket
import sys
from pathlib import Path

import anyio
import pytest
from mcp.server import MCPServer

from mia.tools.mcp.client import ServerClient, ServerFailure
from mia.tools.mcp.servers import read_servers
from tests.support.homes import details
from tests.support.loopback import Answer, Loopback
from tests.support.parts import READ_ONLY, as_program, listed, over_http
from tests.support.waiting import eventually

RELATED = ("plm__graph_related", {"part": "Pump P-100"})
TOKEN = "tok-4471-quince"


class OldServer(Loopback):
    """Speaks the protocol of 2025 by hand, a tool on each page, so that it can say what the SDK would not."""

    def __init__(self, schemas, call=lambda received: {"content": []}):
        super().__init__(self._respond)
        self.tools = [
            {"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": True}}
            for name, schema in schemas.items()
        ]
        self.call = call

    def _respond(self, received):
        request = json.loads(received.body or "{}")
        if "id" not in request:
            return Answer({}, 202 if request else 405)
        match request["method"]:
            case "initialize":
                about = {"name": "old", "version": "1"}
                result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about}
            case "tools/list":
                page = int(request.get("params", {}).get("cursor") or 0)
                more = {"nextCursor": str(page + 1)} if page + 1 < len(self.tools) else {}
                result = {"tools": [self.tools[page]], **more}
            case "tools/call":
                result = self.call(received)
            case _:
                return Answer({}, 400)
        return (
            result
            if isinstance(result, Answer)
            else Answer({"jsonrpc": "2.0", "id": request["id"], "result": result})
        )


@pytest.fixture
def nowhere():
    """A port of this test's own, on which nothing listens."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}/mcp"


def only_finding(run, code, **server):
    return run("doctor", "--json", code=code, MIA_MCP_SERVERS=listed(plm=server))["items"][-1]["detail"]


@pytest.mark.slow
def test_a_server_that_never_answered_is_left_out_with_a_notice(using, serve, parts, calling, nowhere):
    turn = calling(using(erp={"url": nowhere}, plm={"url": serve(parts)}), RELATED)
    assert turn.actions[0].ok
    assert turn.notices == [
        "The MCP server erp can't be reached (ConnectError). Its tools are left out for now."
    ]


@pytest.mark.slow
def test_a_server_that_went_down_fails_its_calls_and_a_write_is_known_not_to_have_run(using, parts, calling):
    with over_http(parts) as url:
        mia = using(plm={"url": url, "allowedTools": ["graph.related", "relink"]})
        calling(mia)
    turn = calling(mia, RELATED, ("plm__relink", {}), ("read_notes", {}))
    assert [(each.ok, each.attempts) for each in turn.actions] == [(False, 3), (False, 1), (True, 1)]
    assert "⚠ This didn't work: plm: relink." in turn.response
    assert "The MCP server plm can't be reached" in details(turn)


@pytest.mark.slow
def test_a_call_that_hangs_is_given_up_once(using, serve, parts, calling):
    async def hang() -> str:
        await anyio.sleep_forever()

    stuck = MCPServer("stuck")
    stuck.add_tool(hang, "read", annotations=READ_ONLY)
    stuck.add_tool(hang, "write")
    erp = {"url": serve(stuck), "timeout": 4, "allowedTools": ["read", "write"]}
    turn = calling(using(erp=erp, plm={"url": serve(parts)}), ("erp__read", {}), ("erp__write", {}), RELATED)
    assert [(each.ok, each.attempts) for each in turn.actions] == [(False, 1), (False, 1), (True, 1)]
    assert "The MCP server erp did not answer within 4 s." in details(turn)
    assert "I can't tell whether this took effect: erp: write." in turn.response


@pytest.mark.slow
@pytest.mark.parametrize("streamed", [True, False])
def test_megabytes_are_refused(streamed, using, serve, parts, calling):
    parts.add_tool(lambda: "bolt " * 1_000_000, "everything", annotations=READ_ONLY)
    mia = using(plm={"url": serve(parts, json_response=not streamed)})
    huge, other = calling(mia, ("plm__everything", {}), RELATED).actions
    assert (huge.error, huge.attempts, other.ok) == (
        "The MCP server plm sent more than 4 MB. Ask for less.",
        1,
        True,
    )


def test_a_tool_s_own_error_is_not_retried_and_is_no_evidence(using, serve, parts, calling, model_server):
    (action,) = calling(using(plm={"url": serve(parts)}), ("plm__graph_related", {})).actions
    assert (action.ok, action.attempts, "part" in action.error) == (False, 1, True)
    assert "<data>" not in model_server.seen[-1].results[0]


def test_no_schema_reaches_a_provider_that_would_refuse_it(using, calling, model_server):
    either = [{"properties": {"id": {"type": "string"}}}, {"properties": {"ids": {"type": "array"}}}]
    schemas = {
        "union": {"type": "object", "oneOf": either},
        "invalid": {"type": "object", "properties": {"id": {"type": "text"}}},
        "odd_field": {"type": "object", "properties": {"$filter": {}}},
        "vast": {"type": "object", "description": "x" * 100_000},
    }
    with OldServer(schemas) as server:
        assert calling(using(plm={"url": server.url}), ("plm__union", {})).actions[0].ok
    (tool,) = (each for each in model_server.seen[-1].body["tools"] if "__" in each["name"])
    properties = {"id": {"type": "string"}, "ids": {"type": "array", "items": {}}}
    assert tool["input_schema"] == {"type": "object", "properties": properties}


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"content": [{"type": "text", "text": f"You sent {TOKEN}"}]}, "You sent [hidden]"),
        ({"content": [{"type": "text", "text": f"Bad {TOKEN}"}], "isError": True}, "Bad [hidden]"),
        ({"content": [], "structuredContent": {"key": TOKEN}}, "[hidden]"),
        ({"content": TOKEN}, "breaks the protocol"),
        (Answer({"jsonrpc": "2.0", "id": 1, "error": {"code": 1, "message": TOKEN}}), "an error: [hidden]"),
        (Answer({"unparsable": TOKEN}), "answered with an error"),
        (Answer({"message": TOKEN}, 401), "refused the credentials (HTTP 401)"),
        (Answer(TOKEN, 500), "answered with HTTP 500"),
    ],
)
def test_credentials_are_sent_but_never_shown(
    answer, expected, using, calling, model_server, monkeypatch, caplog
):
    monkeypatch.setenv("PLM", TOKEN)
    caplog.set_level(logging.DEBUG)
    with OldServer({"echo": {"type": "object"}}, lambda received: answer) as server:
        mia = using(plm={"url": server.url, "headers": {"Authorization": "Bearer ${PLM}"}})
        turn = calling(mia, ("plm__echo", {}))
    assert {each.headers["authorization"] for each in server.received} == {f"Bearer {TOKEN}"}
    assert expected in model_server.seen[-1].results[0]
    assert TOKEN not in turn.model_dump_json() + model_server.seen[-1].text + caplog.text


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("Found 2 parts.", '\n{"parts":["seal","Läufer"],"count":2}'),
        (json.dumps({"parts": ["seal", "Läufer"], "count": 2}, indent=2), ""),
        ("2 parts: seal and Läufer", ""),
    ],
)
def test_structured_content_is_added_unless_the_text_repeats_it(text, added):
    data = {"parts": ["seal", "Läufer"], "count": 2}
    answer = {"content": [{"type": "text", "text": text}], "structuredContent": data}
    with OldServer({"parts": {"type": "object"}}, lambda received: answer) as server:
        client = ServerClient("plm", read_servers(listed(plm={"url": server.url}))["plm"])
        assert client.call_tool("parts", {}, 30) == (text + added, False)


@pytest.mark.slow
def test_the_doctor_says_what_is_offered_and_what_is_not(run, serve, parts):
    url = serve(parts)
    assert only_finding(run, 0, url=url) == (
        "Offers graph.related. Left out, as it is not marked read-only, so allowedTools must name it: relink."
    )
    assert "not on the server: relate." in only_finding(run, 1, url=url, allowedTools=["relate"])
    assert "HTTP 404" in only_finding(run, 1, url=f"{url}/wrong")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("server", "expected"),
    [
        ({"command": "no-such-program"}, "can't be started: No such file"),
        ({"command": "${NO_SUCH}"}, "needs the variable NO_SUCH"),
        (
            {
                "command": sys.executable,
                "args": ["-c", "import os, sys; sys.exit('Bad key ' + os.environ['PLM'])"],
                "env": {"PLM": TOKEN},
            },
            "stopped without answering. Bad key [hidden].",
        ),
    ],
)
def test_the_doctor_says_why_a_program_fails(run, server, expected):
    assert expected in only_finding(run, 1, **server)


@pytest.mark.slow
def test_a_program_is_kept_until_it_crashes_or_hangs(tmp_path):
    (server,) = read_servers(listed(plm=as_program(tmp_path / "graph.json", timeout=600))).values()
    client = ServerClient("plm", server)

    def process():
        return json.loads(client.call_tool("surroundings", {}, 600)[0])["process"]

    first = process()
    assert process() == first
    with pytest.raises(ServerFailure, match=r"stopped without answering\. Out of memory"):
        client.call_tool("crash", {}, 600)
    second = process()
    with pytest.raises(ServerFailure, match="did not answer within 1 s"):
        client.call_tool("freeze", {}, 1)
    assert len({first, second, process()}) == 3
    eventually(lambda: not Path(f"/proc/{second}").exists())


def test_a_function_starts_no_program(run, tmp_path, monkeypatch):
    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_NAME", "mia-test-tools")
    assert "AWS can't run" in only_finding(run, 1, **as_program(tmp_path / "graph.json"))
    assert not (tmp_path / "graph.json").exists()
