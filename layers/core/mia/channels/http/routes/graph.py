"""The knowledge graph. Names go in the query, since they may hold a slash."""

from typing import Annotated

from fastapi import Depends, Query

from mia import clock
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader
from mia.language.names import resolve_subject
from mia.language.times import parse_time
from mia.memory.graph.picture import Picture, along
from mia.memory.graph.queries import (
    DEFAULT_HOPS,
    MOST_HOPS,
    Direction,
    Graph,
    Matches,
    Paths,
    Subgraph,
    Summary,
)
from mia.stores.records import Name

router = json_router("graph")


def _graph(
    caller: Reader,
    as_of: Annotated[str | None, Query(max_length=100, description="What held at this time.")] = None,
) -> Graph:
    return Graph(caller.memory, caller.key.user, parse_time(as_of, clock.now()) if as_of else None)


CallersGraph = Annotated[Graph, Depends(_graph)]


@router.get("/graph/nodes")
def search_nodes(graph: CallersGraph, query: Name) -> Matches:
    """The entities whose names or aliases match, best first, each with a fact that names it."""
    return graph.search(query)


@router.get("/graph/relationships")
def list_relationships(
    graph: CallersGraph, entity: Name, direction: Direction = "both", relation: Name | None = None
) -> Subgraph:
    """The edges of which the entity is the subject (`out`) or the value (`in`)."""
    return graph.relationships(entity, direction, relation)


@router.get("/graph/properties")
def list_properties(graph: CallersGraph, entity: Name) -> Subgraph:
    """The entity's own facts, under any of its names."""
    return graph.properties(entity)


@router.get("/graph/paths")
def find_paths(
    graph: CallersGraph,
    source: Name,
    target: Name,
    max_hops: Annotated[int, Query(ge=1, le=MOST_HOPS)] = DEFAULT_HOPS,
) -> Paths:
    """The shortest paths, following edges in either direction."""
    return graph.paths(source, target, max_hops)


@router.get("/graph/picture")
def draw_picture(
    caller: Reader, graph: CallersGraph, entity: Name | None = None, target: Name | None = None
) -> Picture:
    """Nodes and their edges: around the entity, from it to the target, or around the best connected ones."""
    if entity and target:
        found = graph.paths(entity, target)
        return along(found.facts, resolve_subject(entity, caller.key.user), found.cut_short)
    return graph.picture(entity)


@router.get("/graph/summary")
def summarize_entity(graph: CallersGraph, entity: Name) -> Summary:
    """The entity and its neighbours in prose, where [1] cites the first of `facts`."""
    return graph.summary(entity, lambda number, fact: str(number))
