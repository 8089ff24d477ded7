"""A typed view of what is currently true of one speaker."""

import re
from collections.abc import Iterable
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from mia.errors import InvalidInput
from mia.language.names import attribute_key, subject_key
from mia.language.zones import likely_zones, zone_name
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.records import PROFILE_FIELDS, Assertion, Fact, is_taste

_MAX_PREFERENCES = 20


class Profile(BaseModel):
    name: str | None = None
    location: str | None = None
    time_zone: str | None = None
    language: str | None = None
    role: str | None = None
    preferences: list[str] = []
    more_preferences: int = Field(default=0, exclude_if=lambda count: not count)
    """How many older ones are left out."""

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else UTC


def profile_facts(facts: Iterable[Fact]) -> list[Fact]:
    """Those of a speaker's facts that make up their profile, oldest first."""
    current = sorted((fact for fact in facts if fact.current), key=lambda fact: fact.stated_at)
    preferences = [fact for fact in current if _is_preference(fact)]
    return [fact for fact in current if _field_value(fact)] + preferences[-_MAX_PREFERENCES:]


def build_profile(facts: Iterable[Fact]) -> Profile:
    current = [fact for fact in facts if fact.current]
    profile = Profile(more_preferences=max(0, sum(map(_is_preference, current)) - _MAX_PREFERENCES))
    for fact in profile_facts(current):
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
    if field not in PROFILE_FIELDS or _typed(field, value):
        return None
    likely = " or ".join(likely_zones(value)) if field == "time zone" else ""
    return f"The {field} must be {PROFILE_FIELDS[field]}." + (likely and f" Did you mean {likely}?")


def check_fit(ledger: Ledger, assertion: Assertion) -> None:
    """Refuse the speaker's time zone if unknown, and an invalid value that would replace a valid one.

    For other subjects only the time zone is validated: a server's name may be db-01.
    """
    is_own = subject_key(assertion.subject) == subject_key(assertion.source.speaker)
    is_zone = attribute_key(assertion.attribute) == "time zone"
    reason = misfit(assertion.attribute, assertion.value) if is_own or is_zone else None
    held = ledger.select(assertion.subject, assertion.attribute)
    if reason and ((is_own and is_zone) or any(map(_field_value, held))):
        raise InvalidInput(reason)


def _is_preference(fact: Fact) -> bool:
    return len(fact.value) <= 200 and is_taste(fact.attribute)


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
