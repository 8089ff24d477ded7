"""A space's own record, the directory of spaces, and the epoch that ends when a space is wiped."""

import hashlib
import json
import random
import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pydantic import BaseModel, Field

from mia.errors import Erased
from mia.memory.spaces.hidden import hidden_by
from mia.prompts import Mode
from mia.stores.jobs import Lane
from mia.stores.overlap import Start, at_once
from mia.stores.ports import (
    ABSENT,
    SCRATCH_PREFIX,
    SYSTEM_SPACE,
    Check,
    Conflict,
    Item,
    Key,
    Put,
    Stores,
    Table,
    Write,
)
from mia.stores.records import SHARDS, Collection, retry_on_conflict

_ID = "space"
_MOST_SPEAKERS = 100


class SpaceRecord(BaseModel):
    salt: str = Field(default_factory=lambda: secrets.token_hex(16))
    mode: Mode | None = None
    daily_tokens: int | None = None
    instructions: str | None = None
    """The owner's, for every turn."""
    embedder: str | None = None
    """The model that made the vectors in the index."""
    speakers: list[str] = []
    """Salted digests of the words in the latest speakers' names."""
    told_of_offline_model: bool = False
    listeners: dict[str, list[str]] = {}
    """The events that each webhook destination gets, by its id."""
    epoch: int = 0
    """Goes up when a wipe begins and again when it ends, so it is odd in between."""
    families: list[str] = []
    """Every family of partitions ever written to, so that a wipe can miss none."""
    migrated: int = 0
    """The last migration that has been through all of its records."""
    hiding: list[str] = []
    """The erasures whose records are yet to be removed."""


class Listed(BaseModel):
    """An empty record, for collections in which only the key and version matter."""


SPACE = Collection("space", SpaceRecord, sharded=False)
DIRECTORY = Collection("spaces", Listed, sharded=False)
EPOCHS = Collection("epochs", Listed)
"""Copies of the epoch, as item versions. Each write checks a random one, to avoid a hot item."""


def space_names(stores: Stores) -> list[str]:
    names = (each.id for each in DIRECTORY.scan(stores.table(SYSTEM_SPACE)))
    return [name for name in names if not name.startswith(SCRATCH_PREFIX)]


def names_with_prefix(stores: Stores, prefix: str, after: str | None, limit: int) -> list[str]:
    return [each.id for each in DIRECTORY.range(stores.table(SYSTEM_SPACE), prefix, after=after, limit=limit)]


def space_exists(stores: Stores, name: str) -> bool:
    return SPACE.get(stores.table(name), _ID) is not None


def stored_record(stores: Stores, name: str) -> SpaceRecord:
    """Read the space's record without creating the space."""
    stored = SPACE.get(stores.table(name), _ID)
    return stored.record if stored else SpaceRecord()


class Space:
    """A handle on a space. Its writes fail if a wipe has begun or ended since it was opened."""

    def __init__(self, name: str, stores: Stores, *, sees_hidden: bool = False) -> None:
        self.name = name
        self._stores = stores
        self._table = stores.table(name)
        self.start: Start = getattr(stores, "start", at_once)
        self.record = self.reload()
        self._epoch = self.record.epoch
        self._sees_hidden = sees_hidden
        self._hidden: tuple[list[str], set[Key]] = ([], set())
        self.table: Table = _Guarded(self._table, self._write, lambda: self.hidden)
        self.whole_table: Table = _Guarded(self._table, self._write, set)
        """Like `table`, but includes hidden records, which a writer must not mistake for absent ones."""

    @property
    def hidden(self) -> set[Key]:
        """The keys that erasures were hiding when the space's record was last read."""
        if not self._sees_hidden and (ids := self.record.hiding) != self._hidden[0]:
            self._hidden = (ids, {key for id in ids for key in hidden_by(self._table, id)})
        return self._hidden[1]

    def hide(self, erasure_id: str) -> None:
        self._change(lambda record: {"hiding": sorted({*record.hiding, erasure_id})})

    def stop_hiding(self, erasure_id: str) -> None:
        self._change(lambda record: {"hiding": [id for id in record.hiding if id != erasure_id]})

    def add_speakers(self, digests: Sequence[str]) -> None:
        def added(record: SpaceRecord) -> dict[str, Any]:
            return {"speakers": list(dict.fromkeys([*digests, *record.speakers]))[:_MOST_SPEAKERS]}

        self._change(added)

    def reload(self) -> SpaceRecord:
        """Read the record, making it on first use."""
        return self.update()

    def update(self, **changes: Any) -> SpaceRecord:
        return self._change(lambda record: changes)

    def digest(self, *parts: object, length: int = 32) -> str:
        """An id that is the same for the same parts. It is salted, so that it reveals nothing of them."""
        hashed = hashlib.blake2b(
            json.dumps(parts, sort_keys=True).encode(), key=self.record.salt.encode(), digest_size=16
        )
        return hashed.hexdigest()[:length]

    @property
    def is_being_wiped(self) -> bool:
        return self._epoch % 2 == 1

    def is_stale(self) -> bool:
        """Whether a wipe has begun or ended since this was opened."""
        return self.reload().epoch != self._epoch

    def begin_wipe(self) -> list[str]:
        """Refuse all writes until `end_wipe`, and list the partitions that may hold something."""
        record = self._change(lambda record: {"epoch": record.epoch | 1})
        return [
            family + shard for family in record.families for shard in (SHARDS if family[-1] == "/" else [""])
        ]

    def end_wipe(self) -> None:
        fresh = SpaceRecord().model_dump(include={"salt", "embedder", "hiding", "speakers"})
        self._change(lambda record: {"epoch": record.epoch + record.epoch % 2, **fresh})

    def _change(self, changes: Callable[[SpaceRecord], dict[str, Any]]) -> SpaceRecord:
        def attempt() -> SpaceRecord:
            stored = SPACE.get(self._table, _ID)
            if stored is None:
                self._stores.table(SYSTEM_SPACE).write([DIRECTORY.put(self.name, Listed())])
            before = stored.record if stored else SpaceRecord()
            record = before.model_copy(update=update) if (update := changes(before)) else before
            if not stored or (update and record != before):
                writes = [SPACE.put(_ID, record, stored.version if stored else ABSENT)]
                if record.epoch != before.epoch:
                    copies = (EPOCHS.put(shard, Listed()) for shard in SHARDS)
                    writes += (Put(copy.key, copy.body, version=str(record.epoch)) for copy in copies)
                self._table.write(writes)
            return record

        self.record = retry_on_conflict(attempt)
        return self.record

    def _write(self, writes: Sequence[Write]) -> None:
        families = {_family(write.key) for write in writes if isinstance(write, Put)} - _WIPE_FAMILIES
        if not families:
            self._table.write(writes)
            return
        if self.is_being_wiped:
            raise Erased(_WIPED)
        if not families.issubset(self.record.families):
            self._change(lambda record: {"families": sorted({*record.families, *families})})
        same_epoch = Check(EPOCHS.key(random.choice(SHARDS)), str(self._epoch) if self._epoch else ABSENT)
        try:
            self._table.write([*writes, same_epoch])
        except Conflict as conflict:
            if self.is_stale():
                raise Erased(_WIPED) from conflict
            raise


_WIPED = "This memory was erased meanwhile."
# A wipe's own jobs skip the epoch check, since they are written while the epoch changes.
_WIPE_FAMILIES = {lane.collection.name for lane in (Lane.WIPE, Lane.PURGE)}


def _family(key: Key) -> str:
    """The partition, less its shard."""
    return (
        key.partition[:-1] if key.partition[-2:-1] == "/" and key.partition[-1] in SHARDS else key.partition
    )


class _Guarded:
    """A table that leaves out hidden items, and sends writes through a function that checks the epoch."""

    def __init__(
        self, table: Table, write: Callable[[Sequence[Write]], None], hidden: Callable[[], set[Key]]
    ) -> None:
        self._table = table
        self._write = write
        self._hidden = hidden

    def get(self, keys: Iterable[Key]) -> dict[Key, Item]:
        hidden = self._hidden()
        return self._table.get(key for key in keys if key not in hidden)

    def range(self, partition: str, prefix: str = "", **bounds: Any) -> list[Item]:
        if not (hidden := self._hidden()):
            return self._table.range(partition, prefix, **bounds)
        limit, shown = bounds.get("limit"), list[Item]()
        while True:
            items = self._table.range(partition, prefix, **bounds)
            shown += (item for item in items if item.key not in hidden)
            if not limit or len(items) < bounds["limit"] or len(shown) >= limit:
                return shown[:limit]
            bounds |= {"after": items[-1].key.sort, "limit": 2 * bounds["limit"]}

    def write(self, writes: Sequence[Write]) -> None:
        self._write(writes)
