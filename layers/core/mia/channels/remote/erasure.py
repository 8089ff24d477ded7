"""`Eraser`'s methods, as requests."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import TypeVar
from urllib.parse import quote

from mia.access.departure import Departure
from mia.agent.erasure.report import Erasure
from mia.agent.erasure.requests import Options
from mia.channels.remote.connection import Connection
from mia.errors import InvalidInput, MiaError
from mia.memory.facts import Fact

_MOST_REFS = 200
"""An address holds no more."""

E = TypeVar("E", bound=Erasure)


@dataclass
class RemoteEraser:
    server: Connection
    options: Options

    def facts(self, ids: Sequence[str]) -> Erasure:
        first, *others = [self.server.read(Fact, _path("facts", id)).id for id in dict.fromkeys(ids)]
        options = replace(self.options, also=[*self.options.also, *(f"fact/{id}" for id in others)])
        return replace(self, options=options)._delete(Erasure, _path("facts", first))

    def note(self, id: str) -> Erasure:
        return self._delete(Erasure, _path("notes", id))

    def document(self, id: str) -> Erasure:
        return self._delete(Erasure, "/documents/-", exact=id)

    def conversation(self, id: str) -> Erasure:
        return self._delete(Erasure, "/conversations/-", exact=id)

    def everything(self) -> Erasure:
        return self._delete(Erasure, "/memory")

    def person(self, name: str) -> Departure:
        return self._delete(Departure, "/people/-", exact=name)

    def _delete(self, shape: type[E], path: str, **query: str) -> E:
        if not self.server.identity.previews:
            raise MiaError("That server can't show what it would erase. Upgrade it, or use its own `mia`.")
        if len(self.options.also) > _MOST_REFS:
            raise InvalidInput(f"A server takes {_MOST_REFS} facts and mentions at a time.")
        options = asdict(self.options) | {"also": ",".join(self.options.also)}
        return self.server.write(shape, "DELETE", path, query=options | query)


def _path(resource: str, id: str) -> str:
    # Dots too, since the client would read ".." as a step up.
    return f"/{resource}/{quote(id, safe='', errors='replace').replace('.', '%2E')}"
