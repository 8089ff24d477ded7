"""Between one space's refs and the links that mean the same in every space."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mia.agent.turn.links import slot_ref
from mia.memory.documents.records import document_of, passage_ref
from mia.memory.facts.rows import fact_ref
from mia.memory.memory import Memory
from mia.memory.notes import NOTE_RECORDS, note_ref
from mia.memory.reminders.records import REMINDERS, reminder_ref
from mia.memory.reminders.store import Reminders
from mia.memory.spaces.sharing import is_ref, origin
from mia.transfer.archive.container import Archive
from mia.transfer.archive.lines import DocumentLine, Link


def links_for(memory: Memory, refs: Iterable[str]) -> dict[str, Link]:
    """The link for each ref whose record still exists."""
    ids = defaultdict(set)
    for ref in refs:
        kind, _, id = ("shared", "", ref) if origin(ref)[0] else ref.partition("/")
        ids[kind].add(id)
    links: dict[str, Link] = {passage_ref(id): ("document", id) for id in ids["document"]}
    links |= {ref: ("shared", ref) for ref in ids["shared"]}
    for ref, message in memory.messages.load(ids["message"]).items():
        links[ref] = ("message", message.id)
    for id, fact in memory.ledger.get(ids["fact"]).items():
        links[fact_ref(id)] = ("fact", fact.subject, fact.attribute, fact.value)
    for id in ids["slot"]:
        for fact in memory.ledger.under(id, 1):
            links[slot_ref(id)] = ("slot", fact.subject, fact.attribute)
    for id, note_record, _ in NOTE_RECORDS.get_many(memory.table, ids["note"]).values():
        links[note_ref(id)] = ("note", note_record.path)
    for id, reminder, _ in REMINDERS.get_many(memory.table, ids["reminder"]).values():
        links[reminder_ref(id)] = ("reminder", reminder.speaker, id)
    return links


@dataclass
class Resolver:
    memory: Memory
    archive: Archive

    def refs(self, links: Iterable[Link]) -> dict[Link, str]:
        """A message has a ref only while it is stored."""
        memory, links = self.memory, set(links)
        messages = memory.messages.locate(link[1] for link in links if link[0] == "message")
        refs: dict[Link, str] = {("message", id): ref for id, ref in messages.items() if ref}
        for link in links:
            match link:
                case ("fact", subject, attribute, value):
                    refs[link] = fact_ref(memory.ledger.fact_id(subject, attribute, value))
                case ("slot", subject, attribute):
                    refs[link] = slot_ref(memory.ledger.slot_id(subject, attribute))
                case ("reminder", speaker, id) if is_ref(reminder_ref(id)):
                    refs[link] = reminder_ref(Reminders(memory, speaker).id_like(id))
                case ("note", path):
                    refs[link] = note_ref(memory.notes.id_of(path))
                case ("shared", ref) if origin(ref)[0]:
                    refs[link] = ref
                case ("document", id) if document_of(id):
                    refs[link] = passage_ref(self.source_id(id))
        return refs

    def source_id(self, id: str) -> str:
        """A passage's id begins with its document's, which differs from space to space."""
        document = document_of(id)
        return self.document_id(document) + id[len(document) :] if document else id

    def document_id(self, id: str) -> str:
        return self._documents.get(id, id)

    @cached_property
    def _documents(self) -> dict[str, str]:
        lines = (line for batch in self.archive.batches(DocumentLine) for line in batch.parse())
        return {line.id: self.memory.documents.id_for(line.source) for line in lines}
