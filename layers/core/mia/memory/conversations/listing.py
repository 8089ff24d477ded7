"""Conversations as people see them: listed, searched and renamed."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

from mia.errors import NotFound
from mia.language.passages import shorten
from mia.language.terms import fold
from mia.memory.conversations.attachments import Attachment, described
from mia.memory.conversations.messages import CONVERSATIONS, TITLES, Conversation, Title
from mia.memory.conversations.messages import Message as StoredMessage
from mia.memory.memory import Memory
from mia.memory.metadata import Metadata
from mia.stores.ports import Check
from mia.stores.records import Time, retry_on_conflict

_HITS = 200
_LONGEST_TITLE = 80
_LONGEST_MATCH = 160


class Naming(BaseModel, extra="forbid"):
    title: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class ConversationSummary(BaseModel):
    id: str
    title: str
    """The name that it was given, or else how it begins."""
    started_by: str
    length: int
    updated: Time
    last_turn: str | None
    match: str | None = None
    """In a search's results, the words that were found."""


class Message(BaseModel):
    id: str
    conversation_id: str
    speaker: str
    role: Literal["user", "assistant"]
    text: str
    at: Time
    position: int
    turn: str | None
    added_by: str | None
    metadata: Metadata
    attachments: list[Attachment] = []


def public(memory: Memory, message: StoredMessage) -> Message:
    return Message(**dict(message, attachments=described(memory, message.attachments)))


def latest_messages(memory: Memory, id: str, limit: int) -> list[Message]:
    if not memory.messages.conversation(id).record.length:
        raise NotFound("There is no such conversation.")
    newest = islice(memory.messages.shown(id, None, reverse=True, page=limit), limit)
    return [public(memory, each) for each in newest][::-1]


def summaries(memory: Memory, conversations: Sequence[Conversation]) -> list[ConversationSummary]:
    openers = memory.messages.openers(conversations)
    titles = TITLES.get_many(memory.table, (memory.messages.key(each.id) for each in conversations))

    def summary(conversation: Conversation) -> ConversationSummary:
        opener, named = openers.get(conversation.id), titles.get(memory.messages.key(conversation.id))
        return ConversationSummary(
            id=conversation.id,
            title=named.record.text if named else _line(opener.text if opener else "", _LONGEST_TITLE),
            started_by=opener.speaker if opener else "",
            length=conversation.length - conversation.superseded,
            updated=conversation.updated,
            last_turn=conversation.last_turn,
        )

    return list(map(summary, conversations))


def search(memory: Memory, query: str, asker: str, limit: int) -> list[ConversationSummary]:
    """Those whose name holds the query's words, and then those with a message close to it."""
    words = fold(query).split()
    titles = TITLES.scan(memory.table)
    matches: dict[str, str | None] = {
        key: None for key, title, _ in titles if all(word in fold(title.text) for word in words)
    }
    for hit in memory.recall.search(query, asker=asker, k=_HITS, kinds=["message"]).items:
        if (
            hit.conversation_id
            and not hit.space
            and (hit.close or all(word in fold(hit.text) for word in words))
        ):
            matches.setdefault(memory.messages.key(hit.conversation_id), _around(hit.text, words))
    stored = CONVERSATIONS.get_many(memory.table, matches)
    keys = [key for key in matches if key in stored and not stored[key].record.temporary][:limit]
    found = summaries(memory, [stored[key].record for key in keys])
    return [each.model_copy(update={"match": matches[key]}) for key, each in zip(keys, found, strict=True)]


def rename(memory: Memory, id: str, title: str) -> ConversationSummary:
    """An empty title takes the name away again."""

    def attempt() -> Conversation:
        key, conversation, version = memory.messages.conversation(id)
        if not version:
            raise NotFound("There is no such conversation.")
        write = TITLES.put(key, Title(text=" ".join(title.split()))) if title else TITLES.delete(key)
        memory.table.write([write, Check(CONVERSATIONS.key(key), version)])
        return conversation

    return summaries(memory, [retry_on_conflict(attempt)])[0]


def _around(text: str, words: list[str]) -> str:
    pieces = text.split()
    first = next((n for n, piece in enumerate(pieces) if any(word in fold(piece) for word in words)), 0)
    return "…" * (first > 6) + _line(" ".join(pieces[max(0, first - 6) :]), _LONGEST_MATCH)


def _line(text: str, length: int) -> str:
    return shorten(" ".join(text.split()), length)
