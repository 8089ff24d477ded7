"""A text as sentences that join into it again, so that some can be taken out."""

import re
from collections.abc import Callable
from functools import lru_cache

from mia.language.quotes import letters
from mia.language.terms import terms

# Not after an initial, a title such as "Dr", which has no vowel, or the number of a list's item.
_FULL_STOP = r"(?<!\b[A-Z])(?<!\b[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz])(?<!^\d)(?<!^\d\d)\."
_CLOSING = r"[\"'”’」)*_]*(?: ?\[\d+\])*"
_WRAPPED = r"(?<=[^\n]{50})(?<![:|])\n(?=[ \t]*[^\W\d])"
_END = re.compile(
    rf"(?:{_FULL_STOP}|[!?…]){_CLOSING}(?:\s+|\Z)|[。！？]+{_CLOSING}\s*|(?!{_WRAPPED})\n\s*", re.MULTILINE
)


def split(text: str) -> list[str]:
    """Each with its citations and the spacing that follows it. A line is a sentence, unless it is wrapped."""
    ends = [found.end() for found in _END.finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True) if start < end]


def without(text: str, goes: Callable[[str], bool]) -> str:
    """The rest keeps its paragraphs, and the spacing at the end of the text."""
    kept: list[str] = []
    sentences = split(text)
    for number, sentence in enumerate(sentences, 1):
        if not goes(sentence):
            kept.append(sentence)
        elif kept and (number == len(sentences) or _spacing(sentence).count("\n") > kept[-1].count("\n")):
            kept[-1] = kept[-1].rstrip() + _spacing(sentence)
    return "".join(kept) if any(map(str.strip, kept)) else ""


def overlap(one: str, other: str) -> bool:
    """Whether one stands in the other, as a quote and its sentence do."""
    shorter, longer = sorted(map(letters, (one, other)), key=len)
    return bool(shorter) and shorter in longer


def echoes(sentence: str, text: str, *, least: int = 1) -> bool:
    """Whether it has most words of one of the text's sentences, or the reverse. Both need `least` words."""
    own = set(terms(sentence))
    sizes = ((len(own & other), min(len(own), len(other))) for other in _terms_by_sentence(text))
    return any(size >= least and common >= max(min(size, 2), size * 0.6) for common, size in sizes)


@lru_cache(maxsize=64)
def _terms_by_sentence(text: str) -> list[set[str]]:
    return [set(terms(each)) for each in split(text)]


def _spacing(sentence: str) -> str:
    return sentence[len(sentence.rstrip()) :]
