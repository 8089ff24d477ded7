"""Lists, a page at a time."""

import re
from collections.abc import Iterable
from typing import Annotated, TypeVar

from fastapi import Query
from pydantic import BaseModel

from mia.client.shapes import Page
from mia.errors import InvalidInput

DEFAULT_LIMIT = 100
_PAGE_BYTES = 2_000_000  # Lambda answers with 6 MB at most, after escaping

Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")]

T = TypeVar("T", bound=BaseModel)


def position(cursor: str | None, pattern: str) -> str | None:
    """The cursor, if it looks like one of this list's."""
    if cursor and not re.fullmatch(pattern, cursor):
        raise InvalidInput("cursor: is not the `next` of a page of this list")
    return cursor or None


def page(entries: Iterable[tuple[str, T]], limit: int) -> Page[T]:
    """From items, each with the cursor that continues after it. Reads one more than it returns."""
    items: list[T] = []
    size, last = 0, None
    for cursor, item in entries:
        if len(items) == limit or size > _PAGE_BYTES:
            return Page(items=items, next=last)
        items.append(item)
        size, last = size + len(item.model_dump_json().encode()), cursor
    return Page(items=items, next=None)
