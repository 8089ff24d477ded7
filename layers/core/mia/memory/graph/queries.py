"""The five questions that the graph answers. Each answer holds the facts behind it."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from mia.language.names import attribute_key, resolve_subject, subject_key
from mia.language.terms import terms
from mia.memory.facts.records import Fact
from mia.memory.graph.paths import shortest_paths
from mia.memory.graph.picture import Picture, around, overview
from mia.memory.graph.prose import prose
from mia.memory.graph.reader import Reader, in_order
from mia.memory.memory import Memory

Direction = Literal["out", "in", "both"]

DEFAULT_HOPS = 6
MOST_HOPS = 10
MOST_RESULTS = 100
_MOST_BYTES = 100_000  # a tool's result is one item of the Table, and holds each value twice
_MATCHES = 10
_CANDIDATES = 50
_NEIGHBOURS = 8
_FACTS_A_NEIGHBOUR = 3


class Subgraph(BaseModel):
    facts: list[Fact]
    cut_short: list[str]
    """Each bound that the query met. If there is any, what is missing may still exist."""


class Matches(Subgraph):
    nodes: list[str]
    degraded: bool


class Path(BaseModel):
    hops: int
    facts: list[str]
    """Their ids, from the source to the target."""


class Paths(Subgraph):
    paths: list[Path]
    unknown: list[str]
    """Which of "source" and "target" no fact names. The lack of a path then proves nothing."""


class Summary(Subgraph):
    text: str


class Graph:
    """Create one Graph per query, since it caches what it has read."""

    def __init__(self, memory: Memory, asker: str, as_of: datetime | None = None) -> None:
        self._memory = memory
        self._asker = asker
        self._reader = Reader(memory, as_of)

    def search(self, query: str) -> Matches:
        """The node of exactly this name comes first, then those whose names share most of its words."""
        reader, exact = self._reader, self._names(query)
        recalled = self._memory.recall.search(query, asker=self._asker, k=_CANDIDATES, kinds=["fact"])
        indexed = reader.by_id([hit.id for hit in recalled.items if hit.kind == "fact"])
        facts = [
            *self._naming(exact),
            *(fact for key in exact for side in reader.node(key) for fact in side),
            *in_order(fact for fact in indexed if fact.holds(reader.moment)),
        ]
        wanted = set(terms(query))
        found: dict[str, tuple[str, Fact]] = {}
        for fact in facts:
            for name in (fact.subject, fact.value):
                bears = subject_key(name) in exact or not wanted.isdisjoint(terms(name))
                if bears and (name == fact.subject or reader.is_entity(name)):
                    found.setdefault(subject_key(name), (name, fact))
        ranked = sorted(found, key=lambda key: (key not in exact, -len(wanted & set(terms(key))), len(key)))
        if len(ranked) > _MATCHES:
            reader.note(f"More than {_MATCHES} nodes match.")
        best = [found[key] for key in ranked[:_MATCHES]]
        return Matches(
            nodes=[name for name, _ in best],
            facts=_once(fact for _, fact in best),
            cut_short=reader.cut_short,
            degraded=recalled.degraded,
        )

    def relationships(
        self, entity: str, direction: Direction = "both", relation: str | None = None
    ) -> Subgraph:
        reader, names = self._reader, self._names(entity)
        edges: list[Fact] = []
        for key in names:
            if direction != "in":
                outgoing = reader.slot(key, relation) if relation else reader.node(key).outgoing
                edges += (fact for fact in outgoing if relation or reader.is_entity(fact.value))
            if direction != "out":
                edges += reader.node(key).incoming
        if relation:
            edges = [fact for fact in edges if attribute_key(fact.attribute) == attribute_key(relation)]
        return self._subgraph([*self._naming(names), *edges] if edges else [])

    def properties(self, entity: str) -> Subgraph:
        names = self._names(entity)
        own = (fact for key in names for fact in self._reader.node(key).outgoing)
        return self._subgraph([*self._naming(names), *own])

    def paths(self, source: str, target: str, max_hops: int = DEFAULT_HOPS) -> Paths:
        reader = self._reader
        found = shortest_paths(reader, self._resolved(source), self._resolved(target), max_hops)
        paths = [
            Path(hops=sum(not reader.is_alias(fact) for fact in path), facts=[fact.id for fact in path])
            for path in found
        ]
        facts = _once(fact for path in found for fact in path)
        ends = {} if paths else {"source": source, "target": target}
        unknown = [end for end, name in ends.items() if self._is_unknown(name)]
        return Paths(paths=paths, facts=facts, cut_short=reader.cut_short, unknown=unknown)

    def summary(self, entity: str, cite: Callable[[int, Fact], str]) -> Summary:
        """The entity's facts, facts that name it, and a few per neighbour. `cite` labels each fact."""
        reader, names = self._reader, self._names(entity)
        near = [
            *(fact for key in names for fact in reader.node(key).outgoing),
            *(fact for key in names for fact in reader.node(key).incoming),
        ]
        known = {fact.id for fact in near}
        neighbours = list(dict.fromkeys(link.to for key in names for link in reader.links(key)))
        further = [
            [fact for fact in reader.node(key).outgoing if fact.id not in known]
            for key in neighbours[:_NEIGHBOURS]
        ]
        if len(neighbours) > _NEIGHBOURS or any(len(each) > _FACTS_A_NEIGHBOUR for each in further):
            reader.note(
                f"The summary gives {_FACTS_A_NEIGHBOUR} facts each of {_NEIGHBOURS} neighbours at most."
            )
        found = self._subgraph([*near, *(fact for each in further for fact in each[:_FACTS_A_NEIGHBOUR])])
        return Summary(**dict(found), text=prose(found.facts, cite))

    def picture(self, entity: str | None = None) -> Picture:
        if entity:
            return around(self._reader, self._resolved(entity))
        return overview(self._memory.ledger, self._asker, self._reader.moment)

    def _is_unknown(self, name: str) -> bool:
        """Whether no fact names the entity. Uses a new reader, since the query's may be at its limit."""
        reader = Reader(self._memory, self._reader.moment)
        return not (any(reader.node(subject_key(self._resolved(name)))) or reader.cut_short)

    def _resolved(self, name: str) -> str:
        return resolve_subject(name, self._asker)

    def _names(self, entity: str) -> list[str]:
        return self._reader.names(self._resolved(entity))

    def _naming(self, names: list[str]) -> list[Fact]:
        """The alias facts that link these names to one entity."""
        return [link.fact for key in names for link in self._reader.aliases(key)]

    def _subgraph(self, facts: list[Fact]) -> Subgraph:
        kept: list[Fact] = []
        size = 0
        for fact in _once(facts):
            size += len(fact.model_dump_json().encode())
            if len(kept) == MOST_RESULTS or size > _MOST_BYTES:
                self._reader.note(f"Only the first {len(kept)} facts are given.")
                break
            kept.append(fact)
        return Subgraph(facts=kept, cut_short=self._reader.cut_short)


def _once(facts: Iterable[Fact]) -> list[Fact]:
    return list({fact.id: fact for fact in facts}.values())
