"""Talking to Mia."""

import asyncio
import logging
import time
from typing import Annotated

from fastapi import Header, Response
from fastapi.concurrency import run_in_threadpool

from mia.agent.turn import events
from mia.agent.turn.records import TURNS
from mia.agent.turn.state import TurnState
from mia.agent.turn.view import Turn
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Caller, Reader, Writer, WritingCaller
from mia.client.shapes import TurnEvent, TurnEvents
from mia.service import ChatRequest, begin_turn
from mia.stores.jobs import cause

_FIRST_PAUSE = 0.02
_LONGEST_PAUSE = 0.3

router = json_router("turns")
log = logging.getLogger(__name__)


class ChatBody(ChatRequest, extra="forbid"):
    pass


@router.post("/chat", responses={202: {"model": Turn, "description": "Still running: poll `Location`."}})
async def chat(
    caller: Writer,
    body: ChatBody,
    response: Response,
    prefer: Annotated[str, Header(description="`respond-async` answers without waiting.")] = "",
) -> Turn:
    """Store the message, start its turn and wait a while for the reply."""
    # Asynchronous, so that waiting callers don't use up the threads that serve the others.
    stop = time.monotonic() + (0 if "respond-async" in prefer.lower() else caller.home.settings.chat_wait)
    id = await run_in_threadpool(lambda: caller.once(lambda: _begin(caller, body)))
    pause = _FIRST_PAUSE
    while (left := stop - time.monotonic()) > 0 and await run_in_threadpool(_is_running, caller, id):
        await asyncio.sleep(min(pause, left))
        pause = min(pause * 1.5, _LONGEST_PAUSE)
    turn = await run_in_threadpool(read_turn, caller, id)
    if turn.status == "running":
        response.status_code = 202
        response.headers.update({"Location": f"/turns/{id}", "Retry-After": "1"})
    return turn


@router.get("/turns/{id}")
def read_turn(caller: Reader, id: str) -> Turn:
    return caller.mia.turn(id)


@router.get("/turns/{id}/events")
def list_events(caller: Reader, id: str) -> TurnEvents:
    """The steps and tool calls so far, for showing progress. Show each `id` once."""
    state = TurnState.load(caller.memory, id)
    items = [TurnEvent(id=place, kind=each.kind, text=each.text) for place, each in events.so_far(state)]
    answer = state.turn.answer
    return TurnEvents(items=items, next=None, status=answer.status if answer else "running")


def _begin(caller: WritingCaller, request: ChatRequest) -> str:
    ref = begin_turn(caller.runtime, caller.key.user, request, caller.write_key)
    try:
        caller.home.start_turn(ref)
    except Exception as error:  # noqa: BLE001 - the turn is stored, and background work will start it
        log.warning("Turn %s did not start, and will be picked up. %s", ref.turn, cause(error))
    return ref.turn


def _is_running(caller: Caller, id: str) -> bool:
    """Reads one item, where the whole turn takes three queries."""
    stored = TURNS.get(caller.memory.table, id)
    return stored is not None and stored.record.answer is None
