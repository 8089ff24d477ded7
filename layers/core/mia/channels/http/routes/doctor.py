"""A scratch space, in which `mia doctor` tries the other routes without touching anyone's memory."""

from fastapi import HTTPException

from mia.channels.doctor.findings import Finding
from mia.channels.doctor.mcp import examine_mcp_servers
from mia.channels.doctor.scratch import Scratch
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Caller, Writer
from mia.client.shapes import Page, ScratchKey
from mia.stores.ports import SCRATCH_PREFIX

router = json_router("doctor")


@router.post("/doctor")
def open_scratch(caller: Writer) -> ScratchKey:
    """A short-lived key to an empty space. Asking again empties the space and replaces the key."""
    return ScratchKey(key=_scratch(caller).open())


@router.delete("/doctor", status_code=204)
def close_scratch(caller: Writer) -> None:
    """Empty that space, and revoke its key."""
    _scratch(caller).close()


@router.post("/doctor/mcp")
def try_mcp_servers(caller: Writer) -> Page[Finding]:
    """Ask each configured MCP server for its tools."""
    return Page(items=examine_mcp_servers(caller.home.catalog, seconds=15), next=None)


def _scratch(caller: Caller) -> Scratch:
    if caller.key.space.startswith(SCRATCH_PREFIX):
        raise HTTPException(403, "A scratch key can't open another scratch space.")
    return Scratch(caller.home, caller.key.id)
