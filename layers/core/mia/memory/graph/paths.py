"""Shortest paths, searched from both ends: a hub in the middle is then reached, and never read."""

from collections.abc import Iterator
from itertools import islice

from mia.language.names import subject_key
from mia.memory.facts.records import Fact
from mia.memory.graph.reader import Link, Reader

MOST_PATHS = 5


class _Side:
    """A breadth-first search, in which going from a name to its alias is no hop."""

    def __init__(self, reader: Reader, start: str) -> None:
        self._reader = reader
        self._back: dict[str, list[Link]] = {start: []}
        self.hops = {start: 0}
        self.frontier = [start]
        self.depth = 0

    def advance(self) -> None:
        level, self.frontier = self.frontier, []
        for key in level:
            for fact, alias in self._reader.aliases(key):
                if alias not in self.hops:
                    self.hops[alias], self._back[alias] = self.depth, [Link(fact, key)]
                    level.append(alias)
        self.depth += 1
        for key in level:
            for fact, neighbour in self._reader.links(key):
                if neighbour not in self.hops:
                    self.hops[neighbour], self._back[neighbour] = self.depth, []
                    self.frontier.append(neighbour)
                if self.hops[neighbour] == self.depth:
                    self._back[neighbour].append(Link(fact, key))

    def routes(self, key: str) -> Iterator[list[Fact]]:
        """The shortest routes from the start to this node."""
        if not self._back[key]:
            yield []
        for fact, before in self._back[key]:
            yield from ([*route, fact] for route in self.routes(before))


def shortest_paths(reader: Reader, source: str, target: str, max_hops: int) -> list[list[Fact]]:
    """Edges are followed in either direction. A path includes the facts behind the aliases that it uses."""
    sides = ahead, behind = _Side(reader, subject_key(source)), _Side(reader, subject_key(target))
    too_far = f"Paths of more than {max_hops} hops were not followed."
    while not (met := ahead.hops.keys() & behind.hops.keys()):
        unfinished = [side for side in sides if side.frontier]
        # An empty frontier proves that there is no path, unless the reader hit a limit.
        if len(unfinished) < (1 if reader.cut_short else 2):
            return []
        if ahead.depth + behind.depth > max_hops:
            reader.note(too_far)
            return []
        min(unfinished, key=lambda side: (len(side.frontier), side.depth)).advance()

    lengths = {key: ahead.hops[key] + behind.hops[key] for key in sorted(met)}
    shortest = min(lengths.values())
    if shortest > max_hops:
        reader.note(too_far)
        return []
    middles = [key for key, length in lengths.items() if length == shortest]
    paths = list(islice(_joined(ahead, behind, middles), MOST_PATHS + 1))
    if len(paths) > MOST_PATHS:
        reader.note(f"There are more than {MOST_PATHS} shortest paths.")
    return paths[:MOST_PATHS]


def _joined(ahead: _Side, behind: _Side, middles: list[str]) -> Iterator[list[Fact]]:
    """Join both sides' routes, skipping the duplicates and detours that an entity's aliases cause."""
    seen = set()
    for key in middles:
        for first in ahead.routes(key):
            for second in behind.routes(key):
                path = [*first, *reversed(second)]
                ids = tuple(fact.id for fact in path)
                if ids not in seen and len(set(ids)) == len(ids):
                    seen.add(ids)
                    yield path
