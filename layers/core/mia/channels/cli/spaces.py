"""`mia spaces`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mia.channels.cli.options import JsonOption, SpaceOption, StageOption
from mia.channels.cli.output import show_json, show_notice, show_table
from mia.channels.cli.session import DEFAULT_SPACE, connect, owned_home
from mia.channels.slack.directory import Directory
from mia.client.shapes import SpaceChanges
from mia.client.spaces import Spaces
from mia.errors import InvalidInput, NotFound, checked
from mia.memory.spaces.sharing import share, shares, unshare
from mia.memory.spaces.space import space_names, stored_record
from mia.settings import load_settings

if TYPE_CHECKING:
    from mia.client.remote.spaces import RemoteSpaces

app = typer.Typer()

SharedArgument = Annotated[str, typer.Argument(help="The shared space.", metavar="SHARED")]
ReaderOption = Annotated[
    str, typer.Option("--space", help="The reader; 'team-*' is every space that begins so.", metavar="NAME")
]


class ModeChoice(StrEnum):
    assistant = "assistant"
    strict = "strict"
    default = "default"


@app.callback(invoke_without_command=True)
def spaces(
    context: typer.Context, space: SpaceOption = None, stage: StageOption = None, as_json: JsonOption = False
) -> None:
    """List, link and configure spaces."""
    if context.invoked_subcommand is None:
        list_spaces(space, stage, as_json)
    elif space or stage or as_json:
        raise InvalidInput(f"Put the options after “{context.invoked_subcommand}”.")


@app.command("list")
def list_spaces(space: SpaceOption = None, stage: StageOption = None, as_json: JsonOption = False) -> None:
    """List every space, or one."""
    with _open_spaces(stage) as (spaces, _):
        found = spaces.all() if space is None else [spaces.get(space)]
    if as_json:
        show_json({"items": found, "next": None})
    elif found:
        rows = [
            [
                *(
                    each.name,
                    each.mode,
                    ", ".join(each.reads),
                    ", ".join(each.read_by),
                    f"{each.used_today:,}",
                ),
                "none" if each.daily_tokens is None else f"{each.daily_tokens:,}",
            ]
            for each in found
        ]
        show_table(["Space", "Mode", "Reads", "Read by", "Tokens today", "Allowance"], rows)
    else:
        show_notice("No spaces. One is made when it is first used.", "dim")


@app.command()
def link(shared: SharedArgument, space: ReaderOption = DEFAULT_SPACE, stage: StageOption = None) -> None:
    """Let a space also read a shared one, all of it."""
    with owned_home(stage, "spaces") as home:
        is_new = shared not in space_names(home.stores)
        share(home.stores, space, shared)
        if not space.endswith("*"):
            home.runtime(space)  # so that it is listed
        mode = stored_record(home.stores, shared).mode
        member = Directory(home.stores).private_to(shared)
    show_notice(f"{space} now reads {shared}, which is in {mode} mode.", "dim")
    if is_new:
        show_notice(f"{shared} is a new, empty space. Fill it: mia import --space {shared} PATH")
    if member:
        show_notice(
            f"{shared} holds {member}'s direct messages in Slack, and whoever uses {space} can now read them."
            f" To undo this: mia spaces unlink {shared} --space '{space}'"
        )


@app.command()
def unlink(shared: SharedArgument, space: ReaderOption = DEFAULT_SPACE, stage: StageOption = None) -> None:
    """Stop a space from reading a shared one. The replies that it has had stay."""
    with owned_home(stage, "spaces") as home:
        unshare(home.stores, space, shared)
        still = shared in shares(home.stores).read_by(space)
    show_notice(
        f"{space} still reads {shared}, by another link." if still else f"{space} no longer reads {shared}."
    )


@app.command("set")
def configure(
    mode: Annotated[ModeChoice | None, typer.Option(help="For every channel; default is MIA_MODE.")] = None,
    daily_tokens: Annotated[
        str | None,
        typer.Option(help="Its allowance; default is MIA_SPACE_DAILY_TOKENS.", metavar="N|default"),
    ] = None,
    instructions: Annotated[
        str | None, typer.Option(help='For every reply in it; "" takes them away.')
    ] = None,
    space: SpaceOption = None,
    stage: StageOption = None,
) -> None:
    """Give a space a mode, instructions or an allowance of its own."""
    changes: dict[str, Any] = {}
    if mode:
        changes["mode"] = None if mode is ModeChoice.default else mode.value
    if daily_tokens is not None:
        changes["daily_tokens"] = None if daily_tokens == "default" else _tokens(daily_tokens)
    if instructions is not None:
        changes["instructions"] = instructions.strip() or None
    if not changes:
        raise InvalidInput("Say what to set: --mode, --instructions or --daily-tokens.")
    with _open_spaces(stage) as (spaces, usual_name):
        name = usual_name() if space is None else space
        is_new = True
        with suppress(NotFound):
            is_new = not spaces.get(name)
        now = spaces.configure(name, checked(SpaceChanges, **changes))
    limit = "no allowance" if now.daily_tokens is None else f"{now.daily_tokens:,} tokens a day"
    show_notice(f"{name} is in {now.mode} mode, with {limit}.", "dim")
    if now.instructions:
        show_notice(f"Its instructions: {now.instructions}", "dim")
    if is_new:
        show_notice(f"{name} is a new, empty space. If you meant another, `mia spaces` lists them.")


def _tokens(text: str) -> int:
    digits = text.replace(",", "").replace("_", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 16):
        raise InvalidInput("--daily-tokens takes a whole number, such as 500000, or “default”.")
    return int(digits)


@contextmanager
def _open_spaces(stage: str | None) -> Iterator[tuple["Spaces | RemoteSpaces", Callable[[], str]]]:
    """A server's spaces or the owner's, and how to find the one that is meant when none is named."""
    settings = load_settings()
    if settings.url and not stage:
        from mia.client.remote.spaces import RemoteSpaces

        with closing(connect(settings)) as server:
            yield RemoteSpaces(server), lambda: server.identity.space
    else:
        with owned_home(stage, "spaces") as home:
            yield Spaces(home), lambda: DEFAULT_SPACE
