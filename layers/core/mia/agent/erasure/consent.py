"""The question before a fact is forgotten, and the reading of its answer. Both are code, not the model."""

import re
from collections.abc import Sequence

from mia.agent.erasure.report import Erasure, Item
from mia.agent.links import LINKS, Links
from mia.agent.records import TURNS, TurnRecord
from mia.language.catalogue import in_every_language, say
from mia.language.passages import shorten
from mia.language.terms import fold
from mia.memory.memory import Memory

_LONGEST_YES = 200
_MOST_LINES = 20
_LINE = 160


def question(memory: Memory, turn: TurnRecord, links: Links, language: str) -> str | None:
    """The preview of what the turn proposes to forget. Its links then say what was shown."""
    # Few turns erase, and every function loads the plans.
    from mia.agent.erasure.requests import Eraser, Options

    ids = list(memory.ledger.get(ref.removeprefix("fact/") for ref in links.to_forget))
    if not ids:
        return None
    seen = Eraser(memory, options=Options(preview=True, also=links.added)).facts(ids, asked_in=turn.id)
    items, mentions = [each for each in seen.items if each.kind != "details"], listed_mentions(seen)
    links.shown = seen.shown
    links.quoted = sorted({each.ref for each in (*items[:_MOST_LINES], *mentions) if not each.space})
    paragraphs = [say(language, "forget_question"), _lines(items, len(items), language)]
    if mentions:
        paragraphs += [say(language, "forget_mentions"), _lines(mentions, len(seen.mentions), language)]
    return "\n\n".join(paragraphs)


def listed_mentions(seen: Erasure) -> list[Item]:
    return seen.mentions[:_MOST_LINES]


def proposed(memory: Memory, speaker: str, previous_turn: str | None) -> list[str]:
    """The ids of the facts whose erasure that turn asked this speaker to confirm."""
    links = LINKS.get(memory.table, previous_turn) if previous_turn else None
    asked = TURNS.get(memory.table, links.id) if links and links.record.to_forget else None
    if not (links and asked and asked.record.speaker == speaker):
        return []
    return [ref.removeprefix("fact/") for ref in links.record.to_forget]


def agrees(text: str) -> bool:
    """Only a plain yes does, in any of the catalogue's languages, with nothing but courtesies beside it."""
    return _is_only("yes", text)


def wants_mentions(text: str) -> bool:
    return _is_only("add_mentions", text)


def _lines(items: Sequence[Item], count: int, language: str) -> str:
    lines = [
        say(
            language,
            "goes_elsewhere" if each.space else f"goes_{each.kind}",
            words=shorten(each.words, _LINE),
            name=each.space or each.title or each.speaker or "",
        )
        for each in items[:_MOST_LINES]
    ]
    more = [say(language, "and_more", n=count - len(lines))] if count > len(lines) else []
    return "\n".join(f"- {line}" for line in (*lines, *more))


def _is_only(key: str, text: str) -> bool:
    wanted, beside = _any_of(key), f"{_any_of('beside_yes')}|{_any_of('yes')}"
    words = re.sub(r"[.,!¡。，、！“”«»„「」\"]", " ", fold(text)).replace("’", "'").strip("' \n")
    return len(text) <= _LONGEST_YES and bool(re.fullmatch(rf"(?:{beside})*{wanted}(?:{beside})*", words))


def _any_of(key: str) -> str:
    phrases = {fold(phrase) for each in in_every_language(key) for phrase in each.split("|")}
    longest_first = map(re.escape, sorted(phrases, key=len, reverse=True))
    return rf"(?>(?:{'|'.join(longest_first)})(?![a-z])\s*)"
