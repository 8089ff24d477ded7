"""Notes, in Markdown."""

from typing import Annotated

from pydantic import BaseModel, Field

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader, Writer, WritingCaller
from mia.channels.http.paging import DEFAULT_LIMIT, Cursor, Limit, page, position
from mia.client.shapes import Page
from mia.memory.conversations.messages import MessageText
from mia.memory.notes import NOTE_RECORDS, Note, NoteHeading, Version
from mia.stores.records import Name

router = json_router("notes")


class NoteBody(BaseModel, extra="forbid"):
    title: Name
    content: MessageText
    tags: Annotated[list[Name], Field(max_length=20)] = []


class Revision(NoteBody):
    version: str | None = Field(None, description="As it was read. If the note has changed since, 409.")
    keep: bool = Field(False, description="Keep the text that this replaces, among the note's versions.")


@router.get("/notes")
def list_notes(caller: Reader, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Page[NoteHeading]:
    """The most recently written first, without their content."""
    after = position(cursor, "[0-9]{20}-[0-9a-f]{16}")
    if after is None:
        caller.memory.notes.sync()
    note_records = {
        f"{each.record.updated:%Y%m%d%H%M%S%f}-{each.id}": each
        for each in NOTE_RECORDS.scan(caller.memory.table)
    }
    places = sorted((place for place in note_records if after is None or place < after), reverse=True)
    return page(
        ((each, NoteHeading(id=note_records[each].id, **dict(note_records[each].record))) for each in places),
        limit,
    )


@router.post("/notes")
def add_note(caller: Writer, body: NoteBody) -> Note:
    return _write(caller, body)


@router.get("/notes/{id}")
def read_note(caller: Reader, id: str) -> Note:
    return caller.mia.note(id)


@router.get("/notes/{id}/versions")
def list_versions(caller: Reader, id: str) -> Page[Version]:
    """The note's earlier texts, the latest first. To have one back, PUT it."""
    return Page(items=caller.mia.note_versions(id), next=None)


@router.put("/notes/{id}")
def replace_note(caller: Writer, id: str, body: Revision) -> Note:
    """Rewrite the note whole. The caller becomes its author."""
    return _write(caller, body, replaces=id)


def _write(caller: WritingCaller, body: NoteBody, replaces: str = "") -> Note:
    def write() -> str:
        notes = caller.memory.notes
        if isinstance(body, Revision) and body.keep:
            notes.keep_if_lost(replaces, body.content)
        fields = body.model_dump(exclude={"keep"})
        return notes.write(**fields, author=caller.key.user, key=caller.write_key, replaces=replaces).id

    return read_note(caller, caller.once(write))
