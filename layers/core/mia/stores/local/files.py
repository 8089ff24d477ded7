"""The Files port on a folder that people may read and edit."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from mia.errors import Unavailable
from mia.language.encoding import decode
from mia.stores.ports import ABSENT, Conflict, File, check_path, folder_prefix, is_hidden

_NO_FILE = (FileNotFoundError, IsADirectoryError, NotADirectoryError)
_DRAFT = ".mia-draft-"


class Folder:
    def __init__(self, root: Path, lock: Path) -> None:
        self._root = root
        self._lock = lock

    def get(self, path: str) -> File | None:
        with self._file(path) as file:
            try:
                content = file.read_bytes()
            except _NO_FILE:
                return None
        return File(decode(content), _version(content))

    def put(self, path: str, text: str, expect: str | None = None) -> str:
        content = text.encode()
        with self._file(path) as file:
            file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._lock):
                current = self.get(path)
                if expect is not None and expect != (current.version if current else ABSENT):
                    raise Conflict("The file changed meanwhile.")
                _replace(file, content)
        return _version(content)

    def delete(self, path: str) -> None:
        with self._file(path) as file, FileLock(self._lock), suppress(*_NO_FILE):
            file.unlink()

    def versions(self, folder: str = "") -> dict[str, str]:
        files = (file for file in (self._root / folder_prefix(folder)).rglob("*") if file.is_file())
        paths = sorted(file.relative_to(self._root).as_posix() for file in files)
        return {path: file.version for path in paths if not is_hidden(path) and (file := self.get(path))}

    def clear(self) -> None:
        with reachable(self._root):
            for entry in self._root.glob("*"):
                with FileLock(self._lock):
                    if entry.is_dir() and not entry.is_symlink():
                        shutil.rmtree(entry)
                    else:
                        entry.unlink(missing_ok=True)

    def discard_drafts(self) -> None:
        """Delete the drafts of killed processes. A live process has a draft only while it holds the lock."""
        with reachable(self._root):
            for draft in self._root.rglob(f"{_DRAFT}*"):
                with FileLock(self._lock):
                    draft.unlink(missing_ok=True)

    @contextmanager
    def _file(self, path: str) -> Iterator[Path]:
        check_path(path)
        with reachable(self._root):
            yield self._root / path


@contextmanager
def reachable(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"Can't use the folder {folder}: {error.strerror or error}") from error


def _replace(file: Path, content: bytes) -> None:
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=_DRAFT)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(handle)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
