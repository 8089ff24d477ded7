"""One run of work on a transfer. It is short, so that a function ends in time and other work goes on."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mia.errors import MiaError
from mia.memory.memory import Memory
from mia.memory.spaces.transfers import TRANSFERS, TransferRecord
from mia.stores.leases import Lease, Paused
from mia.stores.ports import Conflict
from mia.stores.records import Stored

SECONDS = 10.0
_LONGEST = 120
_SAVE_EVERY = 0.5
_RENEW_EVERY = 5.0


class TransferRun:
    def __init__(self, memory: Memory, stored: Stored[TransferRecord], lease: Lease) -> None:
        self.memory = memory
        self.record = stored.record
        self._version = stored.version
        self._lease = lease
        self._renewing = threading.Lock()
        self._saved = self._begun = time.monotonic()
        self._stop: float | None = None

    def save(self) -> None:
        """Raises `Conflict` if the transfer has been removed, or another worker has gone ahead."""
        put = TRANSFERS.put(self.record.id, self.record, self._version)
        self.memory.table.write([put])
        self._version, self._saved = put.version, time.monotonic()

    def renew_lease(self) -> None:
        with self._renewing:
            self._lease.check()

    @contextmanager
    def keeping_the_lease(self) -> Iterator[None]:
        """Reading one large document may outlast the lease, and has no step at which to renew it."""
        ended = threading.Event()

        def renew() -> None:
            while not ended.wait(_RENEW_EVERY):
                with suppress(MiaError, Conflict, Paused):  # the run's own next step meets it too
                    self.renew_lease()

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    @property
    def has_run_long(self) -> bool:
        return time.monotonic() - self._begun > SECONDS

    def advance(self) -> bool:
        """To be called after each step. False when the time is up."""
        now = time.monotonic()
        # Each run must fetch the file and find its place, so the longer that took, the longer it works.
        self._stop = self._stop or now + min(SECONDS * max(1, (now - self._begun) / 3), _LONGEST)
        self.renew_lease()
        if now - self._saved >= _SAVE_EVERY:
            self.save()
        return now < self._stop
