"""A limit on each key's requests in a minute, shared by every process that serves the API."""

import logging
import threading
from collections import Counter
from datetime import datetime

from mia import clock
from mia.access.keys import KEYS, UnknownKey
from mia.errors import Unavailable
from mia.stores.ports import SYSTEM_SPACE, Stores
from mia.stores.records import retry_on_conflict

log = logging.getLogger(__name__)


class TooManyRequests(Unavailable):
    def __init__(self, limit: int, seconds: int) -> None:
        super().__init__(f"A key may make {limit:,} requests a minute (MIA_RATE_LIMIT). Wait {seconds} s.")
        self.seconds = seconds


class RateLimit:
    """Each process reserves requests from the key's count in the Table, in batches that double in size.

    So a busy key costs a few dozen writes a minute, not one for each request, and a process that falls
    idle wastes fewer requests than it has served.
    """

    def __init__(self, stores: Stores, per_minute: int) -> None:
        self._table = stores.table(SYSTEM_SPACE)
        self._limit = per_minute
        self._lock = threading.Lock()
        self._minute: datetime | None = None
        self._drawn: Counter[str] = Counter()
        self._used: Counter[str] = Counter()
        self._exhausted: set[str] = set()

    def admit(self, key_id: str) -> None:
        with self._lock:
            now = clock.now()
            minute = now.replace(second=0, microsecond=0)
            if minute != self._minute:
                self._minute, self._drawn, self._used, self._exhausted = minute, Counter(), Counter(), set()
            if self._used[key_id] == self._drawn[key_id] and key_id not in self._exhausted:
                wanted = max(1, min(self._drawn[key_id], self._limit // 20))
                self._drawn[key_id] += retry_on_conflict(lambda: self._draw(key_id, minute, wanted))
            if self._used[key_id] == self._drawn[key_id]:
                self._exhausted.add(key_id)
                raise TooManyRequests(self._limit, 60 - now.second)
            self._used[key_id] += 1

    def _draw(self, key_id: str, minute: datetime, wanted: int) -> int:
        stored = KEYS.get(self._table, key_id)
        if stored is None:
            raise UnknownKey
        record = stored.record
        # A process whose clock is behind joins the later minute, and doesn't reset it.
        if record.key.last_used is None or record.key.last_used < minute:
            record.key.last_used, record.requests = minute, 0
        granted = max(0, min(wanted, self._limit - max(record.requests, self._drawn[key_id])))
        if granted:
            record.requests += granted
            try:
                self._table.write([KEYS.put(key_id, record, stored.version)])
            except Unavailable as error:  # a full disk must not stop people from reading
                log.warning("This process counts requests by itself for now. %s", error)
        return granted
