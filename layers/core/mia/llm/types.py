"""The one message format that every provider is translated to and from."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Protocol

from pydantic import BaseModel, Field

from mia.errors import MiaError, Unavailable


class ModelError(MiaError):
    """The provider refused the request, and would again: a wrong key, model name or request."""


class QuotaSpent(Unavailable):
    """The provider's daily quota is used up, so no retry within the next minutes can help."""


class Cancelled(MiaError):
    """The request's `cancel` was set before its answer was whole."""

    def __init__(self) -> None:
        super().__init__("The answer was stopped.")


class Text(BaseModel):
    type: Literal["text"] = "text"
    text: str
    spoken: bool = False
    """A person's own words, as against the context and corrections that Mia puts beside them."""


class ToolCall(BaseModel):
    type: Literal["tool_call"] = "tool_call"
    id: str
    name: str
    arguments: dict[str, Any] = {}
    malformed: str | None = None
    """What the model sent, when that was not a JSON object."""


class ToolResult(BaseModel):
    type: Literal["tool_result"] = "tool_result"
    call_id: str
    content: str
    is_error: bool = False


class Reasoning(BaseModel):
    """A provider's thinking block, to be replayed untouched, and only to the model that made it."""

    type: Literal["reasoning"] = "reasoning"
    model: str
    """The `origin` of its endpoint."""
    block: dict[str, Any]
    prefix: str = ""
    """A digest of the prompt that it followed, where the provider refuses it after any other."""


Part = Annotated[Text | ToolCall | ToolResult | Reasoning, Field(discriminator="type")]


class Message(BaseModel):
    """The results of an assistant message's calls all stand in the user message after it."""

    role: Literal["user", "assistant"]
    parts: list[Part]

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts if isinstance(part, Text))

    @property
    def calls(self) -> list[ToolCall]:
        return [part for part in self.parts if isinstance(part, ToolCall)]


Purpose = Literal["chat", "research", "judge", "extraction", "embeddings"]


class Usage(BaseModel):
    model_calls: int = 0
    input_tokens: int = 0
    """All of the input, cached or not."""
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: count + getattr(other, name) for name, count in self})


@dataclass(frozen=True)
class Schema:
    """A tool on offer, or the shape of a structured answer."""

    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Request:
    system: str
    messages: Sequence[Message]
    tools: Sequence[Schema] = ()
    output: Schema | None = None
    """Asks for JSON of this shape as the reply's text. Not used together with `tools`."""
    max_tokens: int = 8192
    seconds: float | None = None
    """The time left for this call, with its retries and waits."""
    on_retry: Callable[[str], None] | None = None
    """Told, in a sentence, of each wait before a retry."""
    purpose: Purpose = "chat"
    on_text: Callable[[str], None] | None = None
    """Given the whole visible text so far as it grows, and "" when a retry starts it again."""
    cancel: threading.Event | None = None
    """Once set, the connection to the provider is closed and `Cancelled` is raised."""
    on_lost_usage: Callable[[Usage], None] | None = None
    """Told the tokens of each stream that was cancelled or broke off. No `Reply` counts them."""


@dataclass(frozen=True)
class Reply:
    message: Message
    usage: Usage
    stop: Literal["done", "truncated", "refused"] = "done"
    """A reply that is not `done` holds no tool calls, since they may be incomplete."""


class Model(Protocol):
    @property
    def name(self) -> str:
        """As in MIA_MODEL."""

    def complete(self, request: Request) -> Reply:
        """Raises `Unavailable` when the retries run out, and `ModelError` when none could help."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """As in MIA_EMBEDDINGS. Vectors of different names are never compared."""

    def embed(self, texts: Sequence[str], *, query: bool = False) -> list[bytes]:
        """A unit vector of little-endian float32 for each text. Raises as `Model.complete` does."""
