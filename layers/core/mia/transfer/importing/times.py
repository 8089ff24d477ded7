"""Times as files spell them. What could mean two things is refused, not guessed."""

import re
import warnings
from datetime import UTC, datetime, timedelta
from unicodedata import normalize

from dateutil import parser

from mia.errors import InvalidInput
from mia.transfer.importing.items import Unanswered

_HINT = "Write it as 2024-03-01 or 2024-03-01T09:30:00Z."
_NUMERIC = re.compile(r"(\d\d?)[./-](\d\d?)[./-]\d\d")
_SECONDS = range(10**8, 10**11)
_SERIAL = re.compile(r"[2-7]\d{4}([.,]\d+)?")
"""How a spreadsheet writes the days from 1954 to 2119 in a cell that has lost its date format."""
_SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)


def read_time(value: object, day_first: bool | None = None) -> datetime:
    """ISO 8601, Unix time, a spreadsheet's day number, or a date such as "1 March 2024, 9:30 am"."""
    text = normalize("NFKC", str(value)).strip()
    if _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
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
        problem = f"{text[:60]!r} could be more than one date."
        if day_first is None and _NUMERIC.match(text):
            raise Unanswered(f"{problem} Say whether the day or the month comes first.", "day_first")
        raise InvalidInput(f"{problem} {_HINT}")
    return readings.pop()


def day_order(text: str) -> bool | None:
    """Whether the day comes first, if this date can be read in one way only."""
    found = _NUMERIC.match(normalize("NFKC", text))
    return int(found[1]) > 12 if found and (int(found[1]) > 12) != (int(found[2]) > 12) else None


def _readings(text: str, day_first: bool | None) -> set[datetime]:
    """Under other orders of day and month, and other defaults for whatever the text leaves out."""
    orders = [False] if text[:4].isdigit() else [False, True] if day_first is None else [day_first]
    defaults = [datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC)]
    with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
        return {
            parser.parse(text, default=default, dayfirst=order) for order in orders for default in defaults
        }
