"""What the wire formats have in common."""

import json
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Literal

from mia.llm.clients import Json
from mia.llm.loose import read_json
from mia.llm.providers.deltas import Accumulator
from mia.llm.providers.quirks import Quirks
from mia.llm.types import Message, Part, Reply, Request, ToolCall, Usage

Stop = Literal["done", "truncated", "refused"]


class Wire(ABC):
    """Translates a request whose history is already `portable`, and the answer to it."""

    resource: ClassVar[str]
    """The API's resource name in the SDK, such as "chat.completions"."""

    def __init__(self, origin: str, quirks: Quirks):
        self.origin = origin
        self.quirks = quirks

    @abstractmethod
    def write(self, request: Request) -> Json: ...

    @abstractmethod
    def read(self, answer: Json, sent: Json) -> Reply: ...

    @abstractmethod
    def accumulator(self) -> Accumulator: ...

    def streaming(self) -> Json:
        """The fields that ask for a stream."""
        return {"stream": True}


def reply(parts: list[Part], usage: Usage, stop: Stop) -> Reply:
    return Reply(Message(role="assistant", parts=parts), usage, stop)


def tool_call(call_id: str | None, name: str | None, arguments: Any) -> ToolCall:
    """Arguments come as JSON text, though some servers send an object, or nothing for none."""
    call = ToolCall(id=call_id or "", name=name or "")
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    if isinstance(parsed := read_json(text), dict):
        call.arguments = parsed
    elif text.strip() not in ("", "null"):
        call.malformed = text
    return call


def openai_usage(counts: Json | None, read: str, written: str) -> Usage:
    """Read OpenAI's usage counts. Local servers may leave out any of them."""
    counts = counts or {}
    cache = counts.get(f"{read}_details") or {}
    return Usage(
        model_calls=1,
        input_tokens=counts.get(read) or 0,
        output_tokens=counts.get(written) or 0,
        cache_read_tokens=cache.get("cached_tokens") or 0,
        cache_write_tokens=cache.get("cache_write_tokens") or 0,
    )
