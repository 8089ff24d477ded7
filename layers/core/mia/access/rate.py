"""A limit on each key's requests in a minute, shared by every process that serves the API."""

import logging
import threading
from collections import Counter
from datetime import datetime

from mia import clock
from mia.access.keys import SPACE_REQUESTS, KeyRecord, RequestCount, UnknownKey, collection_of, stored_key
from mia.errors import Unavailable
from mia.stores.ports import ABSENT, SYSTEM_SPACE, Put, Stores
from mia.stores.records import Stored, retry_on_conflict

log = logging.getLogger(__name__)


class TooManyRequests(Unavailable):
    def __init__(self, limit: int, seconds: int) -> None:
        super().__init__(
            f"A key may make {limit:,} requests a minute in a space (MIA_RATE_LIMIT). Wait {seconds} s."
        )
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

    def admit(self, key_id: str, space: str | None = None) -> None:
        """A prefix key has a count in each `space`, so that one busy user holds up no other."""
        name = f"{key_id}/{space}" if space else key_id
        with self._lock:
            now = clock.now()
            minute = now.replace(second=0, microsecond=0)
            if minute != self._minute:
                self._minute, self._drawn, self._used, self._exhausted = minute, Counter(), Counter(), set()
            if self._used[name] == self._drawn[name] and name not in self._exhausted:
                draw = self._draw_for_space if space else self._draw_for_key
                self._drawn[name] += retry_on_conflict(lambda: draw(name, minute))
            if self._used[name] == self._drawn[name]:
                self._exhausted.add(name)
                raise TooManyRequests(self._limit, 60 - now.second)
            self._used[name] += 1

    def _draw_for_key(self, key_id: str, minute: datetime) -> int:
        _, record, version = self._key_in(key_id, minute)
        if granted := self._share(key_id, record.requests):
            record.requests += granted
            self._write(collection_of(record.key).put(key_id, record, version))
        return granted

    def _draw_for_space(self, name: str, minute: datetime) -> int:
        key_id = name.partition("/")[0]
        if not self._drawn[key_id]:  # once a minute, to note the key's last use
            self._drawn[key_id] += self._draw_for_key(key_id, minute)
        stored = SPACE_REQUESTS.get(self._table, name)
        count = stored.record if stored and stored.record.minute >= minute else RequestCount(minute=minute)
        if granted := self._share(name, count.requests):
            count.requests += granted
            self._write(SPACE_REQUESTS.put(name, count, stored.version if stored else ABSENT))
        return granted

    def _key_in(self, key_id: str, minute: datetime) -> Stored[KeyRecord]:
        stored = stored_key(self._table, key_id)
        if stored is None:
            raise UnknownKey
        record = stored.record
        # A process whose clock is behind joins the later minute, and doesn't reset it.
        if record.key.last_used is None or record.key.last_used < minute:
            record.key.last_used, record.requests = minute, 0
        return stored

    def _share(self, name: str, granted_so_far: int) -> int:
        wanted = max(1, min(self._drawn[name], self._limit // 20))
        return max(0, min(wanted, self._limit - max(granted_so_far, self._drawn[name])))

    def _write(self, put: Put) -> None:
        try:
            self._table.write([put])
        except Unavailable as error:  # a full disk must not stop people from reading
            log.warning("This process counts requests by itself for now. %s", error)
