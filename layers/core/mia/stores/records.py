"""Typed, versioned records on the Table, and the rule for writers that collide."""

import json
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, StringConstraints, TypeAdapter, ValidationError

from mia.errors import MiaError, Unavailable, explain
from mia.language.times import to_utc
from mia.stores.ports import MAX_WRITES, Conflict, Delete, Item, Key, Put, Table

FORMAT = 1
"""Records of any other format are refused, so raising this locks out the previous release at once."""
SHARDS = "0123456789abcdef"
_PAGE = 500
_ATTEMPTS = 60
_REVISION = "_revision"
_FIELDS = TypeAdapter(dict[str, Any])

Time = Annotated[datetime, AfterValidator(to_utc)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]
"""Takes a record's JSON fields from one revision to the next."""

R = TypeVar("R", bound=BaseModel)
T = TypeVar("T")


class Stored(NamedTuple, Generic[R]):
    id: str
    record: R
    version: str


@dataclass(frozen=True)
class Collection(Generic[R]):
    """A family of records. Ids begin with a hex digest, whose first character picks the partition.

    So related records share a prefix and one range reads them, a space's load is spread, and its
    partitions can be listed without a directory.
    """

    name: str
    model: type[R]
    sharded: bool = True
    upgrades: Sequence[Upgrade] = ()
    """Applied when a record is read. A record's revision is the number of upgrades that it has had.

    An earlier release that rewrites a record drops the revision with the other fields that it doesn't
    know, and the record is upgraded again.
    """

    compact: bool = False
    """Fields that have their default are not stored, so a default can never change."""

    @property
    def partitions(self) -> list[str]:
        return [f"{self.name}/{shard}" for shard in SHARDS] if self.sharded else [self.name]

    def key(self, id: str) -> Key:
        return Key(f"{self.name}/{id[0]}" if self.sharded else self.name, id)

    def put(self, id: str, record: R, expect: str | None = None, due: datetime | None = None) -> Put:
        body = record.model_dump_json(exclude_defaults=self.compact)
        if self.upgrades:
            fields = {_REVISION: len(self.upgrades), **json.loads(body)}
            body = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
        return Put(self.key(id), f"{FORMAT}:{body}", expect, due)

    def delete(self, id: str, expect: str | None = None) -> Delete:
        return Delete(self.key(id), expect)

    def get(self, table: Table, id: str) -> Stored[R] | None:
        return self.get_many(table, [id]).get(id)

    def get_many(self, table: Table, ids: Iterable[str]) -> dict[str, Stored[R]]:
        keys = [self.key(id) for id in ids]
        return {key.sort: self._read(item) for key, item in table.get(keys).items()} if keys else {}

    def range(
        self,
        table: Table,
        prefix: str = "",
        *,
        after: str | None = None,
        limit: int | None = None,
        reverse: bool = False,
    ) -> list[Stored[R]]:
        """The records whose ids start with `prefix`, which a sharded collection requires."""
        items = table.range(self.key(prefix).partition, prefix, after=after, limit=limit, reverse=reverse)
        return [self._read(item) for item in items]

    def scan(self, table: Table, after: str | None = None, *, page: int | None = None) -> Iterator[Stored[R]]:
        """Every record in the order of ids, read a page at a time."""
        return (each for records in self.pages(table, after=after, size=page) for each in records)

    def pages(
        self, table: Table, prefix: str = "", *, after: str | None = None, size: int | None = None
    ) -> Iterator[list[Stored[R]]]:
        size = size or _PAGE
        for partition in [self.key(prefix).partition] if prefix else self.partitions:
            if after and partition < self.key(after).partition:
                continue
            while items := table.range(partition, prefix, after=after, limit=size):
                yield [self._read(item) for item in items]
                if len(items) < size:
                    break
                after = items[-1].key.sort

    def store_upgraded(self, table: Table, ids: Iterable[str]) -> None:
        """Write back the records that have an older revision. Don't use it on records with a due time."""
        for item in table.get(map(self.key, ids)).values():
            id, record, version = self._read(item)
            if json.loads(item.body.partition(":")[2]).get(_REVISION, 0) < len(self.upgrades):
                with suppress(Conflict):  # the other writer's record is the newer
                    table.write([self.put(id, record, version)])

    def _read(self, item: Item) -> Stored[R]:
        format, _, body = item.body.partition(":")
        if format != str(FORMAT):
            raise MiaError(f"This memory has format {format[:9]}, and this Mia knows {FORMAT}. Upgrade Mia.")
        try:
            return Stored(item.key.sort, self.model.model_validate_json(self._upgraded(body)), item.version)
        except ValidationError as error:
            raise MiaError(f"The record {'/'.join(item.key)} is damaged: {explain(error)}") from error

    def _upgraded(self, body: str) -> str:
        if not self.upgrades:
            return body
        fields = _FIELDS.validate_json(body)
        for upgrade in self.upgrades[fields.pop(_REVISION, 0) :]:
            fields = upgrade(fields)
        return json.dumps(fields)


def delete_all(table: Table, keys: Iterable[Key]) -> None:
    deletes = [Delete(key) for key in keys]
    for start in range(0, len(deletes), MAX_WRITES):
        table.write(deletes[start : start + MAX_WRITES])


def retry_on_conflict(attempt: Callable[[], T]) -> T:
    """Run a read followed by a conditional write until no other writer comes between them."""
    for number in range(_ATTEMPTS):
        try:
            return attempt()
        except Conflict:
            time.sleep(random.uniform(0, min(0.002 * 2**number, 0.25)))
    raise Unavailable("Too many writers are changing the same thing at once. Try again.")
