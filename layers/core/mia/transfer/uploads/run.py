"""One run of work on a transfer. It is short, so that a function ends in time and other work goes on."""

import time

from mia.memory.memory import Memory
from mia.memory.spaces.transfers import TRANSFERS, TransferRecord
from mia.stores.leases import Lease
from mia.stores.records import Stored

SECONDS = 10.0
_LONGEST = 120
_SAVE_EVERY = 0.5


class TransferRun:
    def __init__(self, memory: Memory, stored: Stored[TransferRecord], lease: Lease) -> None:
        self.memory = memory
        self.record = stored.record
        self._version = stored.version
        self._lease = lease
        self._saved = self._begun = time.monotonic()
        self._stop: float | None = None

    def save(self) -> None:
        """Raises `Conflict` if the transfer has been removed, or another worker has gone ahead."""
        put = TRANSFERS.put(self.record.id, self.record, self._version)
        self.memory.table.write([put])
        self._version, self._saved = put.version, time.monotonic()

    def renew_lease(self) -> None:
        self._lease.check()

    def advance(self) -> bool:
        """To be called after each step. False when the time is up."""
        now = time.monotonic()
        # Each run must fetch the file and find its place, so the longer that took, the longer it works.
        self._stop = self._stop or now + min(SECONDS * max(1, (now - self._begun) / 3), _LONGEST)
        self.renew_lease()
        if now - self._saved >= _SAVE_EVERY:
            self.save()
        return now < self._stop
