"""Discards a temporary conversation. Nothing was learned or indexed from it, so there is no copy to find."""

from datetime import timedelta

from mia import clock
from mia.agent.turn.approvals import OPEN_APPROVALS, approval_key
from mia.agent.turn.compaction import compact
from mia.agent.turn.ending import abandon
from mia.agent.turn.links import LINKS, USES, use_id
from mia.agent.turn.records import TURNS
from mia.memory.conversations.attachments import TEMPORARY_PASSAGES
from mia.memory.conversations.messages import (
    CONVERSATIONS,
    MESSAGE_IDS,
    MESSAGES,
    SUMMARIES,
    TEMPORARY_SECONDS,
    TITLES,
)
from mia.memory.memory import Memory
from mia.stores.jobs import Pending
from mia.stores.records import delete_all, retry_on_conflict


def discard_when_idle(memory: Memory, pending: Pending) -> None:
    stored = CONVERSATIONS.get(memory.table, pending.job.refs[0])
    if stored and stored.record.temporary:
        left = stored.record.updated + timedelta(seconds=TEMPORARY_SECONDS) - clock.now()
        if left > timedelta(0):
            memory.jobs.move(pending, pending.lane, left.total_seconds())
            return
    discard(memory, pending.job.refs[0])
    memory.jobs.finish(pending)


def discard(memory: Memory, key: str) -> None:
    """The conversation's own record goes last, so that its job finishes what was interrupted."""
    table = memory.table

    def attempt() -> None:
        for passages in TEMPORARY_PASSAGES.pages(table, key):
            delete_all(table, (TEMPORARY_PASSAGES.key(each.id) for each in passages))
        stored = CONVERSATIONS.get(table, key)
        if not (stored and stored.record.temporary):
            return
        for id, message, _ in (each for page in MESSAGES.pages(table, key) for each in page):
            if message.turn:
                _discard_turn(memory, message.turn)
            approval = approval_key(memory, message.conversation_id, message.speaker)
            keys = [MESSAGE_IDS.key(memory.space.digest(message.id)), OPEN_APPROVALS.key(approval)]
            delete_all(table, [*keys, MESSAGES.key(id)])
        # A conflict means a new message, or the reply of a turn that was ended above.
        table.write([CONVERSATIONS.delete(key, stored.version), TITLES.delete(key), SUMMARIES.delete(key)])

    retry_on_conflict(attempt)
    memory.scrub()


def _discard_turn(memory: Memory, id: str) -> None:
    abandon(memory, id)
    compact(memory, id)
    links = LINKS.get(memory.table, id)
    uses = [USES.key(use_id(memory.space, ref, id)) for ref in (links.record.held if links else ())]
    delete_all(memory.table, [*uses, LINKS.key(id), TURNS.key(id)])
