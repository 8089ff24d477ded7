"""A script yields each round of tool calls, is sent their results, and returns the reply."""

import json
import re
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, TypeVar

from mia.language.patterns import lazy_pattern
from mia.llm.offline.statements import is_verb

Call = tuple[str, dict[str, Any]]
Row = dict[str, Any]
LONGEST_REQUEST = 1000  # a longer message is no request, and the patterns would be slow on it
# What may stand before any request.
POLITE = (
    r"\s*(?:(?:actually|no|oh|ok(?:ay)?|oops|sorry|wait|never ?mind|hey|mia"
    r"|and|also|now|so|then|lol|um|ye\w+)\W+){0,3}"
    r"(?:(?:can|could|would|will) (?:you|we) |you can |let'?s "
    r"|I(?: want|'d like| (?:w|sh)ould like| need)(?: you)? to )?"
    r"(?:(?:please|pls|kindly|just),? ){0,2}"
)
LEAD = rf"(?:^|[.!?,] | (?=(?:so|please|can you|could you) )){POLITE}"
REMIND = lazy_pattern(
    r"\b(?:(?:remind|notify|ping|nudge|alert) me\b(?!,? (?:what|where|when|who|how|which|of my|again)\b)"
    r"|don'?t let me forget|(?:give me|need) a nudge|remember me(?= to )|(?=wake me\b)"
    r"|(?:set|add|make|create|need)(?: me| up)? (?:an? |one |another )?reminder\b|^reminder\b"
    r"|^(?:please )?(?:remember me\b|(?:remember|don'?t forget)(?= to )))",
    re.IGNORECASE,
)
FORGET = lazy_pattern(
    rf"(?:{LEAD}(?:forget|erase|delete|remove|get rid of|don'?t (?:remember|keep|save|store))"
    r"|\b(?:rather you|prefer you) (?:forg[eo]t|did ?n'?o?t \w+)"
    r"|\bdon'?t want you to (?:remember|keep|save))\b"
    r"(?: (?:everything|what I (?:said|told you)|the \w+)(?= about))?"
    r"(?: about| that(?= \w))?(?P<what>[^.!?]*)",
    re.IGNORECASE,
)


@dataclass
class Result:
    content: str
    failed: bool

    @property
    def rows(self) -> list[Row]:
        return [json.loads(line) for line in self.content.splitlines() if line.startswith('{"id":')]

    @property
    def oldest_first(self) -> list[Row]:
        rows = {row["id"]: row for row in self.rows}
        return [rows[label] for label in self._data.get("oldest_first", []) if label in rows]

    @property
    def nearness(self) -> dict[str, float]:
        """Each row's nearness in meaning, where 1 is what the search takes for a match."""
        return dict(self._data.get("nearness", {}))

    @property
    def answered(self) -> dict[str, str]:
        """The first word of Mia's reply to each message."""
        return dict(self._data.get("answered", {}))

    @property
    def _data(self) -> dict[str, Any]:
        lines = (line for line in self.content.splitlines() if line.startswith('{"oldest_first":'))
        return dict(json.loads(next(lines, "{}")))


T = TypeVar("T")
Steps = Generator[list[Call], list[Result], T]
Script = Steps[str]


def call(tool: str, /, **arguments: Any) -> Steps[Result]:
    (result,) = yield [(tool, {name: value for name, value in arguments.items() if value is not None})]
    return result


def say(text: str) -> Script:
    yield from ()
    return text


def trimmed(words: str) -> str:
    """Without the punctuation and courtesies at its ends."""
    words = re.sub(
        r"(?i)(?:\W+(?:please|pls|thanks|lol|too|also|oh|then|as ?well|for me))+\W*$|^\W*please\W*$",
        "",
        words,
    )
    return words.strip(" \n,.:;!?*•-–—")


def listed(result: Result) -> str:
    if result.failed:
        return "I couldn't look that up."
    return "\n".join(f"- {cited(row)}" for row in result.rows) or "I found nothing that matches."


def cited(row: Row) -> str:
    return f"{quoted(row)} [{row['id']}]"


def quoted(row: Row) -> str:
    if row["kind"] == "fact":
        said = _fact(row["subject"], row["attribute"], row["value"])
    else:
        by = "You" if row.get("by") == "me" else row.get("by")
        lead = f"{by} said on {row['on']}" if row["kind"] == "message" else row.get("title")
        said = (
            f"“{row['text']}”"
            if row["text"].startswith(str(lead).rstrip("…")) and row["kind"] == "note"
            else f"{lead}: “{row['text']}”"
        )
    if row.get("valid"):
        said += f" ({row['valid']})"
    return f"No longer so: {said}" if row.get("outdated") else said


def _fact(subject: str, attribute: str, value: str) -> str:
    name = f"Your {subject[3:]}" if subject.startswith("my ") else subject
    if attribute == "value":
        return f"{name} is {value}"
    if not is_verb(attribute):
        return f"Your {attribute} is {value}" if subject == "me" else f"{name}'s {attribute} is {value}"
    if subject == "me":
        return f"You {'have' if attribute == 'has' else attribute.removesuffix('s')} {value}"
    return f"{name} {attribute} {value}"
