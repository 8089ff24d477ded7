"""The options that give metadata, or narrow a search."""

from collections import defaultdict
from typing import Annotated, Any

import typer
from pydantic import BaseModel

from mia import clock
from mia.errors import InvalidInput, checked
from mia.language.times import parse_time
from mia.memory.metadata import Metadata

MetadataOption = Annotated[
    list[str] | None, typer.Option("--metadata", help="A label; may be repeated.", metavar="KEY=VALUE")
]
SpeakerOption = Annotated[str | None, typer.Option(help="Only what this person said.", metavar="NAME")]
ConversationOption = Annotated[str | None, typer.Option(help="Only from this conversation.", metavar="ID")]
SinceOption = Annotated[str | None, typer.Option(help="Only from this time on.", metavar="TIME")]
UntilOption = Annotated[str | None, typer.Option(help="Only from before this time.", metavar="TIME")]


class _Labelled(BaseModel):
    metadata: Metadata


def pairs(options: list[str] | None) -> Metadata:
    """A key that is given more than once has a list."""
    found = defaultdict[str, list[Any]](list)
    for key, equals, value in (each.partition("=") for each in options or ()):
        if not equals:
            raise InvalidInput(f"--metadata: write {key[:64]!r} as KEY=VALUE.")
        found[key].append(value)
    given = {key: values if len(values) > 1 else values[0] for key, values in found.items()}
    return checked(_Labelled, metadata=given).metadata


def filter_of(
    metadata: list[str] | None,
    speaker: str | None,
    conversation: str | None,
    since: str | None,
    until: str | None,
) -> dict[str, Any] | None:
    times = {"since": since, "until": until}
    fields = {"metadata": pairs(metadata) or None, "speaker": speaker, "conversation_id": conversation}
    given = {name: parse_time(text, clock.now()) for name, text in times.items() if text is not None}
    return given | {name: value for name, value in fields.items() if value is not None} or None
