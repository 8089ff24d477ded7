"""Imports and exports of any size. With presigned URLs, the bytes go straight to the store."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, RedirectResponse
from pydantic import BaseModel, Field

from mia.access import Scope
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Admin, Caller, Reader, Writer
from mia.client.shapes import Page, TransferState
from mia.errors import InvalidInput, NotFound
from mia.memory.documents.records import Origin
from mia.memory.spaces.transfers import Existing, TransferRecord
from mia.stores.records import Name, Time
from mia.transfer.uploads.requests import MAX_UPLOAD_BYTES, Transfers

ADDRESS_SECONDS = 900
_LISTED = 25

router = json_router("transfers")


def _with_scope(scope: Scope) -> object:
    """A scope check that leaves the body unread, unlike `Writer` and `Admin`."""

    def check(caller: Reader) -> Caller:
        caller.require(scope)
        return caller

    return Depends(check)


Uploader = Annotated[Caller, _with_scope("write")]
Exporter = Annotated[Caller, _with_scope("admin")]


class ImportAnswers(BaseModel, extra="forbid"):
    me: Annotated[Name | None, Field(description="Who you are in a file that names several people.")] = None
    day_first: Annotated[bool | None, Field(description="How to read 01/02/2024.")] = None
    existing: Annotated[
        Existing,
        Field(description="Keep or replace a document of the same name, or ask before replacing anything."),
    ] = "keep"


class UploadBody(ImportAnswers):
    name: Annotated[Origin, Field(description="The file's name, which picks its format.")]
    size: Annotated[int, Field(ge=1, le=MAX_UPLOAD_BYTES, description="In bytes.")]
    modified: Annotated[Time | None, Field(description="The file's last change, for what has no date.")] = (
        None
    )


@router.post("/exports", status_code=202)
def begin_export(caller: Admin) -> TransferState:
    """Have the whole space written to an archive. Once that is `completed`, get it from `url`."""
    id = caller.once(lambda: Transfers(caller.memory).begin_export(caller.write_key, caller.key.user))
    return _state(caller, "export", id)


@router.get("/exports/{id}")
def get_export(caller: Exporter, id: str) -> TransferState:
    return _state(caller, "export", id)


@router.get("/exports/{id}/file", response_class=FileResponse)
def download_export(caller: Exporter, id: str) -> Response:
    record = Transfers(caller.memory).get("export", id)
    if record.status != "completed":
        raise NotFound(f"This export has no file, since it is {record.status}.")
    if address := caller.memory.blobs.address(record.path, ADDRESS_SECONDS):
        return RedirectResponse(address)
    with caller.memory.blobs.reading(record.path) as path:
        return FileResponse(path, media_type="application/zip", filename=f"mia-{caller.key.space}.zip")


@router.delete("/exports/{id}", status_code=204)
def remove_export(caller: Admin, id: str) -> None:
    _remove(caller, "export", id)


@router.post("/imports", status_code=201)
def begin_import(caller: Writer, body: UploadBody) -> TransferState:
    """Announce a file. Put it at `url`, and then start the import."""
    file = {**body.model_dump(), "by_admin": caller.key.allows("admin")}
    id = caller.once(lambda: Transfers(caller.memory).begin_import(caller.write_key, caller.key.user, **file))
    return _state(caller, "import", id)


@router.put("/imports/{id}/file", status_code=204)
async def upload_file(caller: Uploader, id: str, request: Request) -> None:
    """The body is the file."""
    record = await run_in_threadpool(_own_import, caller, id)
    if not record.awaits_its_file:
        raise InvalidInput("This import takes no file, since it has been started.")
    request.state.body_limit = record.size
    try:
        with caller.memory.blobs.writing(record.path) as path, path.open("wb") as file:
            async for piece in request.stream():
                await run_in_threadpool(file.write, piece)
    finally:
        await run_in_threadpool(_unless_removed, caller, id)


@router.post("/imports/{id}/start", status_code=202)
def start_import(caller: Writer, id: str, body: ImportAnswers | None = None) -> TransferState:
    """One that has failed or asked goes on, with what it `needs` from the body."""
    answers = body.model_dump(exclude_unset=True) if body else {}
    Transfers(caller.memory).start(_own_import(caller, id).id, **answers)
    return _state(caller, "import", id)


@router.get("/imports")
def list_imports(caller: Uploader) -> Page[TransferState]:
    """Your own, the newest first. They are kept for a day."""
    mine = (each for each in Transfers(caller.memory).imports() if each.user == caller.key.user)
    allowed = [each for each in mine if caller.key.allows("admin") or not each.by_admin]
    return Page(items=[TransferState(**dict(each)) for each in allowed[:_LISTED]], next=None)


@router.get("/imports/{id}")
def get_import(caller: Uploader, id: str) -> TransferState:
    return _state(caller, "import", _own_import(caller, id).id)


@router.delete("/imports/{id}", status_code=204)
def remove_import(caller: Writer, id: str) -> None:
    """Stop it, and remove its file. What it has stored stays."""
    _remove(caller, "import", _own_import(caller, id).id)


def _own_import(caller: Caller, id: str) -> TransferRecord:
    """An import acts as whoever announced it, so no lesser key may choose its file."""
    record = Transfers(caller.memory).get("import", id)
    if record.by_admin:
        caller.require("admin")
    elif record.user != caller.key.user and not caller.key.allows("admin"):
        raise HTTPException(403, "This import is another user's.")
    return record


def _unless_removed(caller: Caller, id: str) -> None:
    """An erasure may have come while the file was on its way."""
    try:
        Transfers(caller.memory).get("import", id)
    except NotFound:
        caller.memory.blobs.clear(id)
        raise


def _remove(caller: Caller, kind: str, id: str) -> None:
    transfers = Transfers(caller.memory)
    transfers.remove(transfers.get(kind, id).id)


def _state(caller: Caller, kind: str, id: str) -> TransferState:
    record = Transfers(caller.memory).get(kind, id)
    state = TransferState(**dict(record))
    if record.awaits_its_file or (kind, record.status) == ("export", "completed"):
        size = record.size if kind == "import" else None
        address = caller.memory.blobs.address(record.path, ADDRESS_SECONDS, upload_size=size)
        state.url = address or f"/{kind}s/{id}/file"
    return state
