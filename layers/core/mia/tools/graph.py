"""The tools that read the knowledge graph."""

from typing import Annotated, Any

from pydantic import Field

from mia import clock
from mia.language.times import parse_time
from mia.memory.graph.queries import DEFAULT_HOPS, MOST_HOPS, Direction, Graph, Subgraph
from mia.memory.recall.hits import from_fact, ref_of
from mia.stores.records import Name
from mia.tools.tool import Outcome, TurnContext, tool

Entity = Annotated[Name, Field(description='Its exact name or an alias; "me" for the user.')]
AsOf = Annotated[str | None, Field(max_length=100, description="An ISO date, for what held then.")]

_NO_FACT = "No fact matches. The name may be spelled otherwise, which node_search would show."


@tool
def node_search(query: Name, context: TurnContext, as_of: AsOf = None) -> Outcome:
    """Find the exact names of entities in the knowledge graph, from words of their names or aliases."""
    context.wait_for_search()
    found = _graph(context, as_of).search(query)
    nothing = "Search is unavailable, so the entity may exist." if found.degraded else "No entity matches."
    outcome = _outcome(found, "These entities match.", nothing, nodes=found.nodes)
    return outcome.model_copy(update={"degraded": found.degraded})


@tool
def relationship_query(
    entity: Entity,
    context: TurnContext,
    direction: Annotated[
        Direction, Field(description="out: it is the subject. in: it is the value.")
    ] = "both",
    relation: Annotated[Name | None, Field(description="Only this attribute, named exactly.")] = None,
    as_of: AsOf = None,
) -> Outcome:
    """List the facts that link an entity to others, one hop away."""
    found = _graph(context, as_of).relationships(entity, direction, relation)
    return _outcome(found, "These are its relationships.", _NO_FACT)


@tool
def node_properties(entity: Entity, context: TurnContext, as_of: AsOf = None) -> Outcome:
    """List the facts of which an entity is the subject, under any of its names."""
    return _outcome(_graph(context, as_of).properties(entity), "These are its properties.", _NO_FACT)


@tool
def path_query(
    source: Entity,
    target: Entity,
    context: TurnContext,
    max_hops: Annotated[int, Field(ge=1, le=MOST_HOPS)] = DEFAULT_HOPS,
    as_of: AsOf = None,
) -> Outcome:
    """Find how two entities are connected: the shortest chains of facts, followed in either direction."""
    found = _graph(context, as_of).paths(source, target, max_hops)
    refs = {fact.id: ref_of(fact) for fact in found.facts}
    paths = [[refs[id] for id in path.facts] for path in found.paths]
    nothing = "Both entities are known, and no path was found."
    if found.unknown:
        nothing = (
            f"No fact names the {' or the '.join(found.unknown)}, so this does not show that they are"
            " unconnected. Find the exact name with node_search."
        )
    text = "These are the shortest paths, each as its facts in order. Cite every hop."
    return _outcome(found, text, "Both names are the same entity." if paths else nothing, paths=paths)


@tool
def summarize(entity: Entity, context: TurnContext, as_of: AsOf = None) -> Outcome:
    """Describe an entity and its neighbours in the knowledge graph, in prose that cites each fact."""
    found = _graph(context, as_of).summary(entity, lambda number, fact: ref_of(fact))
    return _outcome(found, "This is its summary.", _NO_FACT, summary=found.text)


GRAPH_TOOLS = (node_search, relationship_query, node_properties, path_query, summarize)


def _graph(context: TurnContext, as_of: str | None) -> Graph:
    memory, user = context.memory, context.user
    moment = parse_time(as_of, clock.now().astimezone(memory.profile(user).zone)) if as_of else None
    return Graph(memory, user, moment)


def _outcome(found: Subgraph, text: str, if_nothing: str, **data: Any) -> Outcome:
    notices = [f"A graph query was cut short. {bound}" for bound in found.cut_short]
    return Outcome(
        text=" ".join([text if found.facts else if_nothing, *notices]),
        data=data if found.facts else {},
        evidence=[from_fact(fact).hit(0) for fact in found.facts],
        notices=notices,
    )
