"""`mia webhooks`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Annotated

import typer

from mia.channels.cli.options import JsonOption, SpaceOption, StageOption
from mia.channels.cli.output import count, show_json, show_notice, show_table
from mia.channels.cli.session import DEFAULT_SPACE, owned_home
from mia.channels.webhooks import letters
from mia.channels.webhooks.registry import Destination, Registry, WebhookSource
from mia.errors import InvalidInput, NotFound
from mia.factory import Home
from mia.memory.spaces.space import Space

app = typer.Typer(help="Register who may post to Mia, and where its events go.", no_args_is_help=True)

IdArgument = Annotated[str, typer.Argument(help="From `mia webhooks list`.")]
OwnSecret = Annotated[
    bool, typer.Option("--read-secret", help="Take the other side's secret from standard input.")
]


@app.command()
def add_source(
    name: Annotated[str, typer.Argument(help="Who speaks in its messages.")],
    read_secret: OwnSecret = False,
    space: SpaceOption = None,
    stage: StageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Let a program post to a space. Prints its secret, which is not shown again."""
    with _open(stage) as (home, registry):
        source = registry.add_source(DEFAULT_SPACE if space is None else space, name, _given(read_secret))
    url = f"{(home.url or '').rstrip('/')}/webhooks/{source.id}"
    show_notice(f"{source.name} can post to {url}{'' if home.url else ' on `mia serve`'}", "dim")
    _show_secret(source.secrets.current, read_secret, as_json, **source.public(), url=url)


@app.command()
def add_destination(
    url: str,
    event: Annotated[
        list[str] | None,
        typer.Option(help="turn.completed, turn.failed, fact.changed or reminder.due; all by default."),
    ] = None,
    allow: Annotated[
        list[str] | None,
        typer.Option(help="An address or network that it may have, though not public.", metavar="NETWORK"),
    ] = None,
    read_secret: OwnSecret = False,
    space: SpaceOption = None,
    stage: StageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Send a space's events to an address. Prints its secret, which is not shown again."""
    with _open(stage) as (_, registry):
        name = DEFAULT_SPACE if space is None else space
        added = registry.add_destination(name, url, event or (), allow or (), _given(read_secret))
    show_notice(f"The destination {added.id} gets {', '.join(added.events)} from {added.space}.", "dim")
    _show_secret(added.secrets.current, read_secret, as_json, **added.public())


@app.command("list")
def list_webhooks(space: SpaceOption = None, stage: StageOption = None, as_json: JsonOption = False) -> None:
    """List the sources and destinations of every space, or of one."""
    with _open(stage) as (_, registry):
        found: list[WebhookSource | Destination] = [*registry.sources(space), *registry.destinations(space)]
    if as_json:
        show_json({"items": [each.public() for each in found], "next": None})
    elif found:
        rows = [[each.id, each.space, each.kind, *_details(each)] for each in found]
        show_table(["Id", "Space", "Kind", "Name or URL", "Events", "Last error"], rows)
    else:
        show_notice("No sources or destinations.", "dim")


@app.command()
def remove(id: IdArgument, space: SpaceOption = None, stage: StageOption = None) -> None:
    """Remove a source, or a destination with its waiting events and dead letters."""
    with _open(stage) as (home, registry):
        found = registry.find(id, space)
        registry.remove(found)
        letters.discard(Space(found.space, home.stores).table, id)
    show_notice(f"Removed the {found.kind} {id} of {found.space}.", "dim")


@app.command()
def rotate(
    id: IdArgument,
    grace: Annotated[int, typer.Option(help="Hours for which the old one works too.", min=0, max=720)] = 24,
    read_secret: OwnSecret = False,
    space: SpaceOption = None,
    stage: StageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give a source or a destination a new secret, and print it."""
    with _open(stage) as (_, registry):
        secret = registry.rotate(registry.find(id, space), timedelta(hours=grace), _given(read_secret))
    _show_secret(secret, read_secret, as_json, id=id)


@app.command()
def enable(id: IdArgument, space: SpaceOption = None, stage: StageOption = None) -> None:
    """Send again to a destination that answered 410, or that is resting after a failure."""
    with _open(stage) as (_, registry):
        found = registry.find(id, space)
        if not isinstance(found, Destination):
            raise InvalidInput(f"{id} is a source, and only destinations are disabled.")
        registry.switch(found, enabled=True)
    show_notice(f"Enabled {id}.", "dim")


@app.command()
def dead_letters(space: SpaceOption = None, stage: StageOption = None, as_json: JsonOption = False) -> None:
    """List the events that were given up on, in every space or in one."""
    with _open(stage) as (home, registry):
        found = [
            (each.space, letter) for each in registry.destinations(space) for letter in _letters(home, each)
        ]
    if as_json:
        show_json({"items": [{"space": name, **dict(each)} for name, each in found], "next": None})
    elif found:
        rows = [
            [each.id, name, each.destination, each.type, f"{each.at:%Y-%m-%d %H:%M} UTC", each.error]
            for name, each in found
        ]
        show_table(["Id", "Space", "Destination", "Event", "Time", "Last error"], rows)
    else:
        show_notice("No dead letters.", "dim")


@app.command()
def redeliver(
    id: Annotated[str, typer.Argument(help="A dead letter's id, or a destination's for all of its own.")],
    space: SpaceOption = None,
    stage: StageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Queue dead letters again, each under the webhook-id that it had."""
    with _open(stage) as (home, registry):
        for destination in registry.destinations(space):
            chosen = [each for each in _letters(home, destination) if id in (each.id, each.destination)]
            if chosen or destination.id == id:
                break
        else:
            raise NotFound("There is no such dead letter or destination. See `mia webhooks dead-letters`.")
        if not destination.enabled:
            raise InvalidInput(f"Its destination is disabled. Run `mia webhooks enable {destination.id}`.")
        registry.switch(destination, enabled=True)  # ends its backoff
        queued = letters.redeliver(Space(destination.space, home.stores).table, chosen)
    if as_json:
        show_json({"queued": queued})
    else:
        sender = "" if stage else f" `mia serve` or `mia pending --run --space {destination.space}` sends."
        show_notice(f"Queued {count(queued, 'event')}.{sender}", "dim")


def _letters(home: Home, destination: Destination) -> list[letters.DeadLetter]:
    found = letters.dead_letters(home.stores.table(destination.space))
    return [each for each in found if each.destination == destination.id]


def _details(found: WebhookSource | Destination) -> list[str]:
    if isinstance(found, WebhookSource):
        return [found.name, "", ""]
    return [found.url, ", ".join(found.events) if found.enabled else "disabled", found.last_error or ""]


def _given(read_secret: bool) -> str | None:
    """Read the secret from standard input, since shell history and process lists would show an option."""
    if not read_secret:
        return None
    typed: str = typer.prompt("Secret", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.read()
    return typed.strip()


def _show_secret(secret: str, was_given: bool, as_json: bool, /, **more: object) -> None:
    if as_json:
        show_json(more if was_given else {"secret": secret, **more})
    elif not was_given:
        print(secret)


@contextmanager
def _open(stage: str | None) -> Iterator[tuple[Home, Registry]]:
    with owned_home(stage, "webhooks") as home:
        yield home, Registry(home.stores)
