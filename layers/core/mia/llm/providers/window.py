"""Fits a request into a context window whose size shows only when the server refuses."""

import re
from dataclasses import replace

from mia.llm.types import Message, Request, Text, ToolResult

OVERFLOW = re.compile(
    r"context.(length|size|window|limit)|max(imum)?.model.len|max_new_tokens|(prompt|input) is too long",
    re.IGNORECASE,
)
ADVICE = (
    "The request does not fit the model's context window."
    " Lower MIA_MEMORY_TOKENS, or use a model or server with a larger window."
)


def with_less_history(request: Request) -> Request | None:
    """Without the older half of the exchanges before this turn. None if there are none."""
    messages = request.messages
    current = next((n for n, message in enumerate(messages) if _is_spoken(message)), 0)
    starts = [n for n, message in enumerate(messages[: current + 1]) if _opens_exchange(message)]
    return replace(request, messages=messages[starts[len(starts) // 2] :]) if len(starts) > 1 else None


def _is_spoken(message: Message) -> bool:
    return any(isinstance(part, Text) and part.spoken for part in message.parts)


def _opens_exchange(message: Message) -> bool:
    return message.role == "user" and not any(isinstance(part, ToolResult) for part in message.parts)
