"""`mia spaces`."""

from enum import StrEnum
from typing import Annotated, Any

import typer
from pydantic import BaseModel

from mia.channels.cli.options import JsonOption, SpaceOption, StageOption
from mia.channels.cli.output import show_json, show_notice, show_table
from mia.channels.cli.session import DEFAULT_SPACE, owned_home
from mia.channels.slack.directory import Directory
from mia.errors import InvalidInput, NotFound
from mia.factory import Home
from mia.memory.spaces.sharing import Shares, share, shares, unshare
from mia.memory.spaces.space import space_names, stored_record
from mia.settings import Mode
from mia.usage.meter import Meter
from mia.usage.tally import UsageCounter

app = typer.Typer()

SharedArgument = Annotated[str, typer.Argument(help="The shared space.", metavar="SHARED")]
ReaderOption = Annotated[
    str, typer.Option("--space", help="The reader; 'team-*' is every space that begins so.", metavar="NAME")
]


class ModeChoice(StrEnum):
    assistant = "assistant"
    strict = "strict"
    default = "default"


class SpaceRow(BaseModel):
    name: str
    mode: Mode
    reads: list[str]
    read_by: list[str]
    daily_tokens: int | None
    used_today: int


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
    with owned_home(stage, "spaces") as home:
        names, shared = (
            [each for each in space_names(home.stores) if space in (None, each)],
            shares(home.stores),
        )
        if space and not names:
            raise NotFound(f"There is no space {space}.")
        found = [_listing(home, name, shared) for name in names]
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
    space: SpaceOption = None,
    stage: StageOption = None,
) -> None:
    """Give a space a mode or an allowance of its own."""
    changes: dict[str, Any] = {}
    if mode:
        changes["mode"] = None if mode is ModeChoice.default else mode.value
    if daily_tokens is not None:
        changes["daily_tokens"] = None if daily_tokens == "default" else _tokens(daily_tokens)
    if not changes:
        raise InvalidInput("Say what to set: --mode or --daily-tokens.")
    name = DEFAULT_SPACE if space is None else space
    with owned_home(stage, "spaces") as home:
        is_new = name not in space_names(home.stores)
        home.runtime(name).memory.space.update(**changes)
        now = _listing(home, name, Shares())
    limit = "no allowance" if now.daily_tokens is None else f"{now.daily_tokens:,} tokens a day"
    show_notice(f"{name} is in {now.mode} mode, with {limit}.", "dim")
    if is_new:
        show_notice(f"{name} is a new, empty space. If you meant another, `mia spaces` lists them.")


def _tokens(text: str) -> int:
    digits = text.replace(",", "").replace("_", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 16):
        raise InvalidInput("--daily-tokens takes a whole number, such as 500000, or “default”.")
    return int(digits)


def _listing(home: Home, name: str, shared: Shares) -> SpaceRow:
    return SpaceRow(
        name=name,
        mode=stored_record(home.stores, name).mode or home.settings.mode,
        reads=shared.read_by(name),
        read_by=shared.readers.get(name, []),
        daily_tokens=Meter(name, home.stores, home.settings).allowance,
        used_today=UsageCounter(home.stores).tokens_today(name),
    )
