"""A Mia behind its HTTP API, with the methods of a local one."""

from mia.client.remote.connection import Connection
from mia.client.remote.service import RemoteMia, connect
from mia.client.remote.upkeep import RemoteUpkeep

__all__ = ["Connection", "RemoteMia", "RemoteUpkeep", "connect"]
