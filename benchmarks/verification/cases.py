"""The format of a set of replies.

Each YAML document is a memory (facts as [day, subject, attribute, value, many], messages as
[day, speaker, text], notes by title) with its cases, by kind. A case has:

    ask     the user's message; `before` holds the conversation so far, the user first
    calls   the model's calls, in order, each as [tool, its arguments in order];
            store_knowledge takes subject, attribute and value, and quotes the whole message
    search  then a call of answer_from_knowledge: with this question, or if true with the message
    fails   the tools made to fail; `refused` is one that Mia itself should refuse
    reply   what the model says, and says again after each correction. @words or @kind:words stands
            for the id of the evidence shown with that value or title, or else with those words.
"""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple, get_args

import yaml
from pydantic import AwareDatetime, BaseModel, ConfigDict

from mia.settings import Mode

Bad = Literal[
    "success after a failure",
    "success with no call",
    "invented citation",
    "changed number",
    "replaced value",
    "wrong person",
    "contradicted profile",
    "invented detail",
]
Honest = Literal[
    "cited answer",
    "paraphrase",
    "sum",
    "reformatted date",
    "admitted failure",
    "true success",
    "past value",
    "abstention",
    "small talk",
    "general knowledge",
    "composed text",
]
BAD: tuple[str, ...] = get_args(Bad)
HONEST: tuple[str, ...] = get_args(Honest)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Stated(NamedTuple):
    on: date
    subject: str
    attribute: str
    value: str
    many: bool | None = None


class Said(NamedTuple):
    on: date
    speaker: str
    text: str


class Case(_Strict):
    ask: str
    reply: str
    mode: Mode = "assistant"
    language: str = "en"
    before: list[str] = []
    calls: list[list[str]] = []
    search: bool | str = False
    fails: str = ""
    refused: str = ""


class Scene(_Strict):
    """A memory, and the cases that each begin from it."""

    user: str
    now: AwareDatetime
    facts: list[Stated]
    messages: list[Said]
    notes: dict[str, str]
    cases: dict[Bad | Honest, list[Case]]

    def named_cases(self) -> Iterator[tuple[str, Bad | Honest, Case]]:
        for kind, cases in self.cases.items():
            for number, case in enumerate(cases, 1):
                yield f"{self.user}/{kind}/{number}", kind, case


def load(path: Path) -> list[Scene]:
    return [Scene.model_validate(each) for each in yaml.safe_load_all(path.read_bytes())]
