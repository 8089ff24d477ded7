"""Plain reminders. A question of Mia's repeats the request, so that reply holds all that is pending."""

import re
from datetime import datetime
from typing import Any

from mia.language.clauses import asks
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.language.times import COUNTS
from mia.language.zones import likely_zones, zone_name
from mia.llm.offline.scripts import LEAD, POLITE, REMIND, Result, Row, Script, call, say, trimmed
from mia.llm.offline.statements import propose
from mia.llm.offline.talk import courtesy
from mia.llm.offline.times import read_time, retimed

_WHEN = "When should I remind you of “{}”? Say, for example, “tomorrow at 9am” or “in 20 minutes”."
_WHERE = "Which time zone are you in? Name it, or its main city, such as “London”. Then I'll remind you “{}”."
_PENDING = lazy_pattern(
    r"When should I remind you of “(?P<text>.+?)”\?|Then I'll remind you “(?P<request>.+)”"
)
_SET = lazy_pattern(r"I'll remind you: “(?P<text>.+)”\. Due ")
_CANCEL = lazy_pattern(
    rf"{LEAD}(?:cancel|delete|remove|stop|forget|never ?mind|don'?t(?= remind))\b(?P<words>[^,]*)", re.I
)
_MOVE = lazy_pattern(
    rf"(?:.{{0,30}}?(?=make (?:it|that) ))?{POLITE}"
    r"(?:(?P<verb>make|move|change|push)\b(?! an? )|I meant?)? ?(?P<words>.*)",
    re.IGNORECASE,
)
_SHOW = lazy_pattern(
    r"\breminders\b|\bcoming up\b"
    r"|^(?:when|what|did|is)\b.*\b(?:reminder|my calendar|my agenda|(?:got|have) on to\w+)\b",
    re.IGNORECASE,
)
_PART_OF_A_NAME = r"(?:north|south|east|west|new)(?:ern)?|africa\w*|europe\w*"
_REASON = lazy_pattern(r"(?:,| because| since| as) (?:the|I|my|it|we|s?he|they)\b.*", re.IGNORECASE)
_WAITS = 3  # replies, while the talk goes elsewhere
_FILLER = set(terms("reminder one thing instead time"))


def reminder_request(words: str, reply: str, today: datetime) -> Script | None:
    """`reply` is what Mia said last, which these words may correct."""
    is_named, last = "remind" in words.lower(), _SET.search(reply)
    in_hand = set(terms(last["text"] if last else ""))
    if cancel := _CANCEL.search(words):
        named = set(terms(cancel["words"])) - _FILLER
        if _PENDING.search(reply) and not named:
            return say("All right, I won't set it.")
        # "Cancel my gym" and "forget my pills" may not mean the reminder about them.
        is_cancel = "cancel" in cancel[0].lower()
        points = (is_cancel and named and " one" in words) or (
            last and named <= (in_hand if is_cancel else set())
        )
        if is_named or points:
            return _change(named or in_hand, None, today)
    if (move := _MOVE.match(_REASON.sub("", words))) and (move["verb"] or not REMIND.search(words)):
        when, rest = read_time(_with_at(move["words"]), today)
        named = set(terms(rest)) - _FILLER
        if when and ((move["verb"] and (is_named or named)) or (last and not named)):
            return _change(named or in_hand, move["words"], today)
    if asked := REMIND.search(words):
        when, others = read_time(lead := words[: asked.start()], today)
        return _set(trimmed(f"{lead if when and not terms(others) else ''} {words[asked.end() :]}"), today)
    return _show() if _SHOW.search(words) else None


def reminder_answer(words: str, replies: list[str], today: datetime) -> Script | None:
    """The pending reminder, if these words answer Mia's question about it. The latest reply is first."""
    reply = next((each for each in replies[:_WAITS] if _PENDING.search(each) or _SET.search(each)), "")
    if not (pending := _PENDING.search(reply)) or REMIND.search(words) or asks(words):
        return None
    change = _with_at(_REASON.sub("", words))
    zone, (when, rest) = _zone_in(words), read_time(change, today)
    request = pending["request"] or f"to {pending['text']}"
    if when and reply == replies[0] and len(terms(rest)) <= 2:
        return _set(retimed(request, change), today, zone)
    if not pending["request"]:
        return None
    if zone:
        return _set(request, today, zone)
    is_an_answer = reply == replies[0] and len(terms(words)) <= 3 and not (courtesy(words) or propose(words))
    return say(f"I don't know that zone. {_WHERE.format(request)}") if is_an_answer else None


def _with_at(words: str) -> str:
    """A number at the end is an hour, as in "make it 8"."""
    return re.sub(r"(?:^|(?<!\bat) )(?:to )?(\d\d?)(?=(?: instead)?\W*$)", r" at \1", words)


def _zone_in(words: str) -> str | None:
    """The zone that the words name last, unless they deny it or speak of someone else."""
    if re.search(r"(?i)\b(?:not|my (?!time)\w+|s?he|they)\b|n't", words):
        return None
    parts = re.findall(r"[\w/+:-]+", words)
    runs = (" ".join(parts[n : n + length]) for length in (3, 2, 1) for n in range(len(parts)))
    named = [each for each in runs if each in words and zone_name(each)]
    # "Central European" is not "Central", and New South Wales is not in Wales.
    within = (
        rf"(?i)\b(?:{_PART_OF_A_NAME}) {re.escape(each)}|{re.escape(each)} (?:{_PART_OF_A_NAME})"
        for each in named
    )
    whole = [each for each, longer in zip(named, within, strict=True) if not re.search(longer, words)]
    if not whole:  # the reply will say which was taken
        vague = re.search(r"(?i)\b(?:ist|cst|bst|\w+(?= time\b))\b", words)
        return vague[0] if vague and likely_zones(vague[0]) else None
    return max(whole, key=lambda each: words.rindex(each) + len(each))


def _set(request: str, today: datetime, zone: str | None = None) -> Script:
    when, rest = read_time(request, today)
    text = trimmed(re.sub(r"(?i)^(?:\W*\b(?:also|to|2(?= [a-z])|that|about|of|for)\b)+", "", rest))
    lead, _, task = text.partition(" to ")
    if own_zone := zone_name(lead) if task and not rest.lower().startswith("to ") else None:
        text = task  # "at 3pm New York time to join"
    if not text:
        return "What should I remind you of, and when? Try “Remind me tomorrow at 9 to call Sam”."
    if not when:
        return _WHEN.format(trimmed(re.sub(rf"(?i)^.*?\bto (?!\d|(?:{'|'.join(COUNTS)}) )", "", rest)))
    guess = likely_zones(zone)[0] if zone and not zone_name(zone) else None
    if zone and not guess:
        fact = {"subject": "me", "attribute": "time zone", "value": zone, "quote": zone}
        yield from call("store_knowledge", facts=[fact])
    saved = yield from _saved(_WHERE.format(request), text=text, zone=own_zone or guess, **when)
    return f"{saved} If {zone} is not {guess}, say “My time zone is …” and ask again." if guess else saved


def _saved(question: str, **arguments: Any) -> Script:
    result = yield from call("set_reminder", **arguments)
    if result.failed and "has passed" in result.content and "text" in arguments:
        return f"That time has passed where you are. {_WHEN.format(arguments['text'])}"
    if result.failed:
        return question if "time zone" in result.content else "I couldn't set that reminder."
    text, due, *_ = result.rows[0]["text"].splitlines()
    repeats = " It repeats." * ("rrule" in arguments)
    return f"I'll remind you: “{text}”. {due.partition(';')[0].rstrip('.')}.{repeats}"


def _show() -> Script:
    result = yield from call("list_reminders")
    return (
        "I couldn't look that up." if result.failed else _lines(_coming(result)) or "You have no reminders."
    )


def _coming(result: Result) -> list[Row]:
    return [row for row in result.rows if "\nDue " in row["text"]]


def _lines(rows: list[Row]) -> str:
    return "\n".join(f"- {'. '.join(row['text'].splitlines()[:2])} [{row['id']}]" for row in rows)


def _change(named: set[str], new_time: str | None, today: datetime) -> Script:
    """Moves the one reminder that has these terms, or cancels it."""
    result = yield from call("list_reminders", words=" ".join(sorted(named)))
    if result.failed:
        return "I couldn't look that up."
    coming = _coming(result)
    meant = [row for row in coming if named <= set(terms(row["text"]))]
    if len(meant) != 1:
        choices = _lines(meant or coming)
        asking = f"Which one? Ask again with a word of it.\n{choices}"
        return asking if choices else "You have no reminders, so I changed nothing."
    text, due, *_ = meant[0]["text"].splitlines()
    if new_time:
        when, _ = read_time(_with_at(new_time), today, near=re.findall(r"\d\d:\d\d", due)[0])
        return (yield from _saved("Tell me your time zone first.", replaces=meant[0]["id"], **when))
    cancelled = yield from call("cancel_reminder", evidence_id=meant[0]["id"])
    return "I couldn't cancel it." if cancelled.failed else f"Cancelled “{text}”."
