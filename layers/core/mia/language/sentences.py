"""A text as sentences that join into it again, so that some can be taken out."""

import re
from collections.abc import Callable, Set
from functools import lru_cache
from itertools import pairwise

from mia.language.quotes import letters
from mia.language.terms import STOP_WORDS, terms

# A full stop, except after an initial, a title without vowels such as "Dr", "e.g" or a list number.
_FULL_STOP = (
    r"\.(?<!\b[A-Z]\.)(?<!\b[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]\.)(?<!\bMrs\.)"
    r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!^\d\.)(?<!^\d\d\.)(?!(?<=\bNo\.) \d)"
)
_CLOSING = r"[\"'”’」)*_]*(?: ?[\[【]E?\d[E\d, –-]{0,40}[\]】])*"
_END = re.compile(
    rf"(?:{_FULL_STOP}|[!?…؟۔।॥։።]){_CLOSING}(?:\s+|\Z)|[。！？]++{_CLOSING}\s*|\n\s*", re.MULTILINE
)
_WRAPPED_LINE = 50


def split(text: str) -> list[str]:
    """The sentences, each with its citations and trailing spacing. An unwrapped line is a sentence."""
    return [text[start:end] for start, end in pairwise([0, *ends(text), len(text)]) if start < end]


def ends(text: str) -> list[int]:
    """Where each finished sentence ends, after its spacing."""
    return [found.end() for found in _END.finditer(text) if not _is_a_wrap(text, found)]


def _is_a_wrap(text: str, end: re.Match[str]) -> bool:
    """Whether this line break only wraps a sentence. Length alone can't tell: list items are long too."""
    line, following = text[max(0, end.start() - _WRAPPED_LINE) : end.start()], text[end.end() : end.end() + 1]
    if end[0].rstrip(" \t") != "\n" or len(line) < _WRAPPED_LINE or "\n" in line or line.endswith((":", "|")):
        return False
    breaks_off = line.rstrip().endswith(",") or line.rstrip().rpartition(" ")[2] in STOP_WORDS
    return following.islower() or (following.isalpha() and breaks_off)


def without(text: str, should_remove: Callable[[str], bool]) -> str:
    """Remove the selected sentences, keeping the paragraph breaks and the text's trailing spacing."""
    kept: list[str] = []
    sentences = split(text)
    for number, sentence in enumerate(sentences, 1):
        if not should_remove(sentence):
            kept.append(sentence)
        elif kept and (number == len(sentences) or _spacing(sentence).count("\n") > kept[-1].count("\n")):
            kept[-1] = kept[-1].rstrip() + _spacing(sentence)
        elif kept and "\n" in _spacing(sentence) and "\n" in _spacing(kept[-1]):
            kept[-1] = kept[-1].rstrip(" \t") + sentence.rpartition("\n")[2]  # the next line's own indent
    return "".join(kept) if any(map(str.strip, kept)) else ""


def overlap(one: str, other: str) -> bool:
    """Whether either text contains the other, as a sentence contains a quote from it."""
    shorter, longer = sorted(map(letters, (one, other)), key=len)
    return bool(shorter) and shorter in longer


def echoes(sentence: str, text: str, *, least: int = 1, known: Set[str] = frozenset()) -> bool:
    """Whether `sentence` and a sentence of `text` share most words of the shorter. Both need `least`.

    A match doesn't count if all the shared words are in `known`.
    """
    own = set(terms(sentence))
    sizes = ((own & other, min(len(own), len(other))) for other in _terms_by_sentence(text))
    return any(
        size >= least and len(common) >= max(min(size, 2), size * 0.6) and not common <= known
        for common, size in sizes
    )


@lru_cache(maxsize=64)
def _terms_by_sentence(text: str) -> list[set[str]]:
    return [set(terms(each)) for each in split(text)]


def _spacing(sentence: str) -> str:
    return sentence[len(sentence.rstrip()) :]
