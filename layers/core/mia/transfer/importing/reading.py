"""From a path to items, through folders and archives."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from mia import clock
from mia.errors import InvalidInput
from mia.memory.conversations.messages import NewMessage
from mia.memory.documents.records import NewDocument
from mia.transfer.formats.registry import UNKNOWN_KIND, is_companion, reader_for
from mia.transfer.importing.documents import joined
from mia.transfer.importing.files import SourceFile, in_archive, in_folder, on_disk, source_of
from mia.transfer.importing.items import ImportOptions, Item, LeftOut, Skipped, Unanswered
from mia.transfer.importing.omissions import Omissions

MAX_ARCHIVES = 3
"""How deeply zip files may be nested."""
OWN_ARCHIVE = "about-this-archive.md"
"""The first file of what `mia export` writes."""
HOLDS_NOTHING = "it holds nothing to import."


class FileText(NamedTuple):
    text: str
    notices: list[str]
    """What was left out of it."""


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
    file, options = on_disk(path, name or source_of(path)), options or ImportOptions()
    if modified:
        file = replace(file, modified=min(modified, file.modified))
    yield from _accounted(file, _read_folder(path, file, options) if path.is_dir() else _read(file, options))


def text_of(name: str, content: bytes) -> FileText:
    """One file's text, in the format that its name implies. Raises `InvalidInput` if it gives none."""
    file, omissions = SourceFile(name, len(content), clock.now(), lambda: BytesIO(content)), Omissions()
    items = omissions.noting(_accounted(file, _read(file, ImportOptions(me="nobody", facts=False))))
    text = joined(
        each.text if isinstance(each, NewDocument) else f"{each.speaker}: {each.text}"
        for each in items
        if isinstance(each, NewDocument | NewMessage)
    )
    if not text:
        raise InvalidInput(" ".join(omissions.lines()))
    return FileText(text, omissions.lines())


def _accounted(file: SourceFile, items: Iterable[Item]) -> Iterator[Item]:
    """The file's items and then what it left out, so that no file passes without a word."""
    is_empty = True
    for item in items:
        is_empty = False
        yield item
    if counts := +file.left_out:
        yield LeftOut(source=file.source, counts=counts)
    if is_empty:
        yield Skipped(source=file.source, reason=HOLDS_NOTHING)


def _read(file: SourceFile, options: ImportOptions, archives: int = 0) -> Iterator[Item]:
    if reader := reader_for(file):
        yield from reader(file, options)
    elif not file.name.endswith(".zip"):
        yield Skipped(source=file.source, reason=UNKNOWN_KIND)
    elif archives == MAX_ARCHIVES:
        raise InvalidInput(f"{file.source}: archives are nested more than {MAX_ARCHIVES} deep. Unpack it.")
    else:
        with in_archive(file) as files:
            yield from _read_each(file, files, options, archives + 1)


def _read_folder(path: Path, folder: SourceFile, options: ImportOptions) -> Iterator[Item]:
    unread: list[Skipped] = []
    files = in_folder(path, folder, lambda name, reason: unread.append(Skipped(source=name, reason=reason)))
    yield from unread
    yield from _read_each(folder, files, options, 0)


def _read_each(
    whole: SourceFile, files: Iterable[SourceFile], options: ImportOptions, archives: int
) -> Iterator[Item]:
    """A folder may hold anything, so a file that is invalid from its start is reported as skipped."""
    for file in files:
        if is_companion(file):
            whole.left_out["lists of accounts or settings"] += file.name != "chat.html"
            continue
        if about := file.beside(OWN_ARCHIVE) or file.beside(OWN_ARCHIVE, up=1):
            # As plain files it would lose its history, and pass by what has been erased.
            if about is file:
                yield Skipped(
                    source=str(file.path.parent), reason="Import Mia's archive by itself, as a zip."
                )
            continue
        items = _accounted(file, _read(file, options, archives))
        try:
            first = next(items)
        except Unanswered:
            raise
        except InvalidInput as error:
            yield Skipped(source=file.source, reason=str(error).removeprefix(file.source).lstrip(":, "))
            continue
        yield first
        yield from items
