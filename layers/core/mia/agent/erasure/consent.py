"""The question before a fact is forgotten, and the reading of its answer. Both are code, not the model."""

import re
from collections.abc import Iterable

from mia.agent.erasure.links import LINKS
from mia.agent.records import TURNS
from mia.language.catalogue import in_every_language, say
from mia.language.terms import fold
from mia.memory.memory import Memory

_LONGEST_YES = 200


def question(memory: Memory, refs: Iterable[str], language: str) -> str | None:
    facts = memory.ledger.get(ref.removeprefix("fact/") for ref in refs).values()
    lines = [f"- {' '.join(fact.sentence.split())}" for fact in facts]
    return "\n".join([say(language, "forget_question"), "", *lines]) if lines else None


def proposed(memory: Memory, speaker: str, previous_turn: str | None) -> list[str]:
    """The ids of the facts whose erasure that turn asked this speaker to confirm."""
    links = LINKS.get(memory.table, previous_turn) if previous_turn else None
    asked = TURNS.get(memory.table, links.id) if links and links.record.to_forget else None
    if not (links and asked and asked.record.speaker == speaker):
        return []
    return [ref.removeprefix("fact/") for ref in links.record.to_forget]


def agrees(text: str) -> bool:
    """Only a plain yes does, in any of the catalogue's languages, with nothing but courtesies beside it."""
    yes, beside = (_any_of(key) for key in ("yes", "beside_yes"))
    words = re.sub(r"[.,!¡。，、！“”«»„「」\"]", " ", fold(text)).replace("’", "'").strip("' \n")
    return len(text) <= _LONGEST_YES and bool(re.fullmatch(rf"(?:{beside})*{yes}(?:{yes}|{beside})*", words))


def _any_of(key: str) -> str:
    phrases = {fold(phrase) for each in in_every_language(key) for phrase in each.split("|")}
    longest_first = map(re.escape, sorted(phrases, key=len, reverse=True))
    return rf"(?>(?:{'|'.join(longest_first)})(?![a-z])\s*)"
