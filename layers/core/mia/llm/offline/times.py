"""The time of a plain reminder. Any other wording gives none, so that Mia asks."""

import re
from datetime import datetime
from typing import Any

from mia.language.patterns import lazy_pattern
from mia.language.times import COUNTS, MONTHS, WEEKDAYS, whole_mention

_WEEKDAY = "|".join(
    [*WEEKDAYS, "tues", "thurs", "mon", "tue", "wed", "thu", "fri", r"s(?:at|un)(?= (?:at )?\d)"]
)
_MONTH = "|".join([*MONTHS, *(each[:3] for each in MONTHS)])
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_COUNT = "|".join(COUNTS)
_PARTS_OF_DAY = {"morning": 9, "noon": 12, "midday": 12, "afternoon": 15, "evening": 18, "night": 20}
_MINUTES = {"m": 1, "h": 60, "d": 1440, "w": 10080}
_PHRASE = lazy_pattern(
    r"(?<!\bthe )(?<!\bbefore )(?<!\bafter )\b(?:"
    rf"in (?:like |about )?(?P<count>\d{{1,4}}|half(?: an)?|an?|{_COUNT})"
    r" ?(?P<unit>min(?:ute)?|h(?:ou)?r|day|week)s?"
    rf"|(?:every|each) (?P<every>day|weekday|morning|evening|night|{_WEEKDAY})|(?P<daily>daily|everyday)"
    rf"|(?:on |this |next )?(?P<day>today|[t2]o?m+o?r+o?w*|tomoz|{_WEEKDAY})"
    rf"|(?:on )?(?:the )?(?P<date>(?:{_NTH} (?:of )?(?:{_MONTH})|(?:{_MONTH}) {_NTH})(?: \d{{4}})?"
    r"|\d{4}-\d\d-\d\d)"
    rf"|(?:(?:at|by|around) |(?=\d\d?(?:[:.]\d\d| ?[ap]m| o'?clock)))(?P<hour>\d\d?|{_COUNT})"
    r"(?:[:.](?P<minute>\d\d))?(?: ?(?P<half>[ap])m|h| o'?clock)?"
    rf"|(?:in the |at |(?P<this>this |to(?=night)))?(?P<part>{'|'.join(_PARTS_OF_DAY)})"
    r")(?![\w'])",
    re.IGNORECASE,
)
_UNREAD = lazy_pattern(
    r"\b(?:every|each|except|half|quarter|next|week(?:end)?s?|months?|thirty|fifteen|forty|\d+/\d+"
    r"|(?:before|after) \w+(?:day|ow)|days? (?:before|after)|on the \d+(?:st|nd|rd|th))\b"
    rf"|^(?:past|to|and) (?:\d|(?:{_COUNT})\b)",
    re.IGNORECASE,
)
_PAST = lazy_pattern(rf"\b(?:(half)|(?:a )?quarter) past (\d\d?|{_COUNT})\b", re.IGNORECASE)
_DAYS = {"count", "every", "daily", "day", "date"}


def read_time(words: str, today: datetime, near: str = "") -> tuple[dict[str, Any], str]:
    """The arguments of `set_reminder`, and the other words. A bare hour is the one nearer to `near`."""
    words = _PAST.sub(lambda each: f"{_number(each[2].lower())}:{30 if each[1] else 15}", words)
    parts: dict[str, str] = {}
    rest = words
    for phrase in _PHRASE.finditer(words):
        given = _given(phrase)
        if given.keys() & parts.keys() or (given.keys() & _DAYS and parts.keys() & _DAYS):
            # A second time is the task's only if the first leads: "tomorrow to book a table on Friday".
            if not re.match(r"(?i)(?:for|also)?\s\s+(?:to|about|that) ", rest.replace(",", " ")):
                return {}, " ".join(words.split())
            break
        parts |= given
        rest = rest[: phrase.start()] + " " * len(phrase[0]) + rest[phrase.end() :]
    rest = " ".join(rest.split())
    near = near or ("05:00" if re.search(r"(?i)\b(?:wake|get up)\b", rest) else "")
    return ({} if _UNREAD.search(rest) else _arguments(parts, today, near)), rest


def retimed(request: str, change: str) -> str:
    """The request with the day or the hour that `change` gives in place of its own."""
    new = {name for each in _PHRASE.finditer(change) for name in _given(each)}
    replaced = new | (_DAYS if new & _DAYS else set())
    kept = _PHRASE.sub(lambda each: "" if _given(each).keys() & replaced else each[0], request)
    return " ".join([*(each[0] for each in _PHRASE.finditer(change)), *kept.split()])


def _given(phrase: re.Match[str]) -> dict[str, str]:
    return {name: value.lower() for name, value in phrase.groupdict().items() if value}


def _arguments(parts: dict[str, str], today: datetime, near: str) -> dict[str, Any]:
    if count := parts.get("count"):
        number = {"a": 1, "an": 1, "half": 0.5, "half an": 0.5}.get(count) or _number(count)
        minutes = int(number * _MINUTES[parts["unit"][0]])
        return {"in_minutes": minutes} if minutes and not parts.keys() & {"hour", "part"} else {}
    every = parts.get("every") or ("day" if "daily" in parts else "")
    part = parts.get("part") or (every if every in _PARTS_OF_DAY else "")
    day = parts.get("day", "")
    when = {"day": "tomorrow" if re.match("[t2]o?m", day) else day}
    if "date" in parts:
        if not (date := whole_mention(parts["date"], today)):
            return {}
        if date.yearless and date.start.date() < today.date():
            date = whole_mention(f"{parts['date']} {today.year + 1}", today) or date
        when["day"] = date.label
    if "hour" in parts:
        hour, minute = _number(parts["hour"]), int(parts.get("minute", 0))
        # Few want reminding at 5 in the morning, and the reply states the time.
        usual = int(near[:2]) if near else _PARTS_OF_DAY.get(part, 12 if minute and when["day"] else 13)
        if half := parts.get("half"):
            hour = hour % 12 + 12 * (half == "p")
        elif hour == 12 and part == "night":
            hour = 0
        elif hour < 12 and not parts["hour"].startswith("0") and usual - hour > 6:
            hour += 12
        if hour > 23 or minute > 59:
            return {}
        when["time"] = f"{hour:02}:{minute:02}"
    elif part:
        when["time"] = f"{_PARTS_OF_DAY[part]:02}:00"
    if "this" in parts and not when["day"] and when["time"] != "00:00":
        when["day"] = "today"
    if every:
        days = "MO,TU,WE,TH,FR" if every == "weekday" else every[:2].upper()
        when["rrule"] = "FREQ=DAILY" if every in ("day", part) else f"FREQ=WEEKLY;BYDAY={days}"
    return {} if when == {"day": "today"} else {name: value for name, value in when.items() if value}


def _number(word: str) -> int:
    return int(word) if word.isdigit() else COUNTS.index(word)
