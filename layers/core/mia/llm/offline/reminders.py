"""Plain reminders. The time stands before or after the task, and any other wording of it is asked again."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from mia.language.clauses import asks, clauses
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.language.times import COUNTS, MONTHS, WEEKDAYS, whole_mention
from mia.language.zones import zone_name
from mia.llm.offline.notes import note_request
from mia.llm.offline.scripts import LONGEST_REQUEST, POLITE, Row, Script, call, say
from mia.llm.offline.statements import propose
from mia.llm.offline.talk import courtesy, respelt

_WHEN = "When should I remind you? Say, for example, “tomorrow at 9am” or “in 20 minutes”."
_WHERE = "Which time zone are you in? Name it, or its main city, such as “London”."
_DROPPED = "All right, I won't set it."

_PLACE = lazy_pattern(
    r"(?:(?:I'?m|I am|I live) in |in |it'?s (?=\w+$)|my time ?zone is )?"
    r"((?!I |im |my )[\w/+:-]+(?: [\w-]+)??)(?: time)?(?:, \w+)?",
    re.IGNORECASE,
)
_SET = lazy_pattern(
    rf"{POLITE}(?:remind me(?! (?:what|where|when|who|how|which|of my|again)\b)|don'?t let me forget"
    r"|(?:set|add|make|create)(?: me| up)? an? reminder|reminder:"
    r"|(?P<loosely>(?:remember|don'?t forget)(?= to )))"
    r",?(?P<rest> .*?)?(?:,? (?:please|thanks))?[\s.!?]*",
    re.IGNORECASE,
)
_TIME_FIRST = lazy_pattern(r"(.{1,60}?),? ((?:please )?remind me)( .*)", re.IGNORECASE)
_CANCEL = lazy_pattern(
    rf"{POLITE}(?:cancel|delete|remove|stop|forget)(?: the| my| that)?(?P<before>.*?)"
    r" (?:reminders?\b|(?<!that )one$)(?P<after>.*)",
    re.I,
)
_CANCEL_IT = lazy_pattern(
    rf"{POLITE}(?:cancel|delete|remove) (?:it|that|(?:that|the|this) (?:one|reminder))\W*", re.I
)
_NEW_TIME = lazy_pattern(
    rf"{POLITE}(?:(?:make|move|change|push) (?:it|that|the reminder)(?: to)? |I meant? )?"
    r"(?P<time>.+?)(?:,? (?:instead|please))*[\s.!?]*",
    re.IGNORECASE,
)
_IN_REPLY = lazy_pattern(r"(?:I'll remind you: “|- )(?P<text>.+?)”?\. Due .*?(?P<time>\d\d:\d\d).*")
_SHOW = lazy_pattern(
    r"(?:\W*|(?:what|which|show|list|any|do|have|tell|can|when|are|my)\b.*)\breminders\b.*"
    r"|what(?:'?s| is| do I have| have I got) coming up.*|when is (?:my|the) .*reminder\W*",
    re.IGNORECASE,
)
_WEEKDAY = "|".join([*WEEKDAYS, "tues", "thurs", *(each[:3] for each in WEEKDAYS if each[0] != "s")])
_MONTH = "|".join([*MONTHS, *(each[:3] for each in MONTHS)])
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_PARTS_OF_DAY = {"morning": 9, "noon": 12, "midday": 12, "afternoon": 15, "evening": 18, "night": 20}
_MINUTES = {"min": 1, "hou": 60, "hr": 60, "hrs": 60, "day": 1440, "wee": 10080}
_PHRASE = (
    rf"in (?P<count>\d{{1,4}}|half an|an?|{'|'.join(COUNTS)}) ?"
    r"(?P<unit>min(?:ute)?|hour|hr|day|week)s?(?: time)?"
    rf"|(?:every|each) (?P<every>day|weekday|morning|evening|night|{_WEEKDAY})|(?P<daily>daily)"
    rf"|(?:on |this |next )?(?P<day>today|tomorrow|{_WEEKDAY})"
    rf"|(?:on )?(?:the )?(?P<date>(?:{_NTH} (?:of )?(?:{_MONTH})|(?:{_MONTH}) {_NTH})(?: \d{{4}})?"
    r"|\d{4}-\d\d-\d\d)"
    r"|(?:at |(?=\d\d?(?:[:.]\d\d| ?[ap]m)))(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))?"
    r"(?: ?(?P<half>[ap])\.?m| o'?clock)?"
    rf"|(?:in the |this |at |to(?=night))?(?P<part>{'|'.join(_PARTS_OF_DAY)})"
)
_LEADING = lazy_pattern(rf"(?:for )?(?:{_PHRASE})(?:[,:]? |$)", re.IGNORECASE)
_TRAILING = lazy_pattern(rf"(?<!\bfor)(?<!\bthe)(?<!\bbefore)(?<!\bafter)(?<!\bother),? (?:{_PHRASE})$", re.I)
_UNREAD_TIME = lazy_pattern(
    r"\b(?:every|each|other|before|after|next|last|until|half|quarter|past)(?: \w+)?$", re.I
)


def reminder_request(words: str, earlier: Sequence[str], today: datetime) -> Script | None:
    """`earlier` is what the user and Mia have said in turn, since these words may answer Mia's question."""
    reply = earlier[-1] if earlier else ""
    if _CANCEL_IT.fullmatch(words) and (_WHEN in reply or _WHERE in reply):
        return say(_DROPPED)
    if last := _IN_REPLY.fullmatch(reply):
        if _CANCEL_IT.fullmatch(words):
            return _cancel(last["text"])
        # A time by itself may be a greeting: "Night!"
        if _leading(words.strip(" .!"))[1] and (when := _new_time(words, last["time"], today)):
            return _move(last["text"], when)
    if (found := _CANCEL.fullmatch(words)) and re.search(r"(?i)remind|^cancel", words):
        return _cancel(f"{found['before']} {found['after']}")
    if asked := _asked(words, today):
        return _set(asked)
    # "When do I pay rent?" and "What's on Friday?" ask about a reminder that has those words.
    set_here = (set(terms(each)) for each in earlier if _IN_REPLY.fullmatch(each))
    is_diary = re.match(r"(?i)when|what.* on ", words) and any(
        set() < set(terms(words)) - {"when"} <= each for each in set_here
    )
    if is_diary or _SHOW.fullmatch(words):
        return _show(is_waiting=_WHERE in reply)
    return None if note_request(words) else _continued(words, earlier, today)


def _asked(words: str, today: datetime) -> dict[str, Any] | None:
    if (turned := _TIME_FIRST.fullmatch(words)) and _LEADING.match(turned[1]):
        words = f"{turned[2]} {turned[1]}{turned[3]}"
    if not (found := _SET.fullmatch(words)):
        return None
    parts, rest = _leading((found["rest"] or "").strip())
    while (phrase := _TRAILING.search(rest)) and not _says_again(parts, phrase):
        parts, rest = parts | _given(phrase), rest[: phrase.start()]
    if found["loosely"] and not parts:
        return None
    text = re.sub(r"(?i)^(?:to|that|about|of|for) ", "", rest)
    # "Every other week on Monday" must not become one Monday.
    is_whole = not _UNREAD_TIME.search(rest) and (text != rest or not parts or not re.search(r"\bto\b", rest))
    return {"text": text, **(_time(parts, today) if is_whole else {})}


def _leading(words: str) -> tuple[dict[str, str], str]:
    parts: dict[str, str] = {}
    while phrase := _LEADING.match(words):
        parts, words = parts | _given(phrase), words[phrase.end() :]
    return parts, words


def _given(phrase: re.Match[str]) -> dict[str, str]:
    return {name: value.lower() for name, value in phrase.groupdict().items() if value}


def _says_again(parts: dict[str, str], phrase: re.Match[str]) -> bool:
    """Whether this second day or hour belongs to the task: "tomorrow to book a table on Friday"."""
    days, given = {"count", "every", "daily", "day", "date"}, _given(phrase).keys()
    return bool(given & parts.keys() or (given & days and parts.keys() & days))


def _time(parts: dict[str, str], today: datetime) -> dict[str, Any]:
    """The arguments of `set_reminder`, or none if the time is unclear."""
    every = parts.get("every") or (parts.get("daily") and "day")
    part = parts.get("part") or (every if every in _PARTS_OF_DAY else None)
    when: dict[str, Any] = {"day": parts.get("day")}
    if count := parts.get("count"):
        number = int(count) if count.isdigit() else {"a": 1, "an": 1, "half an": 0.5}.get(count)
        minutes = int((COUNTS.index(count) if number is None else number) * _MINUTES[parts["unit"][:3]])
        if minutes % _MINUTES["day"] or not (part or "hour" in parts):
            return {"in_minutes": minutes} if minutes else {}
        when["day"] = f"{today + timedelta(minutes=minutes):%Y-%m-%d}"
    if "date" in parts:
        if not (date := whole_mention(parts["date"], today)):
            return {}
        if date.yearless and date.start.date() < today.date():
            date = whole_mention(f"{parts['date']} {today.year + 1}", today) or date
        when["day"] = date.label
    if "hour" in parts:
        hour, minute = int(parts["hour"]), int(parts.get("minute", 0))
        # Few want reminding at 5 in the morning, and the reply states the time.
        is_late = _PARTS_OF_DAY[part] >= 12 if part else hour < 7 and not parts["hour"].startswith("0")
        if half := parts.get("half", "p" if is_late and hour < 12 else ""):
            hour = hour % 12 + 12 * (half == "p")
        if hour > 23 or minute > 59:
            return {}
        when["time"] = f"{hour:02}:{minute:02}"
    elif part:
        when["time"] = f"{_PARTS_OF_DAY[part]:02}:00"
    if every:
        days = "MO,TU,WE,TH,FR" if every == "weekday" else every[:2].upper()
        is_daily = every == "day" or every in _PARTS_OF_DAY
        when["rrule"] = "FREQ=DAILY" if is_daily else f"FREQ=WEEKLY;BYDAY={days}"
    if when.keys() == {"day"} and when["day"] == "today":
        return {}
    return {name: value for name, value in when.items() if value}


def _new_time(words: str, old: str | None, today: datetime) -> dict[str, Any]:
    """The time in "make it 7" or "no, Friday". A bare hour is the one nearer to the old time."""
    if not (found := _NEW_TIME.fullmatch(words)):
        return {}
    readings = (_leading(f"{lead}{found['time']}") for lead in ("", "at ", "in "))
    parts = next((parts for parts, rest in readings if not rest), {})
    if old and 1 <= int(parts.get("hour", 0)) <= 12 and not parts.keys() & {"half", "part"}:
        parts["half"] = "p" if int(old[:2]) - int(parts["hour"]) % 12 >= 6 else "a"
    return _time(parts, today)


def _continued(words: str, earlier: Sequence[str], today: datetime) -> Script | None:
    """The reminder that these words complete. Mia's question stays open while the talk goes elsewhere."""
    asked, question = None, ""
    for said, reply in zip(earlier[len(earlier) % 2 :: 2], earlier[len(earlier) % 2 + 1 :: 2], strict=True):
        if _WHEN in reply or _WHERE in reply:
            said, question = respelt(said[-LONGEST_REQUEST:]), reply
            requests = (_asked(each, today) for each in (said, *(each.text for each in clauses(said))))
            fullest = max(filter(None, [*requests][::-1]), key=len, default=None)
            asked = fullest or (asked and _retimed(asked, said, today))
        elif _DROPPED in reply or _IN_REPLY.search(reply):
            asked = None
    if not asked:
        return None
    is_next, words = question == earlier[-1], words.strip(" .!")
    if is_next and (_new_time(words, None, today) or not _leading(words)[1]):
        return _set(_retimed(asked, words, today))
    if _WHERE not in question:
        return None
    if (zone := _zone_in(words)) and (is_next or zone.lower().endswith(" time")):
        return _set(asked, zone)
    if is_next and re.search(r" [A-Z]\w+ time\b", words) and not asks(words):
        return _set(asked)  # which asks again
    if courtesy(words) or not (place := _PLACE.fullmatch(words)):
        return None
    is_offered = " " not in words or words.istitle() or place[1] != words
    return _set(asked, place[1]) if zone_name(place[1]) or (is_next and is_offered) else None


def zone_given(words: str, earlier: Sequence[str]) -> bool:
    """Whether the words answer the question about the zone that Mia has just asked."""
    return bool(earlier and _WHERE in earlier[-1] and _zone_in(words[:LONGEST_REQUEST]))


def _zone_in(words: str) -> str | None:
    """The one zone that the words name, unless they deny it, ask something or speak of something else."""
    is_elsewhere = any(each.attribute not in ("location", "time zone", "timezone") for each in propose(words))
    if is_elsewhere or asks(words) or re.search(r"(?i)\b(?:not|my (?!time)\w+|s?he|they)\b|n't", words):
        return None
    parts = re.findall(r"[\w/+:-]+", words)
    runs = (" ".join(parts[n : n + length]) for length in (3, 2, 1) for n in range(len(parts)))
    named: list[str] = []
    for run in runs:  # the longest first, since "Central European" is not "Central"
        if run in words and zone_name(run) and not any(run in each for each in named):
            named.append(run)
    return named[0] if len(set(map(zone_name, named))) == 1 else None


def _retimed(asked: dict[str, Any], words: str, today: datetime) -> dict[str, Any]:
    when = _new_time(words, asked.get("time"), today)
    return ({"text": asked["text"]} if "in_minutes" in when else asked) | when


def _set(asked: dict[str, Any], zone: str | None = None) -> Script:
    if not asked["text"]:
        return "What should I remind you of, and when? Try “Remind me tomorrow at 9 to call Sam”."
    if len(asked) == 1:
        return _WHEN
    if zone:
        fact = {"subject": "me", "attribute": "time zone", "value": zone, "quote": zone}
        if (yield from call("store_knowledge", facts=[fact])).failed:
            return _WHERE
    result = yield from call("set_reminder", **asked)
    if result.failed:
        if "time zone" not in result.content:
            return "I couldn't set that reminder."
        at = f" for {asked['time']}" if "time" in asked else ""
        return f"{_WHERE} Then I'll set “{asked['text']}”{at}."
    text, due, *_ = result.rows[0]["text"].splitlines()
    repeats = " It repeats." * ("rrule" in asked)
    return f"I'll remind you: “{text}”. {due.partition(';')[0].rstrip('.')}.{repeats}"


def _move(text: str, when: dict[str, Any]) -> Script:
    result = yield from call("list_reminders", words=text)
    named = [row for row in result.rows if row["text"].startswith(f"{text}\nDue ")]
    if len(named) != 1:
        return "I can't tell which reminder to move, so I changed nothing."
    return (yield from _set({"text": text, "replaces": named[0]["id"], **when}))


def _show(*, is_waiting: bool) -> Script:
    result = yield from call("list_reminders")
    if result.failed:
        return "I couldn't look that up."
    waiting = f"\n\nThe one that you just asked for is not set yet. {_WHERE}" * is_waiting
    return (_lines(result.rows) or "You have no reminders.") + waiting


def _lines(rows: list[Row]) -> str:
    coming = [row for row in rows if "\nDue " in row["text"]]
    return "\n".join(f"- {'. '.join(row['text'].splitlines()[:2])} [{row['id']}]" for row in coming)


def _cancel(words: str) -> Script:
    result = yield from call("list_reminders", words=words)
    if result.failed:
        return "I couldn't look that up."
    coming = [row for row in result.rows if "\nDue " in row["text"]]
    named = [row for row in coming if set(terms(words)) <= set(terms(row["text"]))]
    if len(named) != 1:
        choices = _lines(named or coming)
        return (
            f"Which one? Say “Cancel the reminder to …”.\n{choices}" if choices else "You have no reminders."
        )
    cancelled = yield from call("cancel_reminder", evidence_id=named[0]["id"])
    text = named[0]["text"].splitlines()[0]
    return "I couldn't cancel it." if cancelled.failed else f"Cancelled “{text}”."
