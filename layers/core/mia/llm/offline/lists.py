"""Notes, and lists, which are notes with an item on each line."""

import re
from difflib import get_close_matches

from mia.language.clauses import asks, clauses
from mia.language.passages import shorten
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.llm.offline.scripts import FORGET, LEAD, LONGEST_REQUEST, POLITE, Row, Script, call, listed, trimmed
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
_SHOW = r"(?:read|show|list|find|open|see|give|tell|check|what(?: are| is|'?s)?|which|any)(?: me)?"
_READ_NOTES = lazy_pattern(
    rf"{POLITE}(?:{_SHOW}(?: in)?(?: all)?(?: my| the)? |my |(?=notes))"
    r"(?:(?P<title>[\w -]+?) )??(?:note|memo)s?(?: do I have)?"
    r"(?: (?:tagged (?P<tag>.+?)|(?:titled|called) (?P<named>.+?)|(?:about|on|for|with) (?P<query>.+?)))?\W*",
    re.IGNORECASE,
)
_NAME = r"(?!(?:my|the|our|an?|that|this|on|in|to|from|off|new|one|show|see|make|start|create)\b)[\w'-]+"
_LIST = lazy_pattern(
    r"(?:\b(?:to|on|onto|in|from|off|for)(?: of)? )?(?:\b(?:my|the|our|an?|one|that|this) )?(?:\bnew )?\b(?:"
    r"(?P<task>to[ -]?do(?:'?s)?(?: list|(?=s| ?[:-])|(?<=todo)|(?<=my to.do)))"
    r"|(?P<shop>groceries|shopping(?=:|\W*$))"
    rf"|(?:(?P<name>{_NAME}(?: {_NAME})?) )?(?<=\w )list"
    r"(?: (?:(?:of|for|called|named) (?!me\b)|(?<=new list )|(?=[\"“]))[\"“]?(?P<called>[\w' ]+?)"
    r"(?:[\"”]|(?= with | and (?:put|add) |[^\w' ]|$)))?)(?!\w)",
    re.IGNORECASE,
)
_ADD = lazy_pattern(rf"{LEAD}(?P<verb>add|put)\b(?: also\b)?", re.IGNORECASE)
_REMOVE = lazy_pattern(
    rf"{LEAD}(?:remove|delete|clear|scratch|(?:take|cross|tick|check|mark)\b.*\b(?:off|done))\b", re.I
)
_ERRAND = lazy_pattern(r"\bwhat (?:else )?do I (?:need|have) (?:to buy|to get|from|(to do))\b", re.IGNORECASE)
_DONE = lazy_pattern(r"^(?:I )?(?:got|bought|did|don'?t need)\b|\bdone\b", re.IGNORECASE)
_MORE = lazy_pattern(r"^(?:\w\w,? )?(?:and|also|plus)\b|(?= (?:too|as well)\W*$)", re.IGNORECASE)
_ELSEWHERE = lazy_pattern(r"\b(?:to|in|on) (?:my|the) |\badd (?:up|\d+ (?:and|to))", re.IGNORECASE)
_NO_ITEM = lazy_pattern(r"\b(?:I|im|my|we|you|s?he|they|is|are|has|thanks|likes)\b", re.IGNORECASE)
_IN_REPLY = lazy_pattern(r"“(?!Add …)([^“”]+) list”|^(.+) list ?:\n- ", re.MULTILINE)
_SHOPPING = [terms("shopping"), terms("groceries")]
_EMPTY = "What goes on it?"
_LONGEST_TITLE = 80
_TYPO = 0.87  # a letter dropped from "shopping" passes, and "parking" for "packing" doesn't


def note_request(words: str, reply: str = "") -> Script | None:
    """A script, if the words seem to be about a note or a list. It returns "" if they were not."""
    if (note := _WRITE_NOTE.fullmatch(words)) and not (note["or_fact"] and propose(words)):
        return _write_note(note)
    if len(words) > LONGEST_REQUEST or "remind" in words.lower():
        return None
    if notes := _READ_NOTES.fullmatch(words):
        return _read_notes(title=notes["title"] or notes["named"], tag=notes["tag"], query=notes["query"])
    if re.search(r"(?i)\blists\b", words) and (asks(words) or len(terms(words)) == 1):
        return _read_notes(title="list")
    shown = _IN_REPLY.search(reply)
    in_hand = shown[1] or shown[2] if shown else ""
    named = _LIST.search(words)
    return _of_named_list(named, in_hand) if named else _of_unnamed_list(words, in_hand, reply)


def _of_named_list(named: re.Match[str], in_hand: str) -> Script | None:
    words, after = named.string, named.string[named.end() :]
    name = "to-do" if named["task"] else named["shop"] or named["called"] or named["name"] or in_hand
    rest = words[: named.start()] + after
    if re.match(r" ?[:-]", after):
        return _list("add", name, _items(after))
    if _REMOVE.search(words) or FORGET.search(words):
        return _list("remove", name, [rest])
    adds = re.search(r"(?i)\b(?:add|put|need|make|start|create|keep|new)\b(?: me\b| also\b)?", words)
    if adds and not re.match(r"(?i)(?:wh\w+|how|did|do|have|is)\b", words):
        lacking = re.search(r"(?i)\b(?:out of|need) ([^.]+)[,.] ", rest)  # "…, so put those on the list"
        items = _items(rest.split(adds[0], 1)[-1])
        return _list("add", name, items or (_items(lacking[1]) if lacking else []))
    if re.search(r"(?i)\b(?:can|could) you (?!(?:\w+ )?(?:show|read|tell|list|check|give))", words):
        return None
    is_bare = not (terms(rest) or _NO_ITEM.search(rest))
    return (
        _list("show", name, [])
        if asks(words) or is_bare or re.search(r"(?i)\b(?:read|show|see)\b", rest)
        else None
    )


def _of_unnamed_list(words: str, in_hand: str, reply: str) -> Script | None:
    """Only "add" and "remove" mean a list unless Mia's last reply was about one."""
    if errand := _ERRAND.search(words):
        return _list("try to show", "to-do" if errand[1] else "shopping", [])
    if _REMOVE.search(words) or (in_hand and _DONE.search(words) and not asks(words)):
        return (
            None
            if re.search(r"(?i)\b(?:my|about|note)\b", words)
            else _list("try to remove", in_hand, [words])
        )
    if (adds := _ADD.search(words)) and (in_hand or adds["verb"].lower() == "add"):
        return None if _ELSEWHERE.search(words) else _list("add", in_hand, _items(words[adds.end() :]))
    if in_hand and asks(words):
        is_of_it = set(terms(clauses(words)[-1].text)) <= set(terms("left far show read back items"))
        return _list("show", in_hand, []) if is_of_it and not _NO_ITEM.search(words) else None
    is_more = _MORE.search(words) or (reply.endswith(_EMPTY) and re.search(r",| and ", words))
    return (
        _list("add", in_hand, _items(_MORE.sub("", words)))
        if in_hand and is_more and not _NO_ITEM.search(words)
        else None
    )


def shown_list(row: Row) -> str:
    """A note that a search found, as a list if it is one."""
    return _shown(row) if row["kind"] == "note" and row["title"].endswith(" list") else ""


def _items(words: str) -> list[str]:
    words = re.sub(
        rf"(?i)^\W*{POLITE}(?:with|put|add)\b|\b(?:to|on|in|inside) (?:it|there|that(?=\W*$))\b", "", words
    )
    first, *_ = re.split(r"(?<=\w{3})[.!?] ", words)
    return [item for each in re.split(r"[,;\n]|\band\b| [n&+] ", first) if terms(item := trimmed(each))]


def _write_note(note: re.Match[str]) -> Script:
    if not (content := note["content"].strip()):
        return "What should the note say? Try “Write a note: buy milk”."
    opening = shorten(" ".join(content.splitlines()[0].split()), _LONGEST_TITLE)
    title = note["quoted"] or note["title"] or note["topic"] or opening
    saved = yield from call("write_note", title=title[:100], content=content)
    return "I couldn't save the note." if saved.failed else f"Saved the note “{saved.rows[0]['title']}”."


def _read_notes(**filters: str | None) -> Script:
    return listed((yield from call("read_notes", **{k: v.strip("\"'") for k, v in filters.items() if v})))


def _list(action: str, name: str, items: list[str]) -> Script:
    found = yield from call("read_notes", title="list", limit=50)
    if found.failed:
        return "I couldn't look that up."
    if not (title := _title(name, [row["title"] for row in found.rows])):
        full_name = f"{name} list".strip()
        if action == "add":
            return (yield from _start(full_name, items))
        return f"You have no {full_name}. To start one, say “Add … to my {full_name}”." * (
            not action.startswith("try")
        )
    # Read again, since many notes at once are each cut short.
    found = yield from call("read_notes", title=title, limit=3)
    if not (note := next((row for row in found.rows if row["title"] == title), None)):
        return "I couldn't look that up."
    if action.endswith("remove"):
        return (yield from _remove(note, items[0], is_named=action == "remove"))
    held = {_item(line).casefold() for line in _lines(note)}
    if not (new := [each for each in items if each.casefold() not in held]):
        return _shown(note)
    saved = yield from call("edit_note", note_id=note["note_id"], new=_bulleted(new))
    return "I couldn't add that." if saved.failed else f"Added {', '.join(new)} to “{note['title']}”."


def _title(name: str, titles: list[str]) -> str | None:
    """That of the list whose name has these words, or is nearly spelt so. Without a name, the latest."""
    names = {
        title.lower().removesuffix("list").strip(): title
        for title in titles
        if title.lower().endswith("list")
    }
    if terms(name) in _SHOPPING:
        name = next((each for each in names if terms(each) in _SHOPPING), name)
    wanted = set(terms(name))
    having = [each for each in names if not name or (wanted and wanted <= set(terms(each)))]
    meant = [*get_close_matches(name.lower(), names, 1, _TYPO), *having] if name else having
    return names[meant[0]] if meant else None


def _start(title: str, items: list[str]) -> Script:
    title = title[0].upper() + title[1:]
    saved = yield from call("write_note", title=title, content=f"# {title}\n{_bulleted(items)}".strip())
    if saved.failed:
        return "I couldn't save the list."
    return f"Started “{title}”" + (f" with {', '.join(items)}." if items else f". {_EMPTY}")


def _remove(note: Row, words: str, *, is_named: bool) -> Script:
    """Takes off the lines that the words name. If they name only the list, it is proposed for erasure."""
    words, *more = re.split(r"(?i)\b(?:add|put)\b", words)
    named = set(terms(words)) - set(terms("remove delete clear forget erase whole entire"))
    if is_named and not named:
        proposed = yield from call("forget", note_id=note["note_id"])
        return "I couldn't look that up." if proposed.failed else "I can forget that."
    held = {line: set(terms(line)) for line in _lines(note)}
    whole = {line: each for line, each in held.items() if each and each <= named}
    lines = [line for line, each in whole.items() if not any(each < other for other in whole.values())]
    # "The bank" means "call the bank", if no other line has the word.
    sharing = [line for line, each in held.items() if each & named]
    if not (lines := lines or sharing * (len(sharing) == 1)):
        return f"I can't tell which item that is, so I removed nothing.\n\n{_shown(note)}" * is_named
    old = "\n".join(note["text"].splitlines())
    kept = "\n".join(line for line in old.splitlines() if line not in lines) or f"# {note['title']}"
    saved = yield from call("edit_note", note_id=note["note_id"], old=old, new=kept)
    removed = ", ".join(map(_item, lines))
    rest = " Ask separately for what to add." * bool(more)
    return "I couldn't remove that." if saved.failed else f"Removed {removed} from “{note['title']}”.{rest}"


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
