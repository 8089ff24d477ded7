"""Brings an archive into a space, in steps that may each run again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from mia.errors import Erased
from mia.memory.conversations.messages import TITLES, Message, Title
from mia.memory.documents.records import ERASED_DOCUMENTS, document_of
from mia.memory.facts.records import Assertion
from mia.memory.facts.rows import ASSERTIONS
from mia.memory.memory import Memory
from mia.memory.reminders.records import ReminderLine
from mia.memory.reminders.store import Reminders
from mia.memory.spaces.transfers import Replacement
from mia.stores.jobs import Lane
from mia.stores.ports import ABSENT, Conflict
from mia.stores.records import retry_on_conflict
from mia.transfer.archive import replacements
from mia.transfer.archive.checking import Checker
from mia.transfer.archive.container import Archive, L, Lines
from mia.transfer.archive.documents import note_former_passages, restore_document
from mia.transfer.archive.lines import READING, DocumentLine, MessageLine, NoteLine, TurnLine
from mia.transfer.archive.linking import Resolver
from mia.transfer.archive.screening import ErasedFilter
from mia.transfer.archive.turns import restore_turn

Added = Counter[str]


class RestoreStep(NamedTuple):
    records: int
    run: Callable[[], Added | None]
    """Counts the records that it added, by kind."""


class Restorer:
    """An archive always gives the same steps, so an import resumes by passing over those that are done."""

    def __init__(self, memory: Memory, archive: Archive) -> None:
        self._memory = memory
        self._archive = archive
        self._resolver = Resolver(memory, archive)
        self._screen = ErasedFilter(memory, archive, self._resolver)

    def checking(self, note: Callable[[Iterable[Replacement]], None]) -> Iterator[RestoreStep]:
        """`note` is told what storing would replace."""
        memory, check = self._memory, Checker(self._memory, self._archive)

        def documents(lines: list[DocumentLine]) -> None:
            check.documents(lines)
            note(replacements.by_documents(memory, lines))

        def notes(lines: list[NoteLine]) -> None:
            check.notes(lines)
            note(replacements.by_notes(memory, lines))

        yield from self._each(MessageLine, check.messages)
        yield from self._each(DocumentLine, documents)
        yield from self._each(Assertion, lambda lines: note(replacements.by_assertions(memory, lines)))
        yield from self._each(NoteLine, notes)
        yield from self._each(TurnLine, lambda lines: None)
        yield from self._each(ReminderLine, check.reminders)

    def storing(self) -> Iterator[RestoreStep]:
        yield from (step._replace(records=0) for step in self._each(MessageLine, self._screen.messages))
        yield from self._each(DocumentLine, self._documents)
        yield from (step._replace(records=0) for step in self._each(TurnLine, self._screen.turns))
        yield from self._each(MessageLine, self._messages)
        yield from self._each(Assertion, self._assertions)
        yield from self._each(NoteLine, self._notes)
        yield from self._each(TurnLine, self._turns)
        yield from self._each(ReminderLine, self._reminders)

    def _each(self, model: type[L], work: Callable[[list[L]], Added | None]) -> Iterator[RestoreStep]:
        def run(batch: Lines[L]) -> Added | None:
            return work(batch.parse())

        return (
            RestoreStep(len(batch.numbered), partial(run, batch)) for batch in self._archive.batches(model)
        )

    def _messages(self, lines: list[MessageLine]) -> Added:
        added = 0
        for line in lines:
            line.attachments = [self._resolver.document_id(id) for id in line.attachments]
        # The facts come as assertions, so only what was still unread is read.
        for (unread_by, searchable), run in groupby(lines, lambda line: (line.unread_by, line.searchable)):
            lanes = [*READING[unread_by], *([Lane.BULK_INDEX] if searchable else [])]
            added += self._memory.messages.restore([Message(**dict(line)) for line in run], lanes)
        for line in filter(self._screen.allows_title, lines):
            self._restore_title(line)
        return Counter(messages=added)

    def _restore_title(self, line: MessageLine) -> None:
        """A name that the conversation has here already stays."""
        key, _, version = self._memory.messages.conversation(line.conversation_id)
        if version and line.conversation_title:
            with suppress(Conflict):
                self._memory.table.write([TITLES.put(key, Title(text=line.conversation_title), ABSENT)])

    def _documents(self, lines: list[DocumentLine]) -> Added:
        for line in lines:
            line.id = self._memory.documents.id_for(line.source)
            for passage in line.passages:
                passage.id = self._resolver.source_id(passage.id)
            self._screen.passages(line.passages)
        restore = (partial(restore_document, self._memory, line) for line in lines)
        return Counter(documents=sum(map(retry_on_conflict, restore)))

    def _assertions(self, assertions: list[Assertion]) -> Added:
        for each in assertions:
            each.source.id = self._resolver.source_id(each.source.id)
        documents = {document_of(each.source.id) for each in assertions}
        erased = ERASED_DOCUMENTS.get_many(self._memory.table, filter(None, documents))
        kept = [each for each in assertions if document_of(each.source.id) not in erased]
        note_former_passages(self._memory, (each.source.id for each in kept))
        return Counter(assertions=sum(map(self._assert, kept)))

    def _assert(self, assertion: Assertion) -> bool:
        ledger, source = self._memory.ledger, assertion.source
        if not source.speaker:
            # An erasure made this blank statement. It gets its own id, so other erasures don't block it.
            fact_id = ledger.fact_id(assertion.subject, assertion.attribute, assertion.value)
            others = (each.record.source for each in ASSERTIONS.range(self._memory.table, fact_id))
            if any(not other.speaker and other.at == source.at for other in others):
                return False
            source.id = f"ending-{self._memory.space.digest(fact_id, source.at.isoformat())}"
        if ledger.holds(assertion):
            return False
        try:
            ledger.append(assertion)
        except Erased:
            if self._memory.space.is_stale():
                raise
            return False
        return True

    def _notes(self, lines: list[NoteLine]) -> Added:
        notes = ((line.path, self._archive.note(line.path), line.updated) for line in lines)
        restore = self._memory.notes.restore
        return Counter(notes=sum(restore(path, text, at) for path, text, at in notes if text is not None))

    def _reminders(self, lines: list[ReminderLine]) -> Added:
        allowed = filter(self._screen.allows_reminder, lines)
        return Counter(reminders=sum(Reminders(self._memory, line.speaker).restore(line) for line in allowed))

    def _turns(self, lines: list[TurnLine]) -> Added:
        reached = {line.id for line in self._screen.reached(lines)}
        lines = [line for line in lines if line.id not in reached]
        refs = self._resolver.refs(link for line in lines for link in line.links)
        passages = (ref.partition("/")[2] for link, ref in refs.items() if link[0] == "document")
        note_former_passages(self._memory, passages)
        restore = (
            partial(restore_turn, self._memory, line, refs, self._resolver.source_id) for line in lines
        )
        return Counter(turns=sum(map(retry_on_conflict, restore)))
