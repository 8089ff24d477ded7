"""The times that English text mentions, read from the moment when it was said."""

import calendar
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from mia.errors import InvalidInput
from mia.language.patterns import lazy_pattern

MONTHS = [
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905

_MONTH = "(?P<month>" + "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)]) + r")\b\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_COUNT = r"(?P<count>\d{1,3}|an?|a couple of|a few|" + "|".join(COUNTS) + ")"
_UNIT = "(?P<unit>day|weekend|week|month|year)"
_WHICH = "(?P<which>last|this past|this|next)"
_PREPOSITIONS = ("in", "since", "from", "until", "till", "to", "during", "of", "by", "before", "after")
_AFTER_PREPOSITION = "(?:" + "|".join(rf"(?<=\b{word} )" for word in _PREPOSITIONS) + ")"
_DAYS = {
    "the day before yesterday": -2,
    "the day after tomorrow": 2,
    "yesterday": -1,
    "last night": -1,
    "today": 0,
    "tonight": 0,
    "this morning": 0,
    "this afternoon": 0,
    "this evening": 0,
    "tomorrow": 1,
}
_STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1}


class TimeMention(NamedTuple):
    start: datetime
    end: datetime
    unit: str
    relative: bool
    """Whether the meaning depends on the day on which it was said, as "tomorrow" does."""
    span: tuple[int, int]
    yearless: bool = False
    """A date without a year, which is taken to be the year when it was said."""

    @property
    def label(self) -> str:
        formats = {"year": "%Y", "month": "%Y-%m", "day": "%Y-%m-%d"}
        return self.start.strftime(formats.get(self.unit, f"the {self.unit} of %Y-%m-%d"))


Reading = tuple[datetime, str]


def _date(found: re.Match[str], said: datetime) -> Reading:
    parts = found.groupdict()
    name = parts.get("month") or "1"
    month = int(name) if name.isdigit() else _month_number(name)
    date = said.replace(year=int(parts.get("year") or said.year), month=month, day=int(parts.get("day") or 1))
    return date, next(unit for unit in ("day", "month", "year") if parts.get(unit))


def _month_number(name: str) -> int:
    return [month[:3] for month in MONTHS].index(name[:3].lower()) + 1


def _named_day(found: re.Match[str], said: datetime) -> Reading:
    return said + timedelta(days=_DAYS[found[0].lower()]), "day"


def _counted(found: re.Match[str], said: datetime) -> Reading:
    word, unit = found["count"].lower(), found["unit"].lower()
    vague = {"a": 1, "an": 1, "a couple of": 2, "a few": 3}
    count = int(word) if word.isdigit() else vague.get(word) or COUNTS.index(word)
    return said + _one(unit) * (-count if found[0].lower().endswith("ago") else count), unit


def _stepped(found: re.Match[str], said: datetime) -> Reading:
    unit = found["unit"].lower()
    return said + _one(unit) * _STEPS[found["which"].lower()], unit


def _weekday(found: re.Match[str], said: datetime) -> Reading:
    ahead = WEEKDAYS.index(found["weekday"].lower()) - said.weekday()
    return said + timedelta(days=_nearest(ahead, 7, found["which"])), "day"


def _month(found: re.Match[str], said: datetime) -> Reading:
    ahead = _month_number(found["month"]) - said.month
    return said + relativedelta(months=_nearest(ahead, 12, found["which"])), "month"


def _nearest(ahead: int, cycle: int, which: str) -> int:
    return {-1: -(-ahead % cycle or cycle), 0: ahead, 1: ahead % cycle or cycle}[_STEPS[which.lower()]]


def _one(unit: str) -> relativedelta:
    days = {"day": 1, "week": 7, "weekend": 7}
    return relativedelta(days=days.get(unit, 0), months=int(unit == "month"), years=int(unit == "year"))


# The more exact forms come first, and claim their words.
_FORMS: list[tuple[re.Pattern[str], Callable[[re.Match[str], datetime], Reading]]] = [
    (lazy_pattern(rf"\b{pattern}(?!\w)", re.IGNORECASE), read)
    for pattern, read in (
        (rf"{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)", _date),
        (rf"{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?", _date),
        (rf"{_MONTH} (?:the )?{_DAY}(?:, ?|,? )?{_YEAR}", _date),
        (rf"{_MONTH},? (?:of )?{_YEAR}", _date),
        (rf"{_MONTH} (?:the )?{_DAY}", _date),
        ("(?:" + "|".join(_DAYS) + ")", _named_day),
        (rf"{_COUNT} {_UNIT}s? ago", _counted),
        (rf"{_COUNT} {_UNIT}s? from now", _counted),
        (rf"{_WHICH} {_UNIT}", _stepped),
        (rf"{_WHICH} (?P<weekday>{'|'.join(WEEKDAYS)})", _weekday),
        (rf"{_WHICH} (?!(?<=this )may){_MONTH}", _month),
        (rf"{_AFTER_PREPOSITION}(?P<month>{'|'.join(MONTHS)})", _date),
        (rf"{_AFTER_PREPOSITION}{_YEAR}", _date),
    )
]

# Every form holds one of these. Most text has none, and is spared the search for each form.
_HINT = lazy_pattern(
    r"\d|day|week|month|year|night|morning|afternoon|evening|tomorrow"
    rf"|(?:{'|'.join([*MONTHS, 'sept', *(month[:3] for month in MONTHS)])})\b"
)


def mentions(text: str, said: datetime) -> list[TimeMention]:
    """In the order of the text. Days begin in the time zone of `said`."""
    found: list[TimeMention] = []
    if not _HINT.search(text.lower()):
        return found
    claimed = bytearray(len(text))
    for pattern, read in _FORMS:
        for match in pattern.finditer(text):
            if any(claimed[match.start() : match.end()]):
                continue
            try:
                moment, unit = read(match, said)
                start, end = _period(moment, unit)
            except (ValueError, OverflowError):
                continue  # such as "31 February": not a time
            claimed[match.start() : match.end()] = b"\1" * len(match[0])
            yearless = read is _date and not match.groupdict().get("year")
            found.append(TimeMention(start, end, unit, read is not _date, match.span(), yearless))
    return sorted(found, key=lambda mention: mention.span)


def _period(moment: datetime, unit: str) -> tuple[datetime, datetime]:
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    monday = day - timedelta(days=day.weekday())
    if unit == "weekend":
        return monday + timedelta(days=calendar.SATURDAY), monday + timedelta(days=7)
    start = {"day": day, "week": monday, "month": day.replace(day=1), "year": day.replace(month=1, day=1)}
    return start[unit], start[unit] + _one(unit)


def to_utc(moment: datetime) -> datetime:
    """A time without a zone is taken as UTC."""
    if not 1000 <= moment.year <= 9000:
        raise ValueError(f"the year {moment.year} is out of range")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def parse_time(text: str, now: datetime) -> datetime:
    """An ISO 8601 time, or the start of a time in words such as "yesterday" or "March 2024"."""
    try:
        return to_utc(datetime.fromisoformat(text.strip()))
    except ValueError:
        if whole := whole_mention(text, now):
            return to_utc(whole.start)
    raise InvalidInput(f"{text!r} is not a time. Write it as 2024-03-01 or 2024-03-01T09:30:00Z.")


def whole_mention(text: str, said: datetime) -> TimeMention | None:
    """The time that the text names, if the text consists of nothing else."""
    bare = re.sub(rf"^(?:{'|'.join(_PREPOSITIONS)}|on) ", "", text.strip(), flags=re.IGNORECASE)
    phrase = f"in {bare}"
    return next((each for each in mentions(phrase, said) if each.span == (3, len(phrase))), None)
