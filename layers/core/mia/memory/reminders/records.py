"""What is stored of a reminder, and what callers give and get."""

from datetime import UTC, datetime, tzinfo
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, Field, NaiveDatetime, StrictBool, StringConstraints

from mia.language.times import to_utc
from mia.language.zones import likely_zones, zone_name
from mia.memory.spaces.space import Listed
from mia.stores.records import Collection, Name, Time


def _known_zone(name: str) -> str:
    if known := zone_name(name):
        return known
    likely = " or ".join(likely_zones(name))
    raise ValueError("must be a name such as Europe/Lisbon" + (likely and f". Did you mean {likely}?"))


def _in_range(moment: datetime) -> datetime:
    to_utc(moment)
    return moment


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Zone = Annotated[Name, AfterValidator(_known_zone)]
Rule = Annotated[str, Field(max_length=200, description="As in RFC 5545: `FREQ=WEEKLY;BYDAY=MO`.")]
Start = Annotated[
    datetime, AfterValidator(_in_range), Field(description="Without an offset, in `time_zone`.")
]


class NewReminder(BaseModel, extra="forbid"):
    text: Text
    at: Start | None = None
    rrule: Rule | None = None
    time_zone: Zone | None = None
    conversation_id: Name | None = None
    ask: Annotated[StrictBool, Field(description="Run the text as a turn.")] = False


class ReminderChange(BaseModel, extra="forbid"):
    """What is left out stays. An empty or null `rrule` ends the repetition."""

    text: Text | None = None
    at: Start | None = None
    rrule: Rule | None = None
    time_zone: Zone | None = None
    conversation_id: Name | None = None
    ask: StrictBool | None = None
    seen: Annotated[StrictBool | None, Field(description="The last delivery has been shown.")] = None


class Delivery(BaseModel):
    status: Literal["running", "delivered", "failed"]
    """It is `running` until a routine's turn has ended, and Slack has taken the message."""
    due: Time
    at: Time
    late: bool
    message: str
    """The id of the message. A routine's is also that of its turn."""
    turn: str | None = None
    error: str | None = None
    seen: bool = False


class Reminder(BaseModel):
    id: Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
    speaker: Name
    text: Text
    at: Time
    """When it is first due, or when its rule begins."""
    rrule: Rule | None = None
    time_zone: Zone | None = None
    """None if Mia knew none, in which case its times are in UTC."""
    conversation_id: Name
    ask: bool = False
    due: Time | None
    """None once it has ended or was cancelled."""
    last_delivery: Delivery | None = None

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else UTC


class Occurrence(BaseModel):
    """A rule is carried on from its latest occurrence, so an old rule costs no more than a new one."""

    local: NaiveDatetime
    number: Annotated[int, Field(ge=0)] = 0


class ReminderLine(Reminder):
    """A reminder as it is exported."""

    occurrence: Occurrence
    changed: Time


class StoredReminder(ReminderLine):
    wake: Time
    """When its job is due: to deliver it, or to remove it some time after its end."""
    address: str | None = None
    """Where in Slack it was made."""

    def public(self) -> Reminder:
        return Reminder.model_construct(**{name: getattr(self, name) for name in Reminder.model_fields})


REMINDERS = Collection("reminders", StoredReminder)
"""An id begins with a digest of its speaker, so one range reads a person's."""
ERASED_REMINDERS = Collection("erased-reminders", Listed)
SPEAKER_LENGTH = 6


def reminder_ref(id: str) -> str:
    return f"reminder/{id}"
