"""Requests to write and read notes."""

import re

from mia.language.clauses import asks
from mia.language.passages import shorten
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.llm.offline.lists import list_request
from mia.llm.offline.scripts import LONGEST_REQUEST, POLITE, Script, call, listed
from mia.llm.offline.statements import propose

_WRITE_NOTE = lazy_pattern(
    rf"{POLITE}(?:note(?= ?[:-]| to self| down|(?P<or_fact> that))(?: down)?|(?:write|jot)(?: this)? down"
    r"|(?:write|save|make|take|add|create)(?: me| down)? (?:an? |this |the )?(?:new )?(?:note|memo)\b)"
    r"(?: (?:titled|called|named) (?:[\"“'](?P<quoted>.+?)[\"”']|(?P<title>.+?)(?=:| saying | with ))"
    r"| (?:about|on|for) (?P<topic>[^:]{1,60})(?=:))?"
    r"(?: (?:that says|saying|with(?: the)?(?: content| text)?|that|about|to(?: self)?)\b)?"
    r"(?: ?[:,.]| -)?(?P<content>.*)",
    re.IGNORECASE | re.DOTALL,
)
_SHOW = r"(?:read|show|list|find|open|see|give|tell|check|what(?: are| is|'?s)?|which|any)(?: to)?(?: me)?"
_READ_NOTES = lazy_pattern(
    rf"{POLITE}(?:{_SHOW}(?: in)?(?: all)?(?: my| the)? |my |(?=notes))"
    r"(?:(?P<title>[\w -]+?) )??(?:note|memo)s?(?: do I have)?"
    r"(?: (?:tagged (?P<tag>.+?)|(?:titled|called) (?P<named>.+?)|(?:about|on|for|with) (?P<query>.+?)))?"
    r"(?:,? please)?\W*",
    re.IGNORECASE,
)
_LONGEST_TITLE = 80


def note_request(words: str, reply: str = "") -> Script | None:
    """A script, if the words seem to be about a note or a list."""
    if (note := _WRITE_NOTE.fullmatch(words)) and not (note["or_fact"] and propose(words)):
        return _write_note(note)
    if len(words) > LONGEST_REQUEST or "remind" in words.lower():
        return None
    if notes := _READ_NOTES.fullmatch(words):
        return _read_notes(title=notes["title"] or notes["named"], tag=notes["tag"], query=notes["query"])
    if re.search(r"(?i)\blists\b", words) and (asks(words) or len(terms(words)) == 1):
        return _read_notes(title="list")
    return list_request(words, reply)


def _write_note(note: re.Match[str]) -> Script:
    if not (content := note["content"].strip()):
        return "What should the note say? Try “Write a note: buy milk”."
    opening = shorten(" ".join(content.splitlines()[0].split()), _LONGEST_TITLE)
    title = note["quoted"] or note["title"] or note["topic"] or opening
    saved = yield from call("write_note", title=title[:100], content=content)
    return "I couldn't save the note." if saved.failed else f"Saved the note “{saved.rows[0]['title']}”."


def _read_notes(**filters: str | None) -> Script:
    return listed((yield from call("read_notes", **{k: v.strip("\"'") for k, v in filters.items() if v})))
