"""The zip around an archive's files, written and read a piece at a time."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import IO, Generic, NamedTuple, Self, TypeVar
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, ValidationError

from mia import clock
from mia.errors import InvalidInput, explain
from mia.transfer.archive.lines import FILE_OF, FORMAT, KIND, LINES, MANIFEST, README, REMINDER_FILE, Manifest
from mia.transfer.archive.owner import Renaming
from mia.transfer.importing.speech import NOBODY

MAX_UNPACKED_BYTES = 20 * 2**30
MAX_RECORD_BYTES = 64 * 2**20
_BLOCK = 2**20
_BATCH_LINES = 200
_DAMAGE = (BadZipFile, zlib.error, EOFError, UnicodeError, NotImplementedError)

L = TypeVar("L", bound=BaseModel)


class Chunk(NamedTuple):
    """A piece of a file. A file's chunks follow each other."""

    name: str
    content: bytes


def pack(path: Path, chunks: Iterable[Chunk], space: str) -> Manifest:
    lines = Counter({name: 0 for name in LINES if name != REMINDER_FILE})
    with ZipFile(path, "w") as archive:
        for name, pieces in groupby(chunks, key=lambda chunk: chunk.name):
            with archive.open(_entry(name), "w", force_zip64=name in LINES) as file:
                for piece in pieces:
                    file.write(piece.content)
                    if name in LINES:
                        lines[name] += piece.content.count(b"\n")
        manifest = Manifest(space=space, exported_at=clock.now(), lines=lines)
        archive.writestr(_entry(MANIFEST), manifest.model_dump_json(indent=2) + "\n")
    return manifest


def unpack(path: Path) -> Iterator[Chunk]:
    """The chunks that `pack` was given, cut anew."""
    with ZipFile(path) as archive:
        for name in archive.namelist():
            if name != MANIFEST:
                with archive.open(name) as file:
                    yield Chunk(name, b"")
                    while content := file.read(_BLOCK):
                        yield Chunk(name, content)


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name, clock.now().timetuple()[:6])
    entry.compress_type = ZIP_DEFLATED
    entry.external_attr = 0o600 << 16
    return entry


def is_archive(path: Path) -> bool:
    """Whether the file is Mia's archive. Its first bytes count too, so a truncated archive is recognised."""
    try:
        with path.open("rb") as file:
            start = file.read(30 + len(README))
        if start.startswith(b"PK") and start[30:] == README.encode():
            return True
        with ZipFile(path) as archive, archive.open(_folder(archive) + MANIFEST) as manifest:
            return KIND.encode() in manifest.read(_BLOCK)
    except (OSError, KeyError, RuntimeError, *_DAMAGE):
        return False  # the other importers say what is wrong with it


def _folder(archive: ZipFile) -> str:
    """An archive that was unpacked and zipped again has all its files in one folder."""
    names = [
        each for each in archive.namelist() if not each.startswith(("__MACOSX/", ".")) and each[-1:] != "/"
    ]
    folder = min((each for each in names if each.endswith(f"/{MANIFEST}")), key=len, default="")
    folder = folder.removesuffix(MANIFEST)
    return folder if all(each.startswith(folder) for each in names) else ""


class Lines(NamedTuple, Generic[L]):
    """Not parsed until needed, so that an import which resumes passes over them quickly."""

    model: type[L]
    place: str
    numbered: list[tuple[int, bytes]]
    renaming: Renaming | None = None

    def parse(self) -> list[L]:
        lines = [self._parse(*each) for each in self.numbered]
        return self.renaming.apply(lines) if self.renaming else lines

    def _parse(self, number: int, line: bytes) -> L:
        try:
            return self.model.model_validate_json(line)
        except ValidationError as error:
            raise InvalidInput(f"{self.place}, line {number}: {explain(error)[:300]}") from error


class Archive:
    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        with self._undamaged():
            self._zip = ZipFile(path)
        folder = _folder(self._zip)
        self._entries = {each.filename.removeprefix(folder): each for each in self._zip.infolist()}
        self._renaming: Renaming | None = None
        try:
            self.manifest = self._read_manifest()
        except InvalidInput:
            self.close()
            raise

    def close(self) -> None:
        self._zip.close()

    def owned_by(self, user: str, me: str | None) -> Self:
        """From here on, what the archive says of `me` is read as the user's."""
        self._renaming = Renaming(me, user) if me and me.lower() != NOBODY else None
        return self

    def batches(self, model: type[L]) -> Iterator[Lines[L]]:
        name = FILE_OF[model]
        batch, size = Lines(model, f"{self.name}, {name}", [], self._renaming), 0
        for number, line in self._lines(name):
            batch.numbered.append((number, line))
            size += len(line)
            if len(batch.numbered) == _BATCH_LINES or size > _BLOCK:
                yield batch
                batch, size = batch._replace(numbered=[]), 0
        if batch.numbered:
            yield batch

    def note(self, path: str) -> str | None:
        """A note's text, or None for a note that was removed during the export."""
        return self._text(path) if path in self._entries else None

    def _text(self, name: str) -> str:
        with self._open(name) as file:
            return self._bounded(file.read(MAX_RECORD_BYTES + 1), name).decode("utf-8-sig")

    def _lines(self, name: str) -> Iterator[tuple[int, bytes]]:
        expected, number = self.manifest.lines.get(name, 0), 0
        if expected or name in self._entries:
            with self._open(name) as file:
                while line := file.readline(MAX_RECORD_BYTES + 1):
                    number += 1
                    yield number, self._bounded(line, f"{name}, line {number}")
        if number != expected:
            raise InvalidInput(
                f"{self.name}: {name} has {number:,} lines, but its manifest says {expected:,}."
            )

    def _read_manifest(self) -> Manifest:
        if sum(entry.file_size for entry in self._zip.infolist()) > MAX_UNPACKED_BYTES:
            raise InvalidInput(f"{self.name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes, the limit.")
        try:
            fields = json.loads(self._text(MANIFEST))
            # First, since a newer manifest may differ in any other field.
            if fields["format"] > FORMAT:
                raise InvalidInput(
                    f"{self.name} has format {fields['format']}, and this Mia knows {FORMAT}. Upgrade Mia."
                )
            manifest = Manifest(**fields)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise InvalidInput(f"{self.name}: its {MANIFEST} is not that of a Mia archive.") from error
        if unknown := manifest.lines.keys() - LINES.keys():
            raise InvalidInput(
                f"{self.name} holds {min(unknown)[:80]}, which this Mia can't read. Upgrade Mia."
            )
        return manifest

    def _bounded(self, content: bytes, place: str) -> bytes:
        if len(content) > MAX_RECORD_BYTES:
            raise InvalidInput(f"{self.name}, {place}: it is longer than {MAX_RECORD_BYTES:,} bytes.")
        return content

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        entry = self._entries.get(name)
        if entry is None:
            raise InvalidInput(f"{self.name} lacks its file {name}.")
        if entry.flag_bits & 1:
            raise InvalidInput(f"{self.name} is protected by a password. Zip it again without one.")
        with self._undamaged(), self._zip.open(entry) as file:
            yield file

    @contextmanager
    def _undamaged(self) -> Iterator[None]:
        try:
            yield
        except (OSError, *_DAMAGE) as error:
            raise InvalidInput(
                f"{self.name} is cut short or damaged ({error}). Copy or export it again."
            ) from error
