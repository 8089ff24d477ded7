"""Finds the records that may hold some values."""

from collections.abc import Collection

from mia.errors import MiaError
from mia.language.terms import terms
from mia.language.values import search_terms
from mia.memory.memory import Memory
from mia.stores.jobs import Lane
from mia.stores.leases import TimeLimit
from mia.stores.ports import Query

_VALUES_AT_ONCE = 50
_MOST_HITS = 10_000
_WAIT = 8


def occurrences(memory: Memory, values: Collection[str], pace: TimeLimit) -> set[str] | None:
    """The records' refs, or None if the index can't list them all and every record must be read."""
    # Read before the index, so that a record indexed in between is in one or the other.
    waiting = (
        each.job for lane in (Lane.INDEX, Lane.BULK_INDEX, Lane.PARKED) for each in memory.jobs.all(lane)
    )
    refs = {ref for job in pace.paced(waiting) if "index" in job.lane for ref in job.refs}
    try:
        for batch in pace.batches(sorted(values), _VALUES_AT_ONCE):
            words = sorted({term for value in batch for term in terms(value)})
            counted = memory.index.search(Query(words, 0, timeout=_WAIT))
            wanted = sorted({term for value in batch for term in search_terms(value, counted.frequencies)})
            found = memory.index.search(Query(wanted, _MOST_HITS, timeout=_WAIT)).candidates
            if len(found) >= _MOST_HITS or not (counted.entries and all(map(terms, batch))):
                return None
            refs.update(each.ref for each in found)
    except MiaError:
        return None
    return refs
