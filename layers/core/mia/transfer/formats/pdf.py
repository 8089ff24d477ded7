"""The text of a PDF. Scanned pages are reported as skipped, since Mia reads no pictures."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import hypot
from typing import Any

import pypdf
from pypdf.generic import DictionaryObject, NameObject

from mia.errors import InvalidInput
from mia.language.passages import shorten
from mia.memory.documents.records import MAX_DOCUMENT
from mia.transfer.formats.pdf_strikes import Lines, Run, placed
from mia.transfer.importing import marks
from mia.transfer.importing.documents import TOO_LONG, check_size, from_file
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item, Skipped

MAX_PAGES = 20_000
_SCAN = "as in a scan. Run text recognition (OCR) on it, and import it again."
_STAMP_WORDS = 6
"""A scanner may add its name, or a page number, as text."""
_SMALL = 0.85
_UNMARKED = "lines through text (what is struck out there reads as if it stood)"
_COMMENTS = ("/Text", "/Highlight", "/Underline", "/StrikeOut", "/Caret")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
# A plain hyphen may belong to the word, so it stays. Search finds "reim-burse" by "reimburse" too.
_BROKEN_WORD = re.compile(r"(?<=[^\W\d]{2}-)\n(?=[a-zß-ÿ])|(?<=[^\W\d]) ?[\xad\u2010]\n(?=[a-zß-ÿ])")

# pypdf warns of each flaw that it repairs, and its warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    check_size(file)
    with file.seekable() as stream:
        try:
            reader = pypdf.PdfReader(stream)
            if reader.is_encrypted and not reader.decrypt(""):
                raise InvalidInput("it has a password. Save a copy without one.")
            pages = list(_pages(reader, file.left_out))
            file.left_out["embedded files"] += len(reader.attachments)
            about = reader.metadata or pypdf.DocumentInformation()
            title, dates = about.title, [about.modification_date_raw, about.creation_date_raw]
        except InvalidInput as error:
            raise InvalidInput(f"{file.source}: {error}") from error
        except Exception as error:  # a damaged file makes pypdf raise errors of every kind
            raise InvalidInput(f"{file.source}: this is no PDF, or it is damaged ({error}).") from error
    if not any(text for text, _ in pages):
        yield Skipped(source=file.source, reason=f"it holds no text, {_SCAN}")
        return
    text = _BROKEN_WORD.sub("", "\n\n".join(text for text, _ in pages).translate(_LIGATURES))
    yield from_file(file, text, title if isinstance(title, str) else None, map(_iso, dates))
    if scans := [str(number) for number, (_, is_scan) in enumerate(pages, 1) if is_scan]:
        which = f"page{'s' * (len(scans) > 1)} {shorten(', '.join(scans), 100)}"
        yield Skipped(
            source=file.source, reason=f"there is a picture and little or no text on {which}, {_SCAN}"
        )


def _pages(reader: pypdf.PdfReader, left_out: Counter[str]) -> Iterator[tuple[str, bool]]:
    """The text of each, and whether it has hardly more than pictures."""
    if len(reader.pages) > MAX_PAGES:
        raise InvalidInput(f"it has more than {MAX_PAGES:,} pages. Split it.")
    length = 0
    for page in reader.pages:
        text = "\n".join([_text(page, left_out).strip(), *_filled_in(page)]).strip()
        if (length := length + len(text)) > MAX_DOCUMENT:
            raise InvalidInput(TOO_LONG)
        is_scan = _is_sparse(text) and len(page.images) > 0
        left_out["pictures"] += 0 if is_scan else _pictures(page)
        left_out["comments"] += sum(each.get("/Subtype") in _COMMENTS for each in _annotations(page))
        yield text, is_scan


def _text(page: pypdf.PageObject, left_out: Counter[str]) -> str:
    """What is struck out, and a smaller figure that is raised or lowered, is kept apart from the rest."""
    runs: list[Run] = []
    lines = Lines()

    def visit(text: str, outer: list[float], inner: list[float], font: Any, size: float) -> None:
        if text:
            scale = hypot(*inner[2:4]) * hypot(*outer[2:4])
            runs.append(Run(text, size * scale, *placed(inner[4], inner[5], outer)))

    plain = page.extract_text(visitor_text=visit, visitor_operand_before=lines.visit)
    struck, unmarked = lines.struck(runs)
    left_out[_UNMARKED] += unmarked
    if "".join(each.text for each in runs) != plain:  # pypdf tells of some text twice
        left_out[_UNMARKED] += len(struck)
        return plain
    pieces = []
    for before, run in pairwise([*runs[:1], *runs]):
        is_small = run.size < _SMALL * before.size and before.text[-1].isalnum() and run.text[0].isdigit()
        mark = marks.lowered if run.height < before.height else marks.raised
        text = mark(run.text) if is_small else run.text
        pieces.append(marks.struck(text) if run in struck else text)
    return marks.spaced("".join(pieces))


def _pictures(page: pypdf.PageObject) -> int:
    """Counted without `page.images`, which would parse the page again."""
    objects = _inner(_inner(page, "/Resources"), "/XObject")
    return sum(_inner(objects, name).get("/Subtype") == "/Image" for name in objects)


def _inner(outer: DictionaryObject, key: str) -> DictionaryObject:
    found = outer[key] if key in outer else None  # noqa: SIM401 - `get` would not follow a reference
    return found if isinstance(found, DictionaryObject) else DictionaryObject()


def _annotations(page: pypdf.PageObject) -> list[DictionaryObject]:
    found = (each.get_object() for each in page.annotations or [])
    return [each for each in found if isinstance(each, DictionaryObject)]


def _is_sparse(text: str) -> bool:
    return len(text.split()) <= _STAMP_WORDS and len(text) <= 8 * _STAMP_WORDS


def _filled_in(page: pypdf.PageObject) -> Iterator[str]:
    """What was typed into a form, or onto the page, is no part of the page's own text."""
    seen = set()
    for each in _annotations(page):
        if each.get("/Subtype") == "/FreeText":
            words = _entry(each, "/Contents")
        else:
            value = _entry(each, "/V") if each.get("/Subtype") == "/Widget" else ""
            label = _entry(each, "/TU") or _entry(each, "/T")
            words = f"{label}: {value}" if value not in ("", "Off") else ""
        if words and words not in seen:  # each button of a group has the group's value
            seen.add(words)
            yield words


def _entry(field: DictionaryObject, key: str) -> str:
    found = field.get_inherited(key)
    values = (each for each in (found if isinstance(found, list) else [found]) if isinstance(each, str))
    return ", ".join(each[1:] if isinstance(each, NameObject) else each.strip() for each in values)


def _iso(date: object) -> str | None:
    """From D:20240301093000+01'00'."""
    found = re.match(r"(?:D:)?(\d{8})(\d{6}|\d{4})?([+-]\d\d)?'?(\d\d)?", str(date))
    return f"{found[1]}T{found[2] or '00'}{found[3] or '+00'}:{found[4] or '00'}" if found else None
