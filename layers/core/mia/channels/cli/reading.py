"""`mia search`, `mia context` and `mia facts`."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from mia import clock
from mia.channels.cli.filters import (
    ConversationOption,
    MetadataOption,
    SinceOption,
    SpeakerOption,
    UntilOption,
    filter_of,
)
from mia.channels.cli.options import JsonOption, SpaceOption, UserOption
from mia.channels.cli.output import count, printable, show_json, show_notice, show_table, source_line
from mia.channels.cli.session import Notices, open_session
from mia.language.times import parse_time
from mia.memory.facts.records import Fact


class KindChoice(StrEnum):
    fact = "fact"
    message = "message"
    note = "note"
    document = "document"


def search(
    query: str,
    k: Annotated[int | None, typer.Option("-k", help="How many hits at most.")] = None,
    kind: Annotated[
        list[KindChoice] | None, typer.Option(help="Only hits of this kind; may be repeated.")
    ] = None,
    metadata: MetadataOption = None,
    speaker: SpeakerOption = None,
    conversation: ConversationOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search the memory, without asking a model."""
    notices, filter = Notices(), filter_of(metadata, speaker, conversation, since, until)
    with open_session(space, user, notices) as session:
        session.catch_up(deliver=False)
        found = session.mia.search(query, k=k, kinds=[each.value for each in kind or ()], filter=filter)
        notices.show(found.notices)
    if as_json:
        show_json(found)
    elif found.items:
        show_table(["Score", "Hit"], [[f"{hit.score:.2f}", source_line(hit)] for hit in found.items])
    else:
        show_notice("Nothing matches.", "dim")


def context(
    query: str,
    tokens: Annotated[int | None, typer.Option(help="The most that the text may take.")] = None,
    follows: Annotated[
        str | None, typer.Option(help="The conversation that the query goes on with.", metavar="ID")
    ] = None,
    metadata: MetadataOption = None,
    speaker: SpeakerOption = None,
    conversation: ConversationOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    space: SpaceOption = None,
    user: UserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print what is known that bears on a query, for another model's prompt."""
    notices, filter = Notices(), filter_of(metadata, speaker, conversation, since, until)
    with open_session(space, user, notices) as session:
        session.catch_up(deliver=False)
        block = session.mia.context(query, tokens=tokens, conversation_id=follows, filter=filter)
        notices.show(block.notices)
    if as_json:
        show_json(block)
    elif block.text:
        print(printable(block.text))
    else:
        show_notice(
            f"No room for {count(block.left_out, 'record')}." if block.left_out else "Nothing matches.", "dim"
        )


def facts(
    history: Annotated[bool, typer.Option("--history", help="Also the values that no longer hold.")] = False,
    as_of: Annotated[str | None, typer.Option(help="What was true at this time.", metavar="TIME")] = None,
    subject: Annotated[str | None, typer.Option(help="Only about this subject.")] = None,
    attribute: Annotated[str | None, typer.Option(help="Only this attribute.")] = None,
    value: Annotated[str | None, typer.Option(help="Only this value.")] = None,
    pinned: Annotated[bool, typer.Option("--pinned", help="Only what is in every prompt.")] = False,
    space: SpaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the facts that Mia knows."""
    moment = None if as_of is None else parse_time(as_of, clock.now())
    with open_session(space) as session:
        session.catch_up(deliver=False)
        found = session.mia.facts(
            subject, attribute, value=value, pinned=pinned, history=history, as_of=moment
        )
    if as_json:
        show_json({"items": found, "next": None})
    else:
        show_facts(found)
        if len(found) > 1:
            show_notice(f"{count(len(found), 'fact')}.", "dim")


def show_facts(found: Sequence[Fact]) -> None:
    if found:
        rows = [[fact.subject, fact.attribute, fact.value, _held(fact), fact.id] for fact in found]
        show_table(["Subject", "Attribute", "Value", "Holds", "Id"], rows)
    else:
        show_notice("No facts.", "dim")


def _held(fact: Fact) -> str:
    periods = (
        f"{period.start:%Y-%m-%d} to {period.end:%Y-%m-%d}" if period.end else f"from {period.start:%Y-%m-%d}"
        for period in fact.periods
    )
    return (", ".join(periods) or "no longer") + ", inferred" * fact.inferred + ", pinned" * fact.pinned
