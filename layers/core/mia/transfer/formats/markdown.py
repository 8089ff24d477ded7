"""Markdown and plain text."""

import re
from collections.abc import Iterator

import yaml

from mia.errors import InvalidInput
from mia.memory.documents.records import MAX_DOCUMENT
from mia.transfer.importing.documents import TOO_LONG, from_file
from mia.transfer.importing.fields import field_name
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.lines import open_text

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,20000}?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_DATES = ("updated", "modified", "last_modified", "lastmod", "date")


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    with open_text(file) as stream:
        text = stream.read(MAX_DOCUMENT + 1)
    if len(text) > MAX_DOCUMENT:
        raise InvalidInput(f"{file.source}: {TOO_LONG}")
    if text.rstrip("\0").count("\0") > 2 + len(text) // 1000:
        raise InvalidInput(f"{file.source}: this is not text in a known encoding.")
    front = _FRONT_MATTER.match(text)
    fields = _fields(front[1]) if front else {}
    body = text[front.end() :] if front and fields else text
    yield from_file(file, body, fields.get("title"), map(fields.get, _DATES))


def _fields(front_matter: str) -> dict[str, str]:
    """Empty if it is only text between two rules."""
    try:
        fields = yaml.load(front_matter, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    if not isinstance(fields, dict):
        return {}
    return {field_name(name): value if isinstance(value, str) else "" for name, value in fields.items()}
