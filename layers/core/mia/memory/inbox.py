"""What a channel has acknowledged but not yet made a message of. It is here so that erasure reaches it."""

from pydantic import BaseModel

from mia.memory.records import Shelf, Time
from mia.stores.ports import Table


class Arrival(BaseModel):
    conversation_id: str
    speaker: str
    """The channel's own id for them."""
    text: str | None
    """None once it is erased."""
    at: Time


INBOX = Shelf("inbox", Arrival, sharded=False)


def blank_arrival(table: Table, id: str) -> None:
    """The record stays, so that the channel can tell whoever waits for an answer."""
    if stored := INBOX.get(table, id):
        table.write([INBOX.put(id, stored.record.model_copy(update={"text": None}), stored.version)])
