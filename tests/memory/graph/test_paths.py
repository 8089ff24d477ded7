"""Shortest paths: against networkx, through aliases and hubs, and what they read."""

import random
from datetime import UTC, datetime
from itertools import combinations

import networkx
import pytest

from benchmarks.graph import CountedStores, add_chain, add_unrelated, reads
from mia.memory.graph.paths import MOST_PATHS
from mia.memory.graph.queries import Graph
from tests.support.seeds import seeds


@pytest.fixture
def paths(memory):
    return lambda *ends, as_of=None, **bounds: Graph(memory, "user", as_of).paths(*ends, **bounds)


def day(number):
    return datetime(2024, 1, number, tzinfo=UTC)


def sentences(found):
    facts = {fact.id: fact.sentence for fact in found.facts}
    return [[facts[id] for id in path.facts] for path in found.paths]


@seeds(8, quick=0)
def test_paths_agree_with_networkx_now_and_in_the_past(mia, paths, seed):
    chance, nodes = random.Random(seed), [f"Node {n}" for n in range(16)]
    slots, graphs = {}, []
    for today in (1, 3):
        for _ in range(10 + 2 * seed):  # the second day replaces some of the first's facts
            slot, value = (chance.choice(nodes), chance.choice(["uses", "feeds"])), chance.choice(nodes)
            slots[slot] = value, mia.add_fact(*slot, value, stated_at=day(today)).id
        graphs.append(networkx.MultiGraph([(slot[0], value, id, {}) for slot, (value, id) in slots.items()]))

    for as_of, graph in zip((day(2), None), graphs, strict=True):
        graph.add_nodes_from(nodes)
        for ends in combinations(nodes, 2):
            found, limit = paths(*ends, as_of=as_of, max_hops=4), 0
            if networkx.has_path(graph, *ends):
                limit = networkx.shortest_path_length(graph, *ends)
            shortest = networkx.all_simple_edge_paths(graph, *ends, cutoff=limit if limit <= 4 else 0)
            expected = {tuple(id for _, _, id in path) for path in shortest}
            assert {tuple(path.facts) for path in found.paths} <= expected
            assert [path.hops for path in found.paths] == [limit] * min(len(expected), MOST_PATHS)
            if limit:
                assert bool(found.cut_short) == (limit > 4 or len(expected) > MOST_PATHS)


@seeds(5, quick=0)
def test_aliases_give_the_lengths_of_the_merged_graph(mia, paths, seed):
    chance, graph = random.Random(seed), networkx.gnm_random_graph(14, 16, seed)

    def name(node):
        return f"{chance.choice(['Node', 'Alias', 'Short'])} {node}"

    for node in graph:
        mia.add_fact(f"Node {node}", "alias", f"Alias {node}")
        mia.add_fact(f"Alias {node}", "also known as", f"Short {node}")
    for one, other in graph.edges:
        mia.add_fact(name(one), "uses", name(other), many=True)
    lengths = dict(networkx.all_pairs_shortest_path_length(graph, cutoff=3))
    for one, other in combinations(graph, 2):
        hops = {path.hops for path in paths(name(one), name(other), max_hops=3).paths}
        assert hops == ({lengths[one][other]} if other in lengths[one] else set())


def test_a_path_cites_the_alias_that_it_uses(mia, paths):
    mia.add_fact("user", "project", "Heron")
    mia.add_fact("Project Heron", "alias", "Heron")
    mia.add_fact("Project Heron", "sponsor", "Orvel")
    found = paths("me", "orvel")
    assert sentences(found) == [
        ["user, project: Heron", "Project Heron, alias: Heron", "Project Heron, sponsor: Orvel"]
    ]
    assert found.paths[0].hops == 2


@pytest.mark.parametrize("value", ["4 kg", "2024-03-01", "Yes", "12%", "$40", "x" * 101])
def test_an_equal_quantity_connects_nothing(mia, paths, value):
    mia.add_fact("Pump", "detail", value)
    mia.add_fact("Cat", "detail", value)
    assert paths("Pump", "Cat").paths == []


def test_a_number_with_facts_of_its_own_is_an_entity(mia, paths):
    mia.add_fact("Pump", "part", "4711")
    mia.add_fact("4711", "supplier", "Orvel")
    assert sentences(paths("Pump", "Orvel")) == [["Pump, part: 4711", "4711, supplier: Orvel"]]


def test_a_path_is_found_through_a_hub_that_is_read_only_in_part(mia, paths, monkeypatch):
    monkeypatch.setattr("mia.memory.graph.reader.MOST_FACTS", 5)
    for number in range(20):
        mia.add_fact(f"Person {number}", "employer", "Orvel")
    between_spokes = paths("Person 0", "Person 1")
    assert ([path.hops for path in between_spokes.paths], between_spokes.cut_short) == ([2], [])
    for number in range(20):
        assert [path.hops for path in paths("Orvel", f"Person {number}").paths] == [1]
    assert "more than 5 facts" in paths("Orvel", "Nobody").cut_short[0]


def test_a_search_stops_at_its_budget_of_nodes(mia, paths, monkeypatch):
    add_chain(mia)
    monkeypatch.setattr("mia.memory.graph.reader.MOST_NODES", 3)
    found = paths("Pump", "Portugal")
    assert (found.paths, found.cut_short[0]) == ([], "The query stopped after reading 3 nodes.")


@pytest.mark.slow
def test_reads_do_not_grow_with_unrelated_facts(make_home, tmp_path):
    stores = CountedStores(tmp_path / "counted")
    home = make_home(stores=stores)
    mia, memory = home.mia("default"), home.runtime("default").memory
    add_chain(mia)
    alone = reads(memory, stores)
    add_unrelated(mia, range(200))
    assert reads(memory, stores) == alone
    assert (alone["hops"], alone["items read"] > 0) == (4, True)
