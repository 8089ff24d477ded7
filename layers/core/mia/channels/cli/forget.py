"""`mia forget`."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from mia.channels.cli.documents import document_meant
from mia.channels.cli.options import JsonOption, SpaceOption, StageOption, YesOption, confirm
from mia.channels.cli.output import printable, show_json, show_notice
from mia.channels.cli.session import open_person, open_session
from mia.client.session import EraserApi
from mia.erasure.eraser import ErasureOptions
from mia.erasure.person import PersonErasure
from mia.erasure.report import Erasure, PreviewItem
from mia.errors import InvalidInput, NotFound
from mia.transfer.importing.files import source_of

Erase = Callable[[ErasureOptions], Erasure]


def forget(
    fact_ids: Annotated[
        list[str] | None, typer.Argument(help="From `mia facts`.", metavar="[FACT_ID]...")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="All that the space holds.")] = False,
    note: Annotated[str | None, typer.Option(help="A note, by its id in a search.", metavar="ID")] = None,
    document: Annotated[str | None, typer.Option(help="A document, by its id or path.", metavar="ID")] = None,
    conversation: Annotated[
        str | None, typer.Option(help="A conversation, and the facts stated only there.", metavar="ID")
    ] = None,
    person: Annotated[
        str | None, typer.Option(help="Someone who has left: from every space, or --space.", metavar="NAME")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show what would go, and stop.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Read every record, and take every reply that saw it.")
    ] = False,
    mentions: Annotated[
        bool, typer.Option("--mentions", help="Also take what merely mentions the value.")
    ] = False,
    space: SpaceOption = None,
    stage: StageOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Erase something for good, from every copy. It shows what would go, and asks."""
    if sum(map(bool, (fact_ids, everything, note, document, conversation, person))) != 1:
        raise InvalidInput(
            "Name one thing to erase: fact ids, --all, --note, --document, --conversation or --person."
        )
    if stage and not person:
        raise InvalidInput("--stage goes with --person. For the rest, set MIA_URL and MIA_API_KEY.")
    run = partial(
        _after_preview, ErasureOptions(preview, thorough), mentions=mentions, yes=yes, as_json=as_json
    )
    if person:
        with open_person(person, space, stage) as erase:
            run(erase)
        return
    with open_session(space) as session:
        eraser = session.eraser
        if fact_ids:
            run(lambda how: eraser(how).facts(fact_ids))
        elif note:
            run(lambda how: eraser(how).note(note))
        elif document:
            id, _ = document_meant(session, document)
            run(lambda how: _erase_document(eraser(how), id))
        elif conversation:
            run(lambda how: eraser(how).conversation(conversation))
        else:
            run(
                lambda how: eraser(how).everything(),
                question=f"Erase everything in the space {session.space}?",
            )


def _erase_document(eraser: EraserApi, name: str) -> Erasure:
    """A dropped document is in no list, so only trying shows whether the name is a relative path."""
    try:
        return eraser.document(name)
    except NotFound:
        return eraser.document(source_of(Path(name)))


def _after_preview(
    how: ErasureOptions,
    erase: Erase,
    *,
    mentions: bool,
    yes: bool,
    as_json: bool,
    question: str = "Erase this?",
) -> None:
    def look(how: ErasureOptions) -> Erasure:
        seen = erase(replace(how, preview=True))
        if not (how.preview and as_json):
            _show(seen, print if how.preview else show_notice)
        return seen

    if mentions:
        how = replace(how, also=[each.ref for each in erase(replace(how, preview=True)).mentions])
    seen = look(how)
    may_ask = sys.stdin.isatty() and not (mentions or yes or how.preview)
    if seen.mentions and may_ask and (added := _chosen(seen.mentions)):
        how = replace(how, also=[each.ref for each in added])
        seen = look(how)
    if not (how.preview or confirm(f"{printable(question)} This can't be undone.", yes)):
        show_notice("Nothing was erased.")
        raise typer.Exit(1)
    if as_json:
        show_json(seen if how.preview else erase(replace(how, shown=seen.shown)))
    elif not how.preview:
        print(printable(str(erase(replace(how, shown=seen.shown)))))


def _show(seen: Erasure, show: Callable[[str], None]) -> None:
    lines = [f"- {item}" for item in seen.items]
    if isinstance(seen, PersonErasure):
        lines += (f"- {space}: {removed}" for space, removed in seen.spaces.items())
        own = filter(None, [seen.private_space, *seen.slack_spaces])
        lines += (f"- {space} is their own space, and is erased whole" for space in own)
    lines.append(str(seen))
    if seen.mentions:
        lines.append("These hold the same words, and stay unless you add them (--mentions adds all):")
        lines += (f"{number:>3}. {item}" for number, item in enumerate(seen.mentions, 1))
    for line in lines:
        show(printable(line))


def _chosen(mentions: list[PreviewItem]) -> list[PreviewItem]:
    while True:
        typed = typer.prompt("Add which? Numbers, all or none", default="none", err=True).lower()
        numbers = {str(number): item for number, item in enumerate(mentions, 1)}
        words = list(numbers) if typed == "all" else typed.replace(",", " ").split()
        if typed == "none" or set(words) <= numbers.keys():
            return [numbers[each] for each in words if each in numbers]
