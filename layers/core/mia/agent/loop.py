"""Walks a plan in this process, as Step Functions does on AWS."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from mia.agent.plan import END, FanOut, TurnRef
from mia.agent.plans import PLANS
from mia.agent.runtime import Event, Runtime
from mia.agent.steps import first_ref, run_branch, run_goal
from mia.agent.turn.ending import abandon, is_overdue
from mia.agent.turn.records import TURNS, TurnRecord
from mia.agent.turn.stopping import stop_turn
from mia.errors import MiaError
from mia.stores.jobs import cause

PARALLEL_CALLS = 8
_WAITS_IN_A_SECOND = 5  # polling is free here, unlike a Step Functions transition
_WAITS_BEFORE_NOTICE = 15
_STILL_WAITING = "This conversation's previous turn has not ended. A new conversation need not wait."
_FINISHING_ORPHAN = "This conversation's previous turn was cut off, so it is being finished first."

log = logging.getLogger(__name__)


def run_turn(runtime: Runtime, ref: TurnRef) -> None:
    """Run the turn to its end. Even a turn that fails gets a reply."""
    try:
        with runtime.turn_locks.hold(ref.turn) if runtime.turn_locks else nullcontext():
            _walk(runtime, ref)
    except Exception as error:
        if not isinstance(error, MiaError):
            log.exception("Turn %s failed", ref.turn)
        abandon(runtime.memory, ref.turn, "went_wrong", cause(error))
    except KeyboardInterrupt:
        stop_turn(runtime, ref.turn)
        raise


def run_unwatched(runtime: Runtime, ref: TurnRef) -> None:
    """Run the turn on a thread. A failure to store its end is logged, since there is no caller to tell."""
    try:
        run_turn(runtime, ref)
    except MiaError as error:
        log.warning("Turn %s is held up, and will be picked up. %s", ref.turn, error)


def _walk(runtime: Runtime, ref: TurnRef) -> None:
    plan, waits = PLANS[ref.plan], 0
    while ref.goal != END:
        goal = plan.goal(ref.goal)
        if isinstance(goal, FanOut):
            _fan_out(runtime, ref)
            ref = ref.model_copy(update={"goal": goal.then[0]})
        else:
            ref = run_goal(runtime, ref)
        if ref.wait:
            runtime.observe(Event("goal", "wait"))
            waits += 1
            if waits == _WAITS_BEFORE_NOTICE:
                runtime.observe(Event("notice", _STILL_WAITING))
            if waits % _WAITS_IN_A_SECOND == 0:  # not at once: a new turn's thread needs a moment to start
                _finish_orphans(runtime, ref)
            time.sleep(ref.wait / _WAITS_IN_A_SECOND)


def _finish_orphans(runtime: Runtime, ref: TurnRef) -> None:
    """Finish the turns that this one waits for, if no process is running them."""
    table, turn_locks = runtime.memory.table, runtime.turn_locks
    if turn_locks is None:
        return
    orphans: list[TurnRecord] = []
    stored = TURNS.get(table, ref.turn)
    while stored and stored.record.previous and turn_locks.is_orphaned(stored.record.previous):
        stored = TURNS.get(table, stored.record.previous)
        if stored is None or stored.record.answer or is_overdue(stored.record):
            break
        orphans.append(stored.record)
    if orphans:
        runtime.observe(Event("notice", _FINISHING_ORPHAN))
    for turn in reversed(orphans):
        if turn_locks.is_orphaned(turn.id):  # background work may have come to it meanwhile
            run_turn(
                replace(runtime, observe=lambda event: None, on_draft=lambda text: None),
                first_ref(ref.space, turn),
            )


def _fan_out(runtime: Runtime, ref: TurnRef) -> None:
    pool = ThreadPoolExecutor(PARALLEL_CALLS)
    try:
        for wave in ref.waves:
            list(pool.map(partial(run_branch, runtime, ref), wave))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a slow tool
