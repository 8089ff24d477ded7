"""Messages that a channel has acknowledged but not yet processed, kept where erasure reaches them."""

from pydantic import BaseModel

from mia.stores.ports import Table
from mia.stores.records import Collection, Time


class InboxMessage(BaseModel):
    conversation_id: str
    speaker: str
    """The channel's own id for the speaker."""
    text: str | None
    """None once it is erased."""
    at: Time


INBOX = Collection("inbox", InboxMessage, sharded=False)


def blank_inbox_message(table: Table, id: str) -> None:
    """Erase the text but keep the record, so that the channel can tell the sender what happened."""
    if stored := INBOX.get(table, id):
        table.write([INBOX.put(id, stored.record.model_copy(update={"text": None}), stored.version)])
