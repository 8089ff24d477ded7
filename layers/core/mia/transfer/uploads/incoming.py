"""Imports an uploaded file: all of it is checked, and then it is stored."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from mia.errors import InvalidInput
from mia.memory.documents.records import NewDocument
from mia.memory.spaces.transfers import Replacement
from mia.transfer import importing
from mia.transfer.archive.container import Archive, is_archive
from mia.transfer.archive.owner import check_owner
from mia.transfer.archive.restoring import Restorer, RestoreStep
from mia.transfer.importing.items import Unanswered
from mia.transfer.importing.omissions import Omissions
from mia.transfer.importing.replacements import replacements
from mia.transfer.uploads.run import TransferRun

_MOST_LINES = 100
_LINE = 1000

Steps = Callable[[], Iterator[RestoreStep]]


def work_on_import(run: TransferRun) -> None:
    record = run.record
    with run.memory.blobs.reading(record.path) as path, run.keeping_the_lease():
        try:
            (_import_archive if is_archive(path) else _import_file)(run, path)
        except Unanswered as error:
            record.needs = error.option
            raise


def _import_archive(run: TransferRun, path: Path) -> None:
    record = run.record
    if not record.by_admin:
        # An archive can hold messages from Mia and from any user, which a write key may not forge.
        raise InvalidInput("Importing an archive takes a key with the scope admin.")
    with closing(Archive(path, record.name)) as archive:
        if record.stage == "checking" and not record.steps:
            try:
                check_owner(archive, record.user, record.me)
            except Unanswered as error:
                if record.me or record.existing == "ask":
                    raise
                record.notices = [str(error)[:_LINE]]
        restorer = Restorer(run.memory, archive.owned_by(record.user, record.me))
        if _checked(run, partial(restorer.checking, partial(_note, run))) and _run(run, restorer.storing()):
            record.status = "completed"


def _import_file(run: TransferRun, path: Path) -> None:
    record, checking, storing = run.record, _Upload(run, path), _Upload(run, path)
    if _checked(run, checking.checking) and _run(run, storing.storing()):
        _tell(run, storing.omissions.lines())
        record.status = "completed"


def _checked(run: TransferRun, checking: Steps) -> bool:
    """Whether storing may go ahead in this run, which must have the time to read the file again."""
    record = run.record
    if was_checking := record.stage == "checking":
        if not _run(run, checking()):
            return False
        record.stage, record.total, record.done, record.steps = "storing", record.done, 0, 0
    if record.existing == "ask" and record.replacing:
        record.status, record.needs = "waiting", "existing"
    return record.status == "running" and not (was_checking and run.has_run_long)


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


def _note(run: TransferRun, found: Iterable[Replacement]) -> None:
    record = run.record
    known = {each.id for each in record.replaces}
    new = [each for id, each in {each.id: each for each in found}.items() if id not in known]
    record.replacing += len(new)
    record.replaces = [*record.replaces, *new][:_MOST_LINES]


def _tell(run: TransferRun, lines: Iterable[str]) -> None:
    notices = [*run.record.notices, *(each[:_LINE] for each in lines)]
    if len(notices) > _MOST_LINES:
        notices[_MOST_LINES - 1 :] = ["There is more, for which this list has no room."]
    run.record.notices = notices


@dataclass
class _Upload:
    """One pass over the file. Each run reads it from its start, so `omissions` is whole at the end."""

    run: TransferRun
    path: Path
    omissions: Omissions = field(default_factory=Omissions)

    def checking(self) -> Iterator[RestoreStep]:
        yield from (RestoreStep(len(batch), partial(self._check, batch)) for batch in self._batches())
        if not self.omissions.others:
            self.run.record.notices = []
            _tell(self.run, self.omissions.lines())
            raise InvalidInput(" ".join(["Nothing was imported.", *self.run.record.notices]))

    def storing(self) -> Iterator[RestoreStep]:
        return (RestoreStep(len(batch), partial(self._store, batch)) for batch in self._batches())

    def _batches(self) -> Iterator[list[importing.Item]]:
        record = self.run.record
        options = importing.ImportOptions(user=record.user, me=record.me, day_first=record.day_first)
        items = importing.read(self.path, options, name=record.name, modified=record.modified)
        return importing.batches(self.omissions.noting(items))

    def _check(self, batch: list[importing.Item]) -> None:
        _note(self.run, replacements(self.run.memory, list(map(self._placed, batch)), self.run.record.user))

    def _store(self, batch: list[importing.Item]) -> Counter[str]:
        placed = list(map(self._placed, batch))
        tally = importing.store(self.run.memory, placed, self.run.record.user)
        copies = (
            f"{item.source} is taken by another document, so this one is kept as {copy.source}."
            for item, copy in zip(batch, placed, strict=True)
            if isinstance(item, NewDocument) and isinstance(copy, NewDocument) and copy.source != item.source
        )
        refused = Omissions([each for each in tally.skipped if each not in batch])
        _tell(self.run, [*copies, *refused.lines()])
        return Counter(dict(tally) | {"skipped": len(tally.skipped)})

    def _placed(self, item: importing.Item) -> importing.Item:
        """An upload has a name and no path, so another document of that name may be another file."""
        record = self.run.record
        if (
            isinstance(item, NewDocument)
            and record.existing == "keep"
            and item.source.startswith(record.name)
        ):
            return self.run.memory.documents.beside_others(item)
        return item
