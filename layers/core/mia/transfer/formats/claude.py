"""A Claude export: its conversations, and the documents of its projects."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from mia.transfer.importing.documents import document
from mia.transfer.importing.fields import AnyTime, Record, Word
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.speech import said


class _Block(Record):
    type: Word = "text"
    text: str = ""


class _Attachment(Record):
    file_name: str = "Pasted text"
    extracted_content: str = ""


class _Message(Record):
    uuid: str
    parent_message_uuid: str | None = None
    sender: Word
    text: str = ""
    content: list[_Block] = Field(default=[])
    created_at: AnyTime | None = None
    attachments: list[_Attachment] = Field(default=[])

    @property
    def shown(self) -> str:
        """`text` also holds the reasoning and stand-ins for tool calls, so the blocks come first."""
        blocks = (
            block.text for block in self.content if block.type not in ("thinking", "tool_use", "tool_result")
        )
        return "\n\n".join(filter(None, blocks)) if self.content else self.text


class _ProjectFile(Record):
    uuid: str
    filename: str = "Untitled"
    content: str = ""
    created_at: AnyTime | None = None


class _Entry(Record):
    """A conversation or a project."""

    uuid: str
    created_at: AnyTime | None = None
    chat_messages: list[_Message] = Field(default=[])
    docs: list[_ProjectFile] = Field(default=[])


def read(file: SourceFile, options: ImportOptions, records: Iterator[Any]) -> Iterator[Item]:
    for record in records:
        entry = _Entry.model_validate(record, context=options)
        name, at = f"claude-{entry.uuid}", entry.created_at or file.modified
        for doc in entry.docs:
            yield document(f"claude:{doc.uuid}", doc.filename, doc.content, doc.created_at or at)
        for message in _branch(entry.chat_messages):
            at, by_person = message.created_at or at, message.sender in ("human", "user")
            speaker = options.user if by_person else "Claude"
            yield from said(f"claude-{message.uuid}", name, speaker, message.shown, at, by_person=by_person)
            # What someone attaches is not their own word.
            for number, each in enumerate(message.attachments, 1):
                yield document(f"claude:{message.uuid}/{number}", each.file_name, each.extracted_content, at)


def _branch(messages: list[_Message]) -> list[_Message]:
    """Where parents are named, without the messages that were edited or retried."""
    if not all(message.parent_message_uuid for message in messages[1:]):
        return messages
    branch = messages[-1:]
    for message in reversed(messages[:-1]):
        if message.uuid == branch[-1].parent_message_uuid:
            branch.append(message)
    is_whole = branch and branch[-1].parent_message_uuid == messages[0].parent_message_uuid
    return branch[::-1] if is_whole else messages
