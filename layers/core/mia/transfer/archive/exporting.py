"""Reads a space into an archive's files, a page at a time, from the start or from a bookmark."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from mia.agent.turn.records import TURNS
from mia.memory.conversations.messages import MESSAGES, TITLES
from mia.memory.documents.records import passage_ref
from mia.memory.facts.pins import pinned_facts
from mia.memory.facts.records import Fact
from mia.memory.facts.rows import ASSERTIONS, FACT_LENGTH, FACTS
from mia.memory.memory import Memory
from mia.memory.notes import NOTE_RECORDS
from mia.memory.reminders.records import REMINDERS, ReminderLine
from mia.stores.jobs import Lane
from mia.transfer.archive.container import Chunk
from mia.transfer.archive.lines import (
    FILE_OF,
    README,
    DocumentLine,
    MessageLine,
    NoteLine,
    PassageLine,
    Reader,
)
from mia.transfer.archive.turns import turn_lines

_PAGE = 50
_ABOUT = """\
# A memory exported from Mia

`mia import` brings all of it into any space. Files named `.jsonl` hold one JSON object on each line.

| File | Holds |
|---|---|
| `facts.md` | Every fact, with when it held. It is for reading; an import does not use it. |
| `notes/` | The notes, which `notes.jsonl` lists |
| `messages.jsonl` | Every message, in order within its conversation |
| `documents.jsonl` | Every imported document, as its passages |
| `assertions.jsonl` | Every statement of a fact, with its source. The facts follow from these. |
| `turns.jsonl` | Mia's answers, with what they cited |
| `reminders.jsonl` | Reminders and routines, if there are any |
| `manifest.json` | The format's number, and how many lines each file has |
"""

T = TypeVar("T")


class ExportPage(NamedTuple):
    chunk: Chunk
    records: int
    bookmark: str
    """Where to go on after it."""


def pages(memory: Memory, bookmark: str = "") -> Iterator[ExportPage]:
    # Turns come after messages, so that every exported reply has the links that erasure follows.
    sections: list[Callable[[Memory, str], Iterator[ExportPage]]] = [
        _about,
        _facts,
        _messages,
        _documents,
        _assertions,
        _note_list,
        _note_files,
        _turns,
        _reminders,
    ]
    start, _, after = (bookmark or "0/").partition("/")
    for number in range(int(start), len(sections)):
        for page in sections[number](memory, after if number == int(start) else ""):
            yield page._replace(bookmark=f"{number}/{page.bookmark}")


def _about(memory: Memory, after: str) -> Iterator[ExportPage]:
    if not after:
        memory.notes.sync()
        yield ExportPage(Chunk(README, _ABOUT.encode()), 0, "done")


def _facts(memory: Memory, after: str) -> Iterator[ExportPage]:
    if not after:
        yield ExportPage(Chunk("facts.md", b"# Facts\n\n"), 0, "0")
    for page in _paged(FACTS.scan(memory.table, after)):
        text = "".join(_readable(each.record) for each in page)
        yield ExportPage(Chunk("facts.md", text.encode()), 0, page[-1].id)


def _readable(fact: Fact) -> str:
    periods = (
        f"from {each.start.date()}{f' until {each.end.date()}' if each.end else ''}" for each in fact.periods
    )
    return f"- {' '.join(fact.sentence.split())} ({'; '.join(periods) or 'replaced at once'})\n"


def _messages(memory: Memory, after: str) -> Iterator[ExportPage]:
    unread_by = _unread(memory)
    titles = {key: title.text for key, title, _ in TITLES.scan(memory.table)}
    for page in _paged(MESSAGES.scan(memory.table, after)):
        lines = [
            MessageLine(
                **dict(each),
                unread_by=unread_by.get(f"message/{id}"),
                conversation_title=titles.pop(id.partition("-")[0], None),
            )
            for id, each, _ in page
            if not each.temporary
        ]
        yield from _written(lines, page[-1].id)


def _documents(memory: Memory, after: str) -> Iterator[ExportPage]:
    unread_by = _unread(memory)
    for document in memory.documents.all(after=after):
        passages = [
            PassageLine(**dict(each), unread_by=unread_by.get(passage_ref(each.id)))
            for each in memory.documents.passages(document.id)
        ]
        yield from _written([DocumentLine(**dict(document), passages=passages)], document.id)


def _unread(memory: Memory) -> dict[str, Reader]:
    lanes = (Lane.UNREAD, Lane.SKIM, Lane.EXTRACT)
    jobs = (pending.job for lane in (*lanes, Lane.PARKED) for pending in memory.jobs.all(lane))
    return {
        ref: "model" if job.lane is Lane.UNREAD else "patterns"
        for job in jobs
        if job.lane in lanes
        for ref in job.refs
    }


def _assertions(memory: Memory, after: str) -> Iterator[ExportPage]:
    pinned = {fact.id for fact in pinned_facts(memory)}
    for page in _paged(ASSERTIONS.scan(memory.table, after)):
        lines = [each.model_copy(update={"pinned": id[:FACT_LENGTH] in pinned}) for id, each, _ in page]
        yield from _written(lines, page[-1].id)


def _note_files(memory: Memory, after: str) -> Iterator[ExportPage]:
    for id, note_record, _ in NOTE_RECORDS.scan(memory.table, after):
        if file := memory.files.get(note_record.path):
            yield ExportPage(Chunk(note_record.path, file.text.encode()), 0, id)


def _note_list(memory: Memory, after: str) -> Iterator[ExportPage]:
    for page in _paged(NOTE_RECORDS.scan(memory.table, after)):
        lines = [NoteLine(path=each.record.path, updated=each.record.updated) for each in page]
        yield from _written(lines, page[-1].id)


def _turns(memory: Memory, after: str) -> Iterator[ExportPage]:
    """Oldest first, so that an import meets a reply before the turns that saw it."""
    finished = (
        each.record for each in TURNS.scan(memory.table) if each.record.answer and not each.record.temporary
    )
    places = sorted(f"{turn.accepted:%Y%m%d%H%M%S%f}-{turn.id}" for turn in finished)
    for page in _paged(place for place in places if place > after):
        yield from _written(turn_lines(memory, [place.partition("-")[2] for place in page]), page[-1])


def _reminders(memory: Memory, after: str) -> Iterator[ExportPage]:
    for page in _paged(REMINDERS.scan(memory.table, after)):
        yield from _written([ReminderLine(**dict(each.record)) for each in page], page[-1].id)


def _written(lines: Sequence[BaseModel], bookmark: str) -> Iterator[ExportPage]:
    if lines:
        text = "".join(f"{line.model_dump_json()}\n" for line in lines)
        yield ExportPage(Chunk(FILE_OF[type(lines[0])], text.encode()), len(lines), bookmark)


def _paged(records: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(records)
    while page := list(islice(remaining, _PAGE)):
        yield page
