"""`Spaces`' methods, as requests. They reach the spaces that the key opens."""

from dataclasses import dataclass

from mia.client.remote.connection import Connection, path_to
from mia.client.shapes import Page, SpaceChanges, SpaceState


@dataclass
class RemoteSpaces:
    server: Connection

    def all(self) -> list[SpaceState]:
        return list(self.server.read_all(Page[SpaceState], "/spaces"))

    def get(self, name: str) -> SpaceState:
        return self.server.read(SpaceState, path_to("spaces", name))

    def configure(self, name: str, changes: SpaceChanges) -> SpaceState:
        body = changes.model_dump(exclude_unset=True)
        return self.server.write(SpaceState, "PATCH", path_to("spaces", name), body)
