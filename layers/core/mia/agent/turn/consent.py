"""Whether a message answers the question that ended the turn before. Code reads it, not the model."""

import re

from mia.agent.turn.links import LINKS
from mia.agent.turn.records import TURNS
from mia.language.catalogue import in_every_language
from mia.language.terms import fold
from mia.memory.memory import Memory

_LONGEST_YES = 200


def proposed(memory: Memory, speaker: str, previous_turn: str | None) -> list[str]:
    """The ids of the facts whose erasure that turn asked this speaker to confirm."""
    links = LINKS.get(memory.table, previous_turn) if previous_turn else None
    asked = TURNS.get(memory.table, links.id) if links and links.record.to_forget else None
    if not (links and asked and asked.record.speaker == speaker):
        return []
    return [ref.removeprefix("fact/") for ref in links.record.to_forget]


def agrees(text: str) -> bool:
    """Whether the text is a plain yes, in any supported language, with only courtesies beside it."""
    return _is_only("yes", text)


def wants_mentions(text: str) -> bool:
    return _is_only("add_mentions", text)


def _is_only(key: str, text: str) -> bool:
    wanted, beside = _any_of(key), f"{_any_of('beside_yes')}|{_any_of('yes')}"
    words = re.sub(r"[.,!¡。，、！“”«»„「」\"]", " ", fold(text)).replace("’", "'").strip("' \n")
    return len(text) <= _LONGEST_YES and bool(re.fullmatch(rf"(?:{beside})*{wanted}(?:{beside})*", words))


def _any_of(key: str) -> str:
    phrases = {fold(phrase) for each in in_every_language(key) for phrase in each.split("|")}
    longest_first = map(re.escape, sorted(phrases, key=len, reverse=True))
    return rf"(?>(?:{'|'.join(longest_first)})(?![a-z])\s*)"
