"""Notes, and lists, which are notes with an item on each line."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from mia.language.clauses import asks, tells
from mia.language.passages import shorten
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.llm.offline.scripts import LONGEST_REQUEST, POLITE, Row, Script, Steps, call, listed
from mia.llm.offline.statements import propose
from mia.llm.offline.talk import courtesy

_WRITE_NOTE = lazy_pattern(
    rf"{POLITE}(?:note(?= ?:| to self| down)(?: down)?|(?:write|jot)(?: this)? down"
    r"|(?:write|save|make|take|add|create)(?: me| down)? (?:an? |this |the )?(?:new )?note\b)"
    r"(?: (?:titled|called|named) (?:[\"“'](?P<quoted>.+?)[\"”']|(?P<title>.+?)(?=:| saying | with ))"
    r"| (?:about|on|for) (?P<topic>[^:]{1,60})(?=:))?"
    r"(?: (?:that says|saying|with(?: the)?(?: content| text)?|that|about|to(?: self)?)\b)?"
    r"(?: ?[:,]| -)?(?P<content>.*)",
    re.IGNORECASE | re.DOTALL,
)
_SHOW = r"(?:read|show|list|find|open|see|give|tell|check|what(?: are| is|'?s)?|which)(?: me)?"
_READ_NOTES = lazy_pattern(
    rf"{POLITE}{_SHOW}(?: in)?(?: all)?(?: my| the)? (?:(?P<title>[\w -]+?) )??notes?(?: do I have)?"
    r"(?: (?:tagged (?P<tag>.+?)|(?:titled|called) (?P<named>.+?)|(?:about|on|for|with) (?P<query>.+?)))?\W*",
    re.IGNORECASE,
)
_LIST = (
    r"(?:(?:my|the|our|an?|that|this) )?(?:new )?(?:(?P<task>to[ -]?do)'?s?(?: list)?"
    r"|(?:(?P<name>(?!(?:my|the|on|in|a|from|off) )[\w'-]+(?: (?!my |the |our |an? )[\w'-]+){0,2}?) )??list"
    r"(?: (?:of|for|called|named) (?!me\b)(?P<called>[\w' -]{1,60}?))??)"
)
_END = r"(?:,? (?:please|pls|too|as well|for me|again|now|thanks))*[\s.!?]*"
_ITEMS = r"(?P<items>.+?)"
_ANY_LIST = rf"(?:{_LIST}|it|there|(?:my |the )?(?P<bare>\w+))"
_REMOVE = r"(?:remove|delete|take|cross|tick|scratch|drop)"


def _forms(*forms: tuple[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    return [(action, lazy_pattern(rf"{POLITE}(?:{each}){_END}", re.I | re.S)) for action, each in forms]


_LIST_FORMS = _forms(
    (
        "add",
        rf"(?:make|start|create|begin|write|new|I need)(?: me)? {_LIST}(?:(?: ?[:,-]| with)\s*{_ITEMS})?",
    ),
    ("add", rf"(?:add|put) {_ITEMS} (?:to|on|onto|in) {_LIST}"),
    ("add", rf"(?:add to |[^:]{{1,60}} (?=an? [^:]*:))?(?:{_LIST}|(?P<bare>to \w+))(?: ?:| -)\s*{_ITEMS}"),
    ("add", rf"(?P<task>todo) (?!list){_ITEMS}"),
    ("add", r"(?P<bare>[^\W\d]+(?<!day)):\s*(?P<items>(?:[^\W\d]++ ?){1,3}(?:, ?(?:[^\W\d]++ ?){1,4})+)"),
    ("add", rf"add (?!up |\d+ (?:and|to) \d)(?P<items>.{{1,200}}?)(?: to {_ANY_LIST})?(?<!calendar)"),
    ("delete", rf"(?:delete|forget|erase|remove|clear|empty) (?!.* (?:from|off) ){_LIST}"),
    ("remove", rf"{_REMOVE}(?: off)? {_ITEMS} (?:from|off(?: of)?) {_LIST}"),
    ("remove", rf"(?:remove|cross off|tick off) (?P<items>.{{1,200}}?)(?: from {_ANY_LIST})?"),
    ("show", r"what (?:do|did) I (?:need|have) to (?P<errand>buy|get|do)"),
    ("show", rf"(?=(?:my )?(?:[\w-]+ )?(?:list|todos?)\W*$){_LIST}"),
    ("show", rf"(?:can I )?(?:{_SHOW}|is|are|how|do|any\w*)(?: .{{0,60}}?(?= (?:my|the|our) )| on)? {_LIST}"),
)
# These mean a list only straight after a reply about one.
_FOLLOW_UPS = _forms(
    ("remove", rf"{_REMOVE} {_ITEMS} (?:off|out)(?: it)?"),
    ("remove", rf"(?:{_REMOVE}(?: off)?|(?:I )?(?:got|bought|did|do ?n'?o?t need)|done(?: with)?) {_ITEMS}"),
    ("remove", rf"{_ITEMS} (?:is )?done"),
    ("remove", rf"no {_ITEMS}"),
    ("add", rf"put {_ITEMS} on(?: it| there)?"),
    (
        "add",
        r"(?=.*(?:\b(?:and|also|plus|too|as well|need)\b|,))"
        rf"(?:also |plus )?(?:(?:I |we )?(?:also )?need )?{_ITEMS}",
    ),
)
_OF_THE_LIST = lazy_pattern(
    r"\b(?:(?:on|in|show|read|see) (?:me )?(?:it|there|that)|show me$|left|items?|so far)\b", re.I
)
_NO_ITEM = lazy_pattern(
    r"\b(?:I|im|me|my|we|you|s?he|they|it|that|everything|is|are|add|remove|list|thanks|^to)\b|(?:\S+ ){4}",
    re.I,
)
_LIST_IN_REPLY = lazy_pattern(
    r"^(?:(?:Added|Removed) .* |Started )?“([^“”]+) list”|^(.+) list(?: ?\[\w+\])? ?:\n- ", re.MULTILINE
)
_LONGEST_TITLE = 80
_TYPO = 0.87  # a letter dropped from "shopping" passes, and "parking" for "packing" doesn't


def note_request(words: str, earlier: Sequence[str] = ()) -> Script | None:
    """The script for these words, if they ask for something to be done with a note or a list."""
    if note := _WRITE_NOTE.fullmatch(words):
        return _write_note(note)
    if len(words) > LONGEST_REQUEST:
        return None
    if notes := _READ_NOTES.fullmatch(words):
        return _read_notes(notes)
    if re.fullmatch(rf"(?i){POLITE}(?:{_SHOW} )?(?:all )?(?:my )?lists(?: do I have)?\W*", words):
        return _read_notes({"title": "list", "named": None, "tag": None, "query": None})
    shown = next(filter(None, map(_LIST_IN_REPLY.search, earlier[:-6:-1])), None)
    in_hand = shown[1] or shown[2] if shown else ""
    for action, pattern in _LIST_FORMS:
        if found := pattern.fullmatch(words):
            parts = found.groupdict()
            name = parts.get("name") or parts.get("called") or parts.get("bare") or in_hand
            if parts.get("task") or parts.get("errand"):
                name = "shopping" if parts.get("errand") in ("buy", "get") else "to-do"
            return _list(action, name, _items(parts.get("items") or ""))
    if in_hand and asks(words) and _OF_THE_LIST.search(words) and not re.search(r"(?i)\bmy\b", words):
        return _list("show", in_hand, [])
    is_next = shown and shown.string == earlier[-1] and not courtesy(re.sub(r"(?i)^(?:ok\w*|no) ", "", words))
    for action, pattern in _FOLLOW_UPS if is_next else ():
        if found := pattern.fullmatch(words):
            items = _items(found["items"])
            if items and all(tells(each) and not (_NO_ITEM.search(each) or propose(each)) for each in items):
                return _list(action, in_hand, items)
    return None


def shown_list(row: Row) -> str:
    """A note that a search found, as a list if it is one."""
    return _shown(row) if row["kind"] == "note" and row["title"].endswith(" list") else ""


def _items(words: str) -> list[str]:
    return [item for each in re.split(r"\s*(?:[,;\n]|\band\b)\s*", words) if (item := each.strip("-*• "))]


def _write_note(note: re.Match[str]) -> Script:
    if not (content := note["content"].strip()):
        return "What should the note say? Try “Write a note: buy milk”."
    opening = shorten(" ".join(content.splitlines()[0].split()), _LONGEST_TITLE)
    title = note["quoted"] or note["title"] or note["topic"] or opening
    saved = yield from call("write_note", title=title[:100], content=content)
    return "I couldn't save the note." if saved.failed else f"Saved the note “{saved.rows[0]['title']}”."


def _read_notes(asked: re.Match[str] | dict[str, str | None]) -> Script:
    filters = {"title": asked["title"] or asked["named"], "tag": asked["tag"], "query": asked["query"]}
    return listed((yield from call("read_notes", **{k: v.strip("\"'") for k, v in filters.items() if v})))


def _list(action: str, name: str, items: list[str]) -> Script:
    found = yield from call("read_notes", title=name or "list", limit=3)
    if found.failed:
        return "I couldn't look that up."
    # Without a name, the list is the one that was last written.
    title = rf"{re.escape(name)}(?: list)?" if name else r"(?:.* )?list"
    note = next((row for row in found.rows if re.fullmatch(title, row["title"], re.IGNORECASE)), None)
    if not note and name:
        note = yield from _meant(name)
    if not note:
        full_name = f"{name} list".strip()
        if action == "add":
            return (yield from _start(full_name, items))
        return f"You have no {full_name}. To start one, say “Add … to my {full_name}”."
    if action == "delete":
        proposed = yield from call("forget", note_id=note["note_id"])
        return "I couldn't look that up." if proposed.failed else "I can forget that."
    if action == "remove":
        return (yield from _remove(note, items))
    held = {_item(line).casefold() for line in _lines(note)}
    if not (new := [each for each in items if each.casefold() not in held]):
        return _shown(note)
    saved = yield from call("edit_note", note_id=note["note_id"], new=_bulleted(new))
    return "I couldn't add that." if saved.failed else f"Added {', '.join(new)} to “{note['title']}”."


def _meant(name: str) -> Steps[Row | None]:
    """The list whose name has these words, or is nearly spelt so."""
    found = yield from call("read_notes", title="list")
    titles = {row["title"].lower().removesuffix(" list"): row["title"] for row in found.rows}
    having = [each for each in titles if set() < set(terms(name)) <= set(terms(each))]
    for meant in having if len(having) == 1 else get_close_matches(name.lower(), titles, 1, _TYPO):
        # Read again, since many notes at once are each cut short.
        found = yield from call("read_notes", title=titles[meant], limit=3)
        return next((row for row in found.rows if row["title"] == titles[meant]), None)
    return None


def _start(title: str, items: list[str]) -> Script:
    title = title[0].upper() + title[1:]
    saved = yield from call("write_note", title=title, content=f"# {title}\n{_bulleted(items)}".strip())
    if saved.failed:
        return "I couldn't save the list."
    return f"Started “{title}”" + (f" with {', '.join(items)}." if items else ". Say “Add … to it”.")


def _remove(note: Row, items: list[str]) -> Script:
    lines = [line for line in _lines(note) if any(terms(_item(line)) == terms(each) for each in items)]
    # "The bank" means "call the bank", if no other line has the word.
    named = [line for line in _lines(note) if set(terms(" ".join(items))) <= set(terms(line))]
    lines = lines or (named if len(named) == 1 else [])
    if not lines:
        return f"I don't see that on the list.\n\n{_shown(note)}"
    old = "\n".join(note["text"].splitlines())
    kept = "\n".join(line for line in old.splitlines() if line not in lines) or f"# {note['title']}"
    saved = yield from call("edit_note", note_id=note["note_id"], old=old, new=kept)
    removed = ", ".join(map(_item, lines))
    return "I couldn't remove that." if saved.failed else f"Removed {removed} from “{note['title']}”."


def _shown(note: Row) -> str:
    if not (lines := _lines(note)):
        return f"“{note['title']}” is empty [{note['id']}]."
    return "\n".join([f"{note['title']} [{note['id']}]:", *lines])


def _lines(note: Row) -> list[str]:
    return [line for line in note["text"].splitlines() if line.strip() and not line.startswith("# ")]


def _item(line: str) -> str:
    return line.strip().removeprefix("- ")


def _bulleted(items: list[str]) -> str:
    return "\n".join(f"- {each}" for each in items)
