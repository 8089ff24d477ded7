"""From a path to items, through folders and archives."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import filterfalse
from pathlib import Path

from mia.errors import InvalidInput
from mia.transfer.formats.registry import is_companion, reader_for
from mia.transfer.importing.files import SourceFile, in_archive, in_folder, on_disk, source_of
from mia.transfer.importing.items import ImportOptions, Item, Skipped, Unanswered

MAX_ARCHIVES = 3
"""How deeply zip files may be nested."""
OWN_ARCHIVE = "about-this-archive.md"
"""The first file of what `mia export` writes."""
UNKNOWN_KIND = "Mia doesn't read this kind of file."


def read(
    path: Path,
    options: ImportOptions | None = None,
    *,
    name: str | None = None,
    modified: datetime | None = None,
) -> Iterator[Item]:
    """The same items in the same order each time, in bounded memory. Bad input raises `InvalidInput`.

    `name` stands for the path of a file that is only a copy, such as an upload. It picks the format and
    names the documents. What has no date of its own gets `modified`, or the file's time of modification.
    """
    source, options = name or source_of(path), options or ImportOptions()
    if not path.is_dir():
        file = on_disk(path, source)
        yield from _read(
            replace(file, modified=min(modified, file.modified)) if modified else file, options, 0
        )
        return
    unread: list[Skipped] = []
    files = in_folder(path, source, lambda name, reason: unread.append(Skipped(source=name, reason=reason)))
    yield from unread
    yield from _read_each(files, options, 0)


def _read(file: SourceFile, options: ImportOptions, archives: int) -> Iterator[Item]:
    if reader := reader_for(file):
        yield from reader(file, options)
    elif not file.name.endswith(".zip"):
        yield Skipped(source=file.source, reason=UNKNOWN_KIND)
    elif archives == MAX_ARCHIVES:
        raise InvalidInput(f"{file.source}: archives are nested more than {MAX_ARCHIVES} deep. Unpack it.")
    else:
        with in_archive(file) as files:
            yield from _read_each(files, options, archives + 1)


def _read_each(files: Iterable[SourceFile], options: ImportOptions, archives: int) -> Iterator[Item]:
    """A folder may hold anything, so a file that is invalid from its start is reported as skipped."""
    for file in filterfalse(is_companion, files):
        if about := file.beside(OWN_ARCHIVE) or file.beside(OWN_ARCHIVE, up=1):
            # As plain files it would lose its history, and pass by what has been erased.
            if about is file:
                yield Skipped(
                    source=str(file.path.parent), reason="Import Mia's archive by itself, as a zip."
                )
            continue
        items = _read(file, options, archives)
        try:
            first = next(items, None)
        except Unanswered:
            raise
        except InvalidInput as error:
            yield Skipped(source=file.source, reason=str(error).removeprefix(file.source).lstrip(":, "))
            continue
        if first:
            yield first
            yield from items
