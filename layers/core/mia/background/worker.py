"""The laptop's stand-in for queues and functions: threads that do pending work."""

import logging
import threading
import time
from collections.abc import Callable

from mia import clock
from mia.background.runner import Background
from mia.errors import MiaError, Unavailable
from mia.stores.jobs import Lane, cause
from mia.stores.ports import Stores

_POLL_SECONDS = 1
_LONGEST_PAUSE = 30
_MOST_SENDERS = 32

log = logging.getLogger(__name__)


class Worker:
    """Lanes that wait for an outside service have a thread each, so that none holds up indexing."""

    def __init__(
        self, stores: Stores, background: Callable[[str], Background], space: str | None = None
    ) -> None:
        self._stores = stores
        self._background = background
        self._space = space
        self._stopping = threading.Event()
        slow = [lane for lane in Lane if lane.calls_the_model or lane.delivers]
        groups = [*([lane] for lane in slow), [lane for lane in Lane if lane not in slow]]
        self._threads = [threading.Thread(target=self._run, args=(lanes,), daemon=True) for lanes in groups]
        self._senders: list[threading.Thread] = []
        self._free_senders = threading.Semaphore(_MOST_SENDERS)
        self._resting: dict[tuple[str, Lane], float] = {}
        """Until when a space's lane is left alone, after it could not be opened."""

    def __enter__(self) -> "Worker":
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        """Lets the jobs in hand finish. The others stay pending for the next process."""
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        for thread in self._senders:
            thread.join()

    def _run(self, lanes: list[Lane]) -> None:
        pause = 0
        while not self._stopping.wait(pause):
            try:
                pause = 0 if self._round(lanes) else _POLL_SECONDS
            except Exception as error:  # noqa: BLE001 - logged, and tried again
                _warn(error)
                pause = min(2 * (pause or _POLL_SECONDS), _LONGEST_PAUSE)

    def _round(self, lanes: list[Lane]) -> bool:
        # Every thread sees every due partition, which in a backlog are thousands.
        busy, own = False, {lane.collection.name: lane for lane in lanes}
        for space, partition in self._stores.due(clock.now()):
            lane = own.get(partition)
            if lane and self._space in (None, space) and not self._stopping.is_set():
                if lane is Lane.WEBHOOK:
                    self._send_webhooks_on_thread(space)
                else:
                    busy |= self._work(space, lane)
        return busy

    def _work(self, space: str, lane: Lane) -> bool:
        if self._resting.get((space, lane), 0) > time.monotonic():
            return False
        self._resting.pop((space, lane), None)
        try:
            return self._background(space).work_when_gathered(lane) > 0
        except Unavailable:
            raise  # the stores are down for every space
        except Exception as error:  # noqa: BLE001 - one damaged space must not hold up the others
            _warn(error)
            self._resting[space, lane] = time.monotonic() + _LONGEST_PAUSE
            return False

    def _send_webhooks_on_thread(self, space: str) -> None:
        """Send webhooks on a new thread, so that a slow destination holds up no other."""

        def send() -> None:
            try:
                background = self._background(space)
                while background.work(Lane.WEBHOOK) and not self._stopping.is_set():
                    pass
            except MiaError as error:
                log.warning("Webhooks are held up. %s", error)
            finally:
                self._free_senders.release()

        self._free_senders.acquire()
        sender = threading.Thread(target=send, daemon=True)
        sender.start()
        self._senders = [sender, *(each for each in self._senders if each.is_alive())]


def _warn(error: Exception) -> None:
    is_a_bug = not isinstance(error, MiaError)
    log.warning("Background work is held up. %s", cause(error), exc_info=error if is_a_bug else None)
