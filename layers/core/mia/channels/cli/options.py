"""The options that many commands take."""

import sys
from typing import Annotated

import typer

from mia.errors import InvalidInput

SpaceOption = Annotated[
    str | None, typer.Option("--space", help="Which memory to use; “default”, or the key's.", metavar="NAME")
]
StageOption = Annotated[
    str | None,
    typer.Option("--stage", help="Act on this deployment, with your AWS credentials.", metavar="NAME"),
]
UserOption = Annotated[
    str | None, typer.Option("--user", help="Who “I” is; MIA_USER by default.", metavar="NAME")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")]


def confirm(question: str, yes: bool) -> bool:
    if not (yes or sys.stdin.isatty()):
        raise InvalidInput("There is no terminal to ask in. Add --yes to go ahead.")
    return yes or typer.confirm(question, err=True)
