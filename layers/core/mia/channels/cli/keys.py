"""`mia keys`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from mia.access import Keys, Scope
from mia.access.sign_in import LINK_LIFETIME, SignIn
from mia.channels.cli.options import JsonOption, SpaceOption, StageOption, UserOption
from mia.channels.cli.output import show_json, show_notice, show_table
from mia.channels.cli.session import DEFAULT_SPACE, owned_home
from mia.errors import InvalidInput
from mia.settings import load_settings

_SERVED = "http://127.0.0.1:8000"

app = typer.Typer(help="Make, list and revoke keys for the API, and sign-in links.", no_args_is_help=True)


@app.command()
def create(
    space: SpaceOption = None,
    user: UserOption = None,
    scope: Annotated[Scope, typer.Option(help="admin may also export or erase the whole space.")] = "write",
    prefix: Annotated[
        str | None,
        typer.Option(help="Open every space whose name begins so, for any user.", metavar="TEXT"),
    ] = None,
    stage: StageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a new key. It can't be shown again."""
    if prefix is not None and space is not None:
        raise InvalidInput("Give --space or --prefix, not both.")
    user = load_settings().user if user is None else user
    with _open_keys(stage) as keys:
        if prefix is None:
            secret, key = keys.create(DEFAULT_SPACE if space is None else space, user, scope)
        else:
            secret, key = keys.create_for_prefix(prefix, user, scope)
    if as_json:
        show_json({"key": secret, **dict(key)})
    else:
        print(secret)


@app.command()
def link(
    space: SpaceOption = None,
    user: UserOption = None,
    scope: Annotated[Scope, typer.Option(help="admin may also export or erase the whole space.")] = "write",
    url: Annotated[str | None, typer.Option(help=f"The app's address; the stage's, or {_SERVED}.")] = None,
    stage: StageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a link that signs one browser in to the web app."""
    if url is not None and not re.fullmatch(r"https?://[^\s/?#]+/?", url):
        raise InvalidInput(f"--url must be a server's address, such as {_SERVED}.")
    with owned_home(stage, "keys") as home:
        address = SignIn(home.stores).link(
            url or home.url or home.settings.url or _SERVED,
            DEFAULT_SPACE if space is None else space,
            load_settings().user if user is None else user,
            scope,
        )
    if as_json:
        show_json({"url": address})
    else:
        print(address)
        show_notice(f"It works once, within {LINK_LIFETIME.seconds // 60} minutes.", "dim")


@app.command("list")
def list_keys(space: SpaceOption = None, stage: StageOption = None, as_json: JsonOption = False) -> None:
    """List the keys of every space, or of one."""
    with _open_keys(stage) as keys:
        found = keys.list(space)
    if as_json:
        show_json({"items": found, "next": None})
    elif found:
        rows = [
            [
                *(key.id, key.space, key.user, key.scope, f"{key.created:%Y-%m-%d}"),
                f"{key.last_used:%Y-%m-%d %H:%M} UTC" if key.last_used else "never",
                ", ".join(filter(None, [key.kind, key.client, "expired" if key.expired else None])),
            ]
            for key in found
        ]
        show_table(["Id", "Space", "User", "Scope", "Created", "Last used", "Kind"], rows)
    else:
        show_notice("No keys.", "dim")


@app.command()
def revoke(
    id: Annotated[str, typer.Argument(help="The key's id, or the key itself.")],
    space: SpaceOption = None,
    stage: StageOption = None,
) -> None:
    """Make a key stop working, at once, with the MCP clients that it let in."""
    with _open_keys(stage) as keys:
        key = keys.find(id)
        if space is not None and not key.opens(space):
            raise InvalidInput(f"The key {key.id} is for the space {key.space}, not {space}.")
        keys.revoke(key.id)
        show_notice(f"Revoked {key.id}, {key.user}'s key to {key.space}.", "dim")
        # Or whoever had stolen the key could keep a way in.
        for each in keys.list():
            if each.granted_by == key.id:
                keys.revoke(each.id)
                show_notice(f"Revoked {each.id} too, which it had granted to {each.client}.", "dim")


@contextmanager
def _open_keys(stage: str | None) -> Iterator[Keys]:
    with owned_home(stage, "keys") as home:
        yield Keys(home.stores)
