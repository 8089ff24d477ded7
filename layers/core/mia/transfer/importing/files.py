"""The files in a folder or a zip archive, alike to their readers."""

import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from mia import clock
from mia.errors import InvalidInput
from mia.memory.documents.records import numbered

MAX_FILES = 1_000_000
MAX_UNPACKED = 50 * 10**9
MAX_RATIO = 500
"""Exports pack about 10 to 1. Only a file of one repeated byte comes near 1,000."""
_IN_MEMORY = 16 * 2**20
_LITTER = re.compile(r"__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|\.DS_Store|\._.*|~\$.*")
_HIDDEN = "hidden files"


@dataclass(frozen=True, eq=False)
class SourceFile:
    source: str
    """Its whole path, through any archives, as messages and documents name it."""
    size: int
    modified: datetime
    opener: Callable[[], IO[bytes]]
    among: dict[str, "SourceFile"] = field(default_factory=dict, repr=False)
    """By source, the files that it came with."""
    left_out: Counter[str] = field(default_factory=Counter)
    """Where its reader counts what it passes over, for `LeftOut`."""

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.source)

    @property
    def name(self) -> str:
        return self.path.name.lower()

    def beside(self, name: str, up: int = 0) -> "SourceFile | None":
        return self.among.get(str(self.path.parents[up] / name)) if up < len(self.path.parents) else None

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise InvalidInput(f"{self.source}: the archive is damaged or cut short.") from error
        except OSError as error:
            raise InvalidInput(f"{self.source}: it can't be read. {error.strerror or error}.") from error

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """Each step back in a packed file would unpack it again from its start."""
        with self.open() as stream:
            if not isinstance(stream, zipfile.ZipExtFile):
                yield stream
                return
            with tempfile.SpooledTemporaryFile(_IN_MEMORY) as copy:
                shutil.copyfileobj(stream, copy)
                copy.seek(0)
                yield copy


def source_of(path: Path) -> str:
    return _text(path.resolve().as_posix())


def on_disk(path: Path, source: str, among: dict[str, SourceFile] | None = None) -> SourceFile:
    try:
        status = path.stat()
    except OSError as error:
        raise InvalidInput(f"{path}: it can't be read. {error.strerror}.") from error
    modified = min(datetime.fromtimestamp(status.st_mtime, UTC), clock.now())
    return SourceFile(
        source, status.st_size, modified, lambda: path.open("rb"), {} if among is None else among
    )


def in_folder(folder: Path, whole: SourceFile, unread: Callable[[str, str], None]) -> list[SourceFile]:
    """Links to folders are not followed, so there are no loops. `unread` is told what was left out."""
    source = whole.source
    files: dict[str, SourceFile] = {}

    def named(path: Path) -> str:
        return str(PurePosixPath(source, _text(path.relative_to(folder).as_posix())))

    def refused(error: OSError) -> None:
        unread(named(Path(error.filename)), f"it can't be read. {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refused):
        whole.left_out[_HIDDEN] += sum(map(_is_hidden, (*folders, *names)))
        folders[:] = filter(_is_wanted, folders)
        for path in (Path(parent, name) for name in (*folders, *filter(_is_wanted, names))):
            if path.is_file():
                files[named(path)] = on_disk(path, named(path), files)
            elif path.is_symlink() or not path.is_dir():
                unread(named(path), "it is a link or a device, not a file.")
        _check_count(source, len(files))
    return [files[each] for each in sorted(files)]


@contextmanager
def in_archive(file: SourceFile) -> Iterator[list[SourceFile]]:
    """The files in a zip. None is written under its own name, so path traversal is impossible."""
    with file.seekable() as stream, zipfile.ZipFile(stream) as archive:
        entries = [each for each in archive.infolist() if not each.is_dir()]
        _check_count(file.source, len(entries))
        unpacked = sum(each.file_size for each in entries)
        if unpacked > min(MAX_UNPACKED, max(MAX_RATIO * file.size, _IN_MEMORY)):
            raise InvalidInput(
                f"{file.source}: it unpacks to {unpacked:,} bytes. The limit is {MAX_RATIO} times"
                f" its size, and {MAX_UNPACKED // 10**9} GB. If that is right, unpack it first."
            )
        files: dict[str, SourceFile] = {}
        hidden, seen, uses = set(), set(), Counter[str]()
        for entry in entries:
            parts = [part for part in entry.filename.replace("\\", "/").split("/") if part.strip(".")]
            source = "/".join([file.source, *parts])
            if unwanted := [depth for depth, part in enumerate(parts) if not _is_wanted(part)]:
                hidden.add(tuple(parts[: unwanted[0] + 1]))
            elif (source, entry.CRC) not in seen:
                seen.add((source, entry.CRC))
                name = source
                while source in files:  # a zip may hold one name twice
                    uses[name] += 1
                    source = numbered(name, uses[name] + 1)
                opener = partial(_open_entry, archive, entry, source)
                files[source] = SourceFile(source, entry.file_size, _packed_at(entry, file), opener, files)
        file.left_out[_HIDDEN] = sum(_is_hidden(each[-1]) for each in hidden)
        yield [files[each] for each in sorted(files)]


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, source: str) -> IO[bytes]:
    try:
        return archive.open(entry)
    except RuntimeError as error:
        raise InvalidInput(f"{source}: it has a password or an unknown packing. Unpack it first.") from error


def _packed_at(entry: zipfile.ZipInfo, archive: SourceFile) -> datetime:
    try:
        return min(datetime(*entry.date_time, tzinfo=UTC), clock.now())
    except ValueError:
        return archive.modified


def _check_count(source: str, files: int) -> None:
    if files > MAX_FILES:
        raise InvalidInput(f"{source}: it holds more than {MAX_FILES:,} files. Import it in parts.")


def _is_wanted(name: str) -> bool:
    return not (_is_hidden(name) or _LITTER.fullmatch(name))


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") or name == "node_modules") and not _LITTER.fullmatch(name)


def _text(name: str) -> str:
    """A file's name need not be UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")
