"""When a reminder is due. A rule runs on the zone's wall clock, so 08:00 stays 08:00 as the clocks change."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import islice, pairwise

from dateutil.parser import isoparse
from dateutil.rrule import rrulestr

from mia.errors import InvalidInput
from mia.memory.reminders.records import Occurrence, ReminderLine

LEAST_GAP = timedelta(minutes=15)
LEAST_ROUTINE_GAP = timedelta(hours=1)
_SAMPLE = 100
_MOST_MINUTES = 4
_ALWAYS = {"FREQ", "INTERVAL", "COUNT", "UNTIL", "WKST", "BYDAY", "BYHOUR", "BYMINUTE"}
_BY_DATE = {"BYMONTH", "BYMONTHDAY"}
_PARTS = {
    "MINUTELY": _ALWAYS,
    "HOURLY": _ALWAYS,
    "DAILY": _ALWAYS | _BY_DATE,
    "WEEKLY": _ALWAYS | _BY_DATE,
    "MONTHLY": _ALWAYS | _BY_DATE | {"BYSETPOS"},
    "YEARLY": _ALWAYS | _BY_DATE | {"BYSETPOS", "BYYEARDAY", "BYWEEKNO"},
}
_LAST_YEARS = range(9987, 9940, -1)
_EXAMPLE = "Write it as FREQ=WEEKLY;BYDAY=MO,TH."


def normal_rule(text: str | None) -> str | None:
    return "".join((text or "").upper().split()).removeprefix("RRULE:").rstrip(";") or None


def check_rule(reminder: ReminderLine) -> None:
    if reminder.rrule is None:
        return
    least = LEAST_ROUTINE_GAP if reminder.ask else LEAST_GAP
    try:
        times = [each.local for each in islice(_occurrences(reminder), _SAMPLE)]
    except (ValueError, IndexError, OverflowError, TypeError) as error:
        raise InvalidInput(f"rrule: one of its values is wrong, or they never meet. {_EXAMPLE}") from error
    if any(later - earlier < least for earlier, later in pairwise(times)):
        kind = "routine" if reminder.ask else "reminder"
        raise InvalidInput(f"rrule: a {kind} repeats every {least.seconds // 60} minutes at most.")


def upcoming(reminder: ReminderLine, after: datetime) -> Iterator[tuple[datetime, Occurrence]]:
    """The times after that one at which a repeating reminder is due."""
    for each in _occurrences(reminder) if reminder.rrule else ():
        if (due := in_zone(each.local, reminder.zone)) > after:
            yield (after := due), each


def next_times(reminder: ReminderLine, most: int) -> list[datetime]:
    if reminder.due is None:
        return []
    return [reminder.due, *(due for due, _ in islice(upcoming(reminder, reminder.due), most - 1))]


def in_zone(moment: datetime, zone: tzinfo) -> datetime:
    """In UTC. A time that a change of clocks skips comes an hour later; one that it repeats comes once."""
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def wall_time(moment: datetime, zone: tzinfo) -> datetime:
    return (moment.astimezone(zone) if moment.tzinfo else moment).replace(tzinfo=None)


def _occurrences(reminder: ReminderLine) -> Iterator[Occurrence]:
    parts, start = _parts(reminder.rrule or ""), reminder.occurrence
    count, until = int(parts.pop("COUNT", 0)), _until(parts.pop("UNTIL", None), reminder.zone)
    # dateutil looks for a day that never comes, such as 30 February, until the year 9999. So it is given a
    # year near that end which has the same calendar, and looks ahead for 12 to 60 years.
    shift = next(year for year in _LAST_YEARS if _calendar(year) == _calendar(start.local.year))
    shift -= start.local.year
    rule = ";".join(map("=".join, parts.items()))
    for number, each in enumerate(rrulestr(rule, dtstart=_shifted(start.local, shift)), start.number):
        local = _shifted(each, -shift)
        if (count and number >= count) or local > until:
            return
        yield Occurrence(local=local, number=number)


def _parts(rule: str) -> dict[str, str]:
    pairs = [each.partition("=")[::2] for each in rule.split(";")]
    parts = dict(pairs)
    if len(parts) < len(pairs) or not all(re.fullmatch("[A-Z0-9,+-]+", each) for each in parts.values()):
        raise InvalidInput(f"rrule: it is not one rule of RFC 5545. {_EXAMPLE}")
    if (allowed := _PARTS.get(parts.get("FREQ", ""))) is None:
        raise InvalidInput(f"rrule: FREQ must be one of {', '.join(_PARTS)}.")
    if others := parts.keys() - allowed:
        raise InvalidInput(f"rrule: {min(others)[:20]} can't be used with FREQ={parts['FREQ']}.")
    if any(int(parts.get(name, 1)) < 1 for name in ("INTERVAL", "COUNT")):
        raise InvalidInput("rrule: INTERVAL and COUNT must be at least 1.")
    if parts.get("BYMINUTE", "").count(",") >= _MOST_MINUTES:
        raise InvalidInput(f"rrule: BYMINUTE takes {_MOST_MINUTES} values at most.")
    return parts


def _until(text: str | None, zone: tzinfo) -> datetime:
    if text is None:
        return datetime.max  # noqa: DTZ901 - a wall time
    return wall_time(isoparse(text if "T" in text else f"{text}T235959"), zone)


def _calendar(year: int) -> tuple[int, int]:
    return year % 4, date(year, 1, 1).weekday()


def _shifted(moment: datetime, years: int) -> datetime:
    return moment.replace(year=moment.year + years)
