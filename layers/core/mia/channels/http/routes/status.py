"""Whether the server answers, and whom it takes the caller for."""

from typing import Literal

from pydantic import BaseModel

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader
from mia.client.shapes import Identity
from mia.memory.spaces.sharing import shared_with
from mia.memory.spaces.space import stored_record

router = json_router("status")


class Health(BaseModel):
    status: Literal["ok"]


@router.head("/health", include_in_schema=False)
@router.get("/health")
async def health() -> Health:
    """Touches no store, so that a monitor never wakes a sleeping index."""
    return Health(status="ok")


@router.get("/me")
def identity(caller: Reader) -> Identity:
    home, key = caller.home, caller.key
    return Identity(
        space=key.space,
        user=key.user,
        scope=key.scope,
        mode=stored_record(home.stores, key.space).mode or home.settings.mode,
        reads=shared_with(home.stores, key.space),
        model=home.model.name,
        embeddings=home.embedder.name if home.embedder else None,
        tools=list(home.tools),
        previews=True,
    )
