"""A typed view of what is currently true of one speaker."""

import re
from collections.abc import Iterable
from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel

from mia.language.names import attribute_key
from mia.memory.facts import Fact

_TASTES = ("likes", "dislikes", "prefers")
_FIELDS = {
    "name": "at most seven words, without digits or signs",
    "language": "at most seven words, without digits or signs",
    "location": "words, at most 100 characters",
    "role": "words, at most 100 characters",
    "time zone": "an IANA name, such as Europe/Lisbon",
}
_MAX_PREFERENCES = 20


class Profile(BaseModel):
    name: str | None = None
    location: str | None = None
    time_zone: str | None = None
    language: str | None = None
    role: str | None = None
    preferences: list[str] = []

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else UTC


def profile_facts(facts: Iterable[Fact]) -> list[Fact]:
    """Those of a speaker's facts that make up their profile, oldest first."""
    current = sorted((fact for fact in facts if fact.current), key=lambda fact: fact.stated_at)
    preferences = [fact for fact in current if _is_preference(fact)]
    return [fact for fact in current if _field_value(fact)] + preferences[-_MAX_PREFERENCES:]


def build_profile(facts: Iterable[Fact]) -> Profile:
    profile = Profile()
    for fact in profile_facts(facts):
        field = attribute_key(fact.attribute).replace(" ", "_")
        if _is_preference(fact):
            profile.preferences.append(f"{fact.attribute}: {fact.value}")
        elif (earlier := getattr(profile, field)) and field != "time_zone":
            setattr(profile, field, f"{earlier}, {fact.value}")
        else:
            setattr(profile, field, _field_value(fact))
    return profile


def misfit(attribute: str, value: str) -> str | None:
    """Why the value can't stand in the profile's field of that name, if there is such a field."""
    field = attribute_key(attribute)
    if field in _FIELDS and _typed(field, value) is None:
        return f"The {field} must be {_FIELDS[field]}."
    return None


def _is_preference(fact: Fact) -> bool:
    attribute = attribute_key(fact.attribute)
    return len(fact.value) <= 200 and (
        attribute in _TASTES or attribute.startswith(("favourite ", "preferred "))
    )


def _field_value(fact: Fact) -> str | None:
    """The value for a field of the profile, if the fact is one and its value fits the type."""
    return _typed(attribute_key(fact.attribute), fact.value)


def _typed(attribute: str, value: str) -> str | None:
    if attribute == "time zone":
        return zone_name(value)
    is_words = len(value) <= 100 and any(character.isalpha() for character in value)
    if attribute in ("name", "language"):
        return (
            value if is_words and not re.search(r"[\d<>{}=@/]", value) and len(value.split()) <= 7 else None
        )
    return value if is_words and attribute in ("location", "role") else None


def zone_name(value: str) -> str | None:
    """The IANA name for "europe/lisbon", "New York" or "UTC+2"."""
    offset = re.fullmatch(r"(?:utc|gmt) ?([+-]\d\d?)(?::00)?", value.lower())
    name = f"etc/gmt{-int(offset[1]):+}" if offset else value  # these zones' signs are reversed
    return _zone_names().get(name.lower().replace(" ", "_"))


@cache
def _zone_names() -> dict[str, str]:
    names = sorted(available_timezones())
    return {name.lower().rpartition("/")[2]: name for name in names if not name.startswith("Etc/")} | {
        name.lower(): name for name in names
    }
