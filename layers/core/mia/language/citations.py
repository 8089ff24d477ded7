"""Citations in a model's text: marks in square brackets, outside code, that name labels of the turn."""

import re
from collections.abc import Callable, Container, Mapping

_LABELS = r"E\d{1,4}(?: ?[-–—] ?E?\d{1,4})?"
_CODE = r"(?P<fence>```|~~~).*?(?:(?P=fence)|\Z)|``[^\n]*?``|`[^`\n]*`"
_CODE_OR_MARK = re.compile(
    rf"{_CODE}|(?P<space> ?)[\[【] ?(?P<labels>{_LABELS}(?: ?[,;，、] ?{_LABELS})*) ?[\]】]", re.DOTALL
)
_CODE_OR_NUMBERS = re.compile(rf"{_CODE}|(?: |(?<![A-Za-z0-9_\]]))(?P<numbers>(?:\[\d{{1,4}}\])+)", re.DOTALL)
_HALF_A_MARK = re.compile(r" ?[\[【](?:E[\dE, –-]{0,40})?\Z")
_LONGEST_RANGE = 200


def cited_labels(text: str) -> list[str]:
    """The labels that the text cites, in the order of their first use."""
    marks = (found["labels"] for found in _CODE_OR_MARK.finditer(text) if found["labels"])
    return list(dict.fromkeys(label for mark in marks for label in _labels(mark)))


def numbered(text: str, known: Container[str]) -> tuple[str, list[str]]:
    """The text with its citations as the reader sees them, and the label behind each number."""
    labels = [label for label in cited_labels(text) if label in known]

    def numbers(mark: re.Match[str]) -> str:
        cited = [f"[{labels.index(label) + 1}]" for label in _labels(mark["labels"]) if label in known]
        return mark["space"] + "".join(cited) if cited else mark[0]

    return _replaced(text, numbers), labels


def without_citations(text: str) -> str:
    return _replaced(text, lambda mark: "")


def without_half_citation(text: str) -> str:
    """For a text that is still being written."""
    return text[:-50] + _HALF_A_MARK.sub("", text[-50:])


def without_numbers(text: str, citations: int) -> str:
    """Undo `numbered`, for a text that has this many citations."""

    def without(found: re.Match[str]) -> str:
        numbers = re.findall(r"\d+", found["numbers"] or "")
        return "" if numbers and all(0 < int(each) <= citations for each in numbers) else found[0]

    return _CODE_OR_NUMBERS.sub(without, text)


def numbers_in(text: str) -> set[int]:
    marks = "".join(found["numbers"] or "" for found in _CODE_OR_NUMBERS.finditer(text))
    return set(map(int, re.findall(r"\d+", marks)))


def renumbered(text: str, numbers: Mapping[int, int]) -> str:
    def new(old: re.Match[str]) -> str:
        return str(numbers.get(int(old[0]), old[0]))

    return _CODE_OR_NUMBERS.sub(
        lambda found: re.sub(r"\d+", new, found[0]) if found["numbers"] else found[0], text
    )


def _replaced(text: str, replace: Callable[[re.Match[str]], str]) -> str:
    return _CODE_OR_MARK.sub(lambda found: replace(found) if found["labels"] else found[0], text)


def _labels(mark: str) -> list[str]:
    numbers: list[int] = []
    for each in re.findall(_LABELS, mark):
        ends = [int(number) for number in re.findall(r"\d+", each)]
        numbers += range(ends[0], ends[-1] + 1) if 0 <= ends[-1] - ends[0] < _LONGEST_RANGE else ends
    return [f"E{number}" for number in numbers]
