"""Mia uses the tools of a separate server."""

import json
import threading

import pytest
from mcp.server.mcpserver import Image

from tests.support.mcp_clients import QUESTION, connected, three_hops
from tests.support.parts import READ_ONLY, as_program, listed
from tests.support.script import Call, Say
from tests.support.waiting import eventually

RELATED = ("plm__graph_related", {"part": "Pump P-100"})
RELINK = ("plm__relink", {"part": "Impeller I-7", "relation": "sealed by", "other": "Gasket G-31"})


def offered(model_server):
    return [name for name in model_server.seen[-1].tools if "__" in name]


def recording(methods):
    def wrap(app):
        async def recorded(scope, receive, send):
            methods.append(dict(scope.get("headers", ())).get(b"mcp-method"))
            await app(scope, receive, send)

        return recorded

    return wrap


@pytest.mark.slow
@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_three_hops_are_cited_and_follow_a_replaced_edge(
    transport, using, serve, parts, model_server, tmp_path
):
    server = {"url": serve(parts)} if transport == "http" else as_program(tmp_path / "graph.json")
    mia = using({"mode": "strict"}, plm=server)

    def ask():
        model_server.play(*three_hops())
        turn = mia.chat(QUESTION)
        assert {(hit.kind, hit.title) for hit in turn.citations} == {("tool", "plm__graph_related")}
        return turn.response, [hit.text for hit in turn.citations]

    before = ask()
    with connected(parts) as owner:
        owner.raw("relink", **RELINK[1])
    after = ask()

    first = "Pump P-100 contains Impeller I-7"
    assert before[1] == [first, "Impeller I-7 sealed by Gasket G-22", "Gasket G-22 supplied by Norvik Seals"]
    assert after[1] == [first, "Impeller I-7 sealed by Gasket G-31", "Gasket G-31 supplied by Tessary Rubber"]
    assert (before[0][-17:], after[0][-19:]) == ("Norvik Seals [3].", "Tessary Rubber [3].")


@pytest.mark.slow
def test_research_walks_the_server_s_graph_and_is_offered_no_write(using, serve, parts, model_server):
    mia = using(plm={"url": serve(parts), "allowedTools": ["graph.related", "relink"]})
    model_server.structured = lambda seen: (
        {"conflicts": [], "gaps": []} if seen.schema == "Review" else {"facts": []}
    )
    *hops, _ = three_hops()
    model_server.play(*hops, Say("That is all."))
    turn = mia.chat(QUESTION, plan="evidence")
    assert "plm__relink" not in {name for seen in model_server.seen for name in seen.tools}
    assert {hit.text for hit in turn.citations} == {
        "Pump P-100 contains Impeller I-7",
        "Impeller I-7 sealed by Gasket G-22",
        "Gasket G-22 supplied by Norvik Seals",
    }


@pytest.mark.slow
def test_a_tool_that_writes_must_be_allowed_by_name(using, serve, parts, calling, model_server, tmp_path):
    url, graph = serve(parts), tmp_path / "graph.json"
    before = graph.read_text()
    (action,) = calling(using(plm={"url": url}), RELINK).actions
    assert (offered(model_server), action.ok, graph.read_text()) == (["plm__graph_related"], False, before)

    (action,) = calling(using(plm={"url": url, "allowedTools": ["relink"]}), RELINK).actions
    assert (offered(model_server), action.ok) == (["plm__relink"], True)
    assert json.loads(graph.read_text())["Impeller I-7"] == {"sealed by": "Gasket G-31"}


@pytest.mark.slow
def test_tools_are_listed_once_for_all_processes_and_only_for_a_turn(using, serve, parts, calling, run):
    methods = []
    url = serve(parts, wrap=recording(methods))
    run("facts", MIA_MCP_SERVERS=listed(plm={"url": url}))
    run("chat", "The offline model calls no server", MIA_MCP_SERVERS=listed(plm={"url": url}))
    assert not any(methods)
    for _ in range(2):
        assert calling(using(plm={"url": url}), RELATED).actions[0].ok
    assert (methods.count(b"tools/list"), methods.count(b"tools/call")) == (1, 2)


def test_a_turn_keeps_the_tools_that_it_began_with(using, serve, parts, calling, model_server):
    server = {"url": serve(parts)}
    mia = using(plm=server)

    def after_a_new_listing(seen):
        parts.add_tool(lambda: "3", "stock", annotations=READ_ONLY)
        mia._runtime.catalog.refresh("plm")
        return Call(RELATED)

    model_server.play(after_a_new_listing, Say("I found nothing."))
    mia.chat(QUESTION)
    assert model_server.seen[0].body["tools"] == model_server.seen[1].body["tools"]
    calling(mia)
    assert offered(model_server) == ["plm__graph_related", "plm__stock"]


@pytest.mark.slow
def test_no_turn_waits_while_an_old_list_is_renewed(using, serve, parts, calling, model_server, advance):
    answering = threading.Event()

    def gated(app):
        async def wait(scope, receive, send):
            answering.wait()
            await app(scope, receive, send)

        return wait

    answering.set()
    mia = using(plm={"url": serve(parts, wrap=gated), "timeout": 600})
    calling(mia)
    parts.add_tool(lambda: "3", "stock", annotations=READ_ONLY)
    answering.clear()
    advance(601)
    calling(mia)
    answering.set()
    assert offered(model_server) == ["plm__graph_related"]
    eventually(lambda: calling(mia) and "plm__stock" in offered(model_server))


@pytest.mark.slow
def test_names_are_made_safe_and_stay_apart(using, serve, parts, calling, model_server):
    names = ["a.b", "a_b", "x" * 100, "x" * 101]
    for name in names:
        parts.add_tool((lambda text: lambda: text)(f"from {name}."), name, annotations=READ_ONLY)
    mia = using(**{"my plm": {"url": serve(parts), "allowedTools": names}})
    calling(mia)
    safe = offered(model_server)
    calling(mia, *((name, {}) for name in safe))
    assert (safe[0], max(map(len, safe))) == ("my_plm__a_b", 64)
    assert all(f"from {name}." in got for name, got in zip(names, model_server.seen[-1].results, strict=True))


@pytest.mark.slow
def test_a_picture_is_left_out_and_a_long_text_is_cut(using, serve, parts, calling, model_server):
    parts.add_tool(lambda: ["Drawing", Image(data=b"x", format="png")], "drawing", annotations=READ_ONLY)
    parts.add_tool(lambda: "bolt " * 100_000, "everything", annotations=READ_ONLY)
    calling(using(plm={"url": serve(parts)}), ("plm__drawing", {}), ("plm__everything", {}))
    drawing, everything = model_server.seen[-1].results
    assert "Drawing\\n(Content of the type image is left out.)" in drawing
    assert "cut at 16,000 of 499,999" in everything
    assert len(everything) < 17_000


@pytest.mark.slow
def test_a_program_gets_only_the_variables_named_for_it(using, calling, model_server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-programs")
    (tmp_path / ".env").write_text("PLANT=Tromsø works\nUNNAMED=not-for-programs\n", encoding="utf-8")
    program = as_program(tmp_path / "graph.json", env={"SITE": "${PLANT}", "LINE": "${NO_SUCH:-seven}"})
    calling(using(plm=program), ("plm__surroundings", {}))
    (result,) = model_server.seen[-1].results
    variables = json.loads(json.loads(result.splitlines()[1])["text"])["variables"]
    assert (variables["SITE"], variables["LINE"]) == ("Tromsø works", "seven")
    assert "not-for-programs" not in result
    assert not any(name.startswith(("AWS_", "MIA_")) for name in variables)


def test_a_failure_can_be_injected(using, serve, parts, calling):
    mia = using({"inject_failure": "plm__graph_related"}, plm={"url": serve(parts)})
    assert "INJECT_FAILURE" in calling(mia, RELATED).actions[0].error
