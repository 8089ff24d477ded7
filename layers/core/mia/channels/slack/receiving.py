"""Checks what Slack sends and stores it. Slack waits for 3 s, so this calls nothing and imports little."""

import hashlib
import hmac
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field, SecretStr, ValidationError

from mia import clock
from mia.channels.slack.directory import Directory
from mia.channels.slack.records import CONVERSATION_LENGTH, REPLIES, Place, Press, SlackReply, moment
from mia.errors import Erased, InvalidInput, Unavailable, explain
from mia.memory.conversations.inbox import INBOX, InboxMessage
from mia.memory.spaces.space import Space
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import ABSENT, Conflict, Stores
from mia.stores.records import retry_on_conflict

SPOKEN = (None, "thread_broadcast", "file_share", "me_message")
"""The subtypes of a message that a person has just written. The others are edits, joins and the like."""
_TOLERANCE = 300
_SLACKBOT = "USLACKBOT"


class RequestRefused(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail


class _Installation(BaseModel):
    team_id: str | None = None
    user_id: str | None = None


class _Envelope(BaseModel):
    type: str
    challenge: str = ""
    team_id: str = ""
    authorizations: list[_Installation] = []
    is_ext_shared_channel: bool = False
    event: dict[str, Any] = {}


class _Message(BaseModel):
    channel: str
    user: str
    ts: str
    thread_ts: str | None = None
    text: str = ""


class _Command(BaseModel):
    team_id: str
    channel_id: str
    user_id: str
    trigger_id: str
    response_url: str
    text: str = ""


class _Named(BaseModel):
    id: str


class _Interaction(BaseModel):
    type: str


class _Action(BaseModel):
    action_id: str
    value: str


class _Container(BaseModel):
    message_ts: str
    thread_ts: str | None = None


class _Threaded(BaseModel):
    thread_ts: str | None = None


class _Pressing(BaseModel):
    team: _Named
    channel: _Named
    user: _Named
    trigger_id: str
    response_url: str
    container: _Container
    message: _Threaded = _Threaded()
    actions: list[_Action] = Field(min_length=1)


def receive(
    stores: Stores, secret: SecretStr | None, path: str, headers: Mapping[str, str], body: bytes
) -> dict[str, str]:
    """The answer to a signed HTTP request, whose headers' names are in lower case."""
    if not secret:
        raise RequestRefused(401, "No signature can be checked until MIA_SLACK_SIGNING_SECRET is set.")
    _verify(secret.get_secret_value().strip(), headers, body)
    try:
        if path.endswith("/commands"):
            form = dict(parse_qsl(body.decode(errors="replace")))
            return (
                receive_press(stores, form["payload"]) if "payload" in form else receive_command(stores, form)
            )
        return receive_event(stores, body)
    except ValidationError as error:
        raise RequestRefused(400, f"This is not what Slack sends. {explain(error)}") from None
    except InvalidInput as error:
        raise RequestRefused(422, str(error)) from None


def receive_event(stores: Stores, body: bytes | str) -> dict[str, str]:
    envelope = _Envelope.model_validate_json(body)
    if envelope.type == "url_verification":
        return {"challenge": envelope.challenge}
    event = envelope.event
    is_message = event.get("type") in ("message", "app_mention") and event.get("subtype") in SPOKEN
    if not is_message or event.get("bot_id"):
        return {}
    message = _Message.model_validate(event)
    # In a shared channel, the envelope's own team may be the other one.
    ours = next(iter(envelope.authorizations), _Installation())
    place = Place(
        team=ours.team_id or envelope.team_id,
        channel=message.channel,
        user=message.user,
        ts=message.ts,
        thread=message.thread_ts,
        is_external=envelope.is_ext_shared_channel,
    )
    is_for_mia = place.is_direct or event["type"] == "app_mention" or f"<@{ours.user_id}>" in message.text
    if is_for_mia and place.user not in (ours.user_id, _SLACKBOT):
        # A mention may come as two events, which share nothing but the channel and the time.
        _store(stores, place, message.text, place.ts)
    return {}


def receive_command(stores: Stores, form: Mapping[str, Any]) -> dict[str, str]:
    if form.get("ssl_check"):
        return {}
    command, now = _Command.model_validate(form), clock.now()
    place = Place(
        team=command.team_id,
        channel=command.channel_id,
        user=command.user_id,
        ts=f"{now.timestamp():.6f}",
        response_url=command.response_url,
    )
    _store(stores, place, command.text, command.trigger_id)
    # Any other type would show the command to the channel, before Mia knows who can read that.
    return {"response_type": "ephemeral", "text": "Working on it…"}


def receive_press(stores: Stores, body: str) -> dict[str, str]:
    if _Interaction.model_validate_json(body).type != "block_actions":
        return {}
    pressing = _Pressing.model_validate_json(body)
    action = pressing.actions[0]
    place = Place(
        team=pressing.team.id,
        channel=pressing.channel.id,
        user=pressing.user.id,
        ts=pressing.container.message_ts,
        thread=pressing.container.thread_ts or pressing.message.thread_ts,
        response_url=pressing.response_url,
        press=Press.model_validate({"action": action.action_id, "turn": action.value}),
    )
    _store(stores, place, "", pressing.trigger_id)
    return {}


def _verify(secret: str, headers: Mapping[str, str], body: bytes) -> None:
    """As slack-sdk does, which is too much to import here."""
    stamp = headers.get("x-slack-request-timestamp", "")
    if not re.fullmatch("[0-9]{1,12}", stamp) or abs(clock.now().timestamp() - int(stamp)) > _TOLERANCE:
        raise RequestRefused(401, "X-Slack-Request-Timestamp is missing, or more than five minutes off.")
    expected = hmac.new(secret.encode(), f"v0:{stamp}:".encode() + body, hashlib.sha256).hexdigest()
    if not hmac.compare_digest(f"v0={expected}".encode(), headers.get("x-slack-signature", "").encode()):
        raise RequestRefused(401, "X-Slack-Signature is missing, or does not match MIA_SLACK_SIGNING_SECRET.")


def _store(stores: Stores, place: Place, text: str, key: str) -> None:
    space = Space(Directory(stores).space_of(place.team, place.audience), stores)
    id = space.digest(place.conversation, length=CONVERSATION_LENGTH) + space.digest(key)
    at = clock.now() if place.press else moment(place.ts)
    writes = [
        REPLIES.put(id, SlackReply(to=place), ABSENT),
        INBOX.put(
            id,
            InboxMessage(conversation_id=place.conversation, speaker=place.user, text=text, at=at),
        ),
        enqueue(Lane.SLACK, [f"request/{id}"]),
    ]

    def attempt() -> None:
        try:
            space.table.write(writes)
        except Conflict:
            # DynamoDB also reports two transactions that merely met, and then neither may have happened.
            if not REPLIES.get(space.table, id):
                raise

    try:
        retry_on_conflict(attempt)
    except Erased as error:
        raise Unavailable("This memory is being erased. Try again shortly.") from error
