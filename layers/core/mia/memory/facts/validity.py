"""From when and until when a proposed fact holds."""

import re
from datetime import datetime

from dateutil.parser import isoparse
from dateutil.relativedelta import relativedelta

from mia.language.times import WEEKDAYS, mentions, to_utc, whole_mention
from mia.llm.proposals import Proposal

Span = tuple[datetime, datetime]

_FUTURE = re.compile(r"\b(?:will|going to|moving|relocating|starts?|starting|joining|next)\b|'ll\b", re.I)
_PAST = re.compile(r"\b(?:was|were|used to|(?<!have )(?<!has )(?<!'ve )\w\w+ed)\b", re.IGNORECASE)
_ISO_UNITS = {4: relativedelta(years=1), 7: relativedelta(months=1), 10: relativedelta(days=1)}


def validity(proposal: Proposal, quote: str, said: datetime) -> tuple[datetime | None, datetime | None]:
    """None for a date that is missing, can't be read, or would end the fact before it begins."""
    planned = bool(_FUTURE.search(quote))
    since = _read(proposal.since, said, ahead=planned)
    closed = proposal.since == proposal.until
    until = since if closed else _read(proposal.until, said, ahead=planned or not _PAST.search(quote))
    if since and until and until[1] <= since[0]:
        return (None, until[1]) if closed else (since[0], None)
    return since and since[0], until and until[1]


def gives_time(text: str, moment: datetime, said: datetime) -> bool:
    """Whether the text mentions that time. Only English words and numeric dates are recognised."""
    return any(each.start <= moment <= each.end for each in mentions(text, said))


def with_dates(value: str, quote: str, said: datetime) -> str:
    """A word such as "tomorrow" would be wrong by the day after, so the date goes beside it."""
    for mention in reversed(mentions(value, said)):
        start, end = mention.span
        is_a_title = value[start].isupper() and value[start:end] in quote[1:]
        if mention.relative and not is_a_title and not re.search(r"\d{4}", value[end:]):
            value = f"{value[:end]} ({mention.label}){value[end:]}"
    return value


def _read(text: str | None, said: datetime, *, ahead: bool) -> Span | None:
    """Parse a model's ISO date or English words. `ahead` says if a bare month or weekday is future."""
    text = (text or "").strip()
    if text.lower() == "now":
        return said, said
    if re.match(r"\d{4}(?:-|$)", text):
        return _iso(text, said)
    if text.lower().removeprefix("on ") in WEEKDAYS:
        text = f"{'next' if ahead else 'last'} {text.split()[-1]}"
    if named := whole_mention(text, said):
        years = (named.end <= said) if ahead else -(named.start > said)
        shift = relativedelta(years=years if named.yearless else 0)
        return named.start + shift, named.end + shift
    return None


def _iso(text: str, said: datetime) -> Span | None:
    try:
        start = isoparse(text)
        start = start if start.tzinfo else start.replace(tzinfo=said.tzinfo)
        return to_utc(start), to_utc(start + _ISO_UNITS.get(len(text), relativedelta()))
    except (ValueError, OverflowError):
        return None
