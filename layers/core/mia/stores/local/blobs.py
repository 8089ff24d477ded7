"""The Blobs port on a folder."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mia.errors import NotFound
from mia.stores.local.files import reachable
from mia.stores.ports import check_path, folder_prefix


class BlobFolder:
    def __init__(self, root: Path) -> None:
        self._root = root

    @contextmanager
    def writing(self, path: str) -> Iterator[Path]:
        file = self._file(path)
        with reachable(self._root):
            file.parent.mkdir(parents=True, exist_ok=True)
            # Write in the target's folder, so that `clear` removes the draft even if this process dies.
            with tempfile.TemporaryDirectory(dir=file.parent, ignore_cleanup_errors=True) as folder:
                yield Path(folder, file.name)
                Path(folder, file.name).replace(file)

    @contextmanager
    def reading(self, path: str) -> Iterator[Path]:
        if self.size(path) is None:
            raise NotFound("The stored file is gone.")
        yield self._file(path)

    def size(self, path: str) -> int | None:
        with reachable(self._root), suppress(FileNotFoundError):
            return self._file(path).stat().st_size
        return None

    def address(self, path: str, seconds: int, *, upload_size: int | None = None) -> None:
        return None

    def clear(self, folder: str = "") -> None:
        target = self._root / folder_prefix(folder)
        with reachable(self._root):
            while target.exists():
                with suppress(FileNotFoundError):  # a writer has removed its draft meanwhile
                    shutil.rmtree(target)

    def _file(self, path: str) -> Path:
        check_path(path)
        return self._root / path
