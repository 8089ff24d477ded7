"""Finds values in a text as whole words, however they are spaced or punctuated."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from mia.language.sentences import split
from mia.language.terms import fold, terms

# The value of "My cabin is in Vessby" is "in Vessby", and "the cabin at Vessby" repeats it.
_PREPOSITION = re.compile(r"^(?:in|at|on|near|from) (?=\S)")
_GAP = re.compile(r"[\W_]+")
_JOINT = re.compile(r"(?<=[^\W_])[\W_]+(?=[^\W_])|(?<=[a-z])(?=\d)|(?<=\d)(?=[a-z])")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_LONG_NUMBER = 5
"""From this many digits on, a number's punctuation is ignored. Below it, 1.5 must not match 15."""


class Values:
    """A set of values to search for. Searching a text costs the same however many values there are."""

    def __init__(self, values: Iterable[str]) -> None:
        self._by_letters: defaultdict[str, set[str]] = defaultdict(set)
        self._lengths: set[int] = set()
        for value in values:
            self.add(value)

    def add(self, value: str) -> None:
        letters = _GAP.sub("", core(value))
        self._by_letters[letters].add(value)
        self._lengths.add(len(letters))

    def held_by(self, text: str) -> set[str]:
        plain = _plain(text) if self._lengths else ""
        letters = _GAP.sub("", plain)
        runs = (letters[at : at + length] for length in self._lengths for at in range(len(letters) + 1))
        likely = (value for run in self._by_letters.keys() & runs for value in self._by_letters[run])
        return {value for value in likely if _spellings(core(value)).search(plain)}

    def by_sentence(self, text: str) -> dict[str, set[str]]:
        """The values in each sentence that has any. A value that spans sentences counts for each of them."""
        found: defaultdict[str, set[str]] = defaultdict(set)
        sentences = split(text) if (everywhere := self.held_by(text)) else []
        held = [self.held_by(each) for each in sentences]
        for number, sentence in enumerate(sentences):
            pair = slice(number, number + 2)
            found[sentence] |= held[number]
            for each in sentences[pair]:
                found[each] |= self.held_by("".join(sentences[pair])).difference(*held[pair])
        longer = everywhere.difference(*found.values())
        for sentence in sentences:
            found[sentence] |= {value for value in longer if set(terms(sentence)) & set(terms(value))}
        return {sentence: values for sentence, values in found.items() if values}


def core(value: str) -> str:
    """The value normalised and without a leading preposition, so that two wordings compare equal."""
    return _PREPOSITION.sub("", _plain(value))


def is_commonplace(value: str) -> bool:
    """Whether the value is too common to identify anything, such as a small number or "no"."""
    letters = _GAP.sub("", core(value))
    return not terms(value) or (len(letters) < 4 and any(map(str.isdigit, letters)))


def search_terms(value: str, frequencies: Mapping[str, int]) -> set[str]:
    """Index terms that find texts with the value: its rarest word, and its form without separators."""
    words, joined = terms(core(value)), _GAP.sub("", core(value))
    parts = [each for each in terms(" ".join(_pieces(core(value)))) if each in words] or words
    found = set(sorted(parts, key=lambda term: frequencies.get(term, 0))[:1])
    if joined.isdigit() and len(joined) >= _LONG_NUMBER:
        return found | {joined[:length] for length in range(3, len(joined) + 1)}
    return found | set(terms(joined)) if joined.isascii() and not joined.isdigit() else found


def _plain(text: str) -> str:
    return _THOUSANDS.sub("", fold(" ".join(text.split())))


def _pieces(value: str) -> list[str]:
    is_decimal = sum(map(str.isdigit, value)) < _LONG_NUMBER and re.search(r"\d\W+\d", value)
    return [value] if is_decimal else _JOINT.split(value)


@lru_cache(maxsize=256)
def _spellings(value: str) -> re.Pattern[str]:
    """ "ZX-48213" is also "zx 48213", and a phone number may be grouped in any way."""
    is_long = sum(map(str.isdigit, value)) >= _LONG_NUMBER
    pieces = _pieces(re.sub(r"(?<=\d)(?=\d)", " ", value) if is_long else value)
    body = r"[\W_]{0,4}".join(map(re.escape, pieces))
    return re.compile(rf"(?<![a-z0-9])(?<!\d\.(?=\d)){body}(?![a-z0-9])(?!(?<=\d)\.\d)")
