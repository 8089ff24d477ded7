"""What a step has to work with, bound to one space."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mia.agent.turn.records import Answer, EventKind, TurnRecord
from mia.llm.types import Model
from mia.memory.memory import Memory
from mia.prompts import Prompts
from mia.settings import Settings
from mia.tools.tool import Tool

if TYPE_CHECKING:
    from mia.agent.turn.links import Links
    from mia.agent.turn.state import TurnState
    from mia.tools.mcp.catalog import Catalog


class Event(NamedTuple):
    """Something that has just happened in a turn, for a person who is watching."""

    kind: EventKind
    text: str


Observer = Callable[[Event], None]


class TurnLocks(Protocol):
    """Tells a turn that is slow from one whose process has died."""

    def hold(self, turn: str) -> AbstractContextManager[None]: ...

    def is_orphaned(self, turn: str) -> bool: ...


class ChatErasure(Protocol):
    """What a turn needs of erasure, which is built on the agent and so can't be imported here."""

    def question(self, memory: Memory, turn: TurnRecord, links: "Links", language: str) -> str | None: ...

    def carry_out(self, runtime: "Runtime", state: "TurnState") -> Answer: ...


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    memory: Memory
    model: Model
    judge: Model | None
    tools: Mapping[str, Tool]
    prompts: Prompts
    chat_erasure: Callable[[], ChatErasure]
    """Loaded on first use, since few turns erase."""
    observe: Observer = lambda event: None
    bulk_work: Lock = field(default_factory=Lock)
    """Bulk jobs are not leased, so the threads of a process take turns, or each would do them all."""
    catalog: "Catalog | None" = None
    """The MCP servers. A step finds their tools in `tools`."""
    turn_locks: TurnLocks | None = None
    """None on AWS, where Step Functions outlives the functions that it calls."""
    on_draft: Callable[[str], None] = lambda text: None
    """Given a turn's draft as it grows, by the process that runs the turn."""
