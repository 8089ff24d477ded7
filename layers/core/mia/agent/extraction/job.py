"""Extraction as background work."""

from collections.abc import Sequence

from mia.agent.extraction.extract import by_model, by_patterns, ref_of, statements
from mia.agent.runtime import Runtime
from mia.memory.memory import Memory
from mia.stores.jobs import Lane, Pending, enqueue
from mia.stores.ports import Write

_LEASE_MARGIN = 15


def extract_by_model(runtime: Runtime, pending: Pending) -> int:
    """Have the model read a job's messages, and count the facts learned. Raises if the model fails."""
    memory, seconds = runtime.memory, runtime.settings.model_timeout
    messages = statements(memory, pending.job.refs)
    # Leased, so that two workers don't both pay for the call.
    leased = memory.jobs.move(pending, pending.lane, seconds + _LEASE_MARGIN) if messages else pending
    if leased is None:
        return 0
    try:
        learned = by_model(runtime, messages, seconds) if messages else 0
    except KeyboardInterrupt:
        memory.jobs.move(leased, leased.lane)
        raise
    except Exception as error:
        memory.jobs.fail(leased, error)
        by_patterns(memory, messages)
        raise
    memory.jobs.finish(leased)
    return learned


def extract_by_patterns(memory: Memory, jobs: Sequence[Pending]) -> None:
    """Have the patterns read the jobs' messages, which then wait for `mia extract`."""

    def read(pending: Pending) -> list[Write]:
        messages = statements(memory, pending.job.refs)
        by_patterns(memory, messages)
        refs = [ref_of(memory, each) for each in messages]
        return [enqueue(Lane.UNREAD, refs)] if refs else []

    memory.jobs.finish_all([(pending, read(pending)) for pending in jobs])
