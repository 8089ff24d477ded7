"""`mia remember`."""

from typing import Annotated

import typer

from mia.channels.cli.filters import MetadataOption, pairs
from mia.channels.cli.options import SpaceOption, UserOption
from mia.channels.cli.output import show_notice
from mia.channels.cli.session import open_session


def remember(
    text: str,
    metadata: MetadataOption = None,
    conversation: Annotated[
        str | None, typer.Option(help="Add it to this conversation, not to a new one.", metavar="ID")
    ] = None,
    extract: Annotated[
        bool, typer.Option("--extract", help="Have the model read it for facts, not only the patterns.")
    ] = False,
    space: SpaceOption = None,
    user: UserOption = None,
) -> None:
    """Store a text as something that you said, without a reply."""
    with open_session(space, user) as session:
        session.mia.add_messages(
            [{"role": "user", "content": text}],
            extract=extract,
            conversation_id=conversation,
            metadata=pairs(metadata),
        )
        session.catch_up()
    show_notice("Stored.", "dim")
