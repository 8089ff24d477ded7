"""JSON files, which are told apart by their first record, since several programs use the same names."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from pydantic import ValidationError

from mia.errors import InvalidInput, explain
from mia.transfer.formats import chatgpt, claude, mem0, plain_json, slack
from mia.transfer.importing.fields import field_name
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.json_stream import records

EXPORTS = {
    ("mapping",): chatgpt.read,
    ("uuid", "chat_messages"): claude.read,
    ("uuid", "docs"): claude.read,
    ("ts", "type"): slack.read,
    ("id", "memory"): mem0.read,
    ("conversation_id", "speaker"): plain_json.messages,
    ("source", "title", "text"): plain_json.documents,
}
"""By the fields that a record has."""


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    rest = (each for each in records(file) if each is not None)
    first = next(rest, None)
    if first is None:
        return
    fields = set(map(field_name, first)) if isinstance(first, dict) else set()
    reader = next((reader for marks, reader in EXPORTS.items() if fields.issuperset(marks)), None)
    if reader is None:
        raise InvalidInput(
            f"{file.source}: this is no export of ChatGPT, Claude, Slack or mem0,"
            " and no list of messages with conversation_id, speaker and text."
        )
    number = 0

    def counted() -> Iterator[Any]:
        nonlocal number
        for record in chain([first], rest):
            number += 1
            yield record

    try:
        yield from reader(file, options, counted())
    except ValidationError as error:
        raise InvalidInput(f"{file.source}, record {number}: {explain(error)[:500]}") from error
