"""What Mia needs from storage. A handle is bound to one space and can reach no other.

Adapters raise `Conflict` when a condition fails, `Unavailable` when the service may come back, and
`MiaError` for anything else that a person can mend.
"""

import re
import secrets
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from mia.errors import InvalidInput, MiaError, Unavailable

# DynamoDB's limits, which hold in both homes so that whatever works on a laptop deploys.
MAX_WRITES = 100
MAX_BODY_BYTES = 380_000
MAX_TRANSACTION_BYTES = 3_800_000
MAX_PARTITION_BYTES = 1900
MAX_SORT_BYTES = 1024

# S3's limit, less the space's prefix, and a file system's for one name.
MAX_PATH_BYTES = 900
MAX_NAME_BYTES = 255

ABSENT = ""
"""The version of an item or a file that does not exist."""

SYSTEM_SPACE = "_system"
"""Holds what belongs to the whole installation. No user's space can have this name."""

SCRATCH_PREFIX = "_doctor-"
"""With hex digits after it, a space that `mia doctor` fills and empties."""

TAG = "_"
"""The prefix of a tag: an index term that describes an entry, such as its date, and is not a word."""

Vector = bytes
"""Little-endian float32, of unit length."""


def check_space(space: str) -> None:
    """A space's name starts keys and paths, so it must hold nothing that could end it early."""
    if space != SYSTEM_SPACE and not re.fullmatch(
        rf"[a-z0-9][a-z0-9_-]{{0,63}}|{SCRATCH_PREFIX}[0-9a-f]{{1,12}}", space
    ):
        raise InvalidInput(
            "A space's name is 1 to 64 of a-z, 0-9, _ and -, and starts with a letter or a digit."
        )


class Conflict(MiaError):
    """Another writer got there first. Nothing was written."""


class Asleep(Unavailable):
    """The index did not answer in time, and is of a kind that sleeps. The request has begun to wake it."""


class Key(NamedTuple):
    partition: str
    sort: str


class Item(NamedTuple):
    key: Key
    body: str
    version: str


@dataclass(frozen=True, slots=True)
class Put:
    key: Key
    body: str
    expect: str | None = None
    """The version that the item must have, `ABSENT`, or None for any."""
    due: datetime | None = None
    """From this time on, `Stores.due` reports the item's partition."""
    version: str = field(default_factory=lambda: secrets.token_hex(8))
    """Random, so that an item deleted and made again never passes for its earlier self."""


@dataclass(frozen=True, slots=True)
class Delete:
    key: Key
    expect: str | None = None


@dataclass(frozen=True, slots=True)
class Check:
    key: Key
    expect: str


Write = Put | Delete | Check


def fits(key: Key) -> bool:
    """Whether an item can have this key. Reading any other finds nothing."""
    return len(key.partition.encode()) <= MAX_PARTITION_BYTES and 0 < len(key.sort.encode()) <= MAX_SORT_BYTES


def check_limits(writes: Sequence[Write]) -> None:
    """Refuse a transaction that either home would refuse."""
    if len(writes) > MAX_WRITES or len({write.key for write in writes}) < len(writes):
        raise ValueError(f"A transaction takes at most {MAX_WRITES} writes, one for each item")
    if not all(fits(write.key) for write in writes):
        raise InvalidInput("This can't be stored: its name is empty or too long.")
    sizes = [len(write.body.encode()) for write in writes if isinstance(write, Put)]
    if max(sizes, default=0) > MAX_BODY_BYTES or sum(sizes) > MAX_TRANSACTION_BYTES:
        raise InvalidInput(f"This is too large to store: a record holds at most {MAX_BODY_BYTES:,} bytes.")


class Table(Protocol):
    """Keyed items. Every read sees every acknowledged write."""

    def get(self, keys: Iterable[Key]) -> dict[Key, Item]:
        """The items that exist, for any number of keys, repeated or not."""

    def range(
        self,
        partition: str,
        prefix: str = "",
        *,
        after: str | None = None,
        limit: int | None = None,
        reverse: bool = False,
    ) -> list[Item]:
        """Items whose sort key has the prefix, in byte order, strictly past `after` in that direction."""

    def write(self, writes: Sequence[Write]) -> None:
        """Apply all the writes or none."""


class File(NamedTuple):
    text: str
    version: str


class Files(Protocol):
    """Text under relative, slash-separated paths."""

    def get(self, path: str) -> File | None: ...

    def put(self, path: str, text: str, expect: str | None = None) -> str:
        """Replace the file whole, and return its new version."""

    def delete(self, path: str) -> None:
        """Remove the file, if it exists, with every earlier version of it."""

    def versions(self, folder: str = "") -> dict[str, str]:
        """The version of each file in or below the folder, by path, leaving out hidden ones."""

    def clear(self) -> None:
        """Remove every file of this space, hidden ones and earlier versions too."""


class Blobs(Protocol):
    """Large files on their way in or out, under paths like those of `Files`."""

    def writing(self, path: str) -> AbstractContextManager[Path]:
        """Where to make the file. It is stored whole if the block ends well, and otherwise not at all."""

    def reading(self, path: str) -> AbstractContextManager[Path]:
        """The file on this machine, under its own name. Raises `NotFound` if there is none."""

    def size(self, path: str) -> int | None: ...

    def address(self, path: str, seconds: int, *, upload_size: int | None = None) -> str | None:
        """A URL that gets the file, or puts one of that size, without a key. None if the store has none."""

    def clear(self, folder: str = "") -> None:
        """Remove every file in or below the folder, with its earlier versions."""


def check_path(path: str) -> None:
    if "\\" in path or any(part in ("", ".", "..") for part in path.split("/")):
        raise ValueError(f"Not a path within a space: {path!r}")
    encoded = path.encode()
    if len(encoded) > MAX_PATH_BYTES or max(map(len, encoded.split(b"/"))) > MAX_NAME_BYTES:
        raise InvalidInput("This file's name is too long.")


def folder_prefix(folder: str) -> str:
    """What the paths in the folder start with."""
    if not folder:
        return ""
    folder = folder.removesuffix("/")
    check_path(folder)
    return f"{folder}/"


def is_hidden(path: str) -> bool:
    """Editors and other tools keep their drafts and settings under such names."""
    return any(part.startswith(".") for part in path.split("/"))


@dataclass(frozen=True, slots=True)
class Entry:
    """One passage of a record, as the index holds it."""

    ref: str
    part: int
    kind: str
    terms: str
    """Analysed by Mia and separated by spaces. An index matches them exactly and analyses nothing."""
    vector: Vector | None = None


@dataclass(frozen=True, slots=True)
class Selector:
    """Selects the entries that meet all of its fields."""

    ref_prefix: str = ""
    tags: tuple[str, str] | None = None
    """The entry holds a tag from the first to the last of these, in byte order."""
    lacking: str | None = None
    """A tag that the entry does not hold."""


Condition = Sequence[Selector]
"""Met by an entry that any of them selects."""


@dataclass(frozen=True, slots=True)
class Query:
    terms: Sequence[str]
    limit: int
    """How many candidates to take by keyword, and as many again by vector."""
    kinds: Sequence[str] = ()
    vector: Vector | None = None
    embedder: str | None = None
    """Only vectors that this model made are compared."""
    timeout: float = 30
    conditions: Sequence[Condition] = ()
    """Candidates meet them all. They apply before the limit, and not to the statistics."""


class Candidate(NamedTuple):
    ref: str
    part: int
    terms: str
    similarity: float | None
    """The cosine, or None for a candidate that is not among the nearest."""


@dataclass(frozen=True, slots=True)
class Found:
    """Candidates, with the space's own statistics, so that BM25 is computed once for both homes."""

    candidates: Sequence[Candidate]
    entries: int
    frequencies: dict[str, int]
    """For each term of the query, how many entries of any kind hold it."""


class Index(Protocol):
    """A copy for finding candidates. It may lag, sleep or be rebuilt."""

    @property
    def lag(self) -> float:
        """Seconds for which an acknowledged write may stay invisible."""

    def replace(self, refs: Sequence[str], entries: Sequence[Entry], embedder: str | None) -> None:
        """Make `entries` all that the index holds for `refs`; a ref without entries is removed."""

    def search(self, query: Query) -> Found: ...

    def clear(self) -> None:
        """Remove everything of this space. It may take `lag` seconds."""


class Stores(Protocol):
    """A home's storage, which hands out the handles."""

    def table(self, space: str) -> Table: ...

    def files(self, space: str) -> Files: ...

    def blobs(self, space: str) -> Blobs: ...

    def index(self, space: str) -> Index: ...

    def due(self, now: datetime) -> set[tuple[str, str]]:
        """Each (space, partition) with an item that is due. It may lag behind the writes."""

    def scrub(self, space: str) -> None:
        """Overwrite what deleted records left behind in the storage, where that is in Mia's hands."""

    def close(self) -> None: ...
