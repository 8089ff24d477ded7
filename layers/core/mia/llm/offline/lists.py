"""Lists, which are notes with an item on each line."""

import re
from difflib import get_close_matches

from mia.language.clauses import asks, clauses
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.llm.offline.scripts import FORGET, LEAD, POLITE, Row, Script, call, say, trimmed

_NAME = r"(?!(?:my|the|our|an?|that|this|on|in|to|from|off|new|one|show|see|make|start|create)\b)[\w'-]+"
_LIST = lazy_pattern(
    r"(?:\b(?:to|on|onto|in|from|off|for)(?: of)? )?(?:\b(?:my|the|our|an?|one|that|this) )?(?:\bnew )?\b(?:"
    r"(?P<task>to[ -]?do(?:'?s)?(?: list|(?=s| ?[:-])|(?<=todo)|(?<=todos)|(?<=my to.do)))"
    r"|(?P<shop>groceries|shopping(?=:|\W*$))"
    rf"|(?:(?P<name>{_NAME}(?: {_NAME})?) )?(?<=\w )list"
    r"(?: (?:(?:of|for|called|named) (?!me\b)|(?<=new list )|(?=[\"“]))[\"“]?(?P<called>[\w' ]+?)"
    r"(?:[\"”]|(?= with | and (?:put|add) |[^\w' ]|$)))?)(?!\w)",
    re.IGNORECASE,
)
_ADD = lazy_pattern(rf"{LEAD}(?P<verb>add|put)\b(?: also\b)?", re.IGNORECASE)
_REMOVE = lazy_pattern(
    rf"{LEAD}(?:remove|delete|clear|scratch|(?:take|cross|tick|check|mark)\b.*\b(?:off|done))\b"
    r"|\b(?:take|cross|tick) (?:it|that|them) off\b",
    re.I,
)
_ERRAND = lazy_pattern(
    r"\bwhat (?:else )?do I (?:still )?(?:need|have) (?:to buy|to get|from|(to do))\b", re.IGNORECASE
)
_DONE = r"^(?:I )?(?:got|bought|did|don'?t need)\b|\bdone\b"
_ADDS_TO_NAMED = lazy_pattern(
    r"(?:(?<!\bI )(?<!he )(?<!\bthey )\b(?:add|put|make|start|create|keep|new)|\bneed(?! to ))\b(?! me on)"
    r"(?: me\b| also\b)?",
    re.IGNORECASE,
)
_NOT_PLAIN = lazy_pattern(
    r"\b(?:(?:don'?t|do not) (?:add|put|remove|take|delete|clear)"
    r"|except|(?:everything|all) but|if (?:I|we)|unless)\b",
    re.IGNORECASE,
)
_AROUND_ITEMS = lazy_pattern(
    rf"^\W*{POLITE}(?:with|put|add)\b|\b(?:to|on|in|inside) (?:it|there|that(?=\W*$))\b"
    r"|(?:can \w+ )?\b(?:put|added)(?: th\w+)?(?=\W*(?:please\W*)?$)",
    re.IGNORECASE,
)
_MORE = lazy_pattern(r"^(?:\w\w,? )?(?:and|also|plus)\b|(?= (?:too|as well)\W*$)", re.IGNORECASE)
_ELSEWHERE = lazy_pattern(r"\b(?:to|in|on) (?:my|the) |\badd (?:up|\d+ (?:and|to))", re.IGNORECASE)
_NO_ITEM = lazy_pattern(r"\b(?:I|im|my|we|you|s?he|they|is|are|has|thanks|likes)\b", re.IGNORECASE)
_IN_REPLY = lazy_pattern(r"“(?!Add …)([^“”]+) list”|^(.+) list ?:\n- ", re.MULTILINE)
_SHOPPING = [terms("shopping"), terms("groceries")]
_EMPTY = "What goes on it?"
_TYPO = 0.87  # a letter dropped from "shopping" passes, and "parking" for "packing" doesn't


def list_request(words: str, reply: str) -> Script | None:
    """`reply` is Mia's last. The script returns "" if the words turn out to be about no list."""
    shown = _IN_REPLY.search(reply)
    in_hand = shown[1] or shown[2] if shown else ""
    named = _LIST.search(words)
    return _of_named_list(named, in_hand) if named else _of_unnamed_list(words, in_hand, reply)


def _of_named_list(named: re.Match[str], in_hand: str) -> Script | None:
    words, after = named.string, named.string[named.end() :]
    name = "to-do" if named["task"] else named["shop"] or named["called"] or named["name"] or in_hand
    rest = words[: named.start()] + after
    if re.match(r" ?[:-]| with ", after) and not _REMOVE.search(words):
        return _list("add", name, _items(after))
    if _NOT_PLAIN.search(words) and (_REMOVE.search(words) or _ADDS_TO_NAMED.search(words)):
        return say("I changed nothing. Say just which items to add or remove.")
    if _REMOVE.search(words) or FORGET.search(words):
        return _list("remove", name, [rest])
    if done := next(
        (each for each in clauses(rest) if re.search(r"(?i)\b(?:is|are) done$", each.text.strip(".!"))), None
    ):
        return _list("remove", name, [done.text])
    if (adds := _ADDS_TO_NAMED.search(words)) and not re.match(r"(?i)(?:wh\w+|how|did|do|have|is)\b", words):
        lacking = re.search(
            r"(?i)\b(?:out of|need(?: to (?:buy|get))?) ([^.]+)[,.] ", rest
        )  # "…, so put those on the list"
        items = _items(rest.split(adds[0], 1)[-1])
        return _list("add", name, items or (_items(lacking[1]) if lacking else []))
    if re.search(
        r"(?i)\b(?:can you|could you|able to) (?!(?:\w+ )?(?:show|read|tell|list|check|give))", words
    ):
        return None
    is_bare = not (terms(rest) or _NO_ITEM.search(rest))
    wants_it = asks(words) or is_bare or re.search(r"(?i)\b(?:read|show|see)\b", rest)
    return _list("show", name, []) if wants_it else None


def _of_unnamed_list(words: str, in_hand: str, reply: str) -> Script | None:
    """Unless Mia's last reply was about a list, few words mean one."""
    if errand := _ERRAND.search(words):
        return _list("show", "to-do" if errand[1] else "shopping", [], is_guess=True)
    is_done = re.search(_DONE if in_hand else r"^\S+ (?:is )?done\W*$", words, re.I) and not asks(words)
    if (is_done or _REMOVE.search(words)) and not _NOT_PLAIN.search(words):
        is_of_memory = re.search(r"(?i)\b(?:my|about|note)\b", words)
        return None if is_of_memory else _list("remove", in_hand, [words], is_guess=True)
    if (adds := _ADD.search(words)) and (in_hand or adds["verb"].lower() == "add"):
        return None if _ELSEWHERE.search(words) else _list("add", in_hand, _items(words[adds.end() :]))
    if not in_hand or _NO_ITEM.search(words):
        return None
    if asks(words):
        is_of_it = set(terms(clauses(words)[-1].text)) <= set(terms("left far show read back items"))
        return _list("show", in_hand, []) if is_of_it else None
    is_more = _MORE.search(words) or (reply.endswith(_EMPTY) and re.search(r",| and ", words))
    return _list("add", in_hand, _items(_MORE.sub("", words))) if is_more else None


def shown_list(row: Row) -> str:
    """A note that a search found, as a list if it is one."""
    return _shown(row) if row["kind"] == "note" and row["title"].endswith(" list") else ""


def _items(words: str) -> list[str]:
    first, *_ = re.split(r"(?<=\w{3})[.!?] ", _AROUND_ITEMS.sub("", words))
    return [item for each in re.split(r"[,;\n]|\band\b| [n&+] ", first) if terms(item := trimmed(each))]


def _list(action: str, name: str, items: list[str], *, is_guess: bool = False) -> Script:
    """If it is only a guess that a list is meant, finding none gives no reply."""
    found = yield from call("read_notes", title="list", limit=50)
    if found.failed:
        return "I couldn't look that up."
    if not (title := _title(name, [row["title"] for row in found.rows])):
        full_name = f"{name} list".strip()
        if action == "add":
            return (yield from _start(full_name, items))
        return "" if is_guess else f"You have no {full_name}. To start one, say “Add … to my {full_name}”."
    # Read again, since many notes at once are each cut short.
    found = yield from call("read_notes", title=title, limit=3)
    if not (note := next((row for row in found.rows if row["title"] == title), None)):
        return "I couldn't look that up."
    if action == "remove":
        return (yield from _remove(note, items[0], is_guess=is_guess))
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


def _remove(note: Row, words: str, *, is_guess: bool) -> Script:
    """Takes off the lines that the words name. If they name only the list, it is proposed for erasure."""
    words, *more = re.split(r"(?i)\b(?:add|put)\b", words)
    named = set(terms(words)) - set(terms("remove delete clear forget erase whole entire"))
    if not (is_guess or named):
        proposed = yield from call("forget", note_id=note["note_id"])
        return "I couldn't look that up." if proposed.failed else "I can forget that."
    held = {line: set(terms(line)) for line in _lines(note)}
    whole = {line: each for line, each in held.items() if each and each <= named}
    lines = [line for line, each in whole.items() if not any(each < other for other in whole.values())]
    # "The bank" means "call the bank", if no other line has the word. "I got a dog" is no dog food.
    sharing = [line for line, each in held.items() if each & named and not re.search("got|bought", words[:9])]
    if not (lines := lines or sharing * (len(sharing) == 1)):
        return "" if is_guess else f"I can't tell which item that is, so I removed nothing.\n\n{_shown(note)}"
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
