"""Sends events to one destination, and decides what becomes of each."""

import logging
import random
from dataclasses import dataclass
from datetime import timedelta

from mia import clock
from mia.agent.runtime import Event, Runtime
from mia.channels.webhooks.letters import dead_letter_write
from mia.channels.webhooks.payloads import payload
from mia.channels.webhooks.registry import Backoff, Destination, Registry
from mia.channels.webhooks.signing import signed_headers
from mia.network.guarded import Unreachable, post
from mia.stores.jobs import Job, Lane, Pending
from mia.stores.outbox import OutboxEvent

_HOUR = 3600
WAITS = (5, 300, 1800, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 14 * _HOUR, 20 * _HOUR, 24 * _HOUR)
"""Seconds after each failed attempt: the specification's schedule."""
BACKOFF_SECONDS = 60
_OVERLOADED = (429, 502, 503, 504)
_ERASURE_WAIT = 5
_GONE = "It answered 410, and is disabled."
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Mia", "Connection": "close"}

log = logging.getLogger(__name__)


@dataclass
class Sender:
    runtime: Runtime
    registry: Registry
    destination: Destination
    """Errors and backoff are recorded on this copy, which the lease's holder then stores."""

    def deliver(self, pending: Pending, event: OutboxEvent) -> None:
        memory, destination = self.runtime.memory, self.destination
        if not destination.enabled:
            self._give_up(pending, event, pending.job.attempts, _GONE)
        elif self._must_wait(pending.job):
            # It counts as an attempt, so that a backlog backs off as a whole and is not tried one by one.
            self._fail(pending, event, destination.last_error or "It was resting.")
        elif memory.jobs.first(Lane.WIPE, 1) or memory.space.reload().hiding:
            memory.jobs.move(pending, Lane.WEBHOOK, _ERASURE_WAIT)
        elif (body := payload(memory, event)) is None:
            memory.jobs.finish(pending)
        elif (error := self._send(event, body)) is None:
            destination.last_error = destination.rest = None
            memory.jobs.finish(pending)
        else:
            destination.last_error = error
            self._fail(pending, event, error)

    def _send(self, event: OutboxEvent, body: bytes) -> str | None:
        """What went wrong, if anything."""
        destination = self.destination
        headers = _HEADERS | signed_headers(destination.secrets.valid, event.id, body)
        try:
            status, retry_after = post(destination.url, destination.allow, headers, body)
        except Unreachable as error:
            self._back_off(BACKOFF_SECONDS)
            return str(error)
        if 200 <= status < 300:
            return None
        if status == 410:
            destination.enabled = False
            self.registry.switch(destination, enabled=False)
            return _GONE
        if retry_after or status in _OVERLOADED:
            self._back_off(min(retry_after or BACKOFF_SECONDS, WAITS[-1]))
        return f"It answered {status}{', and redirects are not followed' if 300 <= status < 400 else ''}."

    def _fail(self, pending: Pending, event: OutboxEvent, error: str) -> None:
        attempts = pending.job.attempts + 1
        if attempts > len(WAITS) or not self.destination.enabled:
            self._give_up(pending, event, attempts, error)
            return
        wait = max(WAITS[attempts - 1] * random.uniform(1, 1.1), self._backoff_left)
        cause = f"Destination {event.destination}: {error}"
        self.runtime.memory.jobs.move(pending, Lane.WEBHOOK, wait, attempts=attempts, error=cause)
        log.info("Event %s will be sent again in %.0f s. %s", event.id, wait, cause)

    def _give_up(self, pending: Pending, event: OutboxEvent, attempts: int, error: str) -> None:
        if self.runtime.memory.jobs.finish(pending, dead_letter_write(event, attempts, error)):
            notice = f"An event for the destination {event.destination} is now a dead letter. {error}"
            self.runtime.observe(Event("notice", f"{notice} See `mia webhooks dead-letters`."))

    def _back_off(self, seconds: float) -> None:
        now = clock.now()
        self.destination.rest = Backoff(start=now, end=now + timedelta(seconds=seconds))

    def _must_wait(self, job: Job) -> bool:
        """`mia pending --run` overrides a backoff, unless the backoff began after that command."""
        rest = self.destination.rest
        return (
            rest is not None and self._backoff_left > 0 and not (job.is_forced_retry and job.due > rest.start)
        )

    @property
    def _backoff_left(self) -> float:
        rest = self.destination.rest
        return (rest.end - clock.now()).total_seconds() if rest else 0
