"""As much of the graph as one picture can show."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import islice

from pydantic import BaseModel

from mia.language.names import subject_key
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.records import Fact
from mia.memory.facts.rows import LONGEST_ENTITY
from mia.memory.graph.reader import Reader, in_order, is_literal

MOST_NODES = 40
_MOST_EDGES = 120
_MOST_FACTS = 1000
_MOST_OF_THE_ASKER = 100
_AROUND_A_HUB = 7
_EXPANDED = 12
_AROUND_A_NEIGHBOUR = 4
_FURTHER_OUT = "This shows only some of its neighbours' neighbours."


class Entity(BaseModel):
    key: str
    name: str


class Edge(BaseModel):
    fact: str
    source: str
    target: str
    attribute: str


class Picture(BaseModel):
    nodes: list[Entity]
    """The entity that was asked for, or the best connected one, comes first."""
    edges: list[Edge]
    cut_short: list[str]


def overview(ledger: Ledger, asker: str, as_of: datetime | None = None) -> Picture:
    """The best connected entities of one space, each with a few neighbours.

    A large space is sampled: ids are digests, so its first facts are those of random subjects.
    """
    read = list(islice(ledger.select(as_of=as_of), _MOST_FACTS + 1))
    if is_sample := len(read) > _MOST_FACTS:
        read += islice(ledger.select(asker, as_of=as_of), _MOST_OF_THE_ASKER)
    facts = in_order({fact.id: fact for fact in read}.values())
    subjects = Counter(subject_key(fact.subject) for fact in facts)
    edges = [
        fact
        for fact in facts
        if len(fact.value) <= LONGEST_ENTITY
        and (subject_key(fact.value) in subjects or not is_literal(fact.value))
    ]
    neighbours: defaultdict[str, list[str]] = defaultdict(list, {key: [] for key in subjects})
    for source, target in dict.fromkeys(map(_ends, edges)):
        neighbours[source].append(target)
        neighbours[target].append(source)

    def ranked(keys: Iterable[str]) -> list[str]:
        return sorted(keys, key=lambda key: (-len(neighbours[key]), -subjects[key], key))

    chosen: dict[str, None] = {}
    for hub in ranked(neighbours)[:MOST_NODES]:
        chosen |= dict.fromkeys([hub, *ranked(neighbours[hub])[:_AROUND_A_HUB]])
    keys = list(chosen)[:MOST_NODES]
    left_out = [f"This shows {len(keys)} of {len(neighbours):,} entities."] * (len(keys) < len(neighbours))
    if is_sample:
        left_out = [f"This shows {len(keys)} entities, chosen from a sample of {len(facts):,} facts."]
    return _picture(keys, facts, edges, left_out)


def around(reader: Reader, entity: str) -> Picture:
    """The entity, its neighbours and, while there is room, theirs."""
    centre = subject_key(entity)
    facts = [fact for side in reader.node(centre) for fact in side]
    links = [*reader.aliases(centre), *reader.links(centre)]
    near = list(dict.fromkeys(link.to for link in links if link.to != centre))
    if len(near) >= MOST_NODES:
        reader.note(f"This shows {MOST_NODES - 1} of its neighbours.")
    elif len(near) > _EXPANDED:
        reader.note(_FURTHER_OUT)
    for key in near[:_EXPANDED] if len(near) < MOST_NODES else ():
        further = [link for link in [*reader.aliases(key), *reader.links(key)] if link.to != centre]
        links += further[:_AROUND_A_NEIGHBOUR]
        if len(further) > _AROUND_A_NEIGHBOUR:
            reader.note(_FURTHER_OUT)
    reached = list(dict.fromkeys([centre, *(link.to for link in links)])) if facts else []
    if len(near) < MOST_NODES < len(reached):
        reader.note(_FURTHER_OUT)
    keys = reached[:MOST_NODES]
    edges = [link.fact for link in links]
    return _picture(keys, [*facts, *edges], edges, reader.cut_short)


def along(facts: list[Fact], source: str, cut_short: list[str]) -> Picture:
    """The paths that these facts make, from the source's end."""
    keys = list(dict.fromkeys(key for fact in facts for key in _ends(fact)))
    keys.sort(key=lambda key: key != subject_key(source))
    return _picture(keys, facts, facts, cut_short)


def _ends(fact: Fact) -> tuple[str, str]:
    return subject_key(fact.subject), subject_key(fact.value)


def _picture(keys: list[str], naming: list[Fact], edges: list[Fact], cut_short: list[str]) -> Picture:
    names = {subject_key(fact.value): fact.value for fact in naming}
    names |= {subject_key(fact.subject): fact.subject for fact in naming}
    shown = {
        fact.id: Edge(fact=fact.id, source=source, target=target, attribute=fact.attribute)
        for fact in edges
        for source, target in [_ends(fact)]
        if source != target and source in keys and target in keys
    }
    if len(shown) > _MOST_EDGES:
        cut_short = [*cut_short, f"Only {_MOST_EDGES} of the edges between them are drawn."]
    nodes = [Entity(key=key, name=names[key]) for key in keys]
    return Picture(nodes=nodes, edges=list(shown.values())[:_MOST_EDGES], cut_short=cut_short)
