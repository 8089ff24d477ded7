"""An erasure's list of what has to go, and of how far it has come. It holds ids, and no one's text."""

import secrets
from collections import defaultdict
from collections.abc import Iterable

from mia.memory.spaces.hidden import MARKS, Marks
from mia.stores.ports import Table
from mia.stores.records import delete_all

_IDS_A_ROW = 1000


class ErasureManifest:
    """Sets of ids, by kind of mark. `Mark` in `plan.py` explains each kind."""

    def __init__(self, table: Table, erasure_id: str) -> None:
        self._table = table
        self.id = erasure_id
        self._marked: defaultdict[str, set[str]] = defaultdict(set)
        for stored in MARKS.range(table, erasure_id):
            self._marked[stored.record.kind].update(stored.record.ids)

    def __getitem__(self, kind: str) -> set[str]:
        return self._marked[kind]

    def mark(self, kind: str, ids: Iterable[str]) -> None:
        new = sorted(set(ids) - self[kind])
        for start in range(0, len(new), _IDS_A_ROW):
            marks = Marks(kind=kind, ids=new[start : start + _IDS_A_ROW])
            self._table.write([MARKS.put(f"{self.id}-{kind}-{secrets.token_hex(6)}", marks)])
        self[kind].update(new)

    def discard(self) -> None:
        delete_all(self._table, (MARKS.key(stored.id) for stored in MARKS.range(self._table, self.id)))
