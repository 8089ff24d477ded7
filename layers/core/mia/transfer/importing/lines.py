"""A text file, however it was saved, in bounded memory."""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from mia.errors import InvalidInput
from mia.language.encoding import encoding_of
from mia.transfer.importing.files import SourceFile

LONGEST_LINE = 1_000_000
_SAMPLE = 2**20
_UNREADABLE = "this is not text in one known encoding, such as UTF-8 or Windows-1252. Save it as UTF-8."
_MID_CHARACTER = re.compile(rb"[\x80-\xbf]|.?[\xdc-\xdf]", re.DOTALL)  # in UTF-8, or in UTF-16
_WORD_BYTES = 5
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_CONTROL_CODES = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff]")


@contextmanager
def open_text(file: SourceFile, declared: str | None = None) -> Iterator[io.TextIOWrapper]:
    """In the encoding of the file's start, with every kind of line end read as a line feed."""
    with file.open() as stream:
        start = _whole_characters(stream.read(_SAMPLE + 1024))
        stream.seek(0)
        encoding = declared or encoding_of(start)
        if encoding == "cp1252":
            _require_western(file, start)
        try:
            yield io.TextIOWrapper(stream, encoding)
        except UnicodeError as error:
            raise InvalidInput(f"{file.source}: {_UNREADABLE}") from error


def _whole_characters(start: bytes) -> bytes:
    """A sample that ends within a character would fit no Unicode encoding."""
    cuts = range(_SAMPLE, len(start), 4 if 0 in start else 1)
    return start[: next((n for n in cuts if not _MID_CHARACTER.match(start, n)), None)]


def _require_western(file: SourceFile, start: bytes) -> None:
    """Any bytes pass for Windows-1252. Whole words of accents are another script, or damaged UTF-8."""
    runs = list(_BEYOND_ASCII.finditer(start))
    words = [
        run
        for run in runs
        if len(set(run[0])) >= _WORD_BYTES or "\ufffd" not in run[0].decode(errors="replace")
    ]
    if 3 * sum(len(run[0]) for run in words) > sum(len(run[0]) for run in runs):
        line = start.count(b"\n", 0, words[0].start()) + 1
        raise InvalidInput(f"{file.source}, line {line}: {_UNREADABLE}")


def clean(text: str) -> str:
    """Without colour codes and padding, and with each accent in one form, so that equal texts are equal."""
    return unicodedata.normalize("NFC", _CONTROL_CODES.sub("", text))


def read_lines(file: SourceFile) -> Iterator[tuple[int, str]]:
    is_fenced = False
    with open_text(file) as text:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise InvalidInput(
                    f"{file.source}, line {number}: it is longer than {LONGEST_LINE:,} characters."
                )
            line = line.lstrip("\ufeff")
            is_fenced |= number == 1 and line.startswith("```")  # as copied from a chat
            yield number, "\n" if is_fenced and re.fullmatch(r"```\w*\s*", line) else line
