"""`mia notes`."""

import sys
from typing import Annotated

import typer

from mia.channels.cli.options import JsonOption, SpaceOption, UserOption
from mia.channels.cli.output import printable, show_json, show_notice, show_table
from mia.channels.cli.session import open_session
from mia.client.session import Session
from mia.errors import InvalidInput, NotFound
from mia.language.encoding import decode
from mia.memory.notes import Note

app = typer.Typer()

NoteArgument = Annotated[str, typer.Argument(help="Its id or its title.", metavar="NOTE")]
TextArgument = Annotated[str, typer.Argument(help="Markdown; - reads standard input.")]


@app.callback(invoke_without_command=True)
def notes(context: typer.Context, space: SpaceOption = None, as_json: JsonOption = False) -> None:
    """List, read and write notes. `mia forget --note ID` deletes one."""
    if context.invoked_subcommand is None:
        list_notes(space, as_json)
    elif space or as_json:
        raise InvalidInput(f"Put the options after “{context.invoked_subcommand}”.")


@app.command("list")
def list_notes(space: SpaceOption = None, as_json: JsonOption = False) -> None:
    """List the notes, the last written first."""
    with open_session(space) as session:
        found = session.mia.notes()
    if as_json:
        show_json({"items": found, "next": None})
    elif found:
        rows = [[each.id, each.title, f"{each.updated:%Y-%m-%d}", ", ".join(each.tags)] for each in found]
        show_table(["Id", "Title", "Written", "Tags"], rows)
    else:
        show_notice("There are no notes. `mia notes write TITLE TEXT` writes one.", "dim")


@app.command()
def show(note: NoteArgument, space: SpaceOption = None, as_json: JsonOption = False) -> None:
    """Print a note's text."""
    with open_session(space) as session:
        found = session.mia.note(_id_of(session, note))
    show_json(found) if as_json else print(printable(found.content).rstrip("\n"))


@app.command()
def write(
    title: str,
    text: TextArgument,
    tag: Annotated[list[str] | None, typer.Option(help="May be repeated.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Rewrite the note with this title. Its earlier text is kept.")
    ] = False,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a note."""
    with open_session(space, user) as session:
        if not replace and _titled(session, title):
            raise InvalidInput("A note has that title. Use `mia notes add`, --replace or another title.")
        old = session.mia.note(_id_of(session, title)) if replace else None
        saved = session.mia.write_note(old.title if old else title, _text(text), tags=tag, replaces=old)
        _saved(session, saved, as_json)


@app.command()
def add(
    note: NoteArgument,
    text: TextArgument,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add a line at the end of a note. Put -- before a text that begins with a dash."""
    with open_session(space, user) as session:
        _saved(session, session.mia.add_to_note(_id_of(session, note), _text(text)), as_json)


@app.command()
def versions(note: NoteArgument, space: SpaceOption = None, as_json: JsonOption = False) -> None:
    """Print a note's earlier texts, the latest first."""
    with open_session(space) as session:
        found = session.mia.note_versions(_id_of(session, note))
    if as_json:
        show_json({"items": found, "next": None})
    elif found:
        texts = (
            f"{number}. Written {each.updated:%Y-%m-%d %H:%M} UTC\n{printable(each.content).rstrip()}"
            for number, each in enumerate(found, 1)
        )
        print("\n\n".join(texts))
    else:
        show_notice("This note has no earlier text.", "dim")


@app.command()
def restore(
    note: NoteArgument,
    number: Annotated[int, typer.Argument(help="As `mia notes versions` numbers them.")] = 1,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Have an earlier text back. The text that it replaces is kept in turn."""
    with open_session(space, user) as session:
        _saved(session, session.mia.restore_note(_id_of(session, note), number), as_json)


def _titled(session: Session, title: str) -> list[str]:
    wanted = title.strip().casefold()
    return [each.id for each in session.mia.notes() if title == each.id or wanted == each.title.casefold()]


def _id_of(session: Session, note: str) -> str:
    if not (ids := _titled(session, note)):
        raise NotFound("No note has that id or title. `mia notes` lists them.")
    if len(ids) > 1:
        raise InvalidInput(f"{len(ids)} notes have that title. Give an id: {', '.join(ids)}.")
    return ids[0]


def _text(given: str) -> str:
    return decode(sys.stdin.buffer.read()) if given == "-" else given


def _saved(session: Session, note: Note, as_json: bool) -> None:
    show_json(note) if as_json else print(printable(f"Saved “{note.title}” ({note.id})."))
    session.catch_up()
