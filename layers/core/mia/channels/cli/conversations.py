"""`mia conversations`: list, search and rename them."""

from typing import Annotated

import typer

from mia.channels.cli.options import JsonOption, SpaceOption
from mia.channels.cli.output import show_json, show_notice, show_table
from mia.channels.cli.session import open_session


def conversations(
    query: Annotated[str, typer.Argument(help="Search their names and messages.")] = "",
    rename: Annotated[
        tuple[str, str] | None, typer.Option(help="Give a conversation a name.", metavar="ID NAME")
    ] = None,
    limit: Annotated[int, typer.Option(help="How many to list.")] = 30,
    space: SpaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List conversations, the most recently active first."""
    with open_session(space) as session:
        session.catch_up(deliver=False)
        mia = session.mia
        found = [mia.rename_conversation(*rename)] if rename else mia.conversations(query, limit=limit)
    if as_json:
        show_json({"items": found, "next": None})
    elif found:
        rows = [
            [each.id, f"{each.updated:%Y-%m-%d}", str(each.length), each.title, each.match or ""]
            for each in found
        ]
        width = 5 if query else 4
        show_table(["id", "active", "messages", "name", "found"][:width], [row[:width] for row in rows])
        more = " There may be more: raise --limit." if len(found) == limit else ""
        show_notice(f"`mia chat --conversation ID` goes on with one.{more}", "dim")
    else:
        show_notice("No conversation matches." if query else "There are no conversations yet.")
