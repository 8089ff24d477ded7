"""What is stored of a document. A passage's id begins with its document's, so one range reads them all."""

import posixpath
import re
from typing import Annotated

from pydantic import BaseModel, StringConstraints

from mia.memory.metadata import Metadata, SparseMetadata
from mia.stores.records import Collection, Name, Time

MAX_DOCUMENT = 10_000_000
ID_LENGTH = 16
SPEAKER = "document"
"""The speaker recorded in the source of a fact that was learned from a document."""

Origin = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]
DocumentText = Annotated[str, StringConstraints(max_length=MAX_DOCUMENT, pattern=r"\S")]


class NewDocument(BaseModel):
    source: Origin
    """Where it came from, such as a path or an address. A space holds one document for each."""
    title: Name
    text: DocumentText
    at: Time | None = None
    metadata: SparseMetadata = {}


class Document(BaseModel):
    id: str
    source: str
    title: str
    at: Time
    added_by: str
    metadata: Metadata = {}
    digest: str = ""
    """Digest of the title and text. Empty until all passages are stored, so a partial write is redone."""


class Passage(BaseModel):
    id: str
    source: str
    title: str
    section: str
    """The heading that it stands under, and on a line of its own the `header` of its table."""
    text: str
    """With the spacing that follows it, so that a document's passages join into its text."""
    at: Time
    """The date of the version that first held it."""
    position: int
    arrival: int
    added_by: str
    metadata: SparseMetadata = {}

    @property
    def header(self) -> str:
        """The first row of the table that it goes on with, if any."""
        return next((line for line in self.section.split("\n") if line.startswith("|")), "")

    @property
    def heading(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, [self.title, self.section])))


class FormerPassage(BaseModel):
    """A passage that is gone, without its text. Turns that saw it still name its id."""

    erased: bool = False
    """A tombstone: the document can't hold these words again."""
    sentences: list[str] = []
    """Digests of erased sentences, which keep them out when the words around them change."""


class DocumentTombstone(BaseModel):
    """Keeps an erased document's source from being imported again."""


DOCUMENTS = Collection("documents", Document)
PASSAGES = Collection("passages", Passage)
FORMER_PASSAGES = Collection("former-passages", FormerPassage)
ERASED_DOCUMENTS = Collection("erased-documents", DocumentTombstone)


def numbered(source: str, number: int) -> str:
    """The source of another file of the same name: "README (2).md"."""
    stem, extension = posixpath.splitext(source)
    return f"{stem} ({number}){extension}"


def passage_ref(id: str) -> str:
    return f"document/{id}"


def document_of(id: str) -> str | None:
    """The document that a passage belongs to, or None if this is no passage's id."""
    return id[:ID_LENGTH] if re.fullmatch(r"[0-9a-f]{16}-[0-9a-f]{12}-\d{1,9}", id) else None
