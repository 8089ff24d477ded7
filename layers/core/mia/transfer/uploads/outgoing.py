"""Exports a space: each run stores a piece, and the last run joins them."""

import secrets
from collections.abc import Iterator

from mia.transfer.archive.container import Chunk, pack, unpack
from mia.transfer.archive.exporting import pages
from mia.transfer.uploads.run import TransferRun


def work_on_export(run: TransferRun) -> None:
    if run.record.bookmark is None:
        _join(run)
    else:
        _add_piece(run, run.record.bookmark)


def _add_piece(run: TransferRun, start: str) -> None:
    memory, record = run.memory, run.record
    bookmark: str | None = None

    def chunks() -> Iterator[Chunk]:
        nonlocal bookmark
        for page in pages(memory, start):
            yield page.chunk
            record.done += page.records
            if not run.advance():
                bookmark = page.bookmark
                return

    # An interrupted run may have counted records that it did not store.
    record.done = sum(record.counts.values())
    name = f"{record.id}/pieces/{secrets.token_hex(8)}"
    with memory.blobs.writing(name) as path:
        counts = pack(path, chunks(), memory.space.name).counts
    record.counts = {kind: count + record.counts.get(kind, 0) for kind, count in counts.items()}
    record.pieces, record.bookmark = [*record.pieces, name], bookmark


def _join(run: TransferRun) -> None:
    memory, record = run.memory, run.record

    def chunks() -> Iterator[Chunk]:
        for name in record.pieces:
            with memory.blobs.reading(name) as piece:
                for chunk in unpack(piece):
                    run.renew_lease()
                    yield chunk

    with memory.blobs.writing(record.path) as path:
        pack(path, chunks(), memory.space.name)
        record.size = path.stat().st_size
    record.status, record.total = "completed", record.done
