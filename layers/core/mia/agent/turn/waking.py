"""A turn's wait for a sleeping index."""

from collections.abc import Callable
from contextlib import suppress

from mia.agent.turn.drafts import DRAFTS, Draft
from mia.agent.turn.state import TurnState
from mia.language.clauses import asks
from mia.memory.recall.context import Context
from mia.memory.recall.waking import LONGEST_WAKING, NOTICE, is_asleep
from mia.stores.ports import Conflict

WAITING = "Waiting for search to wake, which can take half a minute."


def awake_if_needed(state: TurnState, assemble: Callable[[], Context]) -> Context:
    """A question that no fact answers waits for a sleeping index. Otherwise the model may choose to."""
    context = assemble()
    if NOTICE not in context.notices or not asks(state.message.text):
        return context
    is_answered = any(hit.close for hit in (*context.about_asker, *context.facts))
    return assemble() if not is_answered and wait_for_search(state) else context


def state_of_search(context: Context) -> str:
    """For the prompt."""
    if NOTICE in context.notices:
        return "waking, so notes, documents and older messages are missing; your search tool waits for it"
    return "unavailable, so evidence may be missing" if context.degraded else "working"


def wait_for_search(state: TurnState) -> bool:
    """Says so while it waits, for up to half of the turn's time. False if the index is still asleep."""
    index, table = state.memory.index, state.memory.table
    if not is_asleep(index):
        return True
    with suppress(Conflict):  # the turn has ended or restarted, which its step finds out for itself
        draft = Draft(step=len(state.steps), waiting=WAITING)
        table.write([DRAFTS.put(state.turn.id, draft), state.still_running])
    has_woken = not is_asleep(index, min(LONGEST_WAKING, state.seconds_left / 2))
    table.write([DRAFTS.delete(state.turn.id)])
    return has_woken
