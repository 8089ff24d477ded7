"""The records of large files on their way in or out."""

from typing import Literal

from pydantic import BaseModel

from mia.stores.ports import Blobs, Table
from mia.stores.records import Collection, Time

Existing = Literal["keep", "replace", "ask"]


class Replacement(BaseModel):
    """Something stored that an import would replace or end."""

    kind: Literal["document", "fact", "note"]
    id: str
    """A document's source, a fact's id or a note's path."""
    text: str
    older: bool = False
    """The document that would replace it has an earlier date."""
    document: str | None = None
    """For a fact, the source of the new document that bears on it."""


class TransferProgress(BaseModel):
    stage: Literal["checking", "storing", "exporting"]
    done: int = 0
    """Records, in this stage."""
    total: int | None = None


class Transfer(TransferProgress):
    id: str
    kind: Literal["import", "export"]
    status: Literal["waiting", "running", "completed", "failed"]
    """An import is `waiting` until it is started, and again if it asks before it replaces anything."""
    name: str = ""
    size: int = 0
    counts: dict[str, int] = {}
    """By kind, the records that were added or exported."""
    notices: list[str] = []
    replaces: list[Replacement] = []
    """The first of the `replacing` things that an import replaces or ends."""
    replacing: int = 0
    needs: Literal["me", "day_first", "existing"] | None = None
    """The option that an import must be started with, to go on."""
    error: str | None = None
    """While it is running, why the last attempt failed."""
    expires: Time


class TransferRecord(Transfer):
    user: str
    by_admin: bool = False
    existing: Existing = "keep"
    me: str | None = None
    day_first: bool | None = None
    modified: Time | None = None
    steps: int = 0
    """How many of an import's steps are done, in this stage."""
    pieces: list[str] = []
    bookmark: str | None = ""
    """The cursor at which an export resumes. None once only its pieces are left to join."""

    @property
    def awaits_its_file(self) -> bool:
        return self.status == "waiting" and not self.needs

    @property
    def path(self) -> str:
        return f"{self.id}/file"


TRANSFERS = Collection("transfers", TransferRecord)


def clear_transfers(table: Table, blobs: Blobs) -> None:
    """Delete the space's data from its transfers. Unfinished imports continue; running exports restart."""
    for id, record, version in list(TRANSFERS.scan(table)):
        if record.kind == "import" and record.status in ("waiting", "running"):
            if record.replaces:  # they quote the memory
                table.write([TRANSFERS.put(id, record.model_copy(update={"replaces": []}), version)])
            continue
        # Change the record first, so that a worker that stores a file later sees that and removes it.
        if record.kind == "export" and record.status != "running":
            table.write([TRANSFERS.delete(id, version)])
        else:
            error = record.error and "It failed, and the cause was erased with other text."
            blank: dict[str, object] = {
                "name": "",
                "notices": [],
                "replaces": [],
                "needs": None,
                "error": error,
                "pieces": [],
                "bookmark": "",
            }
            restart = {"counts": {}, "done": 0} if record.kind == "export" else {}
            table.write([TRANSFERS.put(id, record.model_copy(update=blank | restart), version)])
        blobs.clear(id)
