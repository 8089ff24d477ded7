"""Imports an uploaded file: all of it is checked, and then it is stored."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from mia.errors import InvalidInput
from mia.transfer import importing
from mia.transfer.archive.container import Archive, is_archive
from mia.transfer.archive.restoring import Restorer, RestoreStep
from mia.transfer.uploads.run import TransferRun

_MOST_NOTICES = 100

Steps = Callable[[], Iterator[RestoreStep]]


def work_on_import(run: TransferRun) -> None:
    memory, record = run.memory, run.record
    with memory.blobs.reading(record.path) as path:
        if not is_archive(path):
            _work(run, partial(_reading, run, path, False), partial(_reading, run, path, True))
        elif record.by_admin:
            with closing(Archive(path, record.name)) as archive:
                restorer = Restorer(memory, archive)
                _work(run, restorer.checking, restorer.storing)
        else:
            # An archive can hold messages from Mia and from any user, which a write key may not forge.
            raise InvalidInput("Importing an archive takes a key with the scope admin.")


def _work(run: TransferRun, checking: Steps, storing: Steps) -> None:
    record = run.record
    if record.stage == "checking":
        if not _run(run, checking()):
            return
        record.stage, record.total, record.done, record.steps = "storing", record.done, 0, 0
    if _run(run, storing()):
        record.status = "completed"


def _run(run: TransferRun, steps: Iterator[RestoreStep]) -> bool:
    """Whether all of them are done."""
    record = run.record
    for _ in islice(steps, record.steps):
        run.renew_lease()
    for step in steps:
        record.counts = dict(Counter(record.counts) + Counter(step.run()))
        record.done, record.steps = record.done + step.records, record.steps + 1
        if not run.advance():
            return False
    return True


def _reading(run: TransferRun, path: Path, storing: bool) -> Iterator[RestoreStep]:
    record = run.record

    def store(batch: list[importing.Item]) -> Counter[str]:
        tally = importing.store(run.memory, batch, record.user)
        record.notices = [*record.notices, *(str(each)[:1000] for each in tally.skipped)][:_MOST_NOTICES]
        return Counter(dict(tally) | {"skipped": len(tally.skipped)})

    options = importing.ImportOptions(user=record.user, me=record.me, day_first=record.day_first)
    for batch in importing.batches(importing.read(path, options, name=record.name, modified=record.modified)):
        yield RestoreStep(len(batch), partial(store, batch) if storing else lambda: None)
