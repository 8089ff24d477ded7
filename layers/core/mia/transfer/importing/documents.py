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
    title = (title or "").strip()
    if not title or _NO_TITLE.fullmatch(title):
        title = opening_heading(text) or file.path.stem
    return document(file.source, title, text, next(filter(None, map(date_in, dates)), file.modified))


def opening_heading(text: str) -> str | None:
    heading = re.match(r"\s*# +(.+)", text)
    return heading[1].strip("# ") if heading else None


def joined(pieces: Iterable[str], separator: str = "\n\n") -> str:
    """Stops reading as soon as the text is too long."""
    kept, length = [], 0
    for piece in filter(None, pieces):
        kept.append(piece)
        if (length := length + len(piece)) > MAX_DOCUMENT:
            raise InvalidInput(TOO_LONG)
    return separator.join(kept)


def check_size(file: SourceFile, most: int = MAX_BYTES) -> None:
    if file.size > most:
        raise InvalidInput(f"{file.source}: it is larger than {most // 10**6} MB. Split it.")


def date_in(value: object) -> datetime | None:
    try:
        return read_time(value) if value else None
    except InvalidInput:
        return None  # such as a template's placeholder


def _tidied(text: str) -> str:
    text = re.sub("\r\n?|[\v\f\u2028\u2029]", "\n", _INVISIBLE.sub("", clean(text))).replace("\xa0", " ")
    lines = "\n".join(line.rstrip() for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()
