"""What a step has to work with, bound to one space."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, Protocol

from mia.agent.records import EventKind
from mia.llm.types import Model
from mia.memory.memory import Memory
from mia.prompts import Prompts
from mia.settings import Settings
from mia.tools.tool import Tool

if TYPE_CHECKING:
    from mia.tools.mcp.catalog import Catalog


class Event(NamedTuple):
    """Something that has just happened in a turn, for a person who is watching."""

    kind: EventKind
    text: str


Observer = Callable[[Event], None]


class Attendance(Protocol):
    """Tells a turn that is slow from one whose process has died."""

    def attending(self, turn: str) -> AbstractContextManager[None]: ...

    def is_deserted(self, turn: str) -> bool: ...


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    memory: Memory
    model: Model
    judge: Model | None
    tools: Mapping[str, Tool]
    prompts: Prompts
    observe: Observer = lambda event: None
    bulk_work: Lock = field(default_factory=Lock)
    """Bulk jobs are not leased, so the threads of a process take turns, or each would do them all."""
    catalog: "Catalog | None" = None
    """The MCP servers. A step finds their tools in `tools`."""
    attendance: Attendance | None = None
    """None on AWS, where Step Functions outlives the functions that it calls."""
