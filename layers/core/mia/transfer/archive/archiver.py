"""An archive written or imported by the process that asks for it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from mia.agent.runtime import Runtime
from mia.erasure.waiting import wait_for_erasures
from mia.errors import Erased
from mia.memory.memory import Memory
from mia.memory.spaces.transfers import Replacement, TransferProgress
from mia.transfer.archive.container import Archive, Chunk, pack
from mia.transfer.archive.exporting import pages
from mia.transfer.archive.restoring import Restorer

Watcher = Callable[[TransferProgress], None]
Approver = Callable[[list[Replacement], int], None]


@dataclass
class Archiver:
    runtime: Runtime
    user: str = "user"

    def export(self, path: Path, watch: Watcher = lambda progress: None) -> dict[str, int]:
        """Counts the records, by kind."""
        memory, progress = self._opened(), TransferProgress(stage="exporting")

        def chunks() -> Iterator[Chunk]:
            for page in pages(memory):
                self._wait_for_erasures(memory)
                progress.done += page.records
                watch(progress)
                yield page.chunk

        return pack(path, chunks(), memory.space.name).counts

    def restore(
        self,
        path: Path,
        watch: Watcher = lambda progress: None,
        *,
        me: str | None = None,
        approve: Approver | None = None,
    ) -> dict[str, int]:
        """Counts the records that were new, by kind. `me` is who the user is in the archive."""
        memory, added, replaced = self._opened(), Counter[str](), dict[str, Replacement]()

        def note(found: Iterable[Replacement]) -> None:
            replaced.update((each.id, each) for each in found)

        with closing(Archive(path, path.name)) as archive:
            restorer = Restorer(memory, archive.owned_by(self.user, me))
            total = sum(archive.manifest.lines.values())
            for progress, steps in (
                (TransferProgress(stage="checking", total=total), restorer.checking(note)),
                (TransferProgress(stage="storing", total=total), restorer.storing()),
            ):
                if approve and replaced and progress.stage == "storing":
                    approve(list(replaced.values()), len(replaced))
                for step in steps:
                    self._wait_for_erasures(memory)
                    added += step.run() or Counter()
                    progress.done += step.records
                    watch(progress)
        return dict(added)

    def _opened(self) -> Memory:
        self.runtime = wait_for_erasures(self.runtime)
        return self.runtime.memory

    def _wait_for_erasures(self, memory: Memory) -> None:
        if self._opened() is not memory:
            raise Erased("This memory was erased meanwhile.")
