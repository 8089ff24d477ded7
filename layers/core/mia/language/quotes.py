"""Whether a text holds the words that a model says it does. It is the same test in every language."""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache

from mia.language.terms import fold

_SPACED = re.compile(r"\s+|\S")
_STRAIGHT = str.maketrans("’“”", '\'""')
_GOES_ON_BEFORE = re.compile(r"(?<=[a-z\d])|(?<=\d[.,])")
_GOES_ON_AFTER = re.compile(r"[a-z\d]|[.,]\d")
_LETTER_OR_DIGIT = re.compile(r"[A-Za-z\d]")


def find(words: str, text: str) -> tuple[int, int] | None:
    """The last place where the words stand whole, whatever their case, spacing and quotation marks."""
    if not (words := words.strip(' \n"“”.!。').strip()):
        return None
    (sought, _), (plain, places) = _plain(words), _plain(text)
    end = len(plain)
    while (start := plain.rfind(sought, 0, end)) >= 0:
        end = start + len(sought)
        is_cut_before = _LETTER_OR_DIGIT.match(words[0]) and _GOES_ON_BEFORE.match(plain, start)
        is_cut_after = _LETTER_OR_DIGIT.match(words[-1]) and _GOES_ON_AFTER.match(plain, end)
        if not (is_cut_before or is_cut_after):
            return places[start], places[end - 1] + 1
        end -= 1
    return None


@lru_cache(maxsize=16)  # a long message is searched for each of its facts
def _plain(text: str) -> tuple[str, Sequence[int]]:
    """In one case and with single spaces, and where each of those characters stands in the text."""
    places = array("I", (found.start() for found in _SPACED.finditer(text)))
    cased = {ord(each): each.upper().lower() for each in set(text)}
    lower = text.translate(
        {code: each if len(each) == 1 else chr(code).lower()[0] for code, each in cased.items()}
    )
    return re.sub(r"\s+", " ", lower).translate(_STRAIGHT), places


def letters(text: str) -> str:
    """The text's letters and digits alone, since a model that quotes a reply drops the Markdown."""
    return "".join(filter(str.isalnum, fold(text)))
