"""What a command may ask of a space. `local` and `remote` both provide all of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from mia.background.upkeep import Backlog, ExtractionCost
from mia.erasure.eraser import ErasureOptions
from mia.erasure.report import Erasure
from mia.memory.documents.records import Document
from mia.memory.spaces.transfers import Replacement, TransferProgress
from mia.service import Mia
from mia.stores.jobs import Lane
from mia.transfer.importing import ImportCounts, Item

if TYPE_CHECKING:
    from mia.client.remote import RemoteMia


class UpkeepApi(Protocol):
    def backlog(self, *, due: bool = False) -> list[Backlog]: ...

    def catch_up(self) -> Iterator[tuple[Lane, int]]: ...

    def retry(self) -> int: ...

    def extraction_cost(self) -> ExtractionCost: ...

    def extract(self) -> Iterator[int]: ...

    def reindex(self) -> Iterator[int]: ...


class EraserApi(Protocol):
    def facts(self, ids: Sequence[str], /) -> Erasure: ...

    def note(self, id: str, /) -> Erasure: ...

    def document(self, id: str, /) -> Erasure: ...

    def conversation(self, id: str, /) -> Erasure: ...

    def everything(self) -> Erasure: ...


class ImporterApi(Protocol):
    batch_size: int

    @property
    def user(self) -> str: ...

    def replacements(self, items: Sequence[Item]) -> list[Replacement]: ...

    def store(self, items: Sequence[Item]) -> ImportCounts: ...

    def documents(self, source: str = "") -> Iterator[Document]: ...

    def drop(self, id: str) -> None: ...


class ArchiverApi(Protocol):
    def export(self, path: Path, watch: Callable[[TransferProgress], None]) -> dict[str, int]: ...

    def restore(
        self,
        path: Path,
        watch: Callable[[TransferProgress], None],
        *,
        me: str | None = None,
        approve: Callable[[list[Replacement], int], None] | None = None,
    ) -> dict[str, int]:
        """`approve` gets the first of the things that would be replaced and their number, and may raise."""


class Session(Protocol):
    @property
    def space(self) -> str: ...

    @property
    def model(self) -> str: ...

    @property
    def mia(self) -> "Mia | RemoteMia": ...

    @property
    def upkeep(self) -> UpkeepApi: ...

    def eraser(self, options: ErasureOptions) -> EraserApi: ...

    def importer(self) -> ImporterApi: ...

    def archiver(self) -> ArchiverApi: ...

    def worker(self) -> AbstractContextManager[object]:
        """Keeps background work going until the block ends."""

    def catch_up(self, *, deliver: bool = True) -> None:
        """Do pending work for a few seconds. A command that has yet to answer does not `deliver`."""
