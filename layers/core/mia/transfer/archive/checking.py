"""What is found out about an archive before any of it is stored."""

from dataclasses import dataclass

from mia.errors import InvalidInput
from mia.memory.conversations.messages import MESSAGES
from mia.memory.documents.records import PASSAGES, document_of
from mia.memory.memory import Memory
from mia.memory.reminders.records import ReminderLine
from mia.memory.reminders.schedule import check_rule
from mia.stores.ports import check_limits
from mia.transfer.archive.container import Archive
from mia.transfer.archive.lines import DocumentLine, MessageLine, NoteLine


@dataclass
class Checker:
    memory: Memory
    archive: Archive

    def messages(self, lines: list[MessageLine]) -> None:
        messages = self.memory.messages
        stored = messages.load(filter(None, messages.locate(line.id for line in lines).values()))
        known = {each.id: (each.conversation_id, each.text) for each in stored.values()}
        for line in lines:
            check_limits([MESSAGES.put("0", line)])
            content = (line.conversation_id, line.text)
            if known.setdefault(line.id, content) != content:
                raise InvalidInput(
                    f"{self.archive.name}: the id {line.id[:200]!r} already belongs to a different message."
                    " Import it into another space."
                )

    def reminders(self, lines: list[ReminderLine]) -> None:
        for line in lines:
            try:
                check_rule(line)
            except InvalidInput as error:
                raise InvalidInput(f"{self.archive.name}, the reminder {line.id}: {error}") from error

    def notes(self, lines: list[NoteLine]) -> None:
        for line in lines:
            self.archive.note(line.path)

    def documents(self, lines: list[DocumentLine]) -> None:
        for line in lines:
            for passage in line.passages:
                if document_of(passage.id) != line.id:
                    raise InvalidInput(
                        f"{self.archive.name}: {line.source} has a passage that is not its own."
                    )
                check_limits([PASSAGES.put(passage.id, passage)])
