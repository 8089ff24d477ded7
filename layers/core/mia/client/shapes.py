"""What the API and its client exchange, besides the library's own models."""

from typing import Annotated, Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from mia.access import Scope
from mia.agent.turn.records import Status
from mia.memory.spaces.transfers import Transfer
from mia.settings import Mode

MAX_BODY_BYTES = 4_000_000
"""Lambda takes 6 MB, which must hold the body once API Gateway has encoded it."""
MAX_MESSAGES = 100

T = TypeVar("T")


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None


class FieldProblem(BaseModel):
    field: str
    detail: str


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[FieldProblem] | None = None
    incident: str | None = None
    """Finds the failure in the server's log."""


class Identity(BaseModel):
    """What a key opens, and what serves it."""

    space: str
    user: str
    scope: Scope
    mode: Mode = "assistant"
    reads: list[str] = []
    """The shared spaces."""
    model: str
    embeddings: str | None
    tools: list[str]
    previews: bool = False
    """The first release would erase when it is asked for a preview."""


class SpaceState(BaseModel):
    name: str
    mode: Mode
    reads: list[str]
    read_by: list[str]
    daily_tokens: int | None
    used_today: int
    instructions: str | None = None


class SpaceChanges(BaseModel, extra="forbid"):
    """A field that is left out stays as it is. Null gives it the installation's setting."""

    mode: Mode | None = None
    daily_tokens: Annotated[int, Field(ge=0, lt=10**15, strict=True)] | None = None
    instructions: Annotated[str, Field(max_length=8000)] | None = None


class TurnEvent(BaseModel):
    id: str
    kind: Literal["goal", "call", "retry", "done", "failed", "source", "notice"]
    text: str


class TurnEvents(Page[TurnEvent]):
    status: Status
    draft: str | None = None
    waiting: str | None = None


class StoredMessages(BaseModel):
    added: int
    already_stored: int


class Queued(BaseModel):
    queued: int


class Reindexing(BaseModel):
    records: int
    next: str | None


class TransferState(Transfer):
    url: str | None = None
    """Where to put an import's file, or to get an export's. A path takes the key; a whole URL takes none."""


class ScratchKey(BaseModel):
    key: str
