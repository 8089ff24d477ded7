"""JSON files, which are told apart by their first records, since several programs use the same names."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pydantic import ValidationError

from mia.errors import InvalidInput
from mia.transfer.formats import chatgpt, claude, mem0, plain_json, slack
from mia.transfer.importing.fields import error_at, field_name
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item, Unanswered
from mia.transfer.importing.json_stream import records

EXPORTS = {
    ("mapping",): chatgpt.read,
    ("uuid", "chat_messages"): claude.read,
    ("uuid", "docs"): claude.read,
    ("uuid", "prompt_template"): claude.read,
    ("conversations_memory",): claude.memories,
    ("project_memories",): claude.memories,
    ("ts", "type"): slack.read,
    ("id", "memory"): mem0.read,
    ("conversation_id", "speaker"): plain_json.messages,
    ("source", "title", "text"): plain_json.documents,
}
"""By the fields that a record has."""
_LOOKED_AT = 1000


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    rest = (each for each in records(file) if each is not None)
    start: list[Any] = []
    reader = None
    # An export may begin with records of another kind, such as ChatGPT's folders.
    for record in islice(rest, _LOOKED_AT):
        start.append(record)
        fields = set(map(field_name, record)) if isinstance(record, dict) else set()
        if reader := next((reader for marks, reader in EXPORTS.items() if fields.issuperset(marks)), None):
            break
    if not any(start):
        return
    if reader is None:
        raise InvalidInput(
            f"{file.source}: this is no export of ChatGPT, Claude, Slack or mem0,"
            " and no list of messages with conversation_id, speaker and text."
        )
    number = 0

    def counted() -> Iterator[Any]:
        nonlocal number
        for record in chain(start, rest):
            number += 1
            yield record

    try:
        yield from reader(file, options, counted())
    except (ValidationError, Unanswered) as error:
        if isinstance(error, Unanswered) and error.option == "me":
            raise
        raise error_at(f"{file.source}, record {number}", error) from error
