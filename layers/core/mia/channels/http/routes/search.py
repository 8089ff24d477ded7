"""Recall alone."""

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader
from mia.service import SearchRequest, SearchResult

router = json_router("search")


class SearchBody(SearchRequest, extra="forbid"):
    pass


@router.post("/search")
def search(caller: Reader, body: SearchBody) -> SearchResult:
    """The best hits first. When `degraded`, finding nothing proves nothing."""
    return caller.mia.search(body.query, k=body.k, kinds=body.kinds, filter=body.filter)
