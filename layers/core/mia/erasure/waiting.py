"""Waiting for an erasure that is under way, and carrying it on if it has stalled."""

import time
from dataclasses import replace

from mia.agent.runtime import Runtime
from mia.erasure.job import is_a_wipe, resume
from mia.errors import Unavailable
from mia.memory.memory import Memory
from mia.stores.jobs import Lane
from mia.stores.leases import TimeLimit

PATIENCE = 5
"""Seconds that a caller waits for a closed space."""


def wait_until_open(runtime: Runtime) -> Runtime:
    """Blocks while a wipe keeps the space closed, and returns a runtime for the space as it then is."""
    memory, pace = runtime.memory, TimeLimit(PATIENCE)
    is_stale, wipes = memory.space.start(memory.space.is_stale), memory.jobs.first(Lane.WIPE, 1)
    if not (is_stale() or wipes or memory.space.is_being_wiped):
        return runtime
    while closing := memory.jobs.first(Lane.WIPE, 1):
        if not is_a_wipe(closing[0]):
            # The first release closed the space for every erasure, and some of them for good.
            if moved := memory.jobs.move(closing[0], Lane.FORGET, lane=Lane.FORGET, attempts=0, error=None):
                resume(memory, moved, pace.seconds_left)
        else:
            _wait(memory, Lane.WIPE, pace, "this memory is closed until it is done")
    return in_present_epoch(runtime)


def wait_for_erasures(runtime: Runtime) -> Runtime:
    """Wait until nothing is hidden either. An export would leave out what is being cut."""
    runtime = wait_until_open(runtime)
    while runtime.memory.space.record.hiding:
        _wait(runtime.memory, Lane.FORGET, TimeLimit(None), "")
        runtime = wait_until_open(runtime)
    return runtime


def in_present_epoch(runtime: Runtime) -> Runtime:
    return replace(runtime, memory=runtime.memory.reopened()) if runtime.memory.space.is_stale() else runtime


def _wait(memory: Memory, lane: Lane, pace: TimeLimit, consequence: str) -> None:
    errors = [each.job.error for each in memory.jobs.first(lane, 1) if each.job.error]
    if pace.seconds_left == 0 or (errors and pace.seconds_left is None):
        then = f"It has failed, and will be tried again. {errors[0]}" if errors else "Try again shortly."
        raise Unavailable(f"An erasure is under way{consequence and f', and {consequence}'}. {then}")
    if due := memory.jobs.due(lane, 1):
        resume(memory.reopened(), due[0], pace.seconds_left)
    else:
        time.sleep(0.05)
