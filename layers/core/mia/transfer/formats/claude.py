"""A Claude export: its conversations, its projects and what Claude remembers."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from mia.transfer.importing.documents import document
from mia.transfer.importing.fields import AnyTime, Record, Word
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.speech import said

_UNSHOWN = {"thinking": "steps of reasoning", "tool_use": "tool messages", "tool_result": "tool messages"}
# Exports from 2024 have these as tags in the text.
_TAGS = {"antThinking": "steps of reasoning", "antArtifact": "artifacts"}
_TAGGED = re.compile(rf"<({'|'.join(_TAGS)})\b.*?(?:</\1>|\Z)\s*", re.DOTALL)


class _Block(Record):
    type: Word = "text"
    text: str = ""
    name: str = ""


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
    files: list[Any] = Field(default=[])

    def shown(self, left_out: Counter[str], *, by_person: bool) -> str:
        """`text` also holds the reasoning and stand-ins for tool calls, so the blocks come first."""
        for block in (each for each in self.content if each.type in _UNSHOWN):
            is_artifact = (block.type, block.name) == ("tool_use", "artifacts")
            left_out["artifacts" if is_artifact else _UNSHOWN[block.type]] += 1
        left_out["attached files"] += max(len(self.files) - len(self.attachments), 0)
        blocks = (block.text for block in self.content if block.type not in _UNSHOWN)
        text = "\n\n".join(filter(None, blocks)) if self.content else self.text
        if by_person:
            return text
        left_out.update(_TAGS[tag] for tag in _TAGGED.findall(text))
        return _TAGGED.sub("", text)


class _ProjectFile(Record):
    uuid: str
    filename: str = "Untitled"
    content: str = ""
    created_at: AnyTime | None = None


class _Entry(Record):
    """A conversation or a project."""

    uuid: str
    name: str = "Project"
    description: str = ""
    prompt_template: str = ""
    created_at: AnyTime | None = None
    updated_at: AnyTime | None = None
    chat_messages: list[_Message] = Field(default=[])
    docs: list[_ProjectFile] = Field(default=[])


class _Memories(Record):
    account_uuid: str = "account"
    conversations_memory: str = ""
    project_memories: dict[str, str] = Field(default={})


def memories(file: SourceFile, options: ImportOptions, records: Iterator[Any]) -> Iterator[Item]:
    """Documents, since Claude rewrites them, and they are not the user's own word."""
    for record in records:
        kept = _Memories.model_validate(record)
        for id, text in {kept.account_uuid: kept.conversations_memory, **kept.project_memories}.items():
            if text.strip():
                yield document(f"claude:{id}/memory", "Claude's memory", text, file.modified)


def read(file: SourceFile, options: ImportOptions, records: Iterator[Any]) -> Iterator[Item]:
    for record in records:
        entry = _Entry.model_validate(record, context=options)
        name, at = f"claude-{entry.uuid}", entry.created_at or file.modified
        for doc in entry.docs:
            yield document(f"claude:{doc.uuid}", doc.filename, doc.content, doc.created_at or at)
        if about := f"{entry.description}\n\n{entry.prompt_template}".strip():
            title = f"{entry.name}: instructions"
            yield document(f"claude:{entry.uuid}/instructions", title, about, entry.updated_at or at)
        branch = _branch(entry.chat_messages)
        file.left_out["edited or retried messages"] += len(entry.chat_messages) - len(branch)
        for message in branch:
            at, by_person = message.created_at or at, message.sender in ("human", "user")
            speaker = options.user if by_person else "Claude"
            text = message.shown(file.left_out, by_person=by_person)
            yield from said(f"claude-{message.uuid}", name, speaker, text, at, by_person=by_person)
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
