"""What an archive's files hold."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from mia.memory.conversations.messages import Message
from mia.memory.documents.records import Origin, Passage
from mia.memory.facts.records import Assertion
from mia.memory.metadata import SparseMetadata
from mia.memory.notes import FOLDER
from mia.memory.recall.hits import Evidence
from mia.memory.reminders.records import ReminderLine
from mia.settings import Mode
from mia.stores.jobs import Lane
from mia.stores.ports import check_path, is_hidden
from mia.stores.records import Name, Time
from mia.transfer.importing.reading import OWN_ARCHIVE

FORMAT = 1
KIND = "mia-archive"
MANIFEST = "manifest.json"
REMINDER_FILE = "reminders.jsonl"
"""Named in a manifest only if there are any, since the first release refuses a file that it doesn't know."""
README = OWN_ARCHIVE

Link = (
    tuple[Literal["message", "note", "document", "shared", "other"], str]
    | tuple[Literal["slot", "reminder"], str, str]
    | tuple[Literal["fact"], str, str, str]
)
"""Names a record by what it is, which is the same in every space."""

Reader = Literal["patterns", "model"] | None
"""Who has yet to read a text for facts."""
READING: dict[Reader, tuple[Lane, ...]] = {None: (), "patterns": (Lane.SKIM,), "model": (Lane.UNREAD,)}


class Manifest(BaseModel):
    kind: str = KIND
    format: int = FORMAT
    space: str
    exported_at: Time
    lines: dict[str, int]
    """How many each JSON Lines file has."""

    @property
    def counts(self) -> dict[str, int]:
        return {name.removesuffix(".jsonl"): count for name, count in self.lines.items()}


class MessageLine(Message):
    position: int = Field(default=0, exclude=True)
    """Not stored, since the order of the lines gives the position."""
    conversation_title: Name | None = Field(default=None, exclude_if=lambda title: title is None)
    """The name that its conversation was given, on the first of that conversation's lines."""
    grounds: list[str] = Field(default=[], exclude=True)
    """Ids differ between spaces, so an import takes these from the turn."""
    temporary: Literal[False] = Field(default=False, exclude=True)
    unread_by: Reader = None


class PassageLine(Passage):
    unread_by: Reader = None


class DocumentLine(BaseModel):
    id: str
    """The document's id in the exporting space. Its passages' ids begin with this."""
    source: Origin
    title: str
    at: Time
    added_by: str
    metadata: SparseMetadata = {}
    passages: list[PassageLine]


def _note_path(path: str) -> str:
    check_path(path)
    if is_hidden(path) or not (path.startswith(f"{FOLDER}/") and path.endswith(".md")) or "\0" in path:
        raise ValueError(f"must be a Markdown file in {FOLDER}/")
    return path


class NoteLine(BaseModel):
    path: Annotated[str, AfterValidator(_note_path)]
    updated: Time


class Citation(Evidence):
    of: Link
    id: str = Field(default="", exclude=True)
    ref: str = Field(default="", exclude=True)


class TurnLine(BaseModel):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    conversation_id: str
    speaker: str
    accepted: Time
    plan: str
    mode: Mode
    status: Literal["completed", "failed"]
    message: str
    """The id of the user's message."""
    reply: str | None
    response: str
    citations: list[Citation]
    saw: list[Link]
    """With the next three, what an erasure follows to reach the turn."""
    concerned: list[Link]
    stated: list[Link]
    used: list[Link] = []

    @property
    def links(self) -> list[Link]:
        return [*self.rests_on, *self.saw]

    @property
    def rests_on(self) -> list[Link]:
        own: list[Link] = [("message", id) for id in (self.message, self.reply) if id]
        return [*own, *self.used, *self.stated, *(each.of for each in self.citations)]


LINES: dict[str, type[BaseModel]] = {
    "messages.jsonl": MessageLine,
    "documents.jsonl": DocumentLine,
    "assertions.jsonl": Assertion,
    "notes.jsonl": NoteLine,
    "turns.jsonl": TurnLine,
    REMINDER_FILE: ReminderLine,
}
FILE_OF = {model: name for name, model in LINES.items()}
