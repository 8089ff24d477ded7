"""The Table port on SQLite."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from mia.stores.local.database import Database
from mia.stores.ports import ABSENT, Conflict, Delete, Item, Key, Put, Write, check_limits

SCHEMA = """
CREATE TABLE IF NOT EXISTS items (
    space TEXT NOT NULL, part TEXT NOT NULL, sort TEXT NOT NULL,
    body TEXT NOT NULL, version TEXT NOT NULL, due REAL,
    PRIMARY KEY (space, part, sort)
);
CREATE INDEX IF NOT EXISTS items_due ON items (due) WHERE due IS NOT NULL;
"""
_ONE_ITEM = "FROM items WHERE space = ? AND part = ? AND sort = ?"
_PAST_ALL_TEXT = b"\xff"  # no UTF-8 holds this byte


class SqliteTable:
    def __init__(self, database: Database, space: str) -> None:
        self._database = database
        self._space = space

    def get(self, keys: Iterable[Key]) -> dict[Key, Item]:
        query, keys = f"SELECT body, version {_ONE_ITEM}", list(keys)
        if len(keys) == 1:
            rows = self._database.select(query, (self._space, *keys[0]))
            return {keys[0]: Item(keys[0], *rows[0])} if rows else {}
        with self._database.transaction() as sql:
            return {key: Item(key, *row) for key in keys for row in sql.execute(query, (self._space, *key))}

    def range(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        limit: int | None = None,
        reverse: bool = False,
    ) -> list[Item]:
        low, high = prefix.encode(), prefix.encode() + _PAST_ALL_TEXT
        if after is not None:
            low, high = (low, min(high, after.encode())) if reverse else (max(low, after.encode()), high)
        rows = self._database.select(
            "SELECT sort, body, version FROM items WHERE space = ? AND part = ?"
            " AND sort BETWEEN CAST(? AS TEXT) AND CAST(? AS TEXT) AND sort IS NOT ?"
            f" ORDER BY sort {'DESC' if reverse else 'ASC'} LIMIT ?",
            (self._space, partition, low, high, after, -1 if limit is None else limit),
        )
        return [Item(Key(partition, sort), body, version) for sort, body, version in rows]

    def write(self, writes: Sequence[Write]) -> None:
        check_limits(writes)
        with self._database.transaction(write=True) as sql:
            for write in writes:
                key = (self._space, *write.key)
                if write.expect is not None:
                    row = sql.execute(f"SELECT version {_ONE_ITEM}", key).fetchone()
                    if (row[0] if row else ABSENT) != write.expect:
                        raise Conflict(f"An item in {write.key.partition} changed meanwhile.")
                if isinstance(write, Put):
                    due = write.due and write.due.timestamp()
                    values = (*key, write.body, write.version, due)
                    sql.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?)", values)
                elif isinstance(write, Delete):
                    sql.execute(f"DELETE {_ONE_ITEM}", key)


def due_partitions(database: Database, now: datetime) -> set[tuple[str, str]]:
    query = "SELECT DISTINCT space, part FROM items INDEXED BY items_due WHERE due <= ?"
    return set(database.select(query, (now.timestamp(),)))
