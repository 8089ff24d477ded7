"""Makes a turn of what someone said to Mia, or of a button that they pressed."""

import logging
from itertools import groupby
from typing import Any

from mia import turns
from mia.agent.plan import TurnRef
from mia.agent.runtime import Runtime
from mia.agent.steps import first_ref
from mia.agent.turn.accepting import TurnOptions, accept
from mia.agent.turn.approvals import asking_turn
from mia.channels.slack.api import Rejected
from mia.channels.slack.people import OTHER_APP, People
from mia.channels.slack.receiving import SPOKEN
from mia.channels.slack.records import REPLIES, Place, Press, SlackReply, moment, reply_ref
from mia.channels.slack.reminders import address_of
from mia.errors import checked
from mia.language.passages import shorten
from mia.memory.conversations.inbox import INBOX
from mia.memory.conversations.messages import Message, NewMessage
from mia.memory.memory import Memory
from mia.stores.jobs import Lane

_EARLIER_MESSAGES = 30
_LONGEST_EARLIER = 12_000

log = logging.getLogger(__name__)


def ask(runtime: Runtime, people: People, id: str, version: str, place: Place, text: str) -> TurnRef:
    """Move the text from the inbox into a turn, unless an erasure has changed its `version`."""
    speaker = people.name(place.user)
    message = checked(NewMessage, conversation_id=place.conversation, speaker=speaker, text=text)
    reply = SlackReply(to=place)
    if place.thread and not place.is_direct:
        try:
            _read_thread(runtime.memory, people, place, place.thread)
        except Rejected as error:
            log.warning("%s", error)
            reply.note = f"I could not read this thread's earlier messages ({error.code})."
    return first_ref(runtime.memory.space.name, accept(runtime, message, _options(id, version, reply), id))


def obey(
    runtime: Runtime, people: People, id: str, version: str, place: Place, press: Press
) -> TurnRef | None:
    """Stop a turn, or begin the one that answers its approval. Both are only for the turn's own speaker."""
    speaker = people.name(place.user)
    if press.action == "stop":
        turns.stop(runtime, speaker, press.turn)
        return None
    asked = asking_turn(runtime.memory, press.turn)
    if asked and asked.conversation_id != place.conversation:  # it was no command, so answer in its thread
        place = place.model_copy(update={"response_url": None})
    options = _options(id, version, SlackReply(to=place))
    return turns.begin_answer(runtime, speaker, press.turn, press.action == "approve", id, options)


def _options(id: str, version: str, reply: SlackReply) -> TurnOptions:
    also = (INBOX.delete(id, version), REPLIES.put(id, reply))
    return TurnOptions(reply_to=reply_ref(id), address=address_of(reply.to) if reply.to else None, also=also)


def _read_thread(memory: Memory, people: People, place: Place, root: str) -> None:
    """Store the thread's earlier messages, so that erasure reaches them and they are not read twice."""
    thread = people.slack.thread(place.channel, root, place.ts)
    said = [each for each in thread if _is_between_others(people, each)]
    latest = said[:1] + said[1:][1 - _EARLIER_MESSAGES :]
    in_view = {f"slack-{place.channel}-{each['ts']}": each for each in latest}
    known = memory.messages.locate(in_view)
    fresh = [(id, each) for id, each in in_view.items() if not (id in known or _is_erased(people, each))]
    for by_app, run in groupby(fresh, key=lambda pair: _is_by_app(pair[1])):
        messages = [
            Message(
                id=id,
                conversation_id=place.conversation,
                speaker=OTHER_APP if by_app else people.name(each["user"]),
                role="user",
                text=shorten(text, _LONGEST_EARLIER),
                at=moment(each["ts"]),
            )
            for id, each in run
            if (text := people.said(each.get("text", "")))
        ]
        # An alert is worth seeing, but only people teach facts.
        memory.messages.restore(messages, [Lane.INDEX] if by_app else [Lane.INDEX, Lane.EXTRACT])


def _is_between_others(people: People, message: dict[str, Any]) -> bool:
    """Whether the message is neither to nor from Mia. Those that are belong to their turns."""
    bot = people.slack.bot
    is_to_mia = not _is_by_app(message) and f"<@{bot.user}" in message.get("text", "")
    return message.get("subtype") in (*SPOKEN, "bot_message") and not (is_to_mia or bot.wrote(message))


def _is_by_app(message: dict[str, Any]) -> bool:
    return "user" not in message or bool(message.get("bot_id"))


def _is_erased(people: People, message: dict[str, Any]) -> bool:
    at = people.directory.erased_at(message["user"]) if "user" in message else None
    return at is not None and moment(message["ts"]) <= at
