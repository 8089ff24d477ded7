"""One model's vectors as a matrix in memory, kept in step with the index's file."""

import sqlite3
from collections.abc import Sequence

import numpy as np

_GONE = -1


class Vectors:
    def __init__(self, embedder: str, size: int) -> None:
        self.model = (embedder, size)
        self._matrix = bytearray()
        self._ids = np.empty(0, dtype=np.int64)
        self._kinds = np.empty(0, dtype=np.int8)
        self._kind_codes: dict[str, int] = {}
        self._last_removal = 0

    def refresh(self, sql: sqlite3.Connection) -> None:
        """Read only what was added or removed since the last call, by this process or another."""
        last_id = int(self._ids[-1]) if len(self._ids) else 0
        ids, kinds = [], []
        for id, kind, vector in sql.execute(
            "SELECT id, kind, vector FROM vectors"
            " WHERE id > ? AND embedder = ? AND length(vector) = ? ORDER BY id",
            (last_id, *self.model),
        ):
            ids.append(id)
            kinds.append(self._kind_codes.setdefault(kind, len(self._kind_codes)))
            self._matrix += vector
        if ids:
            self._ids = np.append(self._ids, ids)
            self._kinds = np.append(self._kinds, np.array(kinds, dtype=np.int8))
        query = "SELECT id, entry FROM removed WHERE id > ? ORDER BY id"
        if removals := sql.execute(query, (self._last_removal,)).fetchall():
            self._last_removal = removals[-1][0]
            self._kinds[np.isin(self._ids, [entry for _, entry in removals])] = _GONE

    def nearest(
        self, vector: bytes, kinds: Sequence[str], limit: int, among: list[int] | None
    ) -> dict[int, float]:
        query = np.frombuffer(vector, dtype="<f4")
        # Unlike `@`, this wakes no BLAS threads, which go on spinning long after so small a task.
        similarity = np.vecdot(np.frombuffer(self._matrix, dtype="<f4").reshape(-1, len(query)), query)
        codes = [code for kind, code in self._kind_codes.items() if not kinds or kind in kinds]
        rows = np.flatnonzero(np.isin(self._kinds, codes))
        if among is not None:
            rows = rows[np.isin(self._ids[rows], among)]
        if len(rows) > limit:
            rows = rows[np.argpartition(-similarity[rows], limit)[:limit]]
        return dict(zip(self._ids[rows].tolist(), similarity[rows].tolist(), strict=True))
