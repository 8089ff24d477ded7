"""`mia slack`."""

import re
from typing import Annotated

import typer

from mia.access import Keys
from mia.channels.cli.options import JsonOption, StageOption
from mia.channels.cli.output import show_json, show_notice, show_table
from mia.channels.cli.session import owned_home
from mia.channels.slack.directory import Directory, Resident, is_person, own_space
from mia.channels.slack.manifest import manifest as app_manifest
from mia.errors import InvalidInput, checked
from mia.factory import Home
from mia.memory.spaces import sharing
from mia.memory.spaces.space import space_names

app = typer.Typer(help="Set up Slack: its app, shared spaces, links and admins.", no_args_is_help=True)

IdArgument = Annotated[str, typer.Argument(help="A member's id (U…) or a channel's (C…).", metavar="ID")]
SpaceArgument = Annotated[str, typer.Argument(metavar="SPACE")]
WorkspaceOption = Annotated[
    str | None, typer.Option(help="The workspace's id (T…); the bot token's by default.", metavar="ID")
]


@app.command()
def manifest(
    url: Annotated[str | None, typer.Option(help="Mia's public address, in place of Socket Mode.")] = None,
    stage: StageOption = None,
) -> None:
    """Print the manifest from which Slack makes the app."""
    if url and not url.startswith("https://"):
        raise InvalidInput("--url must begin with https://, or Slack won't call it.")
    if stage and not url:
        with owned_home(stage, "Slack settings") as home:
            url = home.url
    show_json(app_manifest(url))


@app.command()
def share(space: SpaceArgument, workspace: WorkspaceOption = None, stage: StageOption = None) -> None:
    """Let every direct message and channel of the workspace read a space."""
    with owned_home(stage, "Slack settings") as home:
        if space not in space_names(home.stores):
            raise InvalidInput(f"There is no space {space[:64]!r}. Import something into it first.")
        if Directory(home.stores).private_to(space):
            raise InvalidInput(f"{space} holds someone's direct messages, so the workspace can't read it.")
        sharing.share(home.stores, own_space(_team(home, workspace), "*"), space)
        _update_links(home)
    show_notice(f"The whole workspace reads {space}.", "dim")


@app.command()
def unshare(space: SpaceArgument, workspace: WorkspaceOption = None, stage: StageOption = None) -> None:
    """Stop the workspace reading a space."""
    with owned_home(stage, "Slack settings") as home:
        sharing.unshare(home.stores, own_space(_team(home, workspace), "*"), space)
        _update_links(home)
    show_notice(f"The workspace no longer reads {space}.", "dim")


@app.command()
def link(
    id: IdArgument,
    space: SpaceArgument,
    user: Annotated[
        str | None, typer.Option(help="Who the member is in it; its keys' user, or MIA_USER.", metavar="NAME")
    ] = None,
    workspace: WorkspaceOption = None,
    stage: StageOption = None,
) -> None:
    """Have a member's direct messages, or a channel, use an existing space in place of their own."""
    id = _id(id, "UWCG", "a member's or a channel's")
    if user is not None and not is_person(id):
        raise InvalidInput("--user is for a member. In a channel, each speaks under their own name.")
    with owned_home(stage, "Slack settings") as home:
        users = {key.user for key in Keys(home.stores).list(space)}
        if user is None:
            user = min(users) if len(users) == 1 else home.settings.user
        user = checked(Resident, id=id, user=user).user
        Directory(home.stores).link(_team(home, workspace), id, space, user)
    if not is_person(id):
        show_notice(f"Everyone in {id} can now read, add to and erase from {space}.")
        return
    show_notice(f"{id}'s direct messages now use {space}, as {user}.", "dim")
    if others := sorted(users - {user}):
        show_notice(f"These have keys to it, and so can read those messages: {', '.join(others)}.")


@app.command()
def unlink(id: IdArgument, stage: StageOption = None) -> None:
    """Send a member or a channel back to their own space. What was said stays where it is."""
    with owned_home(stage, "Slack settings") as home:
        was = Directory(home.stores).unlink(id)
    show_notice(f"{id} no longer uses {was.space}.", "dim")


@app.command()
def admin(
    id: Annotated[str, typer.Argument(help="A member's id (U…).", metavar="ID")],
    remove: Annotated[bool, typer.Option("--remove", help="Take the right away.")] = False,
    stage: StageOption = None,
) -> None:
    """Name someone who may erase a whole space from Slack."""
    id = _id(id, "UW", "a member's")
    with owned_home(stage, "Slack settings") as home:
        directory = Directory(home.stores)
        if remove and id not in directory.admins():
            raise InvalidInput(f"{id} is not an admin. `mia slack status` lists them.")
        directory.set_admin(id, not remove)
    show_notice(f"{id} is {'no longer' if remove else 'now'} an admin.", "dim")


@app.command()
def status(stage: StageOption = None, as_json: JsonOption = False) -> None:
    """List the members and channels that Mia knows, with their spaces and what those read."""
    with owned_home(stage, "Slack settings") as home:
        directory = Directory(home.stores)
        admins, entries = directory.admins(), []
        for id, space in directory.spaces().items():
            member = directory.member(id)
            entries.append(
                {
                    "id": id,
                    "name": member and member.name,
                    "space": space,
                    "reads": sharing.shared_with(home.stores, space) if space else [],
                    "admin": id in admins,
                    "blocked_by": directory.exposed(space, id) if space else [],
                }
            )
    if as_json:
        show_json({"items": entries, "next": None})
    elif entries:
        columns = ["Id", "Name", "Space", "Reads", "Admin", "Blocked by"]
        show_table(columns, [list(map(_cell, each.values())) for each in entries])
    else:
        show_notice("No one has used Mia in Slack yet.", "dim")


def _cell(value: object) -> str:
    return ", ".join(value) if isinstance(value, list) else "yes" if value is True else str(value or "")


def _id(text: str, letters: str, whose: str) -> str:
    if not re.fullmatch(f"[{letters}][A-Z0-9]{{1,24}}", text):
        raise InvalidInput(f"{text[:64]!r} is not {whose} id, which looks like {letters[0]}012AB3CD.")
    return text


def _team(home: Home, given: str | None) -> str:
    if given:
        return _id(given, "T", "a workspace's")
    from mia.channels.slack.api import Slack

    return Slack(home.settings).bot.team


def _update_links(home: Home) -> None:
    directory = Directory(home.stores)
    for id in directory.links():
        directory.inherit(id)
