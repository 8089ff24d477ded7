"""The history: messages, and the conversations that hold them."""

from typing import Annotated, Literal

from fastapi import Query
from pydantic import Field

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader, Writer, WritingCaller
from mia.channels.http.exact import ExactId
from mia.channels.http.paging import DEFAULT_LIMIT, Cursor, Limit, page, position
from mia.client.shapes import MAX_MESSAGES, Page, StoredMessages
from mia.errors import NotFound
from mia.memory.conversations import listing
from mia.memory.conversations.listing import Message
from mia.memory.conversations.messages import NewMessage
from mia.memory.conversations.transcript import AnyMessage, Transcript

router = json_router("messages")


class MessagesBody(Transcript, extra="forbid"):
    messages: Annotated[list[AnyMessage], Field(max_length=MAX_MESSAGES)]
    extract: Annotated[bool, Field(description="Have the model read them now, not only the patterns.")] = (
        False
    )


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
        return listing.public(caller.memory, message)
    raise NotFound("There is no such message.")


@router.get("/conversations")
def list_conversations(
    caller: Reader,
    q: Annotated[str, Query(max_length=200, description="Search: the best matches, on one page.")] = "",
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[listing.ConversationSummary]:
    """Everyone's in the space, the most recently active first."""
    if q.strip():
        return Page(items=listing.search(caller.memory, q, caller.key.user, limit), next=None)
    recent = caller.memory.messages.conversations(limit + 1, position(cursor, "[0-9]{20}-[0-9a-f]{24}"))
    found = listing.summaries(caller.memory, [each for _, each in recent])
    return page(zip((place for place, _ in recent), found, strict=True), limit)


@router.patch("/conversations/{id:path}")
def rename_conversation(caller: Writer, id: ExactId, body: listing.Naming) -> listing.ConversationSummary:
    """An empty title takes the name away."""
    return listing.rename(caller.memory, id, body.title)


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
    found = messages.shown(
        id, int(last_seen) if last_seen else None, reverse=first == "newest", page=limit + 1
    )
    return page(((str(each.position), listing.public(caller.memory, each)) for each in found), limit)


# After the route above, whose path this one would also match.
@router.get("/conversations/{id:path}")
def read_conversation(caller: Reader, id: ExactId) -> listing.ConversationSummary:
    conversation = caller.memory.messages.conversation(id).record
    if not conversation.length:
        raise NotFound("There is no such conversation.")
    return listing.summaries(caller.memory, [conversation])[0]


def _named(caller: WritingCaller, number: int, message: NewMessage) -> NewMessage:
    """With neither an id nor a time, nothing else would tell a retry from a new message."""
    if message.id or message.at:
        return message
    return message.model_copy(update={"id": caller.memory.space.digest(caller.write_key, number)})
