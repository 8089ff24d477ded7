"""`mia reminders`: list, add, change and delete your own."""

from datetime import datetime
from typing import Annotated

import typer

from mia.channels.cli.options import JsonOption, SpaceOption, UserOption
from mia.channels.cli.output import show_json, show_notice, show_table
from mia.channels.cli.session import open_session
from mia.errors import InvalidInput
from mia.memory.reminders.records import Reminder
from mia.memory.reminders.wording import spelled

app = typer.Typer(help="List your reminders and routines, or change them.")

_Id = Annotated[str, typer.Argument(help="From `mia reminders`.")]
_At = Annotated[str | None, typer.Option(help="As in “2027-03-05 09:00”, in the zone.", metavar="TIME")]
_Rule = Annotated[str | None, typer.Option(help="How it repeats, as in “FREQ=WEEKLY;BYDAY=MO”.")]
_Zone = Annotated[str | None, typer.Option(help="As in Europe/Lisbon; yours by default.")]
_Conversation = Annotated[str | None, typer.Option(help="Where it arrives.", metavar="ID")]
_ASK = "Make it a routine: Mia answers the text, as if you had sent it."


@app.callback(invoke_without_command=True)
def list_reminders(
    context: typer.Context, space: SpaceOption = None, user: UserOption = None, as_json: JsonOption = False
) -> None:
    if context.invoked_subcommand:
        if space or user or as_json:
            raise InvalidInput(f"Put the options after `{context.invoked_subcommand}`.")
        return
    with open_session(space, user) as session:
        found = session.mia.reminders()
    if as_json:
        show_json({"items": found, "next": None})
    elif found:
        _show_all(found)
    else:
        show_notice("You have no reminders. Ask for one in the chat, or use `mia reminders add`.")


@app.command()
def add(
    text: str,
    at: _At = None,
    rrule: _Rule = None,
    zone: _Zone = None,
    conversation: _Conversation = None,
    ask: Annotated[bool, typer.Option("--ask", help=_ASK)] = False,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set a reminder. A laptop delivers it only while Mia runs."""
    with open_session(space, user) as session:
        added = session.mia.add_reminder(
            text, at=_time(at), rrule=rrule, time_zone=zone, conversation_id=conversation, ask=ask
        )
    _show(added, as_json)
    if not added.time_zone:
        show_notice("Mia doesn't know your time zone, so this is in UTC. --zone names one.")


@app.command()
def change(
    id: _Id,
    text: str | None = None,
    at: _At = None,
    rrule: _Rule = None,
    zone: _Zone = None,
    conversation: _Conversation = None,
    ask: Annotated[bool | None, typer.Option(help=_ASK)] = None,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Move or reword one. An empty --rrule ends the repetition."""
    with open_session(space, user) as session:
        changed = session.mia.change_reminder(
            id, text=text, at=_time(at), rrule=rrule, time_zone=zone, conversation_id=conversation, ask=ask
        )
    _show(changed, as_json)


@app.command()
def delete(id: _Id, space: SpaceOption = None, user: UserOption = None, as_json: JsonOption = False) -> None:
    """Cancel one, and take it off the list."""
    with open_session(space, user) as session:
        _show(session.mia.delete_reminder(id), as_json)


def _time(text: str | None) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text.strip())
    except ValueError:
        raise InvalidInput("--at: write the time as “2027-03-05 09:00”.") from None


def _show(reminder: Reminder, as_json: bool) -> None:
    if as_json:
        show_json(reminder)
    else:
        _show_all([reminder])


def _show_all(reminders: list[Reminder]) -> None:
    rows = [
        [
            each.id,
            spelled(each.due, each.time_zone) if each.due else "ended",
            each.rrule or "",
            f"(routine) {each.text}" if each.ask else each.text,
            _last_delivery(each),
        ]
        for each in reminders
    ]
    show_table(["Id", "Due", "Repeats", "Text", "Last delivery"], rows)


def _last_delivery(reminder: Reminder) -> str:
    if (last := reminder.last_delivery) is None:
        return ""
    return f"{last.status}{', late' * last.late}: {last.error or spelled(last.at, reminder.time_zone)}"
