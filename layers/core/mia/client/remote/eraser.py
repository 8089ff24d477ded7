"""`Eraser`'s methods, as requests."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import TypeVar

from mia.client.remote.connection import Connection, path_to
from mia.erasure.eraser import MOST_FACTS, NO_LONGER_AS_SHOWN, ErasureOptions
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
        if not 1 <= len(ids) <= MOST_FACTS:
            raise InvalidInput(f"Name 1 to {MOST_FACTS:,} facts.")
        ids = list(dict.fromkeys(ids))
        if missing := [id for id in ids if not self._is_left(id)]:
            raise NotFound(f"There is no fact with the id {missing[0][:64]!r}. Nothing was erased.")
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
        return replace(self, options=options)._delete(Erasure, path_to("facts", ids[0]))

    def _is_left(self, id: str) -> bool:
        """Whether the fact still exists. An earlier batch may have erased it as a former value."""
        try:
            return bool(self.server.read(Fact, path_to("facts", id)))
        except NotFound:
            return False

    def note(self, id: str) -> Erasure:
        return self._delete(Erasure, path_to("notes", id))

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
