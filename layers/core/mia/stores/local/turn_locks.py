"""Tracks which turns a live process is running. The OS frees a process's lock even if it is killed."""

import secrets
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from mia.stores.local.files import reachable


class FileTurnLocks:
    """One lock per process, named by a marker file per turn. A lock per turn would use up descriptors."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._mutex = threading.Lock()
        self._turns: Counter[str] = Counter()
        self._process = ""
        self._alive = self._lock(self._process)

    @contextmanager
    def hold(self, turn: str) -> Iterator[None]:
        try:
            self._enter(turn)
            yield
        finally:
            self._leave(turn)

    def is_orphaned(self, turn: str) -> bool:
        with reachable(self._folder):
            for mark in self._folder.glob(f"{turn}.*"):
                lock = self._lock(mark.suffix[1:])
                try:
                    lock.acquire(blocking=False)
                except Timeout:
                    return False
                _discard(lock)
                mark.unlink(missing_ok=True)
        return True

    def _enter(self, turn: str) -> None:
        with self._mutex, reachable(self._folder):
            self._turns[turn] += 1
            if not self._alive.is_locked:
                # A new name each time, since whoever finds the old lock free removes it.
                self._process = secrets.token_hex(8)
                self._alive = self._lock(self._process)
                self._folder.mkdir(parents=True, exist_ok=True)
                self._alive.acquire()
            (self._folder / f"{turn}.{self._process}").touch()

    def _leave(self, turn: str) -> None:
        with self._mutex:
            self._turns -= Counter([turn])
            if turn not in self._turns:
                with suppress(OSError):  # a leftover marker is harmless once the lock is free
                    (self._folder / f"{turn}.{self._process}").unlink()
            if not self._turns:
                _discard(self._alive)

    def _lock(self, process: str) -> FileLock:
        return FileLock(self._folder / f"{process}.lock", thread_local=False)


def _discard(lock: FileLock) -> None:
    lock.release()
    with suppress(OSError):  # another process is looking at it, and removes it next
        Path(lock.lock_file).unlink()
