"""The edits of a note that `Mia` and its remote twin both make from reading and writing it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from mia.errors import Changed, InvalidInput, NotFound
from mia.memory.notes import Note, Version
from mia.stores.ports import Conflict
from mia.stores.records import retry_on_conflict


class NoteEdits(ABC):
    @abstractmethod
    def note(self, id: str) -> Note: ...

    @abstractmethod
    def note_versions(self, id: str) -> list[Version]: ...

    @abstractmethod
    def write_note(
        self, title: str, content: str, *, tags: Sequence[str] | None = None, replaces: Note | None = None
    ) -> Note: ...

    def add_to_note(self, id: str, text: str) -> Note:
        """Add the text at the note's end, on a line of its own."""
        if not text.strip():
            raise InvalidInput("The text to add is empty.")

        def attempt() -> Note:
            note = self.note(id)
            try:
                return self.write_note(note.title, f"{note.content.rstrip()}\n{text}", replaces=note)
            except Changed as error:
                raise Conflict(str(error)) from error

        return retry_on_conflict(attempt)

    def restore_note(self, id: str, number: int = 1) -> Note:
        """Have an earlier text back: 1 is the latest of `note_versions`."""
        note, versions = self.note(id), self.note_versions(id)
        if not 1 <= number <= len(versions):
            raise NotFound(f"There is no earlier text {number}. The note has {len(versions)}.")
        return self.write_note(note.title, versions[number - 1].content, replaces=note)
