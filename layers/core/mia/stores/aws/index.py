"""The Index port on OpenSearch: one index for all spaces, and every query filtered by space."""

import time
from collections.abc import Sequence
from typing import Any

from mia.stores.aws import vectors
from mia.stores.aws.index_writer import IndexWriter
from mia.stores.aws.search_server import SearchServer
from mia.stores.ports import Candidate, Entry, Found, Query, Selector

_MAX_HITS = 10_000  # OpenSearch's limit, for `size` and for `k`
_SCORED_TERMS = 500  # a query may have 1,024 clauses
_IDS_PER_PAGE = 1000


class OpenSearchIndex:
    def __init__(self, server: SearchServer, space: str) -> None:
        self._server = server
        self._writer = IndexWriter(server, space)
        self._in_space = {"term": {"space": space}}

    @property
    def lag(self) -> float:
        return self._server.lag

    def replace(self, refs: Sequence[str], entries: Sequence[Entry], embedder: str | None) -> None:
        self._writer.replace(refs, entries, embedder)

    def search(self, query: Query) -> Found:
        deadline = time.monotonic() + query.timeout
        terms = list(dict.fromkeys(query.terms))
        searches = {"statistics": self._statistics(terms)} | self._candidates(query, terms)
        answers = self._server.search(searches.values(), deadline - time.monotonic())
        if answers is None:
            return Found([], 0, dict.fromkeys(terms, 0))
        return _found(terms, dict(zip(searches, answers, strict=True)))

    def clear(self) -> None:
        # Serverless has neither delete-by-query nor refresh: wait until every entry shows, then list them.
        time.sleep(self.lag)
        page = {"query": self._in_space, "size": _IDS_PER_PAGE, "sort": ["id"], "_source": False}
        while (answers := self._server.search([page])) and (hits := answers[0]["hits"]["hits"]):
            self._writer.delete([hit["_id"] for hit in hits])
            page["search_after"] = hits[-1]["sort"]

    def _statistics(self, terms: list[str]) -> dict[str, Any]:
        """Counted here, because the index's own statistics span all spaces."""
        search = {"query": self._in_space, "size": 0, "track_total_hits": True}
        if terms:
            search["aggs"] = {"frequencies": {"filters": {"filters": [_holds(term) for term in terms]}}}
        return search

    def _candidates(self, query: Query, terms: list[str]) -> dict[str, dict[str, Any]]:
        limit = min(query.limit, _MAX_HITS)
        filters = [self._in_space, *([{"terms": {"kind": list(query.kinds)}}] if query.kinds else [])]
        for condition in query.conditions:
            filters.append({"bool": {"should": list(map(_selected, condition)), "minimum_should_match": 1}})
        clauses: dict[str, Any] = {}
        if limit and terms:
            any_term = [*map(_holds, terms[:_SCORED_TERMS]), {"terms": {"terms": terms[_SCORED_TERMS:]}}]
            clauses["matching"] = {"bool": {"filter": filters, "should": any_term, "minimum_should_match": 1}}
        if limit and query.vector and query.embedder:
            field = vectors.field_name(query.embedder, query.vector)
            clauses["nearest"] = self._server.vectors(query.timeout).clause(
                field, query.vector, filters, limit
            )
        hits = {"size": limit, "_source": ["ref", "part", "terms"], "track_total_hits": False}
        return {name: {"query": clause} | hits for name, clause in clauses.items()}


def _holds(term: str) -> dict[str, Any]:
    return {"term": {"terms": term}}


def _selected(selector: Selector) -> dict[str, Any]:
    required: list[dict[str, Any]] = [{"prefix": {"ref": selector.ref_prefix}}] if selector.ref_prefix else []
    if selector.tags:
        first, last = selector.tags
        required.append(_holds(first) if first == last else {"range": {"terms": {"gte": first, "lte": last}}})
    return {"bool": {"filter": required, "must_not": [_holds(selector.lacking)] if selector.lacking else []}}


def _found(terms: list[str], answers: dict[str, Any]) -> Found:
    hits = {name: answer["hits"]["hits"] for name, answer in answers.items()}
    similarities = {hit["_id"]: vectors.cosine(hit["_score"]) for hit in hits.get("nearest", [])}
    sources = {hit["_id"]: hit["_source"] for group in hits.values() for hit in group}
    candidates = [Candidate(**source, similarity=similarities.get(id)) for id, source in sources.items()]
    statistics = answers["statistics"]
    buckets = statistics["aggregations"]["frequencies"]["buckets"] if terms else []
    frequencies = {term: bucket["doc_count"] for term, bucket in zip(terms, buckets, strict=True)}
    return Found(candidates, statistics["hits"]["total"]["value"], frequencies)
