"""Starts a turn for a request, and waits for it."""

import asyncio
import logging
import time

from fastapi.concurrency import run_in_threadpool

from mia.agent.plan import TurnRef
from mia.agent.turn.records import TURNS
from mia.channels.http.callers import Caller
from mia.stores.jobs import cause

_FIRST_PAUSE = 0.02
_LONGEST_PAUSE = 0.3

log = logging.getLogger(__name__)


def start(caller: Caller, ref: TurnRef) -> str:
    try:
        caller.home.start_turn(ref)
    except Exception as error:  # noqa: BLE001 - the turn is stored, and background work will start it
        log.warning("Turn %s did not start, and will be picked up. %s", ref.turn, cause(error))
    return ref.turn


async def has_ended(caller: Caller, id: str, deadline: float) -> bool:
    """Wait until a monotonic time. Asynchronous, so that callers don't use up the server's threads."""
    pause = _FIRST_PAUSE
    while (left := deadline - time.monotonic()) > 0:
        if not await run_in_threadpool(_is_running, caller, id):
            return True
        await asyncio.sleep(min(pause, left))
        pause = min(pause * 1.5, _LONGEST_PAUSE)
    return False


def _is_running(caller: Caller, id: str) -> bool:
    """Reads one item, where the whole turn takes three queries."""
    stored = TURNS.get(caller.memory.table, id)
    return stored is not None and stored.record.answer is None
