"""A space on a server."""

from contextlib import AbstractContextManager, nullcontext, suppress

from mia.client.remote.archiver import RemoteArchiver
from mia.client.remote.connection import Connection
from mia.client.remote.eraser import RemoteEraser
from mia.client.remote.importer import RemoteImporter
from mia.client.remote.service import RemoteMia
from mia.client.remote.upkeep import RemoteUpkeep
from mia.erasure.eraser import ErasureOptions
from mia.errors import MiaError


class RemoteSession:
    def __init__(self, server: Connection) -> None:
        self._server = server
        self.mia = RemoteMia(server)
        self.upkeep = RemoteUpkeep(server)

    @property
    def space(self) -> str:
        return self._server.identity.space

    @property
    def model(self) -> str:
        return self._server.identity.model

    def eraser(self, options: ErasureOptions) -> RemoteEraser:
        return RemoteEraser(self._server, options)

    def importer(self) -> RemoteImporter:
        return RemoteImporter(self._server)

    def archiver(self) -> RemoteArchiver:
        return RemoteArchiver(self._server)

    def worker(self) -> AbstractContextManager[object]:
        """A server does its own work, but its search may be asleep, and can wake while the user types."""
        with suppress(MiaError):  # the first release lacks the route
            self._server.send("POST", "/search/wake")
        return nullcontext()

    def catch_up(self, *, deliver: bool = True) -> None:
        """A server does its own background work."""
