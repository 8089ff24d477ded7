"""Recall alone."""

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader
from mia.memory.recall.block import ContextBlock
from mia.memory.recall.waking import wake
from mia.service import ContextRequest, SearchRequest, SearchResult

router = json_router("search")


class SearchBody(SearchRequest, extra="forbid"):
    pass


class ContextBody(ContextRequest, extra="forbid"):
    pass


@router.post("/search")
def search(caller: Reader, body: SearchBody) -> SearchResult:
    """The best hits first. When `degraded`, finding nothing proves nothing."""
    return caller.mia.search(body.query, k=body.k, kinds=body.kinds, filter=body.filter)


@router.post("/search/wake", status_code=204)
def wake_search(caller: Reader) -> None:
    """Start waking an index that sleeps. Call it when someone shows up, before they have asked anything."""
    wake(caller.home.stores.index(caller.key.space))


@router.post("/context")
def build_context(caller: Reader, body: ContextBody) -> ContextBlock:
    """What is known that bears on the query, as text for your own model's prompt. No model is called."""
    return caller.mia.context(**dict(body))
