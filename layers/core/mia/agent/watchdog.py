"""The job that every turn has, so that it ends whatever becomes of the process that runs it."""

from collections.abc import Callable

from mia.agent.plan import TurnRef
from mia.agent.runtime import Runtime
from mia.agent.steps import first_ref
from mia.agent.turn.accepting import FIRST_CHECK
from mia.agent.turn.compaction import compact
from mia.agent.turn.ending import abandon, is_overdue
from mia.agent.turn.state import TurnState
from mia.errors import NotFound
from mia.stores.jobs import Lane, Pending


def watch_turn(runtime: Runtime, pending: Pending, start_turn: Callable[[TurnRef], None]) -> None:
    """Start a turn that nothing is running, end one that is overdue, and compact one that has ended."""
    memory, locks = runtime.memory, runtime.turn_locks
    try:
        state = TurnState.load(memory, pending.job.refs[0].partition("/")[2])
    except NotFound:
        memory.jobs.finish(pending)  # erased meanwhile
        return
    is_orphaned = locks.is_orphaned(state.turn.id) if locks else not state.steps
    if is_overdue(state.turn):
        abandon(memory, state.turn.id)
    elif state.turn.answer is None:
        if memory.jobs.move(pending, Lane.TURN, FIRST_CHECK) and is_orphaned:
            start_turn(first_ref(memory.space.name, state.turn))
        return
    compact(memory, state.turn.id)
    memory.jobs.finish(pending)
