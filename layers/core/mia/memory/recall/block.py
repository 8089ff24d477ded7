"""The memory that bears on a query, as text for the prompt of a caller's own model."""

import math
from collections.abc import Callable

from pydantic import BaseModel

from mia import clock
from mia.memory.conversations.messages import Message
from mia.memory.memory import Memory
from mia.memory.recall.context import assemble, describe
from mia.memory.recall.filters import Filter
from mia.memory.recall.hits import Evidence, Hit

MAX_TOKENS = 20_000
_BYTES_A_TOKEN = 2.5  # the caller's tokenizer is unknown, and JSON takes more tokens than prose
_HITS = 40
_PROFILE_SHARE = 0.5
_DEGRADED = "(search was incomplete, so more may be known)"


class ContextBlock(BaseModel):
    text: str
    """Empty if nothing is known, or nothing fits."""
    citations: list[Hit]
    """The record labelled E1 is the first, and so on."""
    degraded: bool
    left_out: int
    """How many more records there was no room for."""
    notices: list[str] = []


def as_message(memory: Memory, query: str, asker: str, conversation_id: str | None) -> Message:
    """The query as the conversation's latest message, which the caller may have stored already."""
    last = next(iter(memory.messages.latest(conversation_id, 1)), None) if conversation_id else None
    if last and (last.role, last.speaker, last.text) == ("user", asker, query):
        return last
    return Message(
        id="",
        conversation_id=conversation_id or "",
        speaker=asker,
        role="user",
        text=query,
        at=clock.now(),
        position=last.position + 1 if last else 0,
    )


def context_block(
    memory: Memory, message: Message, tokens: int, filter: Filter, wrap: Callable[[str], str]
) -> ContextBlock:
    """`wrap` puts the prompt's own words around the records."""
    context = assemble(memory, message, tokens=MAX_TOKENS, k=_HITS, filter=filter)
    known = len(context.evidence) + context.facts_left_out + context.passages_left_out

    def text(lines: list[str], left_out: int) -> str:
        cut = [f"(no room for {left_out} more)"] if left_out else []
        return wrap("\n".join([*lines, *cut, *([_DEGRADED] if context.degraded else [])]))

    room = math.floor(tokens * _BYTES_A_TOKEN) - len(text([], known).encode())
    chosen: dict[str, tuple[Evidence, str]] = {}
    used = 0
    # At first the profile gets only a share, or a small budget would hold nothing about the query.
    by_score = sorted(context.evidence, key=lambda hit: -hit.score)
    for hits, limit in ((context.about_asker, room * _PROFILE_SHARE), (by_score, room)):
        for hit in hits:
            line = describe(hit, f"E{len(chosen) + 1}", message.speaker, context.profile.zone)
            if hit.ref not in chosen and used + (size := len(line.encode()) + 1) <= limit:
                chosen[hit.ref] = (hit, line)
                used += size
    left_out = known - len(chosen)
    return ContextBlock(
        text=text([line for _, line in chosen.values()], left_out) if chosen else "",
        citations=[hit.public() for hit, _ in chosen.values()],
        degraded=context.degraded,
        left_out=left_out,
        notices=context.notices,
    )
