"""What a channel has acknowledged but not yet made a message of. It is here so that erasure reaches it."""

from pydantic import BaseModel

from mia.stores.ports import Table
from mia.stores.records import Collection, Time


class InboxMessage(BaseModel):
    conversation_id: str
    speaker: str
    """The channel's own id for them."""
    text: str | None
    """None once it is erased."""
    at: Time


INBOX = Collection("inbox", InboxMessage, sharded=False)


def blank_inbox_message(table: Table, id: str) -> None:
    """The record stays, so that the channel can tell whoever waits for an answer."""
    if stored := INBOX.get(table, id):
        table.write([INBOX.put(id, stored.record.model_copy(update={"text": None}), stored.version)])
