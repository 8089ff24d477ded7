"""`/mia memory` and `/mia forget`. No model has a part in them, and their words are not kept."""

import re
from dataclasses import replace

from mia.channels.slack.records import SlackReply
from mia.erasure.eraser import Eraser, ErasureOptions
from mia.erasure.report import Erasure, PreviewItem
from mia.errors import Changed, NotFound
from mia.language.terms import terms
from mia.memory.facts.rows import FACT_LENGTH
from mia.memory.memory import Memory

_MOST_LISTED = 40
_OPTIONS = ("all", "thorough")
_SECONDS = 15
"""The rest of an erasure is left to background work."""


def remembered(memory: Memory, words: str) -> SlackReply:
    wanted = set(terms(words))
    found = [fact for fact in memory.ledger.select() if wanted <= set(terms(fact.sentence))]
    if not found or (words and not wanted):
        note = "I hold no fact with those words here." if words else "I hold no facts here yet."
        return SlackReply(note=note + _also_read(memory))
    newest = sorted(found, key=lambda fact: fact.stated_at, reverse=True)[:_MOST_LISTED]
    note = "`/mia forget ID` shows what would go with one, and how to erase it for good."
    if len(found) > len(newest):
        note = f"These are the newest of {len(found):,}; `/mia memory WORDS` finds the others. {note}"
    return SlackReply(note=note + _also_read(memory), facts=[fact.id for fact in newest])


def _also_read(memory: Memory) -> str:
    names = ", ".join(f"`{name}`" for name in memory.shared())
    return names and f" I also answer from {names}, whose facts can't be listed or erased from here."


def forget(memory: Memory, words: str, *, is_admin: bool) -> SlackReply:
    """Only a preview's own code erases facts, so that no one erases more than they have seen."""
    given = words.lower().replace("`", " ").split()
    if given in (["everything"], ["everything", "confirm"]):
        if not is_admin:
            return SlackReply(note="Only an admin can erase a whole memory. Mia's owner names them.")
        erasure = Eraser(memory, _SECONDS, ErasureOptions(preview=given == ["everything"])).everything()
        if given == ["everything"]:
            return SlackReply(
                note=f"Nothing is erased yet. {erasure} `/mia forget everything confirm` erases all of the"
                f" space `{memory.space.name}` for good, wherever it is used."
            )
        return SlackReply(note=str(erasure))
    asked, shown = (given[:-2], given[-1]) if given[-2:-1] == ["confirm"] else (given, None)
    ids = [each for each in asked if each not in _OPTIONS]
    if not (ids and all(re.fullmatch(f"[0-9a-f]{{{FACT_LENGTH}}}", each) for each in ids)):
        listing = remembered(memory, words)
        return listing.model_copy(update={"note": f"Nothing is erased yet. {listing.note}"})
    if shown is None:
        return SlackReply(preview=asked)
    try:
        return SlackReply(note=str(_erase(memory, asked, shown)))
    except Changed as error:
        return SlackReply(preview=asked, note=str(error))
    except NotFound as error:
        return SlackReply(note=str(error))


def preview(memory: Memory, asked: list[str]) -> list[str]:
    """The lines of an erasure's preview."""
    try:
        seen = _erase(memory, asked, None)
    except NotFound as error:
        return [str(error)]
    command = f"/mia forget {' '.join(asked)}"
    lines = [f"Nothing is erased yet. {seen}", *_listed(seen.items)]
    if seen.mentions:
        lines += [
            f"These hold the same words, and would stay. `{command} all` adds them:",
            *_listed(seen.mentions),
        ]
    return [*lines, f"`{command} confirm {seen.shown}` erases it for good."] if seen.shown else lines


def _erase(memory: Memory, asked: list[str], shown: str | None) -> Erasure:
    ids, how = [each for each in asked if each not in _OPTIONS], ErasureOptions(True, "thorough" in asked)
    if "all" in asked:
        how = replace(how, also=[each.ref for each in Eraser(memory, _SECONDS, how).facts(ids).mentions])
    return Eraser(memory, _SECONDS, replace(how, preview=shown is None, shown=shown)).facts(ids)


def _listed(items: list[PreviewItem]) -> list[str]:
    more = len(items) - _MOST_LISTED
    return [*(f"• {each}" for each in items[:_MOST_LISTED]), *[f"• and {more:,} more"] * (more > 0)]
