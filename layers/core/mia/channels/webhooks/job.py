"""Works through a space's due events: destinations side by side, and one request at a time to each."""

import logging
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import takewhile
from typing import Any

from mia import clock
from mia.agent.runtime import Event, Runtime
from mia.background.lanes import JobContext
from mia.channels.webhooks.registry import DESTINATIONS, Destination, Registry
from mia.channels.webhooks.sender import Sender
from mia.errors import Erased, MiaError
from mia.stores.jobs import JobsTaken, Lane, Pending, cause
from mia.stores.outbox import MOST_DESTINATIONS, OutboxEvent

RUN_SECONDS = 5
"""Seconds after which no new request is begun, so that other spaces get their turn."""
LEASE = timedelta(seconds=45)

Queue = list[tuple[Pending, OutboxEvent]]

log = logging.getLogger(__name__)


def work(context: JobContext, pending: Pending) -> None:
    """Serve every due event, not just the given job, so that a slow destination blocks no other."""
    assert context.stores
    runtime = context.runtime
    queues = _due(runtime)
    with ThreadPoolExecutor(MOST_DESTINATIONS) as pool:
        served = list(pool.map(partial(_serve, runtime, Registry(context.stores)), queues, queues.values()))
    if not any(served):
        raise JobsTaken


def _due(runtime: Runtime) -> dict[str, Queue]:
    """By destination."""
    now, queues = clock.now(), defaultdict(list)
    for each in takewhile(lambda each: each.job.due <= now, runtime.memory.jobs.all(Lane.WEBHOOK)):
        event = OutboxEvent.parse(each.job.refs[0])
        queues[event.destination].append((each, event))
    return queues


def _serve(runtime: Runtime, registry: Registry, id: str, queue: Queue) -> bool:
    """Send a destination's events. False if it is leased, so a slow destination occupies one worker."""
    stop, has_served = time.monotonic() + RUN_SECONDS, False
    with suppress(JobsTaken):
        while queue:
            _send(runtime, registry, id, queue, stop)
            has_served = True
            # A worker that was woken meanwhile found the lease taken, and has left its event to this one.
            queue = _due(runtime)[id] if time.monotonic() < stop else []
    return has_served


def _send(runtime: Runtime, registry: Registry, id: str, queue: Queue, stop: float) -> None:
    destination = registry.change(DESTINATIONS, id, _leased)
    if destination is None:
        runtime.memory.jobs.finish_all([(pending, []) for pending, _ in queue])
        return
    sender = Sender(runtime, registry, destination)
    try:
        for pending, event in takewhile(lambda _: time.monotonic() < stop, queue):
            # The lease's last holder may have sent it since it was listed.
            if Lane.WEBHOOK.collection.get(runtime.memory.table, pending.id):
                _attempt(sender, pending, event)
    finally:
        released = {"busy_until": None, "rest": destination.rest, "last_error": destination.last_error}
        registry.change(DESTINATIONS, id, lambda _: released)


def _leased(destination: Destination) -> dict[str, Any]:
    if destination.busy_until and destination.busy_until > clock.now():
        raise JobsTaken
    return {"busy_until": clock.now() + LEASE}


def _attempt(sender: Sender, pending: Pending, event: OutboxEvent) -> None:
    """An internal error fails this event's job, not the job that woke the worker."""
    try:
        sender.deliver(pending, event)
    except Erased:
        raise
    except Exception as error:
        if not isinstance(error, MiaError):
            log.exception("Event %s could not be sent", event.id)
        sender.runtime.memory.jobs.fail(pending, error)
        sender.runtime.observe(Event("notice", f"An event could not be sent, and is kept. {cause(error)}"))
