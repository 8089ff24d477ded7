"""JSON Lines: one message object on each line."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mia.errors import InvalidInput
from mia.memory.conversations.messages import NewMessage
from mia.transfer.importing.fields import AnyTime, Record, Word, field_name, located
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.lines import read_lines
from mia.transfer.importing.metadata import fitting_metadata
from mia.transfer.importing.speech import is_me

_ONE_DOCUMENT = " If the file is one JSON list, name it .json."


class _Line(Record):
    id: str | None = None
    conversation_id: str
    speaker: str
    role: Word = "user"
    text: str
    at: AnyTime | None = None
    metadata: Any = None


_FIELDS = set(_Line.model_fields)


@dataclass
class MessageReader:
    file: SourceFile
    options: ImportOptions
    repeats: Counter[str] = field(default_factory=Counter)

    def message(self, fields: object) -> NewMessage:
        """A message without an id gets one from its content, so that a second import adds nothing."""
        line = _Line.model_validate(fields, context=self.options)
        message = NewMessage(**dict(line, metadata=None))
        if isinstance(fields, dict):
            others = (name for name, value in fields.items() if value and field_name(name) not in _FIELDS)
            self.file.left_out.update(f"values of “{name}”" for name in others)
        if message.id is None:
            content = hashlib.sha256(message.model_dump_json().encode()).hexdigest()[:24]
            self.repeats[content] += 1
            message.id = f"{content}-{self.repeats[content]}"
        if self.options.me and is_me(self.options, message.speaker):
            message.speaker = self.options.user
        message.metadata = fitting_metadata(line.metadata, self.file)  # no part of the id
        message.at = message.at or self.file.modified
        return message


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    reading = MessageReader(file, options)
    for number, line in read_lines(file):
        if line.strip():
            with located(f"{file.source}, line {number}"):
                yield reading.message(_fields(line))


def _fields(line: str) -> dict[str, object]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        hint = _ONE_DOCUMENT if line.lstrip().startswith("[") or line.strip() == "{" else ""
        raise InvalidInput(
            f"this is not JSON ({getattr(error, 'msg', 'too large or deep')}).{hint}"
        ) from error
    if not isinstance(fields, dict):
        raise InvalidInput(
            f"each line must be one object, with conversation_id, speaker and text.{_ONE_DOCUMENT}"
        )
    return fields
