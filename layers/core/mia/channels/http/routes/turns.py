"""Talking to Mia."""

import time
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import Header, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, StrictBool

from mia import turns
from mia.agent.plan import TurnRef
from mia.agent.turn import events
from mia.agent.turn.state import TurnState
from mia.agent.turn.view import Turn, progress
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader, Writer, WritingCaller
from mia.channels.http.running import has_ended, start
from mia.client.shapes import TurnEvent, TurnEvents

router = json_router("turns")


Prefer = Annotated[str, Header(description="`respond-async` answers without waiting.")]
_STILL_RUNNING: dict[int | str, dict[str, Any]] = {
    202: {"model": Turn, "description": "Still running: poll `Location`."}
}


class ChatBody(turns.ChatRequest, extra="forbid"):
    pass


class RetryBody(turns.RetryRequest, extra="forbid"):
    pass


class ApprovalBody(BaseModel, extra="forbid"):
    approve: StrictBool | Literal["all"]
    """`all` adds the mentions to an erasure, and asks again."""


@router.post("/chat", responses=_STILL_RUNNING)
async def chat(caller: Writer, body: ChatBody, response: Response, prefer: Prefer = "") -> Turn:
    """Store the message, start its turn and wait a while for the reply."""
    return await _answer(caller, partial(turns.begin_turn, request=body), response, prefer)


@router.post("/turns/{id}/retry", responses=_STILL_RUNNING)
async def retry_turn(
    caller: Writer, id: str, response: Response, body: RetryBody | None = None, prefer: Prefer = ""
) -> Turn:
    """Answer a conversation's last message again, or an edited text in its place."""
    begin = partial(turns.begin_retry, turn_id=id, request=body or RetryBody())
    return await _answer(caller, begin, response, prefer)


@router.post("/approvals/{id}", responses=_STILL_RUNNING)
async def answer_approval(
    caller: Writer, id: str, body: ApprovalBody, response: Response, prefer: Prefer = ""
) -> Turn:
    """Approve or decline the call that a turn asked about. Gives the turn that follows."""
    begin = partial(turns.begin_answer, approval_id=id, approve=body.approve)
    return await _answer(caller, begin, response, prefer)


@router.post("/turns/{id}/stop")
def stop_turn(caller: Writer, id: str) -> Turn:
    """End a running turn, with its text so far. One that has ended stays as it is."""
    turns.stop(caller.runtime, caller.key.user, id)
    return read_turn(caller, id)


@router.get("/turns/{id}")
def read_turn(caller: Reader, id: str) -> Turn:
    return caller.mia.turn(id)


@router.get("/turns/{id}/events")
def list_events(caller: Reader, id: str) -> TurnEvents:
    """The steps, tool calls and draft so far, for showing progress. Show each `id` once."""
    state = TurnState.load(caller.memory, id)
    items = [TurnEvent(id=place, kind=each.kind, text=each.text) for place, each in events.so_far(state)]
    answer, (draft, waiting) = state.turn.answer, progress(state)
    status = answer.status if answer else "running"
    return TurnEvents(items=items, next=None, status=status, draft=draft, waiting=waiting)


async def _answer(
    caller: WritingCaller, begin: Callable[..., TurnRef], response: Response, prefer: str
) -> Turn:
    def started() -> str:
        return start(caller, begin(caller.runtime, caller.key.user, key=caller.write_key))

    stop = time.monotonic() + (0 if "respond-async" in prefer.lower() else caller.home.settings.chat_wait)
    id = await run_in_threadpool(caller.once, started)
    await has_ended(caller, id, stop)
    turn = await run_in_threadpool(read_turn, caller, id)
    if turn.status == "running":
        response.status_code = 202
        response.headers.update({"Location": f"/turns/{id}", "Retry-After": "1"})
    return turn
