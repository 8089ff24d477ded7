"""Keeps only the most recently used indexes open, since each holds three files and its vectors."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mia.stores.local.index import SqliteIndex
from mia.stores.ports import Entry, Found, Query

MOST_OPEN = 32
"""Well within the 256 files that macOS allows a process by default."""


class IndexPool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: OrderedDict[Path, SqliteIndex] = OrderedDict()
        self._users: Counter[Path] = Counter()

    @contextmanager
    def borrow(self, path: Path) -> Iterator[SqliteIndex]:
        with self._lock:
            index = self._open.setdefault(path, SqliteIndex(path))
            self._open.move_to_end(path)
            self._users[path] += 1
        try:
            yield index
        finally:
            with self._lock:
                self._users -= Counter([path])
            self.close(keep=MOST_OPEN)

    def close(self, keep: int = 0) -> None:
        """Close all but the latest `keep` of those that no one is using."""
        with self._lock:
            idle = [path for path in self._open if path not in self._users]
            closing = [self._open.pop(path) for path in idle[: max(len(idle) - keep, 0)]]
        for index in closing:  # outside the lock, since closing writes to disk
            index.close()


@dataclass(frozen=True)
class PooledIndex:
    """Holds nothing open between calls, so it may be kept for any time."""

    pool: IndexPool
    path: Path
    lag = SqliteIndex.lag

    def replace(self, refs: Sequence[str], entries: Sequence[Entry], embedder: str | None) -> None:
        with self.pool.borrow(self.path) as index:
            index.replace(refs, entries, embedder)

    def search(self, query: Query) -> Found:
        with self.pool.borrow(self.path) as index:
            return index.search(query)

    def clear(self) -> None:
        with self.pool.borrow(self.path) as index:
            index.clear()
