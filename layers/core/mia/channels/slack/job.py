"""The Slack lane's two jobs: taking up a stored request, and posting one message of its reply."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from mia import clock
from mia.agent.plan import TurnRef
from mia.agent.runtime import Runtime
from mia.agent.steps import first_ref
from mia.agent.turn.records import TurnRecord
from mia.background.lanes import JobContext
from mia.channels.slack import commands
from mia.channels.slack.api import Rejected, Slack, Throttled
from mia.channels.slack.asking import ask
from mia.channels.slack.people import People
from mia.channels.slack.records import CONVERSATION_LENGTH, REPLIES, Place, SlackReply, posting
from mia.channels.slack.replies import compose
from mia.channels.slack.verbs import HELP, Command, parse
from mia.erasure.waiting import wait_until_open
from mia.errors import Erased, InvalidInput, MiaError, Unavailable
from mia.memory.conversations.inbox import INBOX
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
            memory.jobs.finish(self.pending, INBOX.delete(self.id), REPLIES.put(self.id, SlackReply()))
        elif isinstance(answer := self._answer(place, arrival.text, version), SlackReply):
            self._queue_reply(place, answer)
        else:
            memory.jobs.finish(self.pending)
            self._show_working(place, True)
            self.start_turn(first_ref(memory.space.name, answer))

    def post(self, turn_id: str = "", number: str = "0") -> None:
        memory, part = self.runtime.memory, int(number)
        stored = REPLIES.get(memory.table, self.id)
        if stored is None or (place := stored.record.to) is None:
            memory.jobs.finish(self.pending)
            return
        reply, mark = stored.record, f"mia-{self.id}-{part}"
        parts = compose(memory, reply, turn_id)
        # A command's direct message may be one with a colleague, who must not see what is private.
        is_public = not place.response_url or (bool(turn_id) and not place.is_direct)
        if part < len(parts) and not (part < reply.begun and is_public and self._has_posted(place, mark)):
            memory.table.write([REPLIES.put(self.id, reply.model_copy(update={"begun": part + 1}))])
            parts[part]["blocks"][0]["block_id"] = mark
            self.slack.post(place, parts[part], is_public=is_public)
        if part + 1 < len(parts):
            memory.jobs.finish(self.pending, posting(self.id, turn_id, part + 1, wait=_BETWEEN_POSTS))
        elif memory.jobs.finish(self.pending, REPLIES.put(self.id, SlackReply())) and turn_id:
            self._show_working(place, False)

    @property
    def slack(self) -> Slack:
        return Slack(self.runtime.settings)

    def _answer(self, place: Place, text: str, version: str) -> SlackReply | TurnRecord:
        memory = self.runtime.memory
        people = People(self.stores, self.runtime.settings, self.slack, memory.space.name)
        verb, words = parse(text) if place.response_url else Command("ask", text)
        try:
            if refusal := people.refusal(place):
                return SlackReply(note=refusal)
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

    def _has_posted(self, place: Place, mark: str) -> bool:
        """Slack has no key for a repeated post, so after a crash or a timeout Mia looks for its own."""
        try:
            return self.slack.has_posted(place, mark)
        except Rejected as error:  # better twice than never
            log.warning("%s", error)
            return False

    def _show_working(self, place: Place, is_working: bool) -> None:
        """Set or clear the "working" reaction. A slash command has its acknowledgement instead."""
        if not place.response_url:
            try:
                self.slack.show_working(place, is_working)
            except MiaError as error:  # no reason to hold the reply up
                log.warning("%s", error)
