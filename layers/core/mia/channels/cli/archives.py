"""`mia export`, and the part of `mia import` that reads what it wrote."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from mia.channels.cli.options import JsonOption, SpaceOption
from mia.channels.cli.output import count, errors, show_json
from mia.channels.cli.session import open_session
from mia.client.session import Session
from mia.errors import InvalidInput
from mia.transfer.archive.archiver import Watcher
from mia.transfer.importing import ImportCounts


def export(
    file: Annotated[Path, typer.Argument(help="Where to write the archive, such as memory.zip.")],
    space: SpaceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the whole memory to an archive that you can read, and `mia import` can too."""
    with _replacing(file) as draft, open_session(space) as session, _watching() as watch:
        counts = session.archiver().export(draft, watch)
    if as_json:
        show_json({"file": file, "size": file.stat().st_size, "counts": counts})
    else:
        listed = (count(number, kind.removesuffix("s")) for kind, number in counts.items() if number)
        print(f"Exported {', '.join(listed) or 'an empty memory'} to {file}.")


def import_archives(session: Session, paths: list[Path]) -> ImportCounts:
    tally = ImportCounts()
    for path in paths:
        with _watching() as watch:
            added = session.archiver().restore(path, watch)
        tally += ImportCounts.model_validate({**added, "facts": added.get("assertions", 0)})
    return tally


@contextmanager
def _watching() -> Iterator[Watcher]:
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda progress: bar.update(
            task,
            description=f"{progress.stage.title()}: {count(progress.done, 'record')}",
            completed=progress.done,
            total=progress.total,
        )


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
