"""The official client uses Mia's memory."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest
from mcp import StdioServerParameters

from mia.access import Keys
from mia.channels.http import create_app
from mia.memory.facts.ledger import Ledger
from tests.support.api import client_for, problem, serving
from tests.support.mcp_clients import connected, edge, with_key

GRAPH = {"node_search", "relationship_query", "node_properties", "path_query", "summarize"}
READING = {"list_facts", "answer_from_knowledge", "read_notes", *GRAPH}
COMMAND = [sys.executable, "-m", "mia", "mcp"]
STDIO = pytest.param("stdio", marks=pytest.mark.slow)
STDIO_WITH_URL = pytest.param("stdio with MIA_URL", marks=pytest.mark.slow)


@pytest.fixture
def url(home):
    with serving(create_app(home)) as url:
        yield url


@pytest.fixture
def connect(home, url):
    with ExitStack() as stack:

        def connect(scope="write", space="team", transport="http", mode="auto", **headers):
            key, _ = Keys(home.stores).create(space, "ilse", scope)
            if transport == "http":
                return stack.enter_context(connected(with_key(f"{url}/mcp", key, **headers), mode))
            here = {"MIA_HOME": str(home.settings.home), "MIA_EMBEDDINGS": "none"}
            program = StdioServerParameters(
                command=COMMAND[0],
                args=[*COMMAND[1:], "--space", space, "--user", "ilse"],
                env=here if transport == "stdio" else {"MIA_URL": url, "MIA_API_KEY": key},
            )
            return stack.enter_context(connected(program, mode))

        yield connect


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("transport", ["http", STDIO, STDIO_WITH_URL])
def test_every_tool_works(connect, home, transport, mode):
    client = connect(transport=transport, mode=mode)
    tools = client.tools()
    assert tools.keys() == {
        *READING,
        "store_knowledge",
        "store_text",
        "correct_fact",
        "end_fact",
        "write_note",
    }
    assert {name for name in tools if tools[name].annotations.read_only_hint} == READING

    chain = [edge("me", "team", "Hydraulics"), edge("Hydraulics", "project", "Heron")]
    assert sorted(client.values("store_knowledge", facts=chain)) == ["Heron", "Hydraulics"]
    client.call("store_knowledge", facts=[edge("Hydraulics", "project", "Osprey")])
    assert [fact.value for fact in home.mia("team").facts("ilse")] == ["Hydraulics"]
    assert client.values("list_facts", subject="Hydraulics") == ["Osprey"]
    history = client.call("list_facts", subject="Hydraulics", history=True)["items"]
    assert {(each["value"], each["outdated"]) for each in history} == {("Heron", True), ("Osprey", False)}
    assert client.values("answer_from_knowledge", question="Which project has Hydraulics?")[0] == "Osprey"

    (note,) = client.call("write_note", title="Tides", content="High at noon")["items"]
    client.call("write_note", title="Tides", content="Low at six", replaces=note["id"])
    assert [each["text"] for each in client.call("read_notes")["items"]] == ["Low at six"]

    found = client.call("path_query", source="me", target="Osprey")
    values = {item["ref"]: item["value"] for item in found["items"]}
    assert [[values[ref] for ref in path] for path in found["paths"]] == [["Hydraulics", "Osprey"]]
    assert client.values("relationship_query", entity="Hydraulics", direction="in") == ["Hydraulics"]
    assert client.values("node_properties", entity="Hydraulics") == ["Osprey"]
    assert "Hydraulics" in json.dumps(client.call("node_search", query="hydraulics")["nodes"])
    assert "Osprey" in client.call("summarize", entity="Hydraulics")["summary"]


@pytest.mark.parametrize("transport", ["http", STDIO_WITH_URL])
def test_a_read_key_can_t_write(connect, transport):
    client = connect("read", transport=transport)
    assert client.tools().keys() == READING
    assert "may only read" in client.refusal("store_knowledge", facts=[edge("me", "cat", "Pim")])
    assert "may only read" in client.refusal("write_note", title="Tides", content="High")
    assert client.call("list_facts")["items"] == client.call("read_notes")["items"] == []


def test_a_key_opens_its_own_space_and_none_of_the_owner_s_tools(connect, home):
    home.tools["payroll"] = home.tools["read_notes"]
    connect().call("store_knowledge", facts=[edge("me", "cat", "Pim")])
    other = connect("admin", "other")
    assert other.values("list_facts") == other.values("answer_from_knowledge", question="cat Pim") == []
    assert "space: Extra inputs" in other.refusal("list_facts", space="team")
    assert all("no such tool" in other.refusal(name) for name in ("payroll", "forget"))


@pytest.mark.slow
def test_bad_arguments_are_named_and_facts_come_in_pages(connect):
    client = connect()
    retraction = edge("me", "cat", "Pim") | {"retract": True}
    assert "facts.0.retract" in client.refusal("store_knowledge", facts=[retraction])
    assert "cursor" in client.refusal("list_facts", cursor="x")
    client.call("store_knowledge", facts=[edge("Pier", f"berth {n}", str(n)) for n in range(3)])
    first = client.call("list_facts", limit=2)
    rest = client.values("list_facts", cursor=first["next"])
    assert sorted([*(item["value"] for item in first["items"]), *rest]) == ["0", "1", "2"]
    assert client.values("list_facts", as_of="2001-01-01") == []


def test_loose_arguments_are_read(connect):
    client = connect()
    assert client.values("store_knowledge", facts=json.dumps([edge("me", "cat", "Pim")])) == ["Pim"]
    assert client.values("store_knowledge", **edge("Pier", "berths", 3)) == ["3"]
    assert client.values("list_facts", subject="Pier", history=None, limit=None) == ["3"]


@pytest.mark.slow
def test_free_text_is_stored_and_a_fact_is_corrected_and_ended_once(connect, home):
    client, mia = connect(**{"Idempotency-Key": "once"}), home.mia("team", "ilse")
    for _ in range(2):
        client.call("store_text", text="My bank is Orvel. The queue was long.", metadata={"app": "desk"})
    (said,) = client.call("answer_from_knowledge", question="long queue")["items"]
    assert (said["speaker"], said["metadata"]) == ("ilse", {"app": "desk"})
    mia.catch_up()
    (fact,) = client.call("list_facts")["items"]
    assert "value: Field required" in client.refusal("correct_fact", id=fact["id"])
    for _ in range(2):
        new, old = client.call("correct_fact", id=fact["id"], value="Quill")["items"]
    assert [(each["value"], each["outdated"]) for each in (new, old)] == [("Quill", False), ("Orvel", True)]
    assert "no such fact" in connect(space="other").refusal("end_fact", id=new["id"])
    client.call("end_fact", id=new["id"])
    assert (mia.facts(), len(mia.facts(history=True))) == ([], 2)


@pytest.mark.slow
def test_a_repeated_request_writes_once(connect):
    client = connect(**{"Idempotency-Key": "once"})
    for title in ("Tides", "Tides", "Winds"):
        client.call("write_note", title=title, content="High")
    assert len(client.call("read_notes")["items"]) == 2


def test_a_fault_quotes_no_one(connect, monkeypatch, caplog):
    def broken(self, subject, *_, **__):
        raise KeyError(subject)

    monkeypatch.setattr(Ledger, "select", broken)
    assert "quince" not in connect().refusal("list_facts", subject="quince") + caplog.text
    assert "list_facts failed: KeyError" in caplog.text


def test_the_route_refuses_what_the_others_do(home):
    api = client_for(home)
    problem(api.get("/mcp"), 405)
    problem(api.post("/mcp", content="{"), 400)
    problem(api.post("/mcp", content=" " * 4_000_001), 413)
    problem(api.post("/mcp", json={}, headers={"Authorization": "Bearer wrong"}), 401)


@pytest.mark.slow
def test_standard_output_holds_nothing_but_the_protocol(tmp_path):
    (tmp_path / "noisy.py").write_text(
        'import mia\nprint("Loading")\n@mia.tool\ndef stock() -> int:\n    "Count."\n    return 3\n'
    )
    (tmp_path / ".env").write_text("MIA_TOOLS=noisy.py")
    ping = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"})
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, text=True, **pipes) as server:
        print(ping, file=server.stdin, flush=True)
        first = server.stdout.readline()
        rest, errors = server.communicate()
    assert (json.loads(first)["id"], rest, errors, server.returncode) == (1, "", "Loading\n", 0)
