"""`mia export`, and the part of `mia import` that reads what it wrote."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from mia.channels.cli.options import JsonOption, SpaceOption
from mia.channels.cli.output import count, errors, show_json, show_notice
from mia.channels.cli.session import open_session
from mia.client.session import Session
from mia.errors import InvalidInput
from mia.memory.spaces.transfers import Replacement, TransferProgress
from mia.transfer.archive.archiver import Approver, Watcher
from mia.transfer.archive.container import Archive
from mia.transfer.archive.owner import check_owner
from mia.transfer.importing import ImportCounts, ImportOptions
from mia.transfer.importing.items import Unanswered
from mia.transfer.importing.speech import NOBODY

_NOUNS = {"assertions": "fact"}


def export(
    file: Annotated[Path, typer.Argument(help="Where to write the archive, such as memory.zip.")],
    space: SpaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the whole memory to an archive that you can read, and `mia import` can too."""
    with _replacing(file) as draft, open_session(space) as session, _watching() as (watch, _):
        counts = session.archiver().export(draft, watch)
    if as_json:
        show_json({"file": file, "size": file.stat().st_size, "counts": counts})
    else:
        listed = (count(number, _NOUNS.get(kind, kind[:-1])) for kind, number in counts.items() if number)
        print(f"Exported {', '.join(listed) or 'an empty memory'} to {file}.")


def import_archives(
    session: Session, paths: list[Path], options: ImportOptions, approve: Approver
) -> ImportCounts:
    tally = ImportCounts()
    for path in paths:
        me = _owner(path, options)
        with _watching() as (watch, pause):

            def asking(replaced: list[Replacement], total: int) -> None:
                pause()
                approve(replaced, total)

            added = session.archiver().restore(path, watch, me=me, approve=asking)
        tally += ImportCounts.model_validate({**added, "facts": added.get("assertions", 0)})
    return tally


def _owner(path: Path, options: ImportOptions) -> str | None:
    """Someone else's archive is imported as it is, unless the user says that it is theirs."""
    try:
        with closing(Archive(path, path.name)) as archive:
            check_owner(archive, options.user, options.me)
    except Unanswered as error:
        if options.me:
            raise
        show_notice(str(error))
        if sys.stdin.isatty():
            return _owner(path, options.model_copy(update={"me": typer.prompt("You are", NOBODY, err=True)}))
        show_notice("There is no terminal to ask in, so none is. To make it yours, add --me NAME.")
        return NOBODY
    return options.me


@contextmanager
def _watching() -> Iterator[tuple[Watcher, Callable[[], None]]]:
    """Gives the watcher, and a way to take its bar off the screen."""
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)

        def watch(progress: TransferProgress) -> None:
            bar.start()  # again, after a question
            description = f"{progress.stage.title()}: {count(progress.done, 'record')}"
            bar.update(task, description=description, completed=progress.done, total=progress.total)

        yield watch, bar.stop


@contextmanager
def _replacing(file: Path) -> Iterator[Path]:
    """Write to a temporary file first, so that a failed export leaves any earlier archive intact."""
    if file.exists() and not file.is_file():
        raise InvalidInput(f"{file} is not a file. Name one, such as memory.zip.")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".mia-") as folder:
            draft = Path(folder, "archive")
            draft.touch(0o600)
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(file)
    except OSError as error:
        raise InvalidInput(f"Can't write {file}: {error.strerror or error}.") from error
