"""`mia pin` and `mia instruct`."""

from typing import Annotated

import typer

from mia.channels.cli.options import JsonOption, SpaceOption, UserOption
from mia.channels.cli.output import show_json
from mia.channels.cli.reading import show_facts
from mia.channels.cli.session import open_session
from mia.memory.facts.records import INSTRUCTION


def pin(
    id: Annotated[str, typer.Argument(help="The fact's id, from `mia facts`.")],
    off: Annotated[bool, typer.Option("--off", help="Unpin it.")] = False,
    space: SpaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Have a fact in every prompt. `mia facts --pinned` lists them."""
    with open_session(space) as session:
        fact = session.mia.pin(id, not off)
    show_json(fact) if as_json else show_facts([fact])


def instruct(
    text: str, space: SpaceOption = None, user: UserOption = None, as_json: JsonOption = False
) -> None:
    """Give a standing instruction, such as "Always answer briefly". `mia correct` changes or ends it."""
    with open_session(space, user) as session:
        fact = session.mia.add_fact("me", INSTRUCTION, text)
        session.catch_up()
    show_json(fact) if as_json else show_facts([fact])
