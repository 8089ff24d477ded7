"""What is kept between Slack's request and Mia's reply, in the space that the request is for."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import Put
from mia.stores.records import Collection, Time

Id = Annotated[str, Field(pattern=r"^[A-Z][A-Z0-9]{1,24}$")]
Stamp = Annotated[str, Field(pattern=r"^\d{1,10}\.\d{1,6}$")]


def moment(ts: str) -> datetime:
    return datetime.fromtimestamp(float(ts), UTC)


class Press(BaseModel):
    """A button that someone pressed."""

    action: Literal["approve", "decline", "stop"]
    turn: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class Place(BaseModel):
    """Where something was said, and so where its answer goes."""

    team: Id
    channel: Id
    user: Id
    ts: Stamp
    thread: Stamp | None = None
    response_url: str | None = None
    """Set only for a slash command or a button."""
    press: Press | None = None
    is_unasked: bool = False
    """It is a reminder's place, and `ts` is no message's: only a time before its post."""
    is_external: bool = False
    """An event said that the channel is shared with another organisation."""

    @property
    def is_direct(self) -> bool:
        """A group's direct message has an id like a channel's, and is treated as one."""
        return self.channel.startswith("D") or self.channel == self.user

    @property
    def audience(self) -> str:
        """The person or channel whose space this is."""
        return self.user if self.is_direct else self.channel

    @property
    def reply_thread(self) -> str | None:
        return self.thread or (None if self.is_direct or self.response_url or self.is_unasked else self.ts)

    @property
    def conversation(self) -> str:
        if self.response_url:
            return f"slack-{self.channel}-{self.user}"
        return f"slack-{self.channel}" + ("" if self.is_direct else f"-{self.thread or self.ts}")


class SlackReply(BaseModel):
    """Holds no one's words. Once posted it is left empty, so that a repeated event is known."""

    to: Place | None = None
    note: str = ""
    """What code has to say, alone or under a turn's answer."""
    facts: list[str] = []
    """The ids of facts to list."""
    preview: list[str] = []
    """The ids and options of a `/mia forget` command whose preview is to be shown."""
    reminder: str = ""
    message: str = ""
    """The ids of the reminder that it delivers, and of that delivery's message."""
    begun: int = 0
    """How many of its messages Slack may have received."""
    draft: Stamp | None = None
    """The message that shows the turn's draft."""
    draft_digest: str = ""
    drafting: Time | None = None
    """A call that shows a draft has not returned, and may take effect until then."""


REPLIES = Collection("slack-replies", SlackReply)
"""A reply has the id of its request, whose text waits in the inbox."""

CONVERSATION_LENGTH = 16
"""An id begins with a digest of its conversation, this long."""


def posting(id: str, turn: str = "", part: int = 0, *, wait: float = 0) -> Put:
    """The job that posts one message of a reply."""
    return enqueue(Lane.SLACK, [f"{reply_ref(id)}/{turn}/{part}"], wait=wait)


def drafting(id: str, turn: str, wait: float) -> Put:
    """The job that shows a running turn's draft."""
    return enqueue(Lane.SLACK, [f"draft/{id}/{turn}"], wait=wait)


def reply_ref(id: str) -> str:
    return f"reply/{id}"
