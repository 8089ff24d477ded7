"""Markdown and plain text."""

import re
from collections.abc import Iterator

from mia.errors import InvalidInput
from mia.memory.documents.records import MAX_DOCUMENT
from mia.transfer.importing.documents import TOO_LONG, date_in, from_file, opening_heading
from mia.transfer.importing.fields import field_name
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.lines import open_text

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_ENTRY = re.compile(r"(?m)^(?P<name>\w[\w -]*):(?P<value>.*(?:\n[ \t]+.*)*)\n?")
_DATES = ("updated", "modified", "last_modified", "lastmod", "date")


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    with open_text(file) as stream:
        text = stream.read(MAX_DOCUMENT + 1)
    if len(text) > MAX_DOCUMENT:
        raise InvalidInput(f"{file.source}: {TOO_LONG}")
    if text.rstrip("\0").count("\0") > 2 + len(text) // 1000:
        raise InvalidInput(f"{file.source}: this is not text in a known encoding.")
    front = _FRONT_MATTER.match(text)
    entries = {field_name(each["name"]): each for each in _ENTRY.finditer(front[1])} if front else {}
    if not (front and entries):
        yield from_file(file, text, None)
        return
    # The title and the date become the document's own, and the other entries its first lines.
    fields, body = {name: _value(each["value"]) for name, each in entries.items()}, text[front.end() :]
    dated = next((name for name in _DATES if date_in(fields.get(name))), "")
    used = [entries[name][0] for name in ("title", dated) if name in entries]
    rest = _ENTRY.sub(lambda entry: "" if entry[0] in used else entry[0], front[1])
    text = f"{rest}\n\n{body}".strip() or front[1]
    yield from_file(file, text, fields.get("title") or opening_heading(body), [fields.get(dated)])


def _value(typed: str) -> str:
    """Not read as YAML, which people's "title: Plans: 2025" and "owner: @bram" are not."""
    words = re.sub(r"^[>|][+-]? ", "", " ".join(typed.split()))
    quoted = re.fullmatch(r"""(["'])(.*)\1(?: #.*)?""", words)
    return quoted[2].replace('\\"', '"').replace("''", "'") if quoted else words.partition(" # ")[0]
