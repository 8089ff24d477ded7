"""The IANA name of a time zone, from what people call it."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import available_timezones

# People say "PST" all year round, so these stand for regions and not for fixed offsets.
_ALSO_CALLED = {
    "America/Los_Angeles": "pst pdt pt pacific san_francisco seattle",
    "America/Denver": "mst mdt mt mountain",
    "America/Chicago": "cdt ct central dallas houston",
    "America/New_York": "est edt et eastern nyc boston miami atlanta",
    "Europe/London": "british uk britain united_kingdom england scotland wales",
    "Europe/Berlin": "cest central_european munich frankfurt",
    "Europe/Athens": "eest eastern_european",
    "Asia/Kolkata": "india mumbai bombay delhi new_delhi bangalore bengaluru chennai hyderabad",
    "Asia/Shanghai": "china beijing shenzhen",
    "Asia/Tokyo": "jst osaka",
    "Asia/Seoul": "kst",
    "Asia/Singapore": "sgt",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
}
_AMBIGUOUS = {
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
    "cst": ["America/Chicago", "Asia/Shanghai"],
    "bst": ["Europe/London", "Asia/Dhaka"],
    "georgia": ["America/New_York", "Asia/Tbilisi"],
}
# The database has fixed zones for whole hours only. These places keep their offset all year.
_PART_HOURS = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([+-])_?(\d\d?)(?::?(\d\d))?")


def zone_name(value: str) -> str | None:
    """The IANA name for "europe/lisbon", "New York", "Japan", "PST" or "UTC+5:30"."""
    key = _key(value)
    if offset := _OFFSET.fullmatch(key):
        hours = int(offset[1] + offset[2])
        if offset[3] not in (None, "00"):
            return _PART_HOURS.get(f"{hours:+}:{offset[3]}")
        key = f"etc/gmt{-hours:+}"  # these zones' signs are reversed
    return _names().get(key)


def likely_zones(value: str) -> list[str]:
    """What may have been meant by a name that is ambiguous or misspelt."""
    key = _key(value)
    return _AMBIGUOUS.get(key) or [_names()[each] for each in get_close_matches(key, _names(), 1, 0.8)]


def _key(value: str) -> str:
    key = "_".join(value.lower().replace("\N{MINUS SIGN}", "-").split())
    return re.sub(r"(?:_standard|_daylight|_summer)?_time(?:_?zone)?$", "", key)


@cache
def _names() -> dict[str, str]:
    names = sorted(available_timezones())
    cities = {name.lower().rpartition("/")[2]: name for name in names if not name.startswith("Etc/")}
    others = {other: name for name, called in _ALSO_CALLED.items() for other in called.split()}
    return _countries() | cities | {name.lower(): name for name in names} | others


def _countries() -> dict[str, str]:
    """Each country's zone, if the database gives it only one, or one for most of it."""
    countries, zones = dict(_table("iso3166.tab")), _table("zone.tab")
    counts = Counter(code for code, *_ in zones)
    return {
        key: zone
        for code, _, zone, *where in zones
        if counts[code] == 1 or re.search("most of|mainland", "".join(where))
        if (key := _key(countries[code])) not in _AMBIGUOUS
    }


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
