"""Times as files spell them. What could mean two things is refused, not guessed."""

import re
import warnings
from datetime import UTC, datetime

from dateutil import parser

from mia.errors import InvalidInput

_HINT = "Write it as 2024-03-01 or 2024-03-01T09:30:00Z."
_NUMERIC = re.compile(r"(\d\d?)[./-](\d\d?)[./-]\d\d")
_SECONDS = range(10**8, 10**11)


def read_time(value: object, day_first: bool | None = None) -> datetime:
    """ISO 8601, Unix seconds or milliseconds, or a whole date such as "1 March 2024, 9:30 am"."""
    text = str(value).strip()
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    try:
        if text.replace(".", "", 1).isdigit():
            seconds = float(text) if int(float(text)) in _SECONDS else float(text) / 1000
            if int(seconds) not in _SECONDS:
                raise ValueError("not Unix time")
            return datetime.fromtimestamp(seconds, UTC)
        readings = _readings(text, day_first)
    except (ValueError, OverflowError, parser.UnknownTimezoneWarning) as error:
        raise InvalidInput(f"{text[:60]!r} is not a time that Mia can read. {_HINT}") from error
    if len(readings) > 1:
        order = " Or say which comes first, with --day-first or --month-first." * bool(_NUMERIC.match(text))
        raise InvalidInput(f"{text[:60]!r} could be more than one date. {_HINT}{order}")
    return readings.pop()


def day_order(text: str) -> bool | None:
    """Whether the day comes first, if this date can be read in one way only."""
    found = _NUMERIC.match(text)
    return int(found[1]) > 12 if found and (int(found[1]) > 12) != (int(found[2]) > 12) else None


def _readings(text: str, day_first: bool | None) -> set[datetime]:
    """Under other orders of day and month, and other defaults for whatever the text leaves out."""
    orders = [False] if text[:4].isdigit() else [False, True] if day_first is None else [day_first]
    defaults = [datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC)]
    with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
        return {
            parser.parse(text, default=default, dayfirst=order) for order in orders for default in defaults
        }
