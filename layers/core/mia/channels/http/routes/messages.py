"""The history: messages, and the conversations that hold them."""

from typing import Annotated, Literal

from fastapi import Query
from pydantic import BaseModel, Field

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader, Writer, WritingCaller
from mia.channels.http.exact import ExactId
from mia.channels.http.paging import DEFAULT_LIMIT, Cursor, Limit, page, position
from mia.client.shapes import MAX_MESSAGES, Page, StoredMessages
from mia.errors import NotFound
from mia.language.passages import shorten
from mia.memory.conversations import messages as history
from mia.memory.conversations.messages import NewMessage
from mia.memory.conversations.transcript import AnyMessage, Transcript
from mia.memory.metadata import Metadata
from mia.stores.records import Time

router = json_router("messages")


class MessagesBody(Transcript, extra="forbid"):
    messages: Annotated[list[AnyMessage], Field(max_length=MAX_MESSAGES)]
    extract: Annotated[bool, Field(description="Have the model read them now, not only the patterns.")] = (
        False
    )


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


class Conversation(BaseModel):
    id: str
    title: str
    started_by: str
    length: int
    updated: Time
    last_turn: str | None


@router.post("/messages")
def add_messages(caller: Writer, body: MessagesBody) -> StoredMessages:
    """Store messages without a reply. Any speaker may be named; `added_by` records the caller."""

    def add() -> int:
        given = body.new_messages(caller.key.user, caller.memory.space.digest(caller.write_key, length=12))
        messages = [_named(caller, number, each) for number, each in enumerate(given)]
        return caller.memory.messages.add(messages, live=body.extract, by=caller.key.user)

    added = caller.once(add)
    return StoredMessages(added=added, already_stored=len(body.messages) - added)


@router.get("/messages/{id:path}")
def read_message(caller: Reader, id: ExactId) -> Message:
    """Where a citation, or a fact's source, leads."""
    if message := caller.memory.messages.get(id):
        return _public(message)
    raise NotFound("There is no such message.")


@router.get("/conversations")
def list_conversations(
    caller: Reader, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Conversation]:
    """Everyone's in the space, the most recently active first."""
    messages = caller.memory.messages
    recent = messages.conversations(limit + 1, position(cursor, "[0-9]{20}-[0-9a-f]{24}"))
    openers = messages.openers(each.id for _, each in recent)
    return page(((place, _titled(each, openers.get(each.id))) for place, each in recent), limit)


@router.get("/conversations/{id:path}/messages")
def list_messages(
    caller: Reader,
    id: ExactId,
    first: Annotated[Literal["oldest", "newest"], Query(description="Which end to start from.")] = "oldest",
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Message]:
    messages = caller.memory.messages
    length = messages.conversation(id).record.length
    if not length:
        raise NotFound("There is no such conversation.")
    last_seen = position(cursor, "[0-9]{1,8}")
    if first == "oldest":
        found = messages.page(id, limit + 1, int(last_seen or -1))
    else:
        found = messages.latest(id, limit + 1, int(last_seen or length))[::-1]
    return page(((str(each.position), _public(each)) for each in found), limit)


def _named(caller: WritingCaller, number: int, message: NewMessage) -> NewMessage:
    """With neither an id nor a time, nothing else would tell a retry from a new message."""
    if message.id or message.at:
        return message
    return message.model_copy(update={"id": caller.memory.space.digest(caller.write_key, number)})


def _public(message: history.Message) -> Message:
    return Message.model_validate(message, from_attributes=True)


def _titled(conversation: history.Conversation, opener: history.Message | None) -> Conversation:
    title = shorten(" ".join(opener.text.split()), 80) if opener else ""
    return Conversation(title=title, started_by=opener.speaker if opener else "", **dict(conversation))
