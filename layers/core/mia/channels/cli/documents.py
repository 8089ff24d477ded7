"""`mia documents`, and what the other commands need of them."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from mia.channels.cli.options import JsonOption, SpaceOption
from mia.channels.cli.output import show_json, show_notice, show_table
from mia.channels.cli.session import open_session
from mia.client.session import Session
from mia.memory.documents.records import Document
from mia.transfer.importing.files import source_of


def documents(space: SpaceOption = None, as_json: JsonOption = False) -> None:
    """List the imported documents."""
    with open_session(space) as session:
        found = sorted(session.importer().documents(), key=lambda each: each.source)
    if as_json:
        show_json({"items": found, "next": None})
    elif found:
        rows = [[each.id, each.title, f"{each.at:%Y-%m-%d}", each.source] for each in found]
        show_table(["Id", "Title", "Date", "Source"], rows)
    else:
        show_notice("There are no documents. `mia import PATH` brings some in.", "dim")


def document_meant(session: Session, name: str) -> tuple[str, str]:
    """The id and the source of the document with this id, source or path; failing that, the name itself."""
    sources = (name, source_of(Path(name)))
    found = (each for each in session.importer().documents() if each.source in sources or each.id == name)
    return next(((each.id, each.source) for each in found), (name, name))


def deleted(stored: Iterable[Document], seen: Collection[str]) -> list[Document]:
    """The documents whose files are gone. Files in an unreadable folder or archive count as present."""

    def is_there(source: str) -> bool:
        places = (source, *map(str, PurePosixPath(source).parents))
        return any(each in seen for each in places) or os.path.lexists(source)

    return sorted((each for each in stored if not is_there(each.source)), key=lambda each: each.source)
