"""The Slack lane's jobs: taking up a request, showing its draft, and posting a message of its reply."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from mia import clock
from mia.agent.plan import TurnRef
from mia.agent.reminders import settle
from mia.agent.runtime import Runtime
from mia.background.lanes import JobContext
from mia.channels.slack import commands, drafts
from mia.channels.slack.api import Rejected, Slack, Throttled
from mia.channels.slack.asking import ask, obey
from mia.channels.slack.markup import has_link
from mia.channels.slack.people import People
from mia.channels.slack.records import CONVERSATION_LENGTH, REPLIES, Place, SlackReply, drafting, posting
from mia.channels.slack.reminders import reply_for
from mia.channels.slack.replies import compose
from mia.channels.slack.verbs import HELP, Command, parse
from mia.erasure.waiting import wait_until_open
from mia.errors import Changed, Erased, Forbidden, InvalidInput, MiaError, NotFound, Unavailable
from mia.memory.conversations.inbox import INBOX
from mia.memory.recall.waking import wake
from mia.stores.jobs import Lane, Pending, cause
from mia.stores.ports import Stores

_LEASE = 90
_BETWEEN_POSTS = 1
"""Seconds. Slack accepts one post a second in a channel."""
_KEPT = timedelta(days=1)
"""A request that still fails after this long is dropped, with its text."""
_GIVEN_UP = "I could not take your message up within a day. Please send it again."
_ERASED = "An erasure reached your message before I had read it. Send it again if it still stands."

log = logging.getLogger(__name__)


def work(context: JobContext, pending: Pending) -> None:
    assert context.stores
    jobs = context.runtime.memory.jobs
    # Leased, so that two workers don't both post. An erasure would move a job that still had its error.
    leased = jobs.move(pending, Lane.SLACK, _LEASE, error=None)
    if leased is None:
        return
    kind, id, *rest = leased.job.refs[0].split("/")
    try:
        job = _Job(wait_until_open(context.runtime), context.stores, context.start_turn, leased, id)
        if kind == "request":
            job.handle_request()
            wake(job.runtime.memory.index)
        elif kind == "reminder":
            job.remind(*rest)
        elif kind == "draft":
            job.draft(*rest)
        else:
            job.post(*rest)
    except Throttled as wait:
        jobs.move(leased, Lane.SLACK, wait.seconds)
    except Exception as error:
        # A request is never parked, where its text would stay.
        jobs.fail(leased, Unavailable(cause(error)) if kind == "request" else error)
        raise


@dataclass
class _Job:
    runtime: Runtime
    stores: Stores
    start_turn: Callable[[TurnRef], None]
    pending: Pending
    id: str

    def handle_request(self) -> None:
        memory = self.runtime.memory
        waiting = {each.id: each for each in INBOX.range(memory.table, self.id[:CONVERSATION_LENGTH])}
        stored = REPLIES.get(memory.table, self.id)
        if self.id not in waiting or stored is None or (place := stored.record.to) is None:
            memory.jobs.finish(self.pending)  # its turn exists, and has a watchdog
            return
        _, arrival, version = waiting[self.id]
        age = clock.now() - arrival.at
        if arrival.text is None:
            self._queue_reply(place, SlackReply(note=_ERASED))
        elif age > _KEPT and self.pending.job.attempts:
            self._queue_reply(place, SlackReply(note=_GIVEN_UP))
        elif any(each.record.at < arrival.at for each in waiting.values()):
            # The newest statement wins, so messages must be stored in the order in which they were said.
            memory.jobs.move(self.pending, Lane.SLACK, min(max(1, age.total_seconds() / 4), 60))
        elif place.team != self.slack.bot.team:
            log.warning("Ignored a request from the workspace %s, which is not the bot token's.", place.team)
            self._drop()
        elif isinstance(answer := self._answer(place, arrival.text, version), SlackReply):
            self._queue_reply(place, answer)
        elif answer is None:
            self._drop()
        else:
            self._start(answer)

    def draft(self, turn_id: str) -> None:
        memory = self.runtime.memory
        goes_on = drafts.show_draft(memory, self.slack, self.id, turn_id)
        memory.jobs.finish(self.pending, *[drafting(self.id, turn_id, drafts.INTERVAL)] * goes_on)

    def remind(self, message_id: str, turn_id: str = "") -> None:
        """Here `id` is a reminder's. Its reply takes the id of its message."""
        memory = self.runtime.memory
        if (reply := reply_for(memory, self.id, message_id)) is None:
            settle(memory, self.id, message_id)
            memory.jobs.finish(self.pending)
        else:
            memory.jobs.finish(self.pending, REPLIES.put(message_id, reply), posting(message_id, turn_id))

    def post(self, turn_id: str = "", number: str = "0") -> None:
        memory, part = self.runtime.memory, int(number)
        stored = REPLIES.get(memory.table, self.id)
        if stored is None or (place := stored.record.to) is None:
            memory.jobs.finish(self.pending)
            return
        reply = stored.record
        if reply.drafting and reply.drafting > clock.now():  # or the draft might land on top of the reply
            memory.jobs.move(self.pending, Lane.SLACK, _BETWEEN_POSTS)
            return
        parts = compose(memory, reply, turn_id)
        # A command's direct message may be one with a colleague, who must not see what is private.
        is_public = not place.response_url or (bool(turn_id) and not place.is_direct)
        if reply.reminder and not part and (refusal := self._refusal_now(place, reply)):
            settle(memory, reply.reminder, reply.message, f"It was not posted in Slack. {refusal}")
            memory.jobs.finish(self.pending, REPLIES.delete(self.id))
            return
        if part < len(parts):
            with self._noting_failure(reply):
                self._send(place, reply, part, parts[part], is_public)
        if part + 1 < len(parts):
            memory.jobs.finish(self.pending, posting(self.id, turn_id, part + 1, wait=_BETWEEN_POSTS))
        elif reply.reminder:
            settle(memory, reply.reminder, reply.message, seen=True)
            memory.jobs.finish(self.pending, REPLIES.delete(self.id))
        elif memory.jobs.finish(self.pending, REPLIES.put(self.id, SlackReply())) and turn_id:
            self._show_working(place, False)

    @property
    def slack(self) -> Slack:
        return Slack(self.runtime.settings)

    def _answer(self, place: Place, text: str, version: str) -> SlackReply | TurnRef | None:
        memory = self.runtime.memory
        people = People(self.stores, self.runtime.settings, self.slack, memory.space.name)
        verb, words = parse(text) if place.response_url else Command("ask", text)
        try:
            if refusal := people.refusal(place):
                return SlackReply(note=refusal)
            if place.press:
                return obey(self.runtime, people, self.id, version, place, place.press)
            words = people.said(words)
            if verb == "memory":
                return commands.remembered(memory, words)
            if verb == "forget":
                return commands.forget(memory, words, is_admin=place.user in people.directory.admins())
            if verb == "help" or not words:
                return SlackReply(note=HELP if place.response_url else f"I read only text.\n{HELP}")
            return ask(self.runtime, people, self.id, version, place, words)
        except InvalidInput as error:
            return SlackReply(note=f"I can't take that. {error}")
        except (Changed, Forbidden, NotFound) as error:
            if not place.press:
                raise
            return SlackReply(note=str(error))

    def _start(self, turn: TurnRef) -> None:
        memory = self.runtime.memory
        stored = REPLIES.get(memory.table, self.id)
        place = stored and stored.record.to
        # Slack lets a command be answered only five times, which leaves none for drafts.
        is_live = bool(place and not place.response_url)
        memory.jobs.finish(self.pending, *[drafting(self.id, turn.turn, drafts.FIRST_WAIT)] * is_live)
        if place:
            self._show_working(place, True)
        self.start_turn(turn)

    def _drop(self) -> None:
        self.runtime.memory.jobs.finish(
            self.pending, INBOX.delete(self.id), REPLIES.put(self.id, SlackReply())
        )

    def _queue_reply(self, place: Place, reply: SlackReply) -> None:
        """Queue a reply that needs no turn."""
        memory, reply.to = self.runtime.memory, place
        writes = [REPLIES.put(self.id, reply), posting(self.id)]
        if not memory.space.is_stale():
            memory.jobs.finish(self.pending, INBOX.delete(self.id), *writes)
            return
        try:
            memory.reopened().table.write(writes)  # this job was wiped with everything else
        except Erased:  # still being wiped
            self.slack.post(place, compose(memory, reply)[0], is_public=False)

    def _send(
        self, place: Place, reply: SlackReply, part: int, message: dict[str, Any], is_public: bool
    ) -> None:
        """Send the message once. A reply's first takes the place of its draft."""
        mark = message["blocks"][0]["block_id"] = f"mia-{self.id}-{part}"
        draft = None if part else drafts.draft_of(self.slack, place, self.id, reply)
        sent = self.slack.find(place, mark) if part < reply.begun and is_public else None
        if not sent:
            self.runtime.memory.table.write(
                [REPLIES.put(self.id, reply.model_copy(update={"begun": part + 1}))]
            )
            is_replaced = draft and not has_link(message) and self._replace(place, draft, message)
            sent = draft if is_replaced else self.slack.post(place, message, is_public=is_public)
        if draft and draft != sent:
            try:
                self.slack.delete(place, draft)
            except Rejected as error:
                log.warning("%s", error)

    def _refusal_now(self, place: Place, reply: SlackReply) -> str | None:
        """Who can read the channel, and which memory it uses, may have changed since the reminder was set."""
        space = self.runtime.memory.space.name
        with self._noting_failure(reply):
            people = People(self.stores, self.runtime.settings, self.slack, space)
            if people.directory.space_of(place.team, place.audience) != space:
                return "That conversation now uses another memory."
            return people.refusal(place)

    @contextmanager
    def _noting_failure(self, reply: SlackReply) -> Iterator[None]:
        try:
            yield
        except MiaError as error:
            if reply.reminder and not isinstance(error, Throttled):
                settle(self.runtime.memory, reply.reminder, reply.message, str(error))
            raise

    def _replace(self, place: Place, draft: str, message: dict[str, Any]) -> bool:
        """False if someone has deleted the draft, or other drafts have used up Slack's rate of updates."""
        try:
            self.slack.update(place, draft, message)
        except (Rejected, Throttled):
            return False
        return True

    def _show_working(self, place: Place, is_working: bool) -> None:
        """Set or clear the "working" reaction. A slash command has its acknowledgement instead."""
        if not place.response_url:
            try:
                self.slack.show_working(place, is_working)
            except MiaError as error:  # no reason to hold the reply up
                log.warning("%s", error)
