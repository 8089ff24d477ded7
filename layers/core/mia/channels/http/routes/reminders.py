"""The caller's own reminders and routines."""

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Caller, Reader, Writer
from mia.channels.http.paging import DEFAULT_LIMIT, Cursor, Limit, page, position
from mia.client.shapes import Page
from mia.memory.reminders.records import NewReminder, Reminder, ReminderChange
from mia.memory.reminders.store import Reminders, place

router = json_router("reminders")


@router.get("/reminders")
def list_reminders(caller: Reader, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Page[Reminder]:
    """The next to come first, and then those that have ended within 30 days."""
    after = position(cursor, "[0-9]{12}-[0-9a-f]{20}") or ""
    return page(((place(each), each.public()) for each in _own(caller).all() if place(each) > after), limit)


@router.post("/reminders")
def add_reminder(caller: Writer, body: NewReminder) -> Reminder:
    return read_reminder(caller, caller.once(lambda: _own(caller).add(body, caller.write_key).id))


@router.get("/reminders/{id}")
def read_reminder(caller: Reader, id: str) -> Reminder:
    return _own(caller).get(id).record.public()


@router.patch("/reminders/{id}")
def change_reminder(caller: Writer, id: str, body: ReminderChange) -> Reminder:
    return read_reminder(caller, caller.once(lambda: _own(caller).change(id, body).id))


@router.delete("/reminders/{id}")
def delete_reminder(caller: Writer, id: str) -> Reminder:
    """Gives what it was. The messages that it has delivered stay."""
    return _own(caller).delete(id)


def _own(caller: Caller) -> Reminders:
    return Reminders(caller.memory, caller.key.user)
