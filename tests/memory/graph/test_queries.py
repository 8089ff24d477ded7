"""The graph's routes and tools."""

import json

import pytest

from tests.support.api import client_for, ok, problem
from tests.support.homes import label
from tests.support.scripted_server import Call, Say

FACTS = [
    ("ilse", "team", "Hydraulics"),
    ("Hydraulics", "works on", "Heron"),
    ("Project Heron", "alias", "Heron"),
    ("Project Heron", "budget", "40,000 EUR"),
    ("Project Heron", "sponsor", "Orvel"),
    ("Orvel", "based in", "Porto"),
]


@pytest.fixture
def api(home):
    api = client_for(home)
    for each in FACTS:
        state(api, *each, stated_at="2024-01-01")
    return api


def state(api, subject, attribute, value, **more):
    return ok(api.post("/facts", json={"subject": subject, "attribute": attribute, "value": value, **more}))


def ask(api, route, **query):
    return ok(api.get(f"/graph/{route}", params=query))


def attributes(answer):
    return sorted(fact["attribute"] for fact in answer["facts"])


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, ["alias", "sponsor", "works on"]),
        ({"direction": "in", "relation": "works_on"}, ["alias", "works on"]),
        ({"direction": "out", "relation": "sponsor"}, ["alias", "sponsor"]),
        ({"direction": "in", "relation": "sponsor"}, []),
    ],
)
@pytest.mark.parametrize("entity", ["Heron", "the project heron"])
def test_relationships_go_either_way_under_any_name(api, entity, query, expected):
    assert attributes(ask(api, "relationships", entity=entity, **query)) == expected


def test_properties_follow_the_date(api):
    state(api, "Project Heron", "sponsor", "Tessary")
    for query, sponsor in [({}, "Tessary"), ({"as_of": "2024-06-01"}, "Orvel")]:
        facts = ask(api, "properties", entity="Heron", **query)["facts"]
        assert [fact["value"] for fact in facts] == ["Heron", "40,000 EUR", sponsor]
    assert ask(api, "properties", entity="Heron", as_of="2023-06-01")["facts"] == []


def test_a_shared_alias_merges_nothing(api):
    state(api, "Heron Ltd", "alias", "Heron")
    assert attributes(ask(api, "properties", entity="Heron Ltd")) == ["alias"]
    assert ask(api, "properties", entity="Heron")["facts"] == []


def test_nodes_are_found_by_their_words(api):
    state(api, "Heron Bay", "depth", "9 m")
    assert ask(api, "nodes", query="heron")["nodes"] == ["Heron", "Project Heron", "Heron Bay"]
    assert ask(api, "nodes", query="hydraulic")["nodes"] == ["Hydraulics"]
    assert ask(api, "nodes", query="bay", as_of="2024-06-01")["nodes"] == []


def test_a_summary_cites_each_fact(api):
    summary = ask(api, "summary", entity="Project Heron")
    assert summary["text"] == (
        "Project Heron's alias is Heron [1]. Project Heron's budget is 40,000 EUR [2]."
        " Project Heron's sponsor is Orvel [3]. Hydraulics works on Heron [4]. Orvel is based in Porto [5]."
    )
    assert [fact["value"] for fact in summary["facts"]] == ["Heron", "40,000 EUR", "Orvel", "Heron", "Porto"]


@pytest.mark.slow
def test_an_erased_edge_is_gone_and_another_space_has_none(api, home):
    (path,) = ask(api, "paths", source="me", target="Porto")["paths"]
    assert path["hops"] == 4
    assert (
        ask(client_for(home, space="other", scope="read"), "paths", source="me", target="Porto")["paths"]
        == []
    )
    ok(api.delete(f"/facts/{path['facts'][1]}"))
    nothing = {"facts": [], "paths": [], "cut_short": [], "unknown": []}
    assert ask(api, "paths", source="me", target="Porto") == nothing


@pytest.mark.slow
def test_a_name_that_no_fact_has_is_told_apart_from_no_connection(api, make_home, model_server):
    assert ask(api, "paths", source="me", target="Oporto")["unknown"] == ["target"]
    assert ask(api, "paths", source="me", target="Porto", as_of="2023")["unknown"] == ["source", "target"]
    model_server.play(Call(("path_query", {"source": "Ilsa", "target": "Porto"})), Say("I don't know."))
    make_home(**model_server.settings("compatible")).mia("team", "ilse").chat("Tell me more")
    assert model_server.seen[1].results[0].startswith("No fact names the source, so")


@pytest.mark.slow
def test_a_long_answer_says_that_it_was_cut(api):
    for number in range(30):
        state(api, "Manual", f"page {number}", "漢" * 2000)
    answer = ask(api, "properties", entity="Manual")
    assert answer["cut_short"] == [f"Only the first {len(answer['facts'])} facts are given."]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("paths?source=a", "target"),
        ("paths?source=a&target=b&max_hops=11", "max_hops"),
        ("properties?entity=%20", "entity"),
        ("relationships?entity=a&direction=up", "direction"),
        ("summary?entity=a&as_of=soonish", "is not a time"),
    ],
)
def test_bad_input_is_named(api, path, words):
    assert words in problem(api.get(f"/graph/{path}"), 422)


def test_the_offline_model_answers_how_two_things_are_connected(api):
    turn = ok(api.post("/chat", json={"message": "How is Ilse connected to Project Heron?"}))
    assert [hit["text"] for hit in turn["citations"]] == [f"{s}, {a}: {v}" for s, a, v in FACTS[:3]]
    assert turn["verification"]["rejected"] == []


@pytest.mark.slow
def test_the_tools_cite_by_the_turns_labels_and_report_their_bounds(api, make_home, model_server):
    model_server.play(
        Call(
            ("path_query", {"source": "Orvel", "target": "Porto"}),
            ("summarize", {"entity": "Orvel"}),
            ("path_query", {"source": "me", "target": "Porto", "max_hops": 2}),
            ("node_search", {"query": "project"}),
            ("node_properties", {"entity": "Orvel", "as_of": "2023"}),
        ),
        lambda seen: Say(f"Orvel is based in Porto {label(seen, 'Porto')}."),
    )
    turn = make_home(**model_server.settings("compatible")).mia("team", "ilse").chat("Tell me more")
    seen = model_server.seen[1]
    path, summary, too_far, nodes, too_early = seen.results
    assert json.loads(path.splitlines()[-2]) == {"paths": [[label(seen, "Porto").strip("[]")]]}
    assert f"Orvel is based in Porto {label(seen, 'Porto')}." in summary
    assert '{"nodes":["Project Heron"]}' in nodes
    assert too_early.startswith("No fact matches.")
    assert turn.notices == ["A graph query was cut short. Paths of more than 2 hops were not followed."]
    assert turn.notices[0] in too_far
