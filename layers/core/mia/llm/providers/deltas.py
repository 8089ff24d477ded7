"""Puts a stream's events together into the answer that the API would have sent in one piece."""

from abc import ABC, abstractmethod
from typing import Any

from mia.llm.clients import Json
from mia.llm.types import Usage

_TEXTS = {"content", "text", "refusal", "arguments", "partial_json", "input"}
_TEXTS |= {"thinking", "reasoning", "reasoning_content", "summary"}


class Accumulator(ABC):
    """The SDKs' own pass half a call's arguments for the whole, or fail on calls that have no index."""

    def __init__(self) -> None:
        self.is_complete = False
        """The event that ends an answer has come."""
        self.pieces: list[str] = []
        """The answer's text, without its reasoning and calls."""

    @abstractmethod
    def add(self, event: Json) -> None: ...

    @abstractmethod
    def answer(self) -> Json:
        """As much of it as has come."""

    @abstractmethod
    def usage(self) -> Usage:
        """The counts that have come."""


class _Pieces(list[str]):
    """A string that is still growing. Appending to a real one would copy it each time."""


def merge(into: Json, delta: Json) -> None:
    """Add a delta's fields to those before it. `assembled` gives the result."""
    for name, value in delta.items():
        known = into.get(name)
        if isinstance(value, str):
            if not isinstance(known, _Pieces):
                known = into[name] = _Pieces()
            # A label such as a role or an id may be repeated in every delta.
            if value and (name in _TEXTS or known != [value]):
                known.append(value)
        elif isinstance(value, dict):
            merge(into.setdefault(name, {}), value)
        elif isinstance(value, list):
            for item in value:
                _merge_item(into.setdefault(name, []), item)
        elif isinstance(value, bytes):
            into[name] = (known or b"") + value
        elif value is not None:
            into[name] = value


def assembled(value: Any) -> Any:
    if isinstance(value, _Pieces):
        return joined(value)
    if isinstance(value, dict):
        return {name: assembled(each) for name, each in value.items()}
    return [assembled(each) for each in value] if isinstance(value, list) else value


def joined(pieces: list[str]) -> str:
    """JSON writes an emoji as two escapes, which a server may send in different deltas."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _merge_item(items: list[Any], item: Any) -> None:
    """Text that has the index and type of the item before it continues that item."""
    if not isinstance(item, dict):
        items.append(item)
        return
    last = items[-1] if items else None
    continues = (
        isinstance(last, dict)
        and "index" in item
        and not _TEXTS.isdisjoint(last)
        and all(assembled(last.get(name)) == item.get(name) for name in ("index", "type"))
    )
    if not continues:
        items.append({})
    merge(items[-1], item)
