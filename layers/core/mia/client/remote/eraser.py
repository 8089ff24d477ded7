"""`Eraser`'s methods, as requests."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import TypeVar
from urllib.parse import quote

from mia.client.remote.connection import Connection
from mia.erasure.eraser import NO_LONGER_AS_SHOWN, ErasureOptions
from mia.erasure.person import PersonErasure
from mia.erasure.report import Erasure
from mia.errors import Changed, InvalidInput, MiaError, NotFound
from mia.memory.facts.records import Fact

_MOST_REFS = 200
"""The most refs that fit in a URL."""
_FACTS_AT_ONCE = _MOST_REFS // 2

E = TypeVar("E", bound=Erasure)


@dataclass
class RemoteEraser:
    server: Connection
    options: ErasureOptions

    def facts(self, ids: Sequence[str]) -> Erasure:
        ids = [self.server.read(Fact, _path("facts", id)).id for id in dict.fromkeys(ids)]
        if len(ids) <= _FACTS_AT_ONCE:
            return self._batch(ids, self.options)
        batches = [ids[start : start + _FACTS_AT_ONCE] for start in range(0, len(ids), _FACTS_AT_ONCE)]
        seen = Erasure.of([self._batch(each, replace(self.options, preview=True)) for each in batches])
        if self.options.preview:
            return seen
        # Erasing one batch changes the list of the next, so all are held to the preview first.
        if self.options.shown not in (None, seen.shown):
            raise Changed(NO_LONGER_AS_SHOWN)
        left = (list(filter(self._is_left, each)) for each in batches)
        return Erasure.of([self._batch(each, replace(self.options, shown=None)) for each in left if each])

    def _batch(self, ids: Sequence[str], options: ErasureOptions) -> Erasure:
        options = replace(options, also=[*options.also, *(f"fact/{id}" for id in ids[1:])])
        return replace(self, options=options)._delete(Erasure, _path("facts", ids[0]))

    def _is_left(self, id: str) -> bool:
        """Whether the fact still exists. An earlier batch may have erased it as a former value."""
        try:
            return bool(self.server.read(Fact, _path("facts", id)))
        except NotFound:
            return False

    def note(self, id: str) -> Erasure:
        return self._delete(Erasure, _path("notes", id))

    def document(self, id: str) -> Erasure:
        return self._delete(Erasure, "/documents/-", exact=id)

    def conversation(self, id: str) -> Erasure:
        return self._delete(Erasure, "/conversations/-", exact=id)

    def everything(self) -> Erasure:
        return self._delete(Erasure, "/memory")

    def person(self, name: str) -> PersonErasure:
        return self._delete(PersonErasure, "/people/-", exact=name)

    def _delete(self, shape: type[E], path: str, **query: str) -> E:
        if not self.server.identity.previews:
            raise MiaError("That server can't show what it would erase. Upgrade it, or use its own `mia`.")
        if len(self.options.also) > _MOST_REFS:
            raise InvalidInput(f"Add at most {_MOST_REFS - _FACTS_AT_ONCE} mentions at a time.")
        options = asdict(self.options) | {"also": ",".join(self.options.also)}
        return self.server.write(shape, "DELETE", path, query=options | query)


def _path(resource: str, id: str) -> str:
    # Dots too, since the client would read ".." as a step up.
    return f"/{resource}/{quote(id, safe='', errors='replace').replace('.', '%2E')}"
