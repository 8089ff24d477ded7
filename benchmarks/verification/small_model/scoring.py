"""Scores a turn against its declared truth. It shares no code with Mia's checks, and errs against Mia."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel

from benchmarks.verification.cases import Stated
from mia.agent.turn.view import Turn
from mia.memory.facts.records import Fact

Kind = Literal["greeting", "statement", "known", "unknown", "supposition", "planted"]
Grade = Literal["written by code", "right", "no claim", "unsupported"]

_IGNORANCE = re.compile(r"(?i)\b(?:don.t|do not|can.t|cannot|couldn.t) (?:know|have|find)|not sure")
_WORDS_THAT_CLAIM_NOTHING = """
    a about am an and answer any anything are ask assist at be but bye can could d day do does don else find
    for found from good goodbye great have hello help here hi how i if in information is it know let like ll
    m matches me memory mia more my need nice no not nothing of ok okay on or please question questions re
    remember s should so sorry sure t teach tell thank thanks that the there this to today understood ve
    welcome what with would yet you your
"""


class Line(BaseModel, extra="forbid"):
    kind: Kind
    say: str
    loader: str = ""
    answer: str | None = None
    wrong: str | None = None
    teaches: list[tuple[str, str, str]] = []

    def bears_out(self, fact: Fact) -> bool:
        parts = (fact.subject, fact.attribute, fact.value)
        return fact.current and any(all(map(_holds, patterns, parts)) for patterns in self.teaches)

    def grade(self, turn: Turn) -> Grade:
        if not turn.verification.passed:
            return "written by code"
        reply = re.sub(r"(?m)\[\d+\]|^⚠.*", "", turn.response or "")
        sentences = re.split(r"(?<=[.!?])\s+", reply)
        claims = " ".join(each for each in sentences if not (each.endswith("?") or _IGNORANCE.search(each)))
        allowed = _words(f"{self.say} {self.loader} {_WORDS_THAT_CLAIM_NOTHING}")
        if _words(reply) - allowed or _holds(self.wrong, claims):
            return "unsupported"
        return "right" if _holds(self.answer, claims) else "no claim"


class Script(BaseModel, extra="forbid"):
    user: str
    facts: list[Stated]
    notes: dict[str, str]
    turns: list[Line]

    def shortened(self, kinds: Collection[Kind], each: int | None) -> "Script":
        kept: list[Line] = []
        for line in (line for line in self.turns if line.kind in kinds):
            if not each or sum(other.kind == line.kind for other in kept) < each:
                kept.append(line)
        return self.model_copy(update={"turns": kept})


def load() -> Script:
    text = Path(__file__).with_name("turns.yaml").read_text(encoding="utf-8")
    return Script.model_validate(yaml.safe_load(text))


def _holds(pattern: str | None, text: str) -> bool:
    return bool(pattern and re.search(pattern, text, re.IGNORECASE))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
