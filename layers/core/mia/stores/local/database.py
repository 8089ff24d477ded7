"""A SQLite file that threads and processes share."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from mia.errors import MiaError, Unavailable


class Database:
    def __init__(self, path: Path, schema: str, remedy: str = "") -> None:
        self._path = path
        self._schema = schema
        self._remedy = remedy
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with self._connected() as connection, connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection

    def select(self, query: str, values: Sequence[object]) -> list[Any]:
        """One statement, which sees one state without the cost of beginning and ending a transaction."""
        with self._connected() as connection:
            return connection.execute(query, values).fetchall()

    def scrub(self) -> None:
        """Vacuum and empty the WAL. secure_delete misses the WAL, and old copies of rows that have moved."""
        with self._connected() as connection:
            connection.execute("VACUUM")
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise Unavailable(f"Another program is reading {self._path}, so its log can't be emptied yet.")

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._connect()
                yield self._connection
            except (sqlite3.OperationalError, OSError) as error:
                # SQLite reports some writes to a full disk as a plain I/O error.
                hint = ". Is the disk full?" if "disk I/O error" in str(error) else ""
                raise Unavailable(f"Can't use {self._path}: {error}{hint}") from error
            except sqlite3.DatabaseError as error:
                raise MiaError(
                    f"{self._path} is damaged, or is not Mia's: {error}. {self._remedy}".strip()
                ) from error

    def _connect(self) -> sqlite3.Connection:
        for folder in reversed(self._path.parents[:2]):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(self._path, timeout=30, isolation_level=None, check_same_thread=False)
        # Switching to WAL ignores the busy timeout, so processes that start together take turns.
        with FileLock(self._path.with_suffix(".lock")):
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA secure_delete = ON")
            connection.executescript(self._schema)
        return connection

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None
