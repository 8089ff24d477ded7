"""Notes: Markdown files that people may edit, with a catalogue in the Table."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from mia import clock
from mia.errors import Changed, Erased, InvalidInput, NotFound, explain
from mia.language.terms import fold, terms
from mia.memory.conversations.messages import MessageText
from mia.memory.spaces.space import Space
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import ABSENT, Check, Files, Write
from mia.stores.records import FORMAT, Collection, Name, Time, retry_on_conflict

FOLDER = "notes"
KEPT_VERSIONS = 10
CHANGED = "The note has changed since that version was read, so nothing was {}."
_FRONT_MATTER = re.compile(r"---\r?\n(.*?)\r?\n---\r?\n(?:\r?\n)?", re.DOTALL)


class Heading(BaseModel):
    title: Name
    tags: Annotated[list[Name], Field(max_length=20)] = []
    author: str | None = None
    updated: Time


class NoteHeading(Heading):
    id: str


class Note(Heading):
    id: str
    content: str
    version: str


class NewNote(Heading):
    content: MessageText


class Version(Heading):
    """A text that was replaced."""

    content: str


class NoteRecord(Heading):
    """What the catalogue knew of a note's file when it last looked."""

    path: str
    version: str


class NoteTombstone(BaseModel):
    """Stops a repeated write of an erased note."""


NOTE_RECORDS = Collection("notes", NoteRecord)
VERSIONS = Collection("note-versions", Version)
ERASED_NOTES = Collection("erased-notes", NoteTombstone)


def note_ref(id: str) -> str:
    return f"note/{id}"


class Notes:
    def __init__(self, space: Space, files: Files) -> None:
        self._space = space
        self._table = space.table
        self._files = files

    def write(
        self,
        title: str,
        content: str,
        *,
        author: str,
        key: str,
        tags: Sequence[str] = (),
        replaces: str = "",
        version: str | None = None,
    ) -> Note:
        """Save a note, at most once per `key`. With `version`, raises `Changed` if the note has another."""
        try:
            note = NewNote(title=title, content=content, tags=list(tags), author=author, updated=clock.now())
        except ValidationError as error:
            raise InvalidInput(explain(error)) from error
        if replaces:
            entry = NOTE_RECORDS.get(self._table, replaces)
            if entry is None:
                raise NotFound(f"There is no note with the id {replaces!r}.")
            path = entry.record.path
        else:
            slug = re.sub(r"[\W_]+", "-", fold(title))[:40].strip("-") or "note"
            path = f"{FOLDER}/{slug}-{self._space.digest(key, length=10)}.md"
        heading = {"format": FORMAT, **note.model_dump(mode="json", exclude={"content"})}
        text = _with_front_matter(heading, content)

        def put() -> str:
            current = self._files.get(path)
            if current and version not in (None, current.version):
                theirs, their_content = _parse(path, current.text, note.updated)
                # Identical content is no conflict: this may be the retry of an interrupted write.
                if (theirs.title, theirs.tags, their_content) != (note.title, note.tags, content):
                    raise Changed(CHANGED.format("saved"))
            return self._files.put(path, text, current.version if current else ABSENT)

        written = retry_on_conflict(put)
        self._catalogue_unless_erased(path)
        return Note(id=self.id_of(path), version=written, **dict(note))

    def keep_version(self, note: Note) -> None:
        """Save the note's text before it is replaced. Only the latest few versions are kept."""
        kept = VERSIONS.range(self._table, note.id, reverse=True)
        if not (kept and kept[0].record.content == note.content):
            id = f"{note.id}-{clock.now():%Y%m%d%H%M%S%f}"
            still_there = Check(ERASED_NOTES.key(note.id), ABSENT)
            dropped = (VERSIONS.delete(each.id) for each in kept[KEPT_VERSIONS - 1 :])
            self._table.write([VERSIONS.put(id, Version(**dict(note))), still_there, *dropped])

    def keep_if_lost(self, id: str, content: str) -> None:
        """Save the note's text, unless this new content holds all of it."""
        if (note := self.get([id]).get(id)) and note.content.strip() not in content:
            self.keep_version(note)

    def headings(self) -> list[NoteHeading]:
        """The last written first."""
        self.sync()
        found = (NoteHeading(id=each.id, **dict(each.record)) for each in NOTE_RECORDS.scan(self._table))
        return sorted(found, key=lambda each: (each.updated, each.id), reverse=True)

    def versions(self, id: str) -> list[Version]:
        """The latest first."""
        return [each.record for each in VERSIONS.range(self._table, id, reverse=True)]

    def restore(self, path: str, text: str, updated: datetime) -> bool:
        """Restore a note's file, unless the note was erased or the existing file is at least as new."""
        id = self.id_of(path)

        def put() -> bool:
            current, entry = self._files.get(path), NOTE_RECORDS.get(self._table, id)
            if current and entry and (current.text == text or entry.record.updated >= updated):
                return False
            if current and current.text != text and not (entry and entry.record.version == current.version):
                return False  # written by hand since the catalogue last looked
            self._files.put(path, text, current.version if current else ABSENT)
            return True

        if ERASED_NOTES.get(self._table, id) or not retry_on_conflict(put):
            return False
        self._catalogue_unless_erased(path, updated)
        return True

    def _catalogue_unless_erased(self, path: str, updated: datetime | None = None) -> None:
        # A file write can't be conditional on the Table, so an erased note's file is deleted afterwards.
        try:
            if ERASED_NOTES.get(self._table, self.id_of(path)):
                raise Erased("That note has been erased.")
            self._catalogue(path, updated)
        except Erased:
            self._files.delete(path)
            raise

    def get(self, ids: Iterable[str]) -> dict[str, Note]:
        notes = {}
        for id, entry, _ in NOTE_RECORDS.get_many(self._table, filter(None, ids)).values():
            if file := self._files.get(entry.path):
                heading, content = _parse(entry.path, file.text, entry.updated)
                notes[id] = Note(id=id, content=content, version=file.version, **dict(heading))
        return notes

    def find(
        self,
        *,
        words: str = "",
        title: str = "",
        tag: str = "",
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int,
    ) -> list[Note]:
        """The newest notes that pass every filter."""
        self.sync()
        found: list[Note] = []
        for id, entry, _ in sorted(
            NOTE_RECORDS.scan(self._table), key=lambda each: each.record.updated, reverse=True
        ):
            in_time = (not since or entry.updated >= since) and (not until or entry.updated < until)
            tagged = not tag or fold(tag).lstrip("#") in (fold(each).lstrip("#") for each in entry.tags)
            if in_time and tagged and fold(title) in fold(entry.title) and (note := self.get([id]).get(id)):
                if set(terms(words)) <= set(terms(f"{note.title} {' '.join(note.tags)} {note.content}")):
                    found.append(note)
                if len(found) == limit:
                    break
        return found

    def erase(self, id: str) -> None:
        if entry := NOTE_RECORDS.get(self._table, id):
            self._table.write([ERASED_NOTES.put(id, NoteTombstone())])
            self._files.delete(entry.record.path)
            self._table.write(self._removal(id))

    def _removal(self, id: str) -> list[Write]:
        return [
            NOTE_RECORDS.delete(id),
            *(VERSIONS.delete(each.id) for each in VERSIONS.range(self._table, id)),
        ]

    def sync(self) -> None:
        """Catch up with files that were added, edited or removed by hand."""
        if self._space.is_being_wiped or self._space.hidden:
            return
        files = {
            path: version for path, version in self._files.versions(FOLDER).items() if path.endswith(".md")
        }
        known = {entry.path: entry.version for _, entry, _ in NOTE_RECORDS.scan(self._table)}
        for path in files.keys() | known.keys():
            if files.get(path) != known.get(path):
                self._catalogue(path)

    def _catalogue(self, path: str, updated: datetime | None = None) -> None:
        id = self.id_of(path)
        job = enqueue(Lane.INDEX, [note_ref(id)])
        if file := self._files.get(path):
            heading, _ = _parse(path, file.text, updated or clock.now())
            entry = NoteRecord(path=path, version=file.version, **dict(heading))
            # A file put back by hand is a note again.
            self._table.write([NOTE_RECORDS.put(id, entry), ERASED_NOTES.delete(id), job])
        else:
            self._table.write([*self._removal(id), job])

    def id_of(self, path: str) -> str:
        return self._space.digest("note", path, length=16)


def _parse(path: str, text: str, updated: datetime) -> tuple[Heading, str]:
    """Split a file into heading and content. Without readable front matter, all of it is content."""
    plain = Heading(title=PurePosixPath(path).stem.strip()[:200] or "note", updated=updated)
    if front := _FRONT_MATTER.match(text):
        import yaml

        try:
            return Heading(**dict(plain) | yaml.load(front[1], yaml.BaseLoader)), text[front.end() :]
        except (yaml.YAMLError, ValidationError, TypeError):
            return plain, text
    return plain, text


def _with_front_matter(heading: dict[str, Any], content: str) -> str:
    import yaml

    return f"---\n{yaml.safe_dump(heading, allow_unicode=True, sort_keys=False)}---\n\n{content}"
