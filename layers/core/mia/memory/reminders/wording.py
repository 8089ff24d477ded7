"""A reminder's times, as people read them."""

from datetime import datetime
from zoneinfo import ZoneInfo

from mia.language.catalogue import ENGLISH, say


def spelled(moment: datetime, zone: str | None, language: str = ENGLISH) -> str:
    """As in "Friday 2027-01-01 09:00 (Europe/Lisbon)"."""
    local = moment.astimezone(ZoneInfo(zone or "UTC"))
    return f"{say(language, 'weekdays').split('|')[local.weekday()]} {local:%Y-%m-%d %H:%M} ({local.tzinfo})"
