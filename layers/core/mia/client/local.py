"""A space on stores that this process can reach."""

import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from mia.agent.runtime import Event
from mia.background.upkeep import Upkeep
from mia.erasure.eraser import Eraser, ErasureOptions
from mia.erasure.waiting import wait_until_open
from mia.factory import Home
from mia.memory.documents.records import Document
from mia.memory.memory import Memory
from mia.memory.spaces.transfers import Replacement
from mia.service import Mia
from mia.stores.jobs import Lane
from mia.transfer.archive.archiver import Archiver
from mia.transfer.importing import ImportCounts, Item, store
from mia.transfer.importing.replacements import replacements

_CATCH_UP_SECONDS = 5
_MORE_WAITING = "More background work is waiting; `mia pending --run` does it all."


class LocalSession:
    def __init__(self, home: Home, space: str) -> None:
        runtime = home.runtime(space)
        runtime.memory.notes.sync()
        self._home = home
        self.space = runtime.memory.space.name
        self.model = home.model.name
        self.mia = Mia(runtime, home.settings.user)
        self.upkeep = Upkeep(runtime, home.stores)

    def eraser(self, options: ErasureOptions) -> Eraser:
        return Eraser(self._open(), options=options)

    def importer(self) -> "Importer":
        return Importer(self._open(), self._home.settings.user)

    def archiver(self) -> Archiver:
        return Archiver(self._home.runtime(self.space), self._home.settings.user)

    def worker(self) -> AbstractContextManager[object]:
        return self._home.worker(self.space)

    def catch_up(self, *, deliver: bool = True) -> None:
        """Do pending work, including an earlier process's, but stop before a backlog delays the command."""
        stop = time.monotonic() + _CATCH_UP_SECONDS
        lanes = (lane for lane in Lane if deliver or not (lane.delivers or lane is Lane.REMINDER))
        for lane, _ in self.upkeep.catch_up(lanes):
            is_backlog = lane.is_bulk or (lane.delivers and self.upkeep.backlog([lane], due=True))
            if time.monotonic() > stop and is_backlog:
                self._home.observe(Event("notice", _MORE_WAITING))
                return

    def _open(self) -> Memory:
        return wait_until_open(self._home.runtime(self.space)).memory


@dataclass
class Importer:
    memory: Memory
    user: str
    batch_size = 1000

    def replacements(self, items: Sequence[Item]) -> list[Replacement]:
        return replacements(self.memory, items, self.user)

    def store(self, items: Sequence[Item]) -> ImportCounts:
        return store(self.memory, items, self.user)

    def documents(self, source: str = "") -> Iterator[Document]:
        return self.memory.documents.all(source=source)

    def drop(self, id: str) -> None:
        self.memory.documents.drop(id)
