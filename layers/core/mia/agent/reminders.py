"""Delivers a reminder. One transaction stores its message or turn and moves it on, so it arrives once."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from mia import clock
from mia.agent.plan import TurnRef
from mia.agent.runtime import Runtime
from mia.agent.steps import first_ref
from mia.agent.turn.accepting import TurnOptions, accept
from mia.agent.turn.ending import ASSISTANT_NAME
from mia.agent.turn.records import TURNS
from mia.language.catalogue import ENGLISH, say
from mia.memory.conversations.messages import Message, NewMessage
from mia.memory.memory import Memory
from mia.memory.reminders.records import REMINDERS, Delivery, StoredReminder
from mia.memory.reminders.schedule import upcoming
from mia.memory.reminders.store import Reminders, saving
from mia.memory.reminders.wording import spelled
from mia.stores.jobs import Lane, Pending, enqueue
from mia.stores.outbox import outbox_writes
from mia.stores.ports import Write
from mia.stores.records import Stored, retry_on_conflict

LATE = timedelta(minutes=5)
_TURN_CHECK = 5
_TURN_FAILED = "The routine's turn failed."


def work_on_reminder(runtime: Runtime, pending: Pending, start_turn: Callable[[TurnRef], None]) -> None:
    """A job names a reminder, and also a turn if it only waits for that turn's end."""
    memory, (id, *turn) = runtime.memory, pending.job.refs
    if not turn:
        if ref := retry_on_conflict(partial(_wake, runtime, id)):
            start_turn(ref)
    elif (stored := TURNS.get(memory.table, turn[0])) and not stored.record.answer:
        memory.jobs.move(pending, Lane.REMINDER, _TURN_CHECK)
        return
    else:
        settle(memory, id, turn[0])
    memory.jobs.finish(pending)


def settle(memory: Memory, id: str, message_id: str, error: str | None = None, *, seen: bool = False) -> None:
    """Note how a delivery went, unless a later one has begun. `error` must hold no one's words."""

    def attempt() -> None:
        stored = REMINDERS.get(memory.table, id)
        if not (stored and (last := stored.record.last_delivery) and last.message == message_id):
            return
        last.error = error or (last.turn and _failure(memory, last.turn))
        last.status, last.seen = "failed" if last.error else "delivered", seen
        memory.table.write([REMINDERS.put(id, stored.record, stored.version)])

    retry_on_conflict(attempt)


def _failure(memory: Memory, turn_id: str) -> str | None:
    stored = TURNS.get(memory.table, turn_id)
    answer = stored and stored.record.answer
    if not answer or answer.status != "failed":
        return None
    is_spent = say(answer.language or ENGLISH, "allowance_spent") in answer.text
    return say(ENGLISH, "allowance_spent") if is_spent else _TURN_FAILED


def _wake(runtime: Runtime, id: str) -> TurnRef | None:
    stored = REMINDERS.get(runtime.memory.table, id)
    if stored is None or stored.record.wake > clock.now():  # another worker was first, or it has been moved
        return None
    if stored.record.due:
        return _deliver(runtime, stored)
    runtime.memory.table.write([REMINDERS.delete(id, stored.version)])
    return None


def _deliver(runtime: Runtime, stored: Stored[StoredReminder]) -> TurnRef | None:
    memory, now = runtime.memory, clock.now()
    reminder = stored.record.model_copy(deep=True)
    assert reminder.due
    if memory.messages.conversation(reminder.conversation_id).record.temporary:
        reminder.conversation_id = Reminders(memory, reminder.speaker).own_conversation
    key = f"{reminder.id} {stored.version}"
    id = memory.space.digest("turn", reminder.speaker, key)
    delivery = reminder.last_delivery = Delivery(
        status="running" if reminder.ask or reminder.address else "delivered",
        due=reminder.due,
        at=now,
        late=now - reminder.due > LATE,
        message=id,
        turn=id if reminder.ask else None,
    )
    # Times that were missed meanwhile are not made up for.
    reminder.due, reminder.occurrence = next(upcoming(reminder, now), (None, reminder.occurrence))
    writes = [
        *saving(reminder, stored),
        *outbox_writes(memory.space.record.listeners, "reminder.due", [reminder.id]),
    ]
    in_slack = reminder.address and f"reminder/{reminder.id}/{id}"
    if reminder.ask:
        writes += [] if in_slack else [enqueue(Lane.REMINDER, [reminder.id, id], wait=_TURN_CHECK)]
        new = NewMessage(
            conversation_id=reminder.conversation_id, speaker=reminder.speaker, text=reminder.text
        )
        options = TurnOptions(reply_to=in_slack, is_routine=True, also=writes)
        return first_ref(memory.space.name, accept(runtime, new, options, key))
    writes += [enqueue(Lane.SLACK, [in_slack])] if in_slack else []
    memory.table.write([*writes, *_saying(memory, reminder, delivery)])
    return None


def _saying(memory: Memory, reminder: StoredReminder, delivery: Delivery) -> list[Write]:
    conversation = memory.messages.conversation(reminder.conversation_id)
    last = TURNS.get(memory.table, conversation.record.last_turn or "0")
    language = (last and last.record.answer and last.record.answer.language) or ENGLISH
    lines = [say(language, "reminder_due", text=reminder.text)]
    if delivery.late:
        lines.append(say(language, "reminder_late", when=spelled(delivery.due, reminder.time_zone, language)))
    message = Message(
        id=delivery.message,
        conversation_id=reminder.conversation_id,
        speaker=ASSISTANT_NAME,
        role="assistant",
        text="\n\n".join(lines),
        at=delivery.at,
        added_by=reminder.speaker,
        reminder=reminder.id,
    )
    writes = memory.messages.appending(conversation, [message])
    return [*writes, enqueue(Lane.INDEX, [memory.messages.ref(message)])]
