"""Makes a conversation acceptable to a model, whichever models it was held with before."""

import hashlib
import re
from collections.abc import Sequence

from mia.llm.providers.quirks import Quirks
from mia.llm.types import Message, Part, Reasoning, Text, ToolCall, ToolResult

FILLER = "..."
"""Placeholder text for a turn that an API requires although nothing was said."""


def portable(messages: Sequence[Message], origin: str, quirks: Quirks) -> list[Message]:
    """Roles alternate from the user, results come first, and nothing is empty or foreign.

    A message's translation depends only on what precedes it, so a growing prompt keeps its cached prefix.
    """
    ids = _CallIds(quirks.call_id)
    history: list[Message] = []
    for message in messages:
        parts = [_translated(part, ids) for part in message.parts if _wanted(part, origin, quirks)]
        if all(isinstance(part, Reasoning) for part in parts):
            continue
        if history and history[-1].role == message.role:
            parts = history.pop().parts + parts
        parts.sort(key=lambda part: not isinstance(part, ToolResult))
        history.append(Message(role=message.role, parts=parts))
    if not history or history[0].role != "user":
        history.insert(0, Message(role="user", parts=[Text(text=FILLER)]))
    return history


def paragraphs(message: Message) -> str:
    """A message's text for the APIs that take one string."""
    return "\n\n".join(part.text for part in message.parts if isinstance(part, Text))


def flagged(result: ToolResult) -> str:
    """A result for the APIs that have no flag for failure."""
    return f"Error: {result.content}" if result.is_error else result.content


class _CallIds:
    def __init__(self, accepted: str):
        self._accepted = re.compile(accepted)
        self._latest: dict[str, str] = {}
        self._used: set[str] = set()

    def for_call(self, original: str) -> str:
        sent = original
        while sent in self._used or not self._accepted.fullmatch(sent):
            sent = hashlib.sha256(sent.encode()).hexdigest()[:9]  # Mistral's shape, which all accept
        self._used.add(sent)
        self._latest[original] = sent
        return sent

    def for_result(self, original: str) -> str:
        return self._latest.get(original, original)


def _wanted(part: Part, origin: str, quirks: Quirks) -> bool:
    if isinstance(part, Reasoning):
        return part.model == origin and quirks.takes_attachments
    return not isinstance(part, Text) or bool(part.text.strip())


def _translated(part: Part, ids: _CallIds) -> Part:
    if isinstance(part, ToolCall):
        # A model can invent a name that its own API then refuses to read back.
        name = re.sub(r"[^A-Za-z0-9_-]", "_", part.name)[:64] or "unnamed"
        return part.model_copy(update={"id": ids.for_call(part.id), "name": name})
    if isinstance(part, ToolResult):
        content = part.content if part.content.strip() else "(empty)"
        return part.model_copy(update={"call_id": ids.for_result(part.call_id), "content": content})
    return part
