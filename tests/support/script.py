"""What a test tells the scripted server to do, and what it sees in return."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Say:
    text: str
    stop: Literal["done", "truncated", "refused"] = "done"
    pause: float = 0
    """Seconds between words."""
    hold: threading.Event | None = None
    """After the first half of the words, waits for this or for the client to leave."""
    break_off: "bool | Literal['quietly'] | Fail" = False
    """After the first half, cuts the connection, ends the response as if it were whole, or sends an error."""


class Call:
    """Parallel tool calls, as (name, arguments). Arguments given as a string are sent raw."""

    def __init__(self, *calls: tuple[str, dict[str, Any] | str], text: str = "", stop: str = "done"):
        self.calls, self.text, self.stop = calls, text, stop


@dataclass(frozen=True)
class Fail:
    status: int
    retry_after: float | str | None = None
    message: str = "scripted failure"
    code: str | None = None


@dataclass(frozen=True)
class Raw:
    """A 200 with exactly this body: JSON for a dict, a web page for a string."""

    body: dict[str, Any] | str


class Events:
    """A stream of exactly these server-sent events. One that has a `type` is named after it."""

    def __init__(self, *events: dict[str, Any] | str, content_type: str = "text/event-stream"):
        self.events, self.content_type = events, content_type


class Silence:
    """Sends nothing, not even headers, until the client leaves."""


class HangUp:
    """Closes the connection without an answer."""


@dataclass(frozen=True)
class Turn:
    """A message of any API, reduced to what the rules and `Seen` need."""

    role: str
    text: str = ""
    calls: tuple[str, ...] = ()
    results: tuple[tuple[str, str], ...] = ()


@dataclass
class Seen:
    system: str
    turns: list[Turn]
    tools: list[str]
    """The tools that the model is free to call."""
    schema: str | None
    body: dict[str, Any]
    path: str = ""
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        pieces = [piece for turn in self.turns for piece in (*(text for _, text in turn.results), turn.text)]
        return "\n\n".join(filter(None, pieces))

    @property
    def last_user(self) -> str:
        return next((turn.text for turn in reversed(self.turns) if turn.role == "user" and turn.text), "")

    @property
    def results(self) -> list[str]:
        """The tool results since the assistant last acted. A wordless filler turn doesn't count."""
        results = []
        for turn in self.turns:
            if turn.role == "assistant" and (turn.calls or any(map(str.isalnum, turn.text))):
                results = []
            results += [text for _, text in turn.results]
        return results


Step = Say | Call | Fail | Raw | Events | Silence | HangUp | Callable[[Seen], "Step"]
