"""Which spaces may also read which others. Only the owner changes this, and reading is not passed on."""

import re
from collections.abc import Callable

from pydantic import BaseModel

from mia.errors import InvalidInput
from mia.memory.spaces.space import Space, space_names
from mia.stores.ports import ABSENT, SYSTEM_SPACE, Stores, check_space
from mia.stores.records import Collection, retry_on_conflict

MOST_SHARED = 8
"""The most spaces that one space may read, since every question searches each of them."""

_ID = "all"
_KINDS = ("fact", "message", "note", "document", "slot")


class Shares(BaseModel):
    readers: dict[str, list[str]] = {}
    """The readers of each shared space. A name that ends in * matches every space with that prefix."""
    former: dict[str, list[str]] = {}
    """Past readers of each shared space. Their old replies still quote it, so erasures must reach them."""

    def read_by(self, reader: str) -> list[str]:
        shared = (name for name, readers in self.readers.items() if _names(readers, reader))
        return sorted(name for name in shared if name != reader)


SHARES = Collection("shares", Shares, sharded=False)


def shares(stores: Stores) -> Shares:
    stored = SHARES.get(stores.table(SYSTEM_SPACE), _ID)
    return stored.record if stored else Shares()


def shared_with(stores: Stores, reader: str) -> list[str]:
    return shares(stores).read_by(reader)


def ever_read_by(stores: Stores, shared: str) -> list[str]:
    """The spaces that may hold a reply which drew on this one."""
    record = shares(stores)
    readers = [*record.readers.get(shared, []), *record.former.get(shared, [])]
    spaces = space_names(stores) if readers else []
    return [name for name in spaces if name != shared and _names(readers, name)]


def share(stores: Stores, reader: str, shared: str) -> None:
    """Let `reader` read `shared`. The shared space gets strict mode, unless it already has a mode."""
    for name in (reader.removesuffix("*") or "a", shared):
        check_space(name)
        if name.startswith("_"):
            raise InvalidInput(f"The name {name} is reserved.")
    if reader == shared:
        raise InvalidInput("A space reads itself already.")

    def add(record: Shares) -> None:
        record.readers[shared] = sorted({*record.readers.get(shared, []), reader})
        named = {name for readers in record.readers.values() for name in readers}
        if any(len(record.read_by(name)) > MOST_SHARED for name in named):
            raise InvalidInput(f"A space can read {MOST_SHARED} others at most.")

    _change(stores, add)
    space = Space(shared, stores)
    space.update(mode=space.record.mode or "strict")


def unshare(stores: Stores, reader: str, shared: str) -> None:
    def remove(record: Shares) -> None:
        readers = record.readers.get(shared, [])
        if reader not in readers:
            others = f" Its readers are: {', '.join(readers)}." if readers else ""
            raise InvalidInput(f"{shared} is not shared with {reader}.{others}")
        readers.remove(reader)
        record.former[shared] = sorted({*record.former.get(shared, []), reader})

    _change(stores, remove)


def shared_ref(space: str | None, ref: str) -> str:
    """The ref by which a reading space refers to a record of this shared space."""
    return ref.replace("/", f"/{space}@", 1) if space else ref


def is_ref(text: str) -> bool:
    """Whether it has the shape of a ref to one of a space's own records."""
    return bool(re.fullmatch(r"[a-z]+/[0-9a-f][0-9a-f-]{0,80}", text))


def is_stored(ref: str) -> bool:
    """Whether it names something in a memory, and not a page or a tool's result."""
    own = origin(ref)[1]
    return is_ref(own) and own.partition("/")[0] not in ("page", "tool", "attachment")


def origin(ref: str) -> tuple[str | None, str]:
    """The shared space that a ref points into, if any, and the record's ref there."""
    kind, _, id = ref.partition("/")
    space, shared, own = id.partition("@")
    return (space, f"{kind}/{own}") if shared and kind in _KINDS else (None, ref)


def _names(readers: list[str], space: str) -> bool:
    return any(space.startswith(each[:-1]) if each.endswith("*") else space == each for each in readers)


def _change(stores: Stores, change: Callable[[Shares], None]) -> None:
    table = stores.table(SYSTEM_SPACE)

    def attempt() -> None:
        stored = SHARES.get(table, _ID)
        record = stored.record if stored else Shares()
        change(record)
        table.write([SHARES.put(_ID, record, stored.version if stored else ABSENT)])

    retry_on_conflict(attempt)
