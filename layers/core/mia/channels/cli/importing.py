"""`mia import`."""

import pickle
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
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
from mia.errors import InvalidInput, MiaError
from mia.llm import offline
from mia.memory.documents.records import NewDocument
from mia.memory.metadata import Metadata
from mia.service import checked
from mia.stores.jobs import Lane
from mia.transfer.archive.container import is_archive
from mia.transfer.importing import ImportCounts, ImportOptions, Item, Skipped, batches, read
from mia.transfer.importing.files import source_of
from mia.transfer.importing.reading import UNKNOWN_KIND

_LISTED = 10


def import_files(
    paths: Annotated[list[Path], typer.Argument(help="Exports, .jsonl, .csv, documents, folders or zips.")],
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
    with open_session(space) as session:
        options = checked(ImportOptions, user=session.importer().user, me=me, day_first=day_first)
        archives = list(filter(is_archive, paths))
        paths = [path for path in paths if path not in archives]
        with _checked(paths, options, pairs(metadata)) as found:
            _name(found.skipped)
            tally = import_archives(session, archives) + _store(session, found)
        _name(tally.skipped)
        tally.skipped += found.skipped
        dropped = 0 if keep_deleted else _offer_to_drop(session, paths, found.sources, yes)
        if not (found.total or dropped or archives):
            raise InvalidInput("There is nothing to import.")
        if not as_json:
            print(_summary(tally, dropped), flush=True)
        _index(session)
        learned = None if no_extract else _offer_to_extract(session, yes)
    if as_json:
        show_json({"added": tally.added, **dict(tally), "dropped": dropped, "extracted": learned})


@dataclass
class _Found:
    """The items wait on disk, so that memory stays bounded and no file is parsed twice."""

    spool: IO[bytes]
    total: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    sources: set[str] = field(default_factory=set)

    def add(self, item: Item) -> None:
        if isinstance(item, NewDocument | Skipped):
            self.sources.add(item.source)
        if isinstance(item, Skipped):
            self.skipped.append(item)
        else:
            pickle.dump(item, self.spool)
            self.total += 1

    def __iter__(self) -> Iterator[Item]:
        self.spool.seek(0)
        return (pickle.load(self.spool) for _ in range(self.total))


@contextmanager
def _checked(paths: list[Path], options: ImportOptions, metadata: Metadata) -> Iterator[_Found]:
    """Everything is read first, so that a bad line stores nothing."""
    with tempfile.TemporaryFile() as spool:
        found = _Found(spool)
        with meter("Reading") as advance:
            for item in (each for path in paths for each in read(path, options)):
                if metadata and not isinstance(item, Skipped):
                    item.metadata = item.metadata or metadata
                try:
                    found.add(item)
                except OSError as error:
                    raise MiaError(f"Can't write to {tempfile.gettempdir()}: {error.strerror}.") from error
                advance(1)
        yield found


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


def _agreed(question: str, yes: bool, otherwise: str) -> bool:
    if yes or sys.stdin.isatty():
        return confirm(question, yes)
    show_notice(f"There is no terminal to ask in, so {otherwise}")
    return False


def _name(skipped: list[Skipped]) -> None:
    for each in skipped:
        if each.reason != UNKNOWN_KIND:
            show_notice(f"Skipped {one_line(str(each), 1500)}")
    if unknown := [each.source for each in skipped if each.reason == UNKNOWN_KIND]:
        show_notice(f"Skipped {count(len(unknown), 'file')} of a kind that Mia doesn't read:")
        _list(unknown)


def _list(sources: list[str]) -> None:
    for source in sources[:_LISTED]:
        show_notice(f"- {one_line(source, 1000)}")
    if len(sources) > _LISTED:
        show_notice(f"- and {len(sources) - _LISTED:,} more")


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
