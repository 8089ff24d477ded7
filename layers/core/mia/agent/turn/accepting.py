"""How a turn begins: in one transaction with its message."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from mia import clock
from mia.agent.runtime import Runtime
from mia.agent.turn.approvals import OPEN_APPROVALS, open_approval, plain_answer
from mia.agent.turn.links import LINKS
from mia.agent.turn.records import TURNS, Consent, TurnRecord
from mia.agent.turn.supplied import Supplied
from mia.errors import Changed, InvalidInput
from mia.memory.conversations.messages import TEMPORARY_SECONDS, Conversation, Message, NewMessage, Pointer
from mia.memory.memory import Memory
from mia.settings import Mode
from mia.stores.jobs import Lane, enqueue
from mia.stores.ports import ABSENT, Write
from mia.stores.records import Stored, retry_on_conflict

FIRST_CHECK = 30
"""Seconds until background work looks whether a turn has started."""


@dataclass(frozen=True)
class TurnOptions:
    mode: Mode | None = None
    plan: str = "assistant"
    instructions: str | None = None
    temporary: bool = False
    supplied: Supplied | None = None
    attachments: Sequence[str] = ()
    notices: Sequence[str] = ()
    replaces: TurnRecord | None = None
    """The conversation's last turn, which this one tries again."""
    button: tuple[str, Consent] | None = None
    """The id of an approval, and the answer that the user chose for it."""
    reply_to: str | None = None
    address: str | None = None
    is_routine: bool = False
    also: Sequence[Write] = ()
    """To commit with the turn."""


def accept(runtime: Runtime, new: NewMessage, options: TurnOptions, key: str | None) -> TurnRecord:
    """Store the message with its turn. The same `key` gives the same turn."""
    memory = runtime.memory
    id = memory.space.digest("turn", new.speaker, key) if key else secrets.token_hex(16)

    def attempt() -> TurnRecord:
        if key and (stored := TURNS.get(memory.space.whole_table, id)):
            first = memory.messages.load([stored.record.message]).get(stored.record.message)
            if first and first.text != new.text:
                raise InvalidInput("That idempotency key was used for a different message.")
            return stored.record
        return _store(runtime, id, new, options)

    return retry_on_conflict(attempt)


def _store(runtime: Runtime, id: str, new: NewMessage, options: TurnOptions) -> TurnRecord:
    memory, settings, now = runtime.memory, runtime.settings, clock.now()
    read_approval = memory.space.start(lambda: open_approval(memory, new.conversation_id, new.speaker))
    stored = memory.messages.conversation(new.conversation_id)
    conversation = stored.record
    writes = [*options.also, *_make_temporary(stored, options), *_supersede(memory, conversation, options)]
    is_kept = not conversation.temporary
    message = Message(**dict(new, id=id, at=now), turn=id, searchable=is_kept, temporary=not is_kept)
    message.attachments = list(options.attachments)
    writes += memory.messages.appending(stored, [message], last_turn=id)
    mode = options.mode or memory.space.record.mode or settings.mode
    turn = TurnRecord(
        id=id,
        plan=options.plan,
        mode=mode,
        conversation_id=new.conversation_id,
        speaker=new.speaker,
        message=memory.messages.ref(message),
        previous=conversation.last_turn,
        accepted=now,
        deadline=now + timedelta(seconds=settings.turn_seconds),
        reply_to=options.reply_to,
        address=options.address,
        is_routine=options.is_routine,
        instructions=options.instructions,
        supplied=options.supplied,
        notices=list(options.notices),
        shows_drafts=settings.drafts and mode != "strict",
        temporary=not is_kept,
    )
    writes += _close_approval(read_approval(), turn, new.text, options)
    writes += [TURNS.put(id, turn, ABSENT), enqueue(Lane.TURN, [f"turn/{id}"], wait=FIRST_CHECK)]
    memory.table.write([*writes, enqueue(Lane.INDEX, [turn.message])] if is_kept else writes)
    return turn


def _make_temporary(conversation: Stored[Conversation], options: TurnOptions) -> list[Write]:
    if not options.temporary or conversation.record.temporary:
        return []
    if conversation.version:
        raise InvalidInput("temporary: that conversation is already kept. Begin a new one.")
    conversation.record.temporary = True
    return [enqueue(Lane.DISCARD, [conversation.id], wait=TEMPORARY_SECONDS)]


def _supersede(memory: Memory, conversation: Conversation, options: TurnOptions) -> list[Write]:
    if (old := options.replaces) is None:
        return []
    if conversation.last_turn != old.id:
        raise Changed("Only a conversation's last message can be tried again or edited.")
    links = LINKS.get(memory.table, old.id)
    return memory.messages.superseding(
        conversation, [old.message, *filter(None, [links and links.record.reply])]
    )


def _close_approval(
    pointer: Stored[Pointer] | None, turn: TurnRecord, text: str, options: TurnOptions
) -> list[Write]:
    """Whatever the user says next closes their open approval. The turn notes how they answered it."""
    asked = pointer.record.to if pointer else None
    if options.button and options.button[0] != asked:
        raise Changed("That approval is no longer open: it was answered, or the conversation has moved on.")
    if pointer is None or turn.is_routine:
        return []
    if options.plan == "assistant" and not options.replaces:
        turn.settles = asked
        # After someone else's turn, a typed yes may be about that.
        typed = plain_answer(text) if asked == turn.previous else None
        turn.consent = options.button[1] if options.button else typed
    return [OPEN_APPROVALS.delete(pointer.id, pointer.version)]
