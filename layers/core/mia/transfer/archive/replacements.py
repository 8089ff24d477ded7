"""What restoring an archive's lines would replace."""

from collections.abc import Iterator

from mia.memory.documents.records import NewDocument
from mia.memory.facts.records import Assertion
from mia.memory.memory import Memory
from mia.memory.spaces.transfers import Replacement
from mia.transfer.archive.documents import is_newer
from mia.transfer.archive.lines import DocumentLine, NoteLine
from mia.transfer.importing.replacements import by_value, of_document


def by_documents(memory: Memory, lines: list[DocumentLine]) -> Iterator[Replacement]:
    for line in lines:
        text = "".join(each.text for each in line.passages)
        new = NewDocument.model_construct(source=line.source, title=line.title, text=text)
        _, stored = memory.documents.compare(new)
        if stored and is_newer(line.at, line.passages, stored.at, memory.documents.passages(stored.id)):
            yield of_document(stored, line.at)


def by_assertions(memory: Memory, assertions: list[Assertion]) -> Iterator[Replacement]:
    for each in assertions:
        if not (each.retract or each.is_about_the_past or each.is_a_gap or memory.ledger.holds(each)):
            yield from by_value(memory, each.subject, each.attribute, each.value, each.many, each.begins)


def by_notes(memory: Memory, lines: list[NoteLine]) -> Iterator[Replacement]:
    stored = memory.notes.get(memory.notes.id_of(line.path) for line in lines)
    for line in lines:
        note = stored.get(memory.notes.id_of(line.path))
        if note and note.updated < line.updated:
            text = f"The note “{note.title}” gives way to a newer version."
            yield Replacement(kind="note", id=line.path, text=text)
