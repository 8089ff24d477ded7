"""Reads the graph a node at a time, within bounds, and notes each bound that it meets."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from mia import clock
from mia.language.names import attribute_key, subject_key
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.records import Fact
from mia.memory.facts.rows import LONGEST_ENTITY
from mia.memory.memory import Memory

MOST_NODES = 300
MOST_FACTS = 200
"""The most facts read for one node in one direction."""
MOST_NAMES = 12

_ALIASES = {"alias", "aliases", "also known as", "known as", "also called", "aka", "nickname", "name"}
_LITERAL = re.compile(
    r"(?i:yes|no|true|false|none|unknown)|[-+$€£]?\d[\d.,:/ -]*(?:%|[a-z]{1,6}| [A-Z]{1,3})?"
)


class Node(NamedTuple):
    outgoing: list[Fact]
    incoming: list[Fact]


class Link(NamedTuple):
    fact: Fact
    to: str
    """The key of the node at its other end."""


class Reader:
    """The graph at one moment, for one query, shared spaces included. A node's name is its `subject_key`."""

    def __init__(self, memory: Memory, as_of: datetime | None = None) -> None:
        self.moment = as_of or clock.now()
        self.cut_short: list[str] = []
        self._ledgers: dict[str | None, Ledger] = {None: memory.ledger}
        for name, shared in memory.shared().items():
            if shared:
                self._ledgers[name] = shared.ledger
            else:
                self.note(f"An erasure is under way in {name}, so it was not read.")
        self._nodes: dict[str, Node] = {}
        self._subjects: dict[str, bool] = {}

    def note(self, bound: str) -> None:
        """Record a limit that was hit. The text must name no node, since erasure couldn't find it there."""
        if bound not in self.cut_short:
            self.cut_short.append(bound)

    def node(self, key: str) -> Node:
        if key not in self._nodes:
            if not self._may_read():
                return Node([], [])
            self._nodes[key] = Node(
                self._bounded(lambda ledger: ledger.current(ledger.subject_id(key), self.moment)),
                self._bounded(lambda ledger: ledger.naming(key, MOST_FACTS + 1, self.moment)),
            )
        return self._nodes[key]

    def slot(self, key: str, attribute: str) -> list[Fact]:
        """Read one slot directly, so that it is complete even if its node has too many facts to read."""
        return self._bounded(lambda ledger: ledger.current(ledger.slot_id(key, attribute), self.moment))

    def by_id(self, ids: list[str]) -> list[Fact]:
        return self._facts(lambda ledger: ledger.get(ids).values())

    def links(self, key: str) -> list[Link]:
        """The node's edges in both directions, except those to its aliases."""
        node = self.node(key)
        links = [
            *(Link(fact, subject_key(fact.value)) for fact in node.outgoing if self.is_entity(fact.value)),
            *(Link(fact, subject_key(fact.subject)) for fact in node.incoming),
        ]
        return [link for link in links if link.to != key and not self.is_alias(link.fact)]

    def aliases(self, key: str) -> Iterator[Link]:
        node = self.node(key)
        yield from (Link(fact, subject_key(fact.value)) for fact in node.outgoing if self.is_alias(fact))
        yield from (Link(fact, subject_key(fact.subject)) for fact in node.incoming if self.is_alias(fact))

    def names(self, name: str) -> list[str]:
        """The keys of the entity's name and aliases."""
        keys = [subject_key(name)]
        for key in keys:
            keys += dict.fromkeys(link.to for link in self.aliases(key) if link.to not in keys)
            if len(keys) > MOST_NAMES:
                self.note(f"Only {MOST_NAMES} names of one entity were followed.")
                return keys[:MOST_NAMES]
        return keys

    def is_alias(self, fact: Fact) -> bool:
        """Whether the fact gives an alias. A name that two subjects share is an alias of neither."""
        if attribute_key(fact.attribute) not in _ALIASES:
            return False
        claims = self.node(subject_key(fact.value)).incoming
        bearers = {subject_key(each.subject) for each in claims if attribute_key(each.attribute) in _ALIASES}
        return bearers == {subject_key(fact.subject)}

    def is_entity(self, value: str) -> bool:
        """Whether the value is a node. A literal such as "4 kg" is one only if it has facts of its own."""
        if len(value) > LONGEST_ENTITY:
            return False
        return not is_literal(value) or self._is_subject(value)

    def _facts(self, read: Callable[[Ledger], Iterable[Fact]]) -> list[Fact]:
        return [
            fact.model_copy(update={"space": space}) if space else fact
            for space, ledger in self._ledgers.items()
            for fact in read(ledger)
        ]

    def _may_read(self) -> bool:
        if len(self._nodes) + len(self._subjects) < MOST_NODES:
            return True
        self.note(f"The query stopped after reading {MOST_NODES} nodes.")
        return False

    def _is_subject(self, name: str) -> bool:
        key = subject_key(name)
        if key not in self._subjects and self._may_read():
            self._subjects[key] = bool(self._facts(lambda ledger: ledger.under(ledger.subject_id(key), 1)))
        return self._subjects.get(key, False)

    def _bounded(self, read: Callable[[Ledger], Iterable[Fact]]) -> list[Fact]:
        facts = self._facts(lambda ledger: islice(read(ledger), MOST_FACTS + 1))
        if len(facts) > MOST_FACTS:
            self.note(
                f"A node has more than {MOST_FACTS} facts in one direction, and the rest were not read."
            )
        return in_order(facts[:MOST_FACTS])


def is_literal(value: str) -> bool:
    return bool(_LITERAL.fullmatch(value))


def in_order(facts: Iterable[Fact]) -> list[Fact]:
    """Deduplicate and sort by text. Ids are salted, so their order differs from space to space."""
    return sorted({fact.id: fact for fact in facts}.values(), key=lambda fact: fact.sentence.casefold())
