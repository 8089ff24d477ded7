"""What a source may post, and how each is taken once."""

import hashlib
import logging
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from mia.agent.runtime import Runtime
from mia.channels.webhooks.registry import WebhookSource
from mia.client.shapes import MAX_MESSAGES
from mia.erasure.waiting import wait_until_open
from mia.factory import Home
from mia.memory.conversations.messages import NewMessage
from mia.memory.documents.records import NewDocument
from mia.memory.memory import Memory
from mia.memory.spaces import idempotency
from mia.stores.jobs import cause
from mia.stores.ports import ABSENT, Conflict
from mia.stores.records import Collection, Name
from mia.turns import ChatRequest, begin_turn

log = logging.getLogger(__name__)


class Question(ChatRequest, extra="forbid"):
    speaker: Name | None = None


class Transcript(BaseModel, extra="forbid"):
    messages: Annotated[list[NewMessage], Field(max_length=MAX_MESSAGES)]
    extract: bool = False


class PostedDocument(NewDocument, extra="forbid"):
    pass


# Senders put more beside `type` and `data`, such as a timestamp, which is ignored.
class AnswerMessage(BaseModel):
    type: Literal["message.answer"]
    data: Question


class LearnMessages(BaseModel):
    type: Literal["messages.learn"]
    data: Transcript


class LearnDocument(BaseModel):
    type: Literal["document.learn"]
    data: PostedDocument


Posted = AnswerMessage | LearnMessages | LearnDocument


class Started(BaseModel):
    """Marks the turn with this id as started."""


STARTED = Collection("webhook-turns", Started)


def take(home: Home, source: WebhookSource, webhook_id: str, posted: Posted) -> str | None:
    """The id of the turn or the document. A repeat, even one that comes meanwhile, adds nothing."""
    runtime = wait_until_open(home.runtime(source.space))
    memory, sender = runtime.memory, f"webhook/{source.id}"
    key = memory.space.digest(sender, webhook_id)

    def write() -> str:
        match posted:
            case AnswerMessage(data=question):
                return _ask(home, runtime, question.speaker or source.name, question, key)
            case LearnMessages(data=transcript):
                messages = [_named(memory, each, key, n) for n, each in enumerate(transcript.messages)]
                memory.messages.add(messages, live=transcript.extract, by=source.name)
                return ""
            case LearnDocument(data=document):
                memory.documents.put(document, by=source.name)
                return memory.documents.id_for(document.source)

    request = hashlib.sha256(posted.model_dump_json(exclude_defaults=True).encode()).hexdigest()
    return idempotency.once(memory.space, sender, webhook_id, request, write, header="webhook-id") or None


def _ask(home: Home, runtime: Runtime, speaker: str, question: Question, key: str) -> str:
    ref = begin_turn(runtime, speaker, question, key)
    try:
        # Two threads on one turn would store one reply, but both would pay for it.
        runtime.memory.table.write([STARTED.put(ref.turn, Started(), ABSENT)])
        home.start_turn(ref)
    except Conflict:
        log.info("Turn %s was started by a repeat of its request.", ref.turn)
    except Exception as error:  # noqa: BLE001 - the turn is stored, and background work will start it
        log.warning("Turn %s did not start, and will be picked up. %s", ref.turn, cause(error))
    return ref.turn


def _named(memory: Memory, message: NewMessage, key: str, number: int) -> NewMessage:
    """With neither an id nor a time, nothing else would tell a repeat from a new message."""
    if message.id or message.at:
        return message
    return message.model_copy(update={"id": memory.space.digest(key, number)})
