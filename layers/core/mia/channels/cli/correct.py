"""`mia correct`."""

from datetime import datetime
from typing import Annotated

import typer
from dateutil.relativedelta import relativedelta

from mia import clock
from mia.channels.cli.options import JsonOption, SpaceOption, UserOption
from mia.channels.cli.output import show_json
from mia.channels.cli.reading import show_facts
from mia.channels.cli.session import open_session
from mia.errors import InvalidInput
from mia.language.times import parse_time, whole_mention


def correct(
    id: Annotated[str, typer.Argument(help="The fact's id, from `mia facts --history`.")],
    value: Annotated[str | None, typer.Argument(help="What holds in its place.")] = None,
    end: Annotated[bool, typer.Option("--end", help="Nothing does: end it, or call it off.")] = False,
    since: Annotated[
        str | None, typer.Option("--from", help="When the new value begins.", metavar="TIME")
    ] = None,
    until: Annotated[
        str | None, typer.Option(help="When it stops holding; by default, as before.", metavar="TIME")
    ] = None,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Put right a fact that holds or is still to come. The old value stays as history."""
    if end == (value is not None):
        raise InvalidInput("Give either the new value or --end.")
    with open_session(space, user) as session:
        fact = session.mia.correct_fact(id, value, valid_from=_coming(since), valid_until=_coming(until))
        session.catch_up()
    if as_json:
        show_json(fact)
    else:
        show_facts([fact])


def _coming(text: str | None) -> datetime | None:
    """Parse a time. A date without a year means its next occurrence."""
    if text is None:
        return None
    now = clock.now()
    time, named = parse_time(text, now), whole_mention(text, now)
    return time + relativedelta(years=1) if named and named.yearless and time <= now else time
