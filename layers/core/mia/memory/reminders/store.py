"""Makes, lists and changes one person's reminders. Each is committed with the job that delivers it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from mia import clock
from mia.errors import InvalidInput, NotFound
from mia.language.names import subject_key
from mia.language.zones import zone_name
from mia.memory.memory import Memory
from mia.memory.reminders.records import (
    ERASED_REMINDERS,
    REMINDERS,
    SPEAKER_LENGTH,
    NewReminder,
    Occurrence,
    Reminder,
    ReminderChange,
    ReminderLine,
    StoredReminder,
)
from mia.memory.reminders.schedule import check_rule, in_zone, normal_rule, upcoming, wall_time
from mia.memory.spaces.space import Listed
from mia.stores.jobs import Lane, timed
from mia.stores.ports import ABSENT, Table, Write
from mia.stores.records import Stored, retry_on_conflict

MOST = 200
MOST_ROUTINES = 20
KEPT = timedelta(days=30)
"""How long a reminder that has ended is still listed."""
_JUST_PAST = timedelta(minutes=5)
_EARLIEST_START = timedelta(days=366)
_LATEST_START = timedelta(days=3653)


@dataclass
class Reminders:
    memory: Memory
    speaker: str

    def all(self) -> list[StoredReminder]:
        found = [each.record for each in REMINDERS.range(self.memory.table, self._prefix)]
        return sorted(filter(self._is_own, found), key=place)

    def get(self, id: str) -> Stored[StoredReminder]:
        is_an_id = id.startswith(self._prefix) and id.isalnum() and len(id) < 64
        stored = REMINDERS.get(self.memory.table, id) if is_an_id else None
        if not (stored and self._is_own(stored.record)):
            raise NotFound("You have no such reminder.")
        return stored

    def known_zone(self) -> str | None:
        """The profile's, or else that of the latest reminder, or else of the city where they live."""
        profile = self.memory.profile(self.speaker)
        if profile.time_zone:
            return profile.time_zone
        used = [(each.changed, each.time_zone) for each in self.all() if each.time_zone]
        return max(used)[1] if used else zone_name((profile.location or "").partition(",")[0])

    def add(self, new: NewReminder, key: str, address: str | None = None) -> StoredReminder:
        """The same `key` gives the same reminder."""
        id, now = self.id_like(self.memory.space.digest("reminder", key, length=20)), clock.now()
        if not (new.at or new.rrule):
            raise InvalidInput("Give `at`, `rrule` or both.")

        def attempt() -> StoredReminder:
            if stored := REMINDERS.get(self.memory.space.whole_table, id):
                return stored.record
            reminder = StoredReminder(
                id=id,
                speaker=self.speaker,
                text=new.text,
                at=now,
                rrule=normal_rule(new.rrule),
                time_zone=new.time_zone or self.known_zone(),
                conversation_id=new.conversation_id or self.own_conversation,
                ask=new.ask,
                due=None,
                occurrence=Occurrence(local=now.replace(tzinfo=None)),
                changed=now,
                wake=now,
                address=address,
            )
            _start(reminder, new.at or _default_start(reminder, now))
            self._check(reminder)
            self.memory.table.write(saving(reminder, None))
            return reminder

        return retry_on_conflict(attempt)

    def change(self, id: str, change: ReminderChange) -> StoredReminder:
        """A new time, rule or zone starts the schedule afresh, also of one that has ended."""

        def apply(reminder: StoredReminder) -> None:
            before = reminder.model_copy()
            for name in ("text", "time_zone", "conversation_id", "ask"):
                if (value := getattr(change, name)) is not None:
                    setattr(reminder, name, value)
            if "rrule" in change.model_fields_set:
                reminder.rrule = normal_rule(change.rrule)
            if reminder.conversation_id != before.conversation_id:
                reminder.address = None
            if change.at or (reminder.rrule, reminder.time_zone) != (before.rrule, before.time_zone):
                is_an_instant = not (before.time_zone or before.rrule)
                _start(reminder, change.at or (before.at if is_an_instant else before.occurrence.local))
            if change.seen is not None and reminder.last_delivery:
                reminder.last_delivery.seen = change.seen
            if change.model_fields_set != {"seen"}:
                reminder.changed = clock.now()
                self._check(reminder)

        return self._update(id, apply)

    def cancel(self, id: str) -> StoredReminder:
        """It stays listed for a while, so that it can be set again."""
        return self._update(id, lambda reminder: setattr(reminder, "due", None))

    def delete(self, id: str) -> Reminder:
        def attempt() -> Reminder:
            _, reminder, version = self.get(id)
            self.memory.table.write([REMINDERS.delete(id, version), _without_job(reminder)])
            return reminder.public().model_copy(update={"due": None})

        return retry_on_conflict(attempt)

    def restore(self, line: ReminderLine) -> bool:
        """False if it is here already, or was erased from here."""
        id, table, now = self.id_like(line.id), self.memory.space.whole_table, clock.now()
        if REMINDERS.get(table, id) or ERASED_REMINDERS.get(table, id):
            return False
        reminder = StoredReminder(**dict(line, id=id), wake=now)
        if reminder.last_delivery:
            reminder.last_delivery.seen = True
        if self.memory.messages.conversation(line.conversation_id).record.temporary:
            reminder.conversation_id = self.own_conversation
        self._check(reminder)
        table.write(saving(reminder, None))
        return True

    def id_like(self, id: str) -> str:
        """The id here of a reminder that has this one in any space."""
        return self._prefix + id[SPEAKER_LENGTH:]

    @property
    def own_conversation(self) -> str:
        """For a reminder that was made in none."""
        return f"reminders-{self._prefix}"

    def _update(self, id: str, apply: Callable[[StoredReminder], None]) -> StoredReminder:
        def attempt() -> StoredReminder:
            stored = self.get(id)
            reminder = stored.record.model_copy(deep=True)
            apply(reminder)
            self.memory.table.write(saving(reminder, stored))
            return reminder

        return retry_on_conflict(attempt)

    def _check(self, reminder: StoredReminder) -> None:
        if self.memory.messages.conversation(reminder.conversation_id).record.temporary:
            raise InvalidInput("conversation_id: a temporary conversation can't have a reminder.")
        if not reminder.due:
            return
        check_rule(reminder)
        others = [each for each in self.all() if each.due and each.id != reminder.id]
        if len(others) >= MOST or (reminder.ask and sum(each.ask for each in others) >= MOST_ROUTINES):
            raise InvalidInput(
                f"A person can have {MOST} reminders, {MOST_ROUTINES} of them routines. Cancel one first."
            )

    def _is_own(self, reminder: Reminder) -> bool:
        return subject_key(reminder.speaker) == subject_key(self.speaker)

    @cached_property
    def _prefix(self) -> str:
        return self.memory.space.digest("reminders", subject_key(self.speaker), length=SPEAKER_LENGTH)


def place(reminder: StoredReminder) -> str:
    """Sorts the next to come first, and then those that have ended, the latest first."""
    seconds = max(0, int(reminder.wake.timestamp()))
    return f"{seconds if reminder.due else 10**12 - 1 - seconds:012}-{reminder.id}"


def saving(reminder: StoredReminder, before: Stored[StoredReminder] | None) -> list[Write]:
    """The writes that store the reminder and move its job, unless it has changed since `before`."""
    if not before or reminder.due != before.record.due:
        reminder.wake = reminder.due or clock.now() + KEPT
    writes: list[Write] = [REMINDERS.put(reminder.id, reminder, before.version if before else ABSENT)]
    if before and reminder.wake == before.record.wake:
        return writes
    writes.append(timed(Lane.REMINDER, reminder.id, reminder.wake))
    return [*writes, _without_job(before.record)] if before else writes


def erase_reminder(table: Table, id: str) -> None:
    """The tombstone keeps an archive from bringing it back."""
    job = [_without_job(stored.record)] if (stored := REMINDERS.get(table, id)) else []
    table.write([REMINDERS.delete(id), ERASED_REMINDERS.put(id, Listed()), *job])


def _without_job(reminder: StoredReminder) -> Write:
    return Lane.REMINDER.collection.delete(timed(Lane.REMINDER, reminder.id, reminder.wake).key.sort)


def _default_start(reminder: Reminder, now: datetime) -> datetime:
    """A rule takes from its start what it doesn't name. So BYHOUR=8 alone means 08:00."""
    start, rule = wall_time(now, reminder.zone).replace(second=0, microsecond=0), reminder.rrule or ""
    is_on_the_hour = "BYHOUR" in rule and "BYMINUTE" not in rule
    return start.replace(minute=0) + timedelta(hours=1) if is_on_the_hour else start


def _start(reminder: StoredReminder, start: datetime) -> None:
    now = clock.now()
    reminder.at = reminder.due = in_zone(start, reminder.zone)
    reminder.occurrence = Occurrence(local=wall_time(start, reminder.zone))
    if reminder.at > now + _LATEST_START:
        raise InvalidInput("at: must be within ten years.")
    if reminder.at < now - (_EARLIEST_START if reminder.rrule else _JUST_PAST):
        local = f"{wall_time(now, reminder.zone):%Y-%m-%d %H:%M} in {reminder.zone}"
        raise InvalidInput(
            f"at: that time {'is over a year ago' if reminder.rrule else 'has passed'}. It is {local}."
        )
    if reminder.rrule:
        check_rule(reminder)
        if (first := next(upcoming(reminder, now), None)) is None:
            raise InvalidInput("rrule: no time that is still to come fits it.")
        reminder.due, reminder.occurrence = first
