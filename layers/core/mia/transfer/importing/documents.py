"""What the readers of documents share."""

import re
from collections.abc import Iterable
from datetime import datetime

from mia.errors import InvalidInput
from mia.language.passages import shorten
from mia.memory.documents.records import MAX_DOCUMENT, NewDocument
from mia.transfer.importing.fields import located
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import Item, Skipped
from mia.transfer.importing.lines import clean
from mia.transfer.importing.times import read_time

MAX_BYTES = 500_000_000
TOO_LONG = f"it has more than {MAX_DOCUMENT:,} characters of text. Split it."
# What programs write when the author gave no title.
_NO_TITLE = re.compile(
    r"(?i)\(?(untitled|anonymous|unknown|(word )?document|powerpoint presentation)( document)? ?\d*\)?"
    r"|microsoft word - .*|\S+\.(docx?|html?|pdf|dvi|indd)"
)
_INVISIBLE = re.compile("[\xad\u200b\ud800-\udfff]")


def document(source: str, title: str, text: str, at: datetime) -> Item:
    text = _tidied(text)
    if not text or len(text) > MAX_DOCUMENT:
        return Skipped(source=source, reason=TOO_LONG if text else "it holds no text.")
    title = shorten(" ".join(_tidied(title).split()), 200) or "Untitled"
    with located(source):
        return NewDocument(source=source, title=title, text=text, at=at)


def from_file(file: SourceFile, text: str, title: str | None, dates: Iterable[object] = ()) -> Item:
    """A file as a document. The title defaults to its first heading, and the date to the file's."""
    heading = re.match(r"\s*# +(.+)", text)
    title = (title or "").strip()
    if not title or _NO_TITLE.fullmatch(title):
        title = heading[1].strip("# ") if heading else file.path.stem
    return document(file.source, title, text, next(filter(None, map(_date, dates)), file.modified))


def check_size(file: SourceFile) -> None:
    if file.size > MAX_BYTES:
        raise InvalidInput(f"{file.source}: it is larger than {MAX_BYTES // 10**6} MB. Split it.")


def _date(value: object) -> datetime | None:
    try:
        return read_time(value) if value else None
    except InvalidInput:
        return None  # such as a template's placeholder


def _tidied(text: str) -> str:
    text = re.sub("\r\n?|[\v\f\u2028\u2029]", "\n", _INVISIBLE.sub("", clean(text))).replace("\xa0", " ")
    lines = "\n".join(line.rstrip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
