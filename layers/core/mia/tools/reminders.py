"""The tools that set, list and cancel reminders. The model names a time in parts, and code works it out."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import Field

from mia.errors import InvalidInput, checked
from mia.language.quotes import letters
from mia.language.terms import terms
from mia.language.times import WEEKDAYS
from mia.memory.recall.hits import Evidence, from_message
from mia.memory.reminders.records import NewReminder, ReminderChange, StoredReminder, Zone, reminder_ref
from mia.memory.reminders.schedule import next_times, wall_time
from mia.memory.reminders.store import Reminders
from mia.memory.reminders.wording import spelled
from mia.tools.tool import Outcome, Schedule, TurnContext, tool

NEEDS_ZONE = (
    "Not set yet. If you know where the user lives, call again with its `zone`."
    " If not, say that it isn't set, ask for their city or time zone, and store their answer."
)
_USUAL_TIME = time(9)
_MOST_LISTED = 40
_MOST_ENDED = 5
_MOST_REPLIES = 3
_TIMES_LISTED = 8
_LISTED_AHEAD = timedelta(days=8)
_OWN_MESSAGES = 8


@tool(writes=True, repeatable=True)
def set_reminder(
    context: TurnContext,
    text: str | None = None,
    day: Annotated[str | None, Field(description="ISO date, English weekday, today or tomorrow")] = None,
    time: Annotated[str | None, Field(description="HH:MM")] = None,
    in_minutes: Annotated[int | None, Field(ge=1, le=5_000_000)] = None,
    rrule: str | None = None,
    zone: Zone | None = None,
    ask: Annotated[bool | None, Field(description="Routine: you do text then. Quote the user")] = None,
    replaces: Annotated[str | None, Field(description="Evidence id of the one to change")] = None,
) -> Outcome:
    """Set or move a reminder. Pass only what the user said."""
    reminders = Reminders(context.memory, context.user)
    old = _named(reminders, replaces, context) if replaces else None
    zone = zone or (old and old.time_zone) or reminders.known_zone()
    if not zone and (day or time or rrule):
        return Outcome(refused=NEEDS_ZONE)
    if (ask if ask is not None else old and old.ask) and not (old and old.ask and text in (None, old.text)):
        _require_own_words(text or (old.text if old else ""), context)
    if in_minutes and (day or time):
        raise InvalidInput("Give in_minutes, or day and time, but not both.")
    at: datetime | None = None
    if in_minutes:
        at = context.message.at + timedelta(minutes=in_minutes)
    elif zone and (day or time or (not old and _needs_a_time(rrule))):
        at = _local_time(day, time, old, context.message.at, ZoneInfo(zone))
    given: dict[str, Any] = {"text": text, "at": at, "rrule": rrule, "time_zone": zone, "ask": ask}
    given = {name: value for name, value in given.items() if value is not None}
    if old:
        reminder = reminders.change(old.id, checked(ReminderChange, **given))
    elif at or rrule:
        new = checked(NewReminder, **given, conversation_id=context.message.conversation_id)
        reminder = reminders.add(new, context.key, context.address)
    else:
        raise InvalidInput("Give day, time, in_minutes or rrule. If the user named no time, ask.")
    if not (times := next_times(reminder, 2)):
        raise InvalidInput("That reminder has ended. Give it a new day or time.")
    return Outcome(
        text="It is set, and will arrive where it was made. Tell the user when.",
        evidence=[_evidence(reminder, context, old)],
        schedule=Schedule(times=times, zone=reminder.time_zone),
    )


@tool
def list_reminders(context: TurnContext, words: str | None = None) -> Outcome:
    """The user's reminders, when they are due, and routines' last replies."""
    wanted = set(terms(words or ""))
    every = Reminders(context.memory, context.user).all()
    found = [each for each in every if wanted & set(terms(each.text))] or every
    coming, ended = [each for each in found if each.due], [each for each in found if not each.due]
    lines = [f"Reminders still to come: {sum(bool(each.due) for each in every)}."]
    if len(found) < len(every):
        lines.append("Only those with these words are shown.")
    if len(coming) > _MOST_LISTED:
        lines.append(f"Only the next {_MOST_LISTED} are shown. `words` finds others.")
    shown = [*coming[:_MOST_LISTED], *ended[:_MOST_ENDED]]
    evidence = [*(_evidence(each, context) for each in shown), *_last_replies(found, context)]
    return Outcome(text=" ".join(lines), evidence=evidence)


@tool(writes=True, repeatable=True)
def cancel_reminder(evidence_id: str, context: TurnContext) -> Outcome:
    """Cancel a listed reminder."""
    reminders = Reminders(context.memory, context.user)
    old = _named(reminders, evidence_id, context)
    return Outcome(text="It is cancelled.", evidence=[_evidence(reminders.cancel(old.id), context, old)])


REMINDER_TOOLS = (set_reminder, list_reminders, cancel_reminder)


def _named(reminders: Reminders, label: str, context: TurnContext) -> StoredReminder:
    hit = context.seen.get(label.strip("[] ").upper())
    if not (hit and hit.ref == reminder_ref(hit.id)):
        raise InvalidInput("That id is not a reminder's. Call list_reminders, and use the id that it gives.")
    return reminders.get(hit.id).record


def _last_replies(reminders: list[StoredReminder], context: TurnContext) -> list[Evidence]:
    """A search seldom finds them, since a summary need not call itself one."""
    runs = sorted((last.at, last.turn) for each in reminders if (last := each.last_delivery) and last.turn)
    messages = context.memory.messages
    refs = messages.locate(f"{turn}-reply" for _, turn in runs[-_MOST_REPLIES:])
    replies = messages.load(filter(None, refs.values()))
    return [from_message(ref, reply).evidence for ref, reply in replies.items()]


def _require_own_words(text: str, context: TurnContext) -> None:
    """A routine speaks as the user, so no page or document may write one."""
    latest = context.memory.messages.latest(context.message.conversation_id, _OWN_MESSAGES)
    own = (
        each for each in (*latest, context.message) if each.role == "user" and each.speaker == context.user
    )
    if not (letters(text) and any(letters(text) in letters(each.text) for each in own)):
        raise InvalidInput(
            "With ask, text must be the user's own words, exactly. Quote them, or ask for them."
        )


def _needs_a_time(rrule: str | None) -> bool:
    return bool(rrule) and not any(each in (rrule or "").upper() for each in ("HOUR", "MINUTELY"))


def _local_time(
    day: str | None, clock: str | None, old: StoredReminder | None, said: datetime, zone: tzinfo
) -> datetime:
    """The first time that fits and is still to come. What is left out stays as it was."""
    now, before = wall_time(said, zone), old and old.occurrence.local
    try:
        hour = (
            time.fromisoformat(clock.strip().zfill(5)) if clock else before.time() if before else _USUAL_TIME
        )
    except ValueError:
        raise InvalidInput("time: must be HH:MM, on a 24-hour clock.") from None
    today, name = datetime.combine(now.date(), hour.replace(tzinfo=None)), (day or "").strip().lower()
    coming = [each for ahead in range(8) if (each := today + timedelta(days=ahead)) > now]
    if not name:
        # "Make it 8" keeps a single reminder's day. A rule may come round sooner at its new time.
        keeps_day = old and before and old.due and not _comes_daily(old.rrule)
        same_day = datetime.combine(before.date(), today.time()) if before and keeps_day else now
        return same_day if same_day > now else coming[0]
    if name in ("today", "tomorrow"):
        return today + timedelta(days=name == "tomorrow")
    if weekday := next((each for each in coming if _is_called(each, name)), None):
        return weekday
    try:
        return datetime.combine(date.fromisoformat(name), today.time())
    except ValueError:
        raise InvalidInput("day: must be YYYY-MM-DD, a weekday in English, today or tomorrow.") from None


def _comes_daily(rrule: str | None) -> bool:
    return "FREQ=DAILY" in (rrule or "") and "INTERVAL" not in (rrule or "")


def _is_called(day: datetime, name: str) -> bool:
    return len(name) >= 2 and WEEKDAYS[day.weekday()].startswith(name)


def _evidence(reminder: StoredReminder, context: TurnContext, old: StoredReminder | None = None) -> Evidence:
    zone, last, now = reminder.time_zone, reminder.last_delivery, context.message.at
    times = next_times(reminder, _TIMES_LISTED)
    soon = [*times[:1], *(each for each in times[1:] if each < now + _LISTED_AHEAD)]
    lines = [
        reminder.text,
        f"Due {'; '.join(spelled(each, zone) for each in soon)}." if soon else "Ended or cancelled.",
        f"Repeats: {reminder.rrule}." if reminder.due and reminder.rrule else "",
        f"Last delivery, {spelled(last.at, zone)}: {last.status}. {last.error or ''}".strip() if last else "",
    ]
    if old and old.due and old.due != reminder.due:
        lines.append(f"Before this change it was due {spelled(old.due, old.time_zone)}.")
    return Evidence(
        id=reminder.id,
        ref=reminder_ref(reminder.id),
        kind="tool",
        title="routine" if reminder.ask else "reminder",
        text="\n".join(filter(None, lines)),
        at=reminder.changed,
    )
