"""Writes one space's entries to OpenSearch, without relying on search, which lags.

A ref's entries have ids made from their positions 0, 1, 2..., and the first says how many there are.
That count never falls below what the index holds, so a write that failed midway can be done again.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from mia.errors import Unavailable
from mia.stores.aws.failures import attempts
from mia.stores.aws.search_server import NO_INDEX, NoIndex, SearchRefused, SearchServer, failure
from mia.stores.aws.vectors import dimensions, field_name
from mia.stores.ports import Entry

_ACTIONS_PER_BULK = 100  # under 10 MB, a small domain's limit, with vectors of 3,072 dimensions
_UNKNOWN_FIELD = "strict_dynamic_mapping_exception"
# The built-in whitespace analyser cuts terms at 255 characters.
_ANALYSIS = {
    "tokenizer": {"spaces": {"type": "whitespace", "max_token_length": 10_000}},
    "analyzer": {"verbatim": {"type": "custom", "tokenizer": "spaces"}},
}
_MAPPINGS = {
    "dynamic": "strict",  # a guessed mapping would hold a vector as plain numbers, for good
    "properties": {
        "id": {"type": "keyword"},  # to sort by, which `_id` is not made for
        "space": {"type": "keyword"},
        "ref": {"type": "keyword"},
        "part": {"type": "integer"},
        "count": {"type": "integer"},
        "kind": {"type": "keyword"},
        "terms": {"type": "text", "analyzer": "verbatim", "index_options": "freqs"},
    },
}


class IndexWriter:
    def __init__(self, server: SearchServer, space: str) -> None:
        self._server = server
        self._space = space

    def replace(self, refs: Sequence[str], entries: Sequence[Entry], embedder: str | None) -> None:
        by_ref: dict[str, list[Entry]] = {ref: [] for ref in refs}
        for entry in entries:
            by_ref.setdefault(entry.ref, []).append(entry)
        if not by_ref:
            return
        fields = {
            field_name(embedder, e.vector): dimensions(e.vector) for e in entries if embedder and e.vector
        }
        documents = [self._documents(group, embedder) for group in by_ref.values() if group]

        self._trim({ref: max(len(group), 1) for ref, group in by_ref.items()})
        self.delete([self._id(ref, 0) for ref, group in by_ref.items() if not group])
        self._put([group[0] for group in documents], fields)
        self._put([document for group in documents for document in group[1:]], fields)

    def delete(self, ids: Iterable[str]) -> set[str]:
        """Returns the ids that existed."""
        results = self._bulk([[{"delete": {"_id": id}}] for id in ids])
        return {result["_id"] for result in results if result["result"] == "deleted"}

    def _id(self, ref: str, position: int) -> str:
        return f"{hashlib.sha256(f'{self._space}#{ref}'.encode()).hexdigest()[:32]}-{position}"

    def _documents(self, entries: list[Entry], embedder: str | None) -> list[dict[str, Any]]:
        documents = []
        for position, entry in enumerate(entries):
            document: dict[str, Any] = {
                "id": self._id(entry.ref, position),
                "space": self._space,
                "ref": entry.ref,
                "part": entry.part,
                "count": len(entries),
                "kind": entry.kind,
                "terms": entry.terms,
            }
            if embedder and entry.vector:
                document[field_name(embedder, entry.vector)] = self._server.vectors().value(entry.vector)
            documents.append(document)
        return documents

    def _trim(self, keep: dict[str, int]) -> None:
        """Delete each ref's entries beyond the number to keep."""
        held = self._counts(list(keep))
        # Serverless may serve even a read by id from a lagging replica. A delete's result is never stale,
        # so also delete one position past the end, and continue if that entry existed.
        surplus = {ref: range(keep[ref], max(keep[ref], held[ref]) + 1) for ref in keep}
        while surplus:
            deleted = self.delete(self._id(ref, at) for ref, positions in surplus.items() for at in positions)
            surplus = {
                ref: range(positions.stop, positions.stop + _ACTIONS_PER_BULK)
                for ref, positions in surplus.items()
                if self._id(ref, positions[-1]) in deleted
            }

    def _counts(self, refs: list[str]) -> dict[str, int]:
        """Count each ref's entries. Creates a missing index, or a write would create one without mappings."""
        firsts = {"docs": [{"_id": self._id(ref, 0), "_source": ["count"]} for ref in refs]}
        for _ in attempts():  # an index that was just made takes a moment to open
            try:
                answers = self._server.request("POST", "/_mget", firsts)["docs"]
                errors = {answer["error"]["type"] for answer in answers if "error" in answer}
            except NoIndex:
                errors = {NO_INDEX}
            if not errors:
                counts = [answer["_source"]["count"] if answer["found"] else 0 for answer in answers]
                return dict(zip(refs, counts, strict=True))
            if NO_INDEX in errors:
                self._create_index()
        raise Unavailable(f"The search index is not ready: {', '.join(sorted(errors))}")

    def _create_index(self) -> None:
        settings = {"index": self._server.vectors().settings() | {"analysis": _ANALYSIS}}
        try:
            self._server.request("PUT", body={"settings": settings, "mappings": _MAPPINGS})
        except SearchRefused as refusal:
            if refusal.error_type != "resource_already_exists_exception":  # another writer was quicker
                raise

    def _put(self, documents: list[dict[str, Any]], vector_fields: dict[str, int]) -> None:
        """Write the documents, adding their vector fields to the mapping if it lacks them."""
        cause = None
        for _ in attempts():
            try:
                self._bulk([[{"index": {"_id": document["id"]}}, document] for document in documents])
                return
            except SearchRefused as refusal:
                if not (refusal.error_type == _UNKNOWN_FIELD and vector_fields):
                    raise
                cause = refusal
            mappings = {name: self._server.vectors().mapping(size) for name, size in vector_fields.items()}
            self._server.request("PUT", "/_mapping", {"properties": mappings})
        raise Unavailable("The search index has yet to take up a new vector field.") from cause

    def _bulk(self, actions: list[list[dict[str, Any]]]) -> list[dict[str, Any]]:
        results = []
        for start in range(0, len(actions), _ACTIONS_PER_BULK):
            lines = [line for action in actions[start : start + _ACTIONS_PER_BULK] for line in action]
            for item in self._server.request("POST", "/_bulk", lines)["items"]:
                (result,) = item.values()
                if "error" in result:  # the request as a whole still answers 200
                    raise failure(result["status"], result["error"])
                results.append(result)
        return results
