"""A running turn's message in Slack: its draft, and a button that stops it."""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

from mia import clock
from mia.agent.turn.state import TurnState
from mia.agent.turn.view import progress
from mia.channels.slack.api import Rejected, Slack, Throttled
from mia.channels.slack.markup import SECTION, buttons, from_markdown, messages
from mia.channels.slack.records import REPLIES, Place, SlackReply
from mia.errors import NotFound
from mia.memory.memory import Memory
from mia.stores.ports import Conflict

FIRST_WAIT = 2
"""Seconds. A reply that takes less needs no draft."""
INTERVAL = 3
"""Seconds. Slack allows an app some 50 updates a minute."""
_CALL = timedelta(seconds=20)
"""How long a call to Slack may be under way."""
_LONGEST = 3 * SECTION
_WORKING = "Working on it…"

log = logging.getLogger(__name__)


def show_draft(memory: Memory, slack: Slack, id: str, turn_id: str) -> bool:
    """Bring the message up to date. False once there will be nothing more to show."""
    stored = REPLIES.get(memory.table, id)
    if stored is None or (place := stored.record.to) is None:
        return False
    try:
        state = TurnState.load(memory, turn_id)
    except NotFound:
        return False
    if state.turn.answer:
        return False
    reply, message = stored.record, _message(id, turn_id, *progress(state))
    digest = memory.space.digest(str(message))
    if digest == reply.draft_digest:
        return True
    ts = draft_of(slack, place, id, reply)
    # The reply is posted only after the turn has ended, so it will see that it must wait for this call.
    claim = REPLIES.put(id, reply.model_copy(update={"drafting": clock.now() + _CALL}), stored.version)
    try:
        memory.table.write([claim, state.still_running])
    except Conflict:  # it has ended, or an erasure has taken the draft
        return True
    refusal: Rejected | Throttled | None = None
    try:
        if ts:
            slack.update(place, ts, message)
        else:
            ts = slack.post(place, message, is_public=True)
        reply.draft_digest = digest
    except (Rejected, Throttled) as error:  # after any other failure the call may yet take effect
        refusal = error
    with suppress(Conflict):
        done = reply.model_copy(update={"draft": ts, "drafting": None})
        memory.table.write([REPLIES.put(id, done, claim.version)])
    if isinstance(refusal, Throttled):
        raise refusal
    if refusal:
        log.warning("%s", refusal)
    return refusal is None


def draft_of(slack: Slack, place: Place, id: str, reply: SlackReply) -> str | None:
    """The draft's message, even if Mia crashed while posting it."""
    return reply.draft or (slack.find(place, _mark(id)) if reply.drafting else None)


def _message(id: str, turn_id: str, draft: str | None, waiting: str | None) -> dict[str, Any]:
    text, status = from_markdown((draft or "")[:_LONGEST]), waiting or _WORKING
    parts = messages(text, links=False)
    blocks = parts[0]["blocks"] if parts else []
    blocks += messages("", "Draft, not yet checked" if parts else status, links=False)[0]["blocks"]
    blocks += [buttons(turn_id, stop="Stop")]
    blocks[0]["block_id"] = _mark(id)
    return {"text": _WORKING, "blocks": blocks}  # a notification can't be taken back, so it holds no draft


def _mark(id: str) -> str:
    return f"mia-{id}-draft"
