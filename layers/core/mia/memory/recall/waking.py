"""An index that sleeps while it is idle, and wakes at its next request."""

from mia.errors import MiaError
from mia.stores.ports import Asleep, Index, Query

LONGEST_WAKING = 35
"""Seconds."""
NOTICE = "Search is waking up, so only facts and recent messages were read."


def is_asleep(index: Index, after: float = 1) -> bool:
    """Starts the waking, and gives it some seconds. An index that is down is not asleep."""
    try:
        index.search(Query([], 0, timeout=after))
    except MiaError as error:
        return isinstance(error, Asleep)
    return False


def wake(index: Index) -> None:
    """For when someone shows up, so that the index wakes while they type."""
    if index.lag:  # or it is in this process
        is_asleep(index)
