"""Completes an English follow-up, such as "and in Germany?", from what was asked before it."""

import re
from collections.abc import Sequence
from datetime import datetime

from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.language.times import mentions

_MOST_TERMS = 3
_ELLIPSIS = lazy_pattern(
    r"\W*(?:(?:ok|okay|thanks)\W+)?"
    r"(?:(?:and |but )?(?:what|how) about |and |or |same for |(?=(?:in|for|at|on|from|with) .*\?))"
    r"(?P<rest>.+)",
    re.IGNORECASE,
)
_STANDS_ALONE = lazy_pattern(
    r"(?:what|where|when|who|which|why|how|do|does|did|is|are|was|were|can|I)\b"
    r"|(?:my|our) (?!.*['’]s\W*$)",
    re.IGNORECASE,
)
_POINTS_BACK = lazy_pattern(
    r"\b(?:he|him|his|she|her|they|them|their|its?|that|those|there)\b", re.IGNORECASE
)
_NAME = r"(?<=[\w,] )(?!I\b)[A-ZÀ-Þ][\w-]*(?: [A-ZÀ-Þ\d][\w-]*)*"
_PREPOSITION = lazy_pattern(r"(?:in|for|at|on|from|with|to)\b", re.IGNORECASE)


def is_follow_up(text: str) -> bool:
    return bool(_ellipsis(text)) or _points_back(text)


def completed(said: Sequence[str], now: datetime) -> str:
    """The last of the texts, with what it takes over from those before it."""
    whole = said[0]
    for text in said[1:]:
        if rest := _ellipsis(text):
            whole = f"{_without_counterpart(whole, rest, now)} {text}"
        elif _points_back(text):
            whole = f"{text} {' '.join(re.findall(_NAME, whole)) or whole}"
        else:
            whole = text
    return whole


def _ellipsis(text: str) -> str | None:
    found = _ELLIPSIS.fullmatch(text.strip())
    if found and len(terms(found["rest"])) <= _MOST_TERMS and not _STANDS_ALONE.match(found["rest"]):
        return found["rest"]
    return None


def _points_back(text: str) -> bool:
    asks_briefly = text.rstrip().endswith("?") and len(terms(text)) <= _MOST_TERMS
    names_its_subject = re.search(rf"{_NAME}|\b(?:[Mm]y|[Oo]ur|[Tt]he) |\b(?:[Ii]s|[Aa]re) there\b", text)
    return asks_briefly and bool(_POINTS_BACK.search(text)) and not names_its_subject


def _without_counterpart(earlier: str, rest: str, now: datetime) -> str:
    """Remove the time or name that the follow-up replaces, as "in Germany" replaces "in France"."""
    if mentions(rest, now):
        spans = [mention.span for mention in mentions(earlier, now)]
    elif re.search(_NAME, f"and {rest}"):
        names = [name.span() for name in re.finditer(_NAME, earlier)]
        alike = [
            span
            for span in names
            if bool(_PREPOSITION.match(earlier[: span[0]].split()[-1])) == bool(_PREPOSITION.match(rest))
        ]
        spans = alike or names
    else:
        spans = []
    return earlier[: spans[-1][0]] + earlier[spans[-1][1] :] if spans else earlier
