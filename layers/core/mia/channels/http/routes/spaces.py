"""The spaces that a key opens, and their settings."""

from typing import Annotated

from fastapi import HTTPException, Query, Request

from mia.access import ApiKey
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Admin, AnyKey, Reader
from mia.channels.http.paging import DEFAULT_LIMIT, Cursor, page, position
from mia.client.shapes import Page, SpaceChanges, SpaceState
from mia.client.spaces import Spaces
from mia.memory.spaces.space import names_with_prefix, space_exists

_MOST = 200
"""Each space takes a few reads, and the gateway waits for 30 s."""

router = json_router("spaces")


@router.get("/spaces")
def list_spaces(
    request: Request,
    key: AnyKey,
    cursor: Cursor = None,
    limit: Annotated[int, Query(ge=1, le=_MOST, description="The most items on a page.")] = DEFAULT_LIMIT,
) -> Page[SpaceState]:
    """Those that the key opens and that have been used, by name."""
    home, after = request.app.state.home, position(cursor, "[a-z0-9_-]{1,64}")
    if key.prefix:
        names = names_with_prefix(home.stores, key.prefix, after, limit + 1)
    else:
        names = [key.space] if space_exists(home.stores, key.space) else []
    spaces = Spaces(home)
    return page(((name, _for(key, spaces.describe(name))) for name in names), limit)


@router.get("/spaces/{space}")
def read_space(caller: Reader, space: str) -> SpaceState:
    """Unlike the other routes, this doesn't make the space."""
    return _for(caller.key, Spaces(caller.home).get(space))


@router.patch("/spaces/{space}")
def configure_space(caller: Admin, space: str, body: SpaceChanges) -> SpaceState:
    """Give the space a mode, instructions or an allowance of its own. The allowance takes a prefix key."""
    if "daily_tokens" in body.model_fields_set and not caller.key.prefix:
        raise HTTPException(
            403, "A space can't set its own allowance. That takes a prefix key, or the owner."
        )
    return _for(caller.key, Spaces(caller.home).configure(space, body))


def _for(key: ApiKey, state: SpaceState) -> SpaceState:
    """Without the names of readers that are not the key's."""
    return state.model_copy(update={"read_by": list(filter(key.opens, state.read_by))})
