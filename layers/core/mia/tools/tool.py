"""A tool is one typed function."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from typing import Any, get_type_hints, overload

from pydantic import BaseModel, ConfigDict, PydanticUserError, ValidationError, create_model
from pydantic_core import to_json

from mia import clock
from mia.errors import InvalidInput, explain
from mia.language.passages import shorten
from mia.llm.loose import conform
from mia.llm.types import Schema, Usage
from mia.memory.conversations.messages import Message
from mia.memory.facts.learning import CandidateFact, Finding
from mia.memory.memory import Memory
from mia.memory.recall.hits import Evidence

MAX_RESULT = 16_000

SecondReader = Callable[[Sequence[CandidateFact]], tuple[list[Finding | None], Usage]]


@dataclass(frozen=True)
class ToolContext:
    """Given to a tool that has a parameter of this type. The model can't set any of it."""

    space: str
    user: str
    key: str
    """The same each time that this call is run, for use as an idempotency key."""


@dataclass(frozen=True)
class TurnContext(ToolContext):
    """The fuller context that the built-in tools get."""

    memory: Memory
    message: Message
    deadline: datetime
    seen: Mapping[str, Evidence] = field(default_factory=dict)
    """The turn's evidence so far, by label."""
    said: Sequence[str] = ()
    """What the users have written in the conversation, as far as the prompt holds it."""
    read_again: SecondReader = lambda candidates: ([None] * len(candidates), Usage())
    address: str | None = None
    """Where in Slack the turn was begun."""
    wait_for_search: Callable[[], object] = lambda: None
    """To call before a search. If the index is asleep, the turn says that it is waiting."""


class Wording(BaseModel):
    """Enough of a proposed fact to recognise it when it is proposed again."""

    subject: str
    attribute: str
    value: str
    quote: str


class Schedule(BaseModel):
    """When a reminder is next due and, if it repeats, the time after."""

    times: list[datetime]
    zone: str | None


class Outcome(BaseModel):
    text: str = ""
    data: dict[str, Any] = {}
    """Results derived from stored text, shown to the model as JSON data. They cite evidence by ref."""
    evidence: list[Evidence] = []
    wrote: list[str] = []
    to_forget: list[str] = []
    """The refs of facts, messages or a note to erase, should the user's next message confirm it."""
    refused: str | None = None
    """Why some or all of the call was not carried out."""
    degraded: bool | None = None
    """Set by a tool that searched the memory."""
    notices: list[str] = []
    stored: list[Wording] = []
    unstored: list[Wording] = []
    rewrote: str | None = None
    """The title of a note that lost some of its text."""
    schedule: Schedule | None = None
    usage: Usage = Usage()
    """The usage of the model calls that the tool made."""


@dataclass(frozen=True)
class Tool:
    name: str
    describe: Callable[[], Schema] = field(repr=False)
    run: Callable[[dict[str, Any], TurnContext], Outcome] = field(repr=False)
    writes: bool = False
    """It changes something, so it runs before the calls that only read."""
    repeatable: bool = True
    built_in: bool = False
    asks: bool = False
    """It runs only once the user has approved the call."""
    check: Callable[[dict[str, Any]], object] = field(default=lambda arguments: None, repr=False)
    """Raises `InvalidInput` for arguments that it would refuse."""

    @property
    def changes_memory(self) -> bool:
        return self.built_in and (self.writes or self.name == "forget")

    @property
    def schema(self) -> Schema:
        return self.describe()


@overload
def tool(function: Callable[..., Any], /) -> Tool: ...
@overload
def tool(
    *, writes: bool = False, repeatable: bool | None = None, ask: bool = False
) -> Callable[[Callable[..., Any]], Tool]: ...
def tool(
    function: Callable[..., Any] | None = None,
    /,
    *,
    writes: bool = False,
    repeatable: bool | None = None,
    ask: bool = False,
) -> Tool | Callable[[Callable[..., Any]], Tool]:
    """Make a tool of a function. The model sees its name, docstring and parameters.

    A tool that changes something says `writes=True`. It is then never run twice for one call,
    unless it also says `repeatable=True`. With `ask=True`, the user must approve each call.
    """

    def make(function: Callable[..., Any]) -> Tool:
        made = _from_function(function, writes, not writes if repeatable is None else repeatable)
        return replace(made, asks=ask)

    return make(function) if function else make


def _from_function(function: Callable[..., Any], writes: bool, repeatable: bool) -> Tool:
    name, description = function.__name__, inspect.getdoc(function)
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
        raise InvalidInput(f"{name!r} can't name a tool: use up to 64 ASCII letters, digits and _.")
    if not description:
        raise InvalidInput(f"The tool {name} needs a docstring, which tells the model when to use it.")
    if inspect.iscoroutinefunction(function):
        raise InvalidInput(f"The tool {name} must be a plain function. Call asyncio.run inside it.")
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {}
    contexts = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.name not in hints:
            raise InvalidInput(f"The tool {name} needs a type for its parameter {parameter.name}.")
        if hints[parameter.name] in (ToolContext, TurnContext):
            contexts.append(parameter.name)
        else:
            default = ... if parameter.default is parameter.empty else parameter.default
            fields[parameter.name] = (hints[parameter.name], default)

    @cache
    def parameters() -> type[BaseModel]:
        return create_model(name, __config__=ConfigDict(extra="forbid"), **fields)

    @cache
    def describe() -> Schema:
        try:
            return Schema(name, description, parameters().model_json_schema())
        except PydanticUserError as error:
            raise InvalidInput(
                f"The tool {name} has a parameter that JSON can't express: {error.message}"
            ) from error

    # Check an owner's tool now, to fail early. Built-in schemas are built lazily, for fast cold starts.
    built_in = function.__module__.startswith("mia.")
    if not built_in:
        describe()

    def check(arguments: dict[str, Any]) -> BaseModel:
        try:
            return parameters().model_validate(conform(arguments, describe().parameters))
        except ValidationError as error:
            raise InvalidInput(f"The arguments are wrong. {explain(error)}") from error

    def run(arguments: dict[str, Any], context: TurnContext) -> Outcome:
        result = function(**dict(check(arguments)), **dict.fromkeys(contexts, context))
        return result if isinstance(result, Outcome) else citable(name, result, context)

    return Tool(name, describe, run, writes, repeatable, built_in, check=check)


def citable(name: str, result: object, context: ToolContext) -> Outcome:
    if result is None:
        return Outcome(text="Done.")
    text = result if isinstance(result, str) else to_json(result, fallback=str).decode()
    evidence = Evidence(
        id=context.key,
        ref=f"tool/{context.key}",
        kind="tool",
        title=name,
        text=shorten(text.encode(errors="replace").decode(), MAX_RESULT),
        at=clock.now(),
    )
    return Outcome(evidence=[evidence])
