"""Messages or documents in Mia's own shapes, as a JSON list."""

from collections.abc import Iterator
from typing import Any

from mia.transfer.formats import jsonl
from mia.transfer.importing.documents import document
from mia.transfer.importing.fields import AnyTime, Record
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item


class _Document(Record):
    source: str
    title: str
    text: str = ""
    at: AnyTime | None = None


def messages(file: SourceFile, options: ImportOptions, records: Iterator[Any]) -> Iterator[Item]:
    return map(jsonl.MessageReader(file, options).message, records)


def documents(file: SourceFile, options: ImportOptions, records: Iterator[Any]) -> Iterator[Item]:
    for record in records:
        given = _Document.model_validate(record, context=options)
        yield document(given.source, given.title, given.text, given.at or file.modified)
