"""How a turn begins and ends. Each is one transaction with the conversation's message."""

import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta

from mia import clock
from mia.agent.runtime import ChatErasure, Runtime
from mia.agent.turn import consent
from mia.agent.turn.answers import failure
from mia.agent.turn.links import LINKS, links_of
from mia.agent.turn.records import STEPS, TURNS, Answer, Remark, Step, TurnRecord, step_id
from mia.agent.turn.state import TurnState
from mia.errors import InvalidInput
from mia.language.catalogue import ENGLISH
from mia.language.clauses import clauses
from mia.language.passages import shorten
from mia.llm import types as llm
from mia.memory.conversations.messages import Message, NewMessage
from mia.memory.memory import Memory
from mia.settings import Mode
from mia.stores.jobs import Lane, enqueue
from mia.stores.outbox import outbox_writes
from mia.stores.ports import ABSENT, Write
from mia.stores.records import retry_on_conflict

ASSISTANT_NAME = "Mia"
GRACE = timedelta(seconds=20)
"""How long past its deadline a turn has to end by itself."""
FIRST_CHECK = 30
"""Seconds until background work looks whether a turn has started."""


def accept(
    runtime: Runtime,
    new: NewMessage,
    mode: Mode | None,
    plan: str,
    key: str | None,
    *,
    reply_to: str | None = None,
    also: Sequence[Write] = (),
) -> TurnRecord:
    """Store the message with its turn, and `also` with both. The same `key` gives the same turn."""
    memory = runtime.memory
    id = memory.space.digest("turn", new.speaker, key) if key else secrets.token_hex(16)

    def attempt() -> TurnRecord:
        if key and (stored := TURNS.get(memory.space.whole_table, id)):
            first = memory.messages.load([stored.record.message]).get(stored.record.message)
            if first and first.text != new.text:
                raise InvalidInput("That idempotency key was used for a different message.")
            return stored.record
        now = clock.now()
        conversation = memory.messages.conversation(new.conversation_id)
        message = Message(**dict(new, id=id, at=now), turn=id)
        writes = [*memory.messages.appending(conversation, [message], last_turn=id), *also]
        proposed = consent.proposed(memory, new.speaker, conversation.record.last_turn)
        agrees = (
            plan == "assistant"
            and bool(proposed)
            and (consent.agrees(new.text) or consent.wants_mentions(new.text))
        )
        turn = TurnRecord(
            id=id,
            plan=plan,
            mode=mode or memory.space.record.mode or runtime.settings.mode,
            conversation_id=new.conversation_id,
            speaker=new.speaker,
            message=memory.messages.ref(message),
            previous=conversation.record.last_turn,
            accepted=now,
            reply_to=reply_to,
            forgets=proposed if agrees else [],
            lets_lapse=bool(proposed) and not agrees,
            deadline=now + timedelta(seconds=runtime.settings.turn_seconds),
        )
        watch = enqueue(Lane.TURN, [f"turn/{id}"], wait=FIRST_CHECK)
        memory.table.write([*writes, TURNS.put(id, turn, ABSENT), watch, enqueue(Lane.INDEX, [turn.message])])
        return turn

    return retry_on_conflict(attempt)


def is_overdue(turn: TurnRecord) -> bool:
    return turn.answer is None and clock.now() > turn.deadline + GRACE


def abandon(memory: Memory, turn_id: str, reason: str = "interrupted", detail: str | None = None) -> None:
    """End a turn that can't go on, for a reason in the catalogue. One that has ended stays as it is."""

    def attempt() -> None:
        if TURNS.get(memory.table, turn_id) is None:
            return  # wiped with its space
        state = TurnState.load(memory, turn_id)
        if state.turn.answer is None:
            answer = failure(state, reason, detail)
            answer.abandoned = True
            step = Step(goal="reply", next="end")
            put = STEPS.put(step_id(turn_id, len(state.steps)), step, ABSENT)
            memory.table.write([put, *final_writes(state, answer)])

    retry_on_conflict(attempt)


def final_writes(
    state: TurnState, answer: Answer, erasure: Callable[[], ChatErasure] | None = None
) -> list[Write]:
    """The writes that end the turn, store its reply and queue its extraction.

    With `erasure`, the reply goes on to ask about what the turn proposed to forget.
    """
    turn, messages = state.turn, state.memory.messages
    links = links_of(state)
    if answer.proposal:
        links.to_forget = links.stated = answer.proposal.facts
        links.added = answer.proposal.added
    if erasure is None:
        links.to_forget = []  # no one has been shown what would go
    elif links.to_forget and (
        question := erasure().question(state.memory, turn, links, answer.language or ENGLISH)
    ):
        remarks = [*answer.remarks, Remark(kind="question", text=question)]
        answer = answer.model_copy(update={"text": f"{answer.text}\n\n{question}", "remarks": remarks})
    reply = Message(
        id=f"{turn.id}-reply",
        conversation_id=turn.conversation_id,
        speaker=ASSISTANT_NAME,
        role="assistant",
        text=answer.text,
        at=clock.now(),
        turn=turn.id,
        searchable=_is_original(state, answer),
        citations=len(answer.citations),
        trace=_trace(state),
    )
    writes = messages.appending(messages.conversation(turn.conversation_id), [reply])
    links.reply = messages.ref(reply)
    writes.append(LINKS.put(turn.id, links))
    writes.append(TURNS.put(turn.id, turn.model_copy(update={"answer": answer}), state.version))
    if _may_hold_facts(state, answer):
        writes.append(enqueue(Lane.EXTRACT, [turn.message]))
    writes += turn.delivery()
    has_failed = answer.status == "failed"
    writes += outbox_writes(
        state.memory.space.record.listeners, "turn.failed" if has_failed else "turn.completed", [turn.id]
    )
    return [*writes, enqueue(Lane.INDEX, [links.reply])] if reply.searchable else writes


def _may_hold_facts(state: TurnState, answer: Answer) -> bool:
    if any(call.outcome.to_forget for call in state.calls) and not answer.unstored:
        return False
    if answer.unstored is not None:
        return answer.unstored
    said = state.memory.messages.load([state.turn.message]).values()
    return any(not clause.is_question for each in said for clause in clauses(each.text))


def _is_original(state: TurnState, answer: Answer) -> bool:
    """Advice or an explanation is worth finding again; an acknowledgement or a recalled fact is not."""
    from_the_model = answer.status == "completed" and state.turn.mode == "assistant"
    drawn_from_records = answer.citations or answer.used or state.calls or state.reports
    # Uncited or not, a copy here would outlive a correction in the shared space.
    saw_shared = any(hit.space and hit.close for hit in state.evidence.values())
    return from_the_model and not (drawn_from_records or saw_shared) and len(answer.text) > 200


def _trace(state: TurnState) -> list[llm.Message]:
    """The calls and how they went, without evidence that may be out of date by the next turn."""
    trace = []
    for step in sorted({call.step for call in state.calls if not call.by_research})[-4:]:
        requests: list[llm.Part] = []
        results: list[llm.Part] = []
        for number, call in enumerate([each for each in state.calls if each.step == step][:8]):
            id = f"t{state.turn.id[:12]}_{step}_{number}"
            arguments = call.request.arguments if len(call.request.model_dump_json()) < 1500 else {}
            requests.append(llm.ToolCall(id=id, name=call.request.name, arguments=arguments))
            done = "Proposed to the user. Nothing was erased." if call.outcome.to_forget else "Done."
            content = shorten(call.error or done, 300)
            results.append(llm.ToolResult(call_id=id, content=content, is_error=not call.ok))
        trace += [llm.Message(role="assistant", parts=requests), llm.Message(role="user", parts=results)]
    return trace
