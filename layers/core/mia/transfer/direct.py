"""An archive written or imported by the process that asks for it."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from mia.agent.erasure.requests import settled
from mia.agent.runtime import Runtime
from mia.archive.container import Archive, Chunk, pack
from mia.archive.exporting import pages
from mia.archive.restoring import Restorer
from mia.errors import Erased
from mia.memory.memory import Memory
from mia.memory.transfers import Progress

Watcher = Callable[[Progress], None]


@dataclass
class Archiver:
    runtime: Runtime

    def export(self, path: Path, watch: Watcher = lambda progress: None) -> dict[str, int]:
        """Counts the records, by kind."""
        memory, progress = self._opened(), Progress(stage="exporting")

        def chunks() -> Iterator[Chunk]:
            for page in pages(memory):
                self._wait_for_erasures(memory)
                progress.done += page.records
                watch(progress)
                yield page.chunk

        return pack(path, chunks(), memory.space.name).counts

    def restore(self, path: Path, watch: Watcher = lambda progress: None) -> dict[str, int]:
        """Counts the records that were new, by kind."""
        memory, added = self._opened(), Counter[str]()
        with closing(Archive(path, path.name)) as archive:
            restorer, total = Restorer(memory, archive), sum(archive.manifest.lines.values())
            for progress, steps in (
                (Progress(stage="checking", total=total), restorer.checking()),
                (Progress(stage="storing", total=total), restorer.storing()),
            ):
                for step in steps:
                    self._wait_for_erasures(memory)
                    added += step.run() or Counter()
                    progress.done += step.records
                    watch(progress)
        return dict(added)

    def _opened(self) -> Memory:
        self.runtime = settled(self.runtime)
        return self.runtime.memory

    def _wait_for_erasures(self, memory: Memory) -> None:
        if self._opened() is not memory:
            raise Erased("This memory was erased meanwhile.")
