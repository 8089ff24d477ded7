"""Erasing. Each route answers with what was removed: 200 once that is unreadable, 202 before."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Query, Response

from mia.access import Keys
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Admin, Writer, WritingCaller
from mia.channels.http.exact import ExactId, ExactName
from mia.channels.slack.directory import Directory
from mia.erasure.eraser import Eraser, ErasureOptions
from mia.erasure.person import PersonErasure, erase_person
from mia.erasure.report import Erasure
from mia.errors import Erased

SECONDS = 15
"""API Gateway waits for 30, which must also cover the wait for an earlier erasure."""

_RUNNING: dict[int | str, Any] = {202: {"model": Erasure, "description": "It goes on in the background."}}

E = TypeVar("E", bound=Erasure)

router = json_router("erasure")


def _options(
    preview: Annotated[bool, Query(description="List what would go, and erase nothing.")] = False,
    thorough: Annotated[bool, Query(description="Also take every reply that saw it.")] = False,
    also: Annotated[str, Query(description="The refs of mentions to erase too, with commas between.")] = "",
    shown: Annotated[str | None, Query(description="From a preview. If that no longer holds, 409.")] = None,
) -> ErasureOptions:
    return ErasureOptions(preview, thorough, list(filter(None, also.split(","))), shown)


How = Annotated[ErasureOptions, Depends(_options)]


@router.delete("/facts/{id}", responses=_RUNNING)
def erase_fact(caller: Writer, id: str, how: How, response: Response) -> Erasure:
    """With its earlier values, and the sentences that state, repeat, cite or rest on it."""
    return _once(caller, how, response, Erasure, lambda eraser: eraser.facts([id]))


@router.delete("/notes/{id}", responses=_RUNNING)
def erase_note(
    caller: Writer,
    id: str,
    how: How,
    response: Response,
    version: Annotated[str | None, Query(description="As it was read. If it has changed since, 409.")] = None,
) -> Erasure:
    return _once(caller, how, response, Erasure, lambda eraser: eraser.note(id, version))


@router.delete("/documents/{id}", responses=_RUNNING)
def erase_document(caller: Writer, id: ExactId, how: How, response: Response) -> Erasure:
    """With the facts that were stated nowhere else. Its source can't be imported again."""
    return _once(caller, how, response, Erasure, lambda eraser: eraser.document(id))


@router.delete("/conversations/{id:path}", responses=_RUNNING)
def erase_conversation(caller: Writer, id: ExactId, how: How, response: Response) -> Erasure:
    """With the facts that were stated nowhere else."""
    return _once(caller, how, response, Erasure, lambda eraser: eraser.conversation(id))


@router.delete("/memory", responses=_RUNNING)
def erase_memory(caller: Admin, how: How, response: Response) -> Erasure:
    """All that the space holds. Its keys and settings stay."""
    return _once(caller, how, response, Erasure, Eraser.everything)


@router.delete("/people/{name:path}", responses=_RUNNING)
def erase_someone(caller: Admin, name: ExactName, how: How, response: Response) -> PersonErasure:
    """What they said, the facts about them and their keys, in the caller's space."""
    keys, slack = Keys(caller.home.stores), Directory(caller.home.stores)
    return _once(
        caller, how, response, PersonErasure, lambda eraser: erase_person(name, [eraser], keys, slack)
    )


def _once(
    caller: WritingCaller,
    how: ErasureOptions,
    response: Response,
    shape: type[E],
    erase: Callable[[Eraser], E],
) -> E:
    """A repeated request gets the same counts, and erases nothing that was stored in between."""
    if how.preview:
        return erase(Eraser(caller.memory, SECONDS, how))
    done: list[E] = []

    def counts() -> str:
        if not done:
            done.append(erase(Eraser(caller.memory, SECONDS, how)))
        return done[0].model_dump_json(include={"status", "removed"})

    try:
        receipt = caller.once(counts)
    except Erased:
        if not done:
            raise
        if done[0].status != "running":
            del caller.runtime  # the receipt went with the space, so make one in the new epoch
            caller.once(counts)
    erasure = done[0] if done else shape.model_validate_json(receipt)
    response.status_code = 202 if erasure.status == "running" else 200
    return erasure
