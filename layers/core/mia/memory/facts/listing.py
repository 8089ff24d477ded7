"""A space's facts from the newest back, read only as far as they are taken."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from mia import clock
from mia.memory.facts import order
from mia.memory.facts.ledger import is_selected
from mia.memory.facts.records import Fact
from mia.memory.memory import Memory

_MOST_ROWS = 1000
_MOST_ENTRIES = 5000
_ROWS_A_READ = 100


class NewestFirst:
    """The facts that `Ledger.select` gives, up to a limit on what one request may read."""

    def __init__(self, memory: Memory, *, after: str | None, expected: int) -> None:
        self._memory = memory
        self._after = after
        self._expected = expected
        self.cut_at: str | None = None
        """Set if the limit was reached: the place from which to read on."""

    def select(self, attribute: str | None, *, history: bool, as_of: datetime | None) -> Iterator[Fact]:
        facts = self._read(None if history else as_of or clock.now())
        return (fact for fact in facts if is_selected(fact, attribute, history, as_of))

    def _read(self, moment: datetime | None) -> Iterator[Fact]:
        """Leaves out the facts that had ended by `moment`."""
        memory, after, size = self._memory, self._after, self._expected
        rows_left, entries_left = _MOST_ROWS, _MOST_ENTRIES
        while rows_left > 0 and entries_left > 0:
            entries = order.BY_TIME.range(memory.table, after=after, limit=size, reverse=True)
            wanted = [each for each in entries if not (moment and each.record.has_ended(moment))]
            ids = [order.fact_id_of(each) for each in wanted]
            batches = (ids[start : start + _ROWS_A_READ] for start in range(0, len(ids), _ROWS_A_READ))
            reads = [memory.space.start(partial(memory.ledger.get, each)) for each in batches]
            rows = {order.place(fact): fact for read in reads for fact in read().values()}
            # An entry has no row if its fact is being erased, or has been stated again meanwhile.
            yield from (rows[each.id] for each in wanted if each.id in rows)
            if len(entries) < size:
                return
            rows_left, entries_left = rows_left - len(wanted), entries_left - len(entries)
            after, size = entries[-1].id, min(2 * size, max(rows_left, _ROWS_A_READ))
        if order.BY_TIME.range(memory.table, after=after, limit=1, reverse=True):
            self.cut_at = after
