"""The laptop's stores: SQLite and a folder."""

from contextlib import closing
from datetime import datetime
from pathlib import Path

from mia.stores.local.blobs import BlobFolder
from mia.stores.local.database import Database
from mia.stores.local.files import Folder
from mia.stores.local.index_pool import IndexPool, PooledIndex
from mia.stores.local.table import SCHEMA, SqliteTable, due_partitions
from mia.stores.ports import check_space


class LocalStores:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._database = Database(home / "mia.db", SCHEMA)
        self._indexes = IndexPool()

    def table(self, space: str) -> SqliteTable:
        check_space(space)
        return SqliteTable(self._database, space)

    def files(self, space: str) -> Folder:
        check_space(space)
        return Folder(self._home / "spaces" / space, lock=self._home / "files.lock")

    def blobs(self, space: str) -> BlobFolder:
        check_space(space)
        return BlobFolder(self._home / "transfers" / space)

    def index(self, space: str) -> PooledIndex:
        check_space(space)
        return PooledIndex(self._indexes, self._index_path(space))

    def due(self, now: datetime) -> set[tuple[str, str]]:
        return due_partitions(self._database, now)

    def scrub(self, space: str) -> None:
        check_space(space)
        self.files(space).discard_drafts()
        self._database.scrub()
        with closing(Database(self._index_path(space), schema="")) as index:
            index.scrub()

    def close(self) -> None:
        self._database.close()
        self._indexes.close()

    def _index_path(self, space: str) -> Path:
        return self._home / "index" / f"{space}.db"
