"""`mia import`."""

import pickle
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Annotated

import typer

from mia.channels.cli.archives import import_archives
from mia.channels.cli.documents import deleted
from mia.channels.cli.filters import MetadataOption, pairs
from mia.channels.cli.meter import meter
from mia.channels.cli.options import JsonOption, SpaceOption, YesOption, confirm
from mia.channels.cli.output import count, one_line, show_json, show_notice
from mia.channels.cli.session import open_session
from mia.channels.cli.upkeep import run_extraction, state_cost
from mia.client.session import Session
from mia.errors import InvalidInput, MiaError, checked
from mia.llm import offline
from mia.memory.documents.records import NewDocument
from mia.memory.metadata import Metadata
from mia.memory.spaces.transfers import Replacement
from mia.stores.jobs import Lane
from mia.transfer.archive.container import is_archive
from mia.transfer.importing import ImportCounts, ImportOptions, Item, LeftOut, Skipped, batches, read
from mia.transfer.importing.files import source_of
from mia.transfer.importing.items import Unanswered
from mia.transfer.importing.omissions import Omissions
from mia.transfer.importing.replacements import may_replace

_LISTED = 10
_FLAGS = {"me": "--me NAME", "day_first": "--day-first or --month-first"}


def import_files(
    paths: Annotated[list[Path], typer.Argument(help="Exports, tables, documents, folders or zips.")],
    me: Annotated[
        str | None, typer.Option(help="Who you are in a file of several people, or “nobody”.", metavar="NAME")
    ] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None,
    no_extract: Annotated[bool, typer.Option("--no-extract", help="Make no model calls.")] = False,
    keep_deleted: Annotated[
        bool, typer.Option("--keep-deleted", help="Keep the documents whose files are gone.")
    ] = False,
    metadata: MetadataOption = None,
    space: SpaceOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Bring in messages, facts and documents. Running it again adds only what is missing."""
    with open_session(space) as session, _naming_flags():
        options = checked(ImportOptions, user=session.importer().user, me=me, day_first=day_first)
        archives = list(filter(is_archive, paths))
        paths = [path for path in paths if path not in archives]
        with _checked(paths, options, pairs(metadata)) as found:
            _name(found.omissions)
            _approve_files(session, found, yes)
            tally = import_archives(session, archives, options, partial(_approve, yes=yes)) + _store(
                session, found
            )
        _name(Omissions(tally.skipped))
        tally.skipped += found.omissions.skipped
        dropped = 0 if keep_deleted else _offer_to_drop(session, paths, found.sources, yes)
        if not (found.total or dropped or archives):
            raise InvalidInput("There is nothing to import.")
        if not as_json:
            print(_summary(tally, dropped), flush=True)
        _index(session)
        learned = None if no_extract else _offer_to_extract(session, yes)
    if as_json:
        outcome = {"left_out": found.omissions.left_out, "dropped": dropped, "extracted": learned}
        show_json({"added": tally.added, **dict(tally), **outcome})


@contextmanager
def _naming_flags() -> Iterator[None]:
    try:
        yield
    except Unanswered as error:
        raise InvalidInput(f"{error} Use {_FLAGS[error.option]}.") from error


@dataclass
class _Found:
    """The items wait on disk, so that memory stays bounded and no file is parsed twice."""

    spool: IO[bytes]
    total: int = 0
    omissions: Omissions = field(default_factory=Omissions)
    sources: set[str] = field(default_factory=set)
    withheld: set[str] = field(default_factory=set)
    """The sources of documents that are not to be stored after all."""

    def add(self, item: Item) -> None:
        if isinstance(item, NewDocument | Skipped):
            self.sources.add(item.source)
        if not isinstance(item, Skipped | LeftOut):
            pickle.dump(item, self.spool)
            self.total += 1

    def __iter__(self) -> Iterator[Item]:
        self.spool.seek(0)
        items = (pickle.load(self.spool) for _ in range(self.total))
        return (
            each for each in items if not (isinstance(each, NewDocument) and each.source in self.withheld)
        )


@contextmanager
def _checked(paths: list[Path], options: ImportOptions, metadata: Metadata) -> Iterator[_Found]:
    """Everything is read first, so that a bad line stores nothing."""
    with tempfile.TemporaryFile() as spool:
        found = _Found(spool)
        with meter("Reading") as advance:
            for item in found.omissions.noting(each for path in paths for each in read(path, options)):
                if metadata and not isinstance(item, Skipped | LeftOut):
                    item.metadata = item.metadata or metadata
                try:
                    found.add(item)
                except OSError as error:
                    raise MiaError(f"Can't write to {tempfile.gettempdir()}: {error.strerror}.") from error
                advance(1)
        yield found


def _approve_files(session: Session, found: _Found, yes: bool) -> None:
    importer = session.importer()
    with meter("Comparing") as advance:
        replaced = []
        for batch in batches(filter(may_replace, found), importer.batch_size):
            replaced += importer.replacements(batch)
            advance(len(batch))
    if older := [each for each in replaced if each.older]:
        show_notice(f"Older than what Mia has: {count(len(older), 'document')}.")
        _list([each.text for each in older])
        if not _agreed("Go back to the older ones?", yes, "the newer are kept. Add --yes to go back."):
            found.withheld = {each.id for each in older}
            reason = "Mia has a newer version."
            found.omissions.skipped += (Skipped(source=each.id, reason=reason) for each in older)
    rest = {each.id: each for each in replaced if not each.older and each.document not in found.withheld}
    if rest:
        _approve(list(rest.values()), len(rest), yes=yes)


def _approve(replaced: list[Replacement], total: int, *, yes: bool) -> None:
    """A script that keeps a folder up to date has no terminal, and is only told."""
    show_notice(f"This import replaces or ends {count(total, 'thing')}. Facts stay in their history.")
    _list([each.text for each in replaced], total)
    if _has_a_terminal() and not confirm("Go ahead?", yes):
        raise typer.Exit(1)


def _store(session: Session, found: _Found) -> ImportCounts:
    importer, tally, done = session.importer(), ImportCounts(), 0
    try:
        with meter("Storing", found.total) as advance:
            for batch in batches(found, importer.batch_size):
                tally += importer.store(batch)
                done += len(batch)
                advance(len(batch))
    except (MiaError, KeyboardInterrupt):
        show_notice(f"Stopped after {done:,} of {count(found.total, 'item')}. Run it again to go on.")
        raise
    return tally


def _index(session: Session) -> None:
    waiting = sum(
        each.records for each in session.upkeep.backlog() if each.lane in (Lane.BULK_INDEX, Lane.SKIM)
    )
    with meter("Indexing", waiting) as advance:
        for lane, records in session.upkeep.catch_up():
            advance(records if lane in (Lane.BULK_INDEX, Lane.SKIM) else 0)


def _offer_to_drop(session: Session, paths: list[Path], seen: set[str], yes: bool) -> int:
    importer = session.importer()
    folders = {source_of(path) + "/" for path in paths if path.is_dir() or path.suffix.lower() == ".zip"}
    stored = {each.id: each for folder in folders for each in importer.documents(folder)}
    if not (gone := deleted(stored.values(), seen)):
        return 0
    show_notice(f"No longer there: {count(len(gone), 'document')}.")
    _list([each.source for each in gone])
    if not _agreed("Drop them from the memory?", yes, "they are kept. Add --yes to drop them."):
        return 0
    for document in gone:
        importer.drop(document.id)
    return len(gone)


def _offer_to_extract(session: Session, yes: bool) -> int | None:
    """How many facts the model learned, or None if it read nothing."""
    if session.model == offline.NAME or not (cost := session.upkeep.extraction_cost()).calls:
        return None
    show_notice("Only plain statements were learned as facts. The model can read the rest.")
    state_cost(cost)
    if not _agreed("Go ahead?", yes, "no call was made. Add --yes, or run `mia extract` later."):
        return None
    learned = run_extraction(session, cost)
    show_notice(f"Learned {count(learned, 'fact')}.", "dim")
    return learned


def _has_a_terminal() -> bool:
    return sys.stdin.isatty()


def _agreed(question: str, yes: bool, otherwise: str) -> bool:
    if yes or _has_a_terminal():
        return confirm(question, yes)
    show_notice(f"There is no terminal to ask in, so {otherwise}")
    return False


def _name(omissions: Omissions) -> None:
    for line in omissions.lines():
        show_notice(one_line(line if line.startswith("Left out") else f"Skipped {line}", 2000))


def _list(lines: list[str], total: int | None = None) -> None:
    for line in lines[:_LISTED]:
        show_notice(f"- {one_line(line, 1000)}")
    if (more := (total or len(lines)) - len(lines[:_LISTED])) > 0:
        show_notice(f"- and {more:,} more")


def _summary(tally: ImportCounts, dropped: int) -> str:
    added = {"message": tally.messages, "fact": tally.facts, "document": tally.documents}
    added |= {"note": tally.notes, "turn": tally.turns}
    others = {
        "replaced": tally.replaced,
        "dropped": dropped,
        "already stored": tally.already_stored,
        "skipped": len(tally.skipped),
    }
    new = ", ".join(count(number, noun) for noun, number in added.items() if number) or "nothing new"
    return "; ".join([f"Imported {new}", *(f"{n:,} {what}" for what, n in others.items() if n)]) + "."
