"""A text file, however it was saved, in bounded memory.

Fixed rules, since detectors misread without a word: charset-normalizer garbles some valid UTF-8, and
chardet a Windows-1252 table with one accent, or all of a UTF-8 file that has one damaged byte.
"""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from mia.errors import InvalidInput
from mia.language.encoding import wide_encoding
from mia.transfer.importing.files import SourceFile

LONGEST_LINE = 1_000_000
_SAMPLE = 2**16
_WORD_BYTES = 5
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_CONTROL_CODES = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff]")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


# A stream can't be tried in one encoding and then in another, and joined files may hold both.
codecs.register_error("mia-windows-1252", _as_windows_1252)


@contextmanager
def open_text(file: SourceFile, declared: str | None = None) -> Iterator[io.TextIOWrapper]:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with every kind of line end read as a line feed."""
    with file.open() as stream:
        start = stream.read(_SAMPLE)
        stream.seek(0)
        wide = wide_encoding(start)
        if not (wide or declared):
            _refuse_other_scripts(file, start)
        errors = "strict" if wide else "mia-windows-1252"
        try:
            yield io.TextIOWrapper(stream, wide or declared or "utf-8-sig", errors)
        except UnicodeError as error:
            raise InvalidInput(f"{file.source}: this is not text in a known encoding.") from error


def _refuse_other_scripts(file: SourceFile, start: bytes) -> None:
    """In Western text accents stand alone. Whole words of them mean another code page."""
    strays = [run for run in _BEYOND_ASCII.finditer(start) if not _is_mostly_utf_8(run[0])]
    words = [run for run in strays if len(set(run[0])) >= _WORD_BYTES]
    if 3 * sum(len(run[0]) for run in words) > sum(len(run[0]) for run in strays):
        line = start.count(b"\n", 0, words[0].start()) + 1
        raise InvalidInput(
            f"{file.source}, line {line}: this is not text in UTF-8, UTF-16 or Windows-1252."
            " Save it as UTF-8."
        )


def _is_mostly_utf_8(run: bytes) -> bool:
    """A character may have been cut short, by the sample's end or by whatever wrote the file."""
    return 3 * len(run.decode(errors="ignore").encode()) >= 2 * len(run)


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
