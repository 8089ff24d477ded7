"""How a turn begins and ends. Each is one transaction with the conversation's message."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from mia import clock
from mia.agent.account import failure
from mia.agent.erasure import consent
from mia.agent.links import LINKS, links_of
from mia.agent.progress import Progress
from mia.agent.records import STEPS, TURNS, Answer, Remark, Step, TurnRecord, step_id
from mia.agent.runtime import Runtime
from mia.errors import InvalidInput
from mia.language.catalogue import ENGLISH
from mia.language.clauses import clauses
from mia.language.passages import shorten
from mia.llm import types as llm
from mia.memory.announcements import announce
from mia.memory.jobs import Lane, enqueue
from mia.memory.memory import Memory
from mia.memory.messages import Message, NewMessage
from mia.memory.records import despite_conflicts
from mia.settings import Mode
from mia.stores.ports import ABSENT, Write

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

    return despite_conflicts(attempt)


def is_overdue(turn: TurnRecord) -> bool:
    return turn.answer is None and clock.now() > turn.deadline + GRACE


def abandon(memory: Memory, turn_id: str, reason: str = "interrupted", detail: str | None = None) -> None:
    """End a turn that can't go on, for a reason in the catalogue. One that has ended stays as it is."""

    def attempt() -> None:
        if TURNS.get(memory.table, turn_id) is None:
            return  # wiped with its space
        progress = Progress.load(memory, turn_id)
        if progress.turn.answer is None:
            answer = failure(progress, reason, detail)
            answer.abandoned = True
            step = Step(goal="reply", next="end")
            put = STEPS.put(step_id(turn_id, len(progress.steps)), step, ABSENT)
            memory.table.write([put, *ending(progress, answer)])

    despite_conflicts(attempt)


def ending(progress: Progress, answer: Answer) -> list[Write]:
    """The writes that end the turn, store its reply and queue its extraction."""
    turn, messages = progress.turn, progress.memory.messages
    links = links_of(progress)
    if answer.proposal:
        links.to_forget = links.stated = answer.proposal.facts
        links.added = answer.proposal.added
    if answer.abandoned:
        links.to_forget = []  # no one has been shown what would go
    if question := consent.question(progress.memory, turn, links, answer.language or ENGLISH):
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
        searchable=_is_original(progress, answer),
        citations=len(answer.citations),
        trace=_trace(progress),
    )
    writes = messages.appending(messages.conversation(turn.conversation_id), [reply])
    links.reply = messages.ref(reply)
    writes.append(LINKS.put(turn.id, links))
    writes.append(TURNS.put(turn.id, turn.model_copy(update={"answer": answer}), progress.version))
    if _may_hold_facts(progress, answer):
        writes.append(enqueue(Lane.EXTRACT, [turn.message]))
    writes += turn.delivery()
    has_failed = answer.status == "failed"
    writes += announce(progress.memory.space, "turn.failed" if has_failed else "turn.completed", [turn.id])
    return [*writes, enqueue(Lane.INDEX, [links.reply])] if reply.searchable else writes


def _may_hold_facts(progress: Progress, answer: Answer) -> bool:
    if any(call.outcome.to_forget for call in progress.calls) and not answer.unstored:
        return False
    if answer.unstored is not None:
        return answer.unstored
    said = progress.memory.messages.load([progress.turn.message]).values()
    return any(not clause.is_question for each in said for clause in clauses(each.text))


def _is_original(progress: Progress, answer: Answer) -> bool:
    """Advice or an explanation is worth finding again; an acknowledgement or a recalled fact is not."""
    from_the_model = answer.status == "completed" and progress.turn.mode == "assistant"
    drawn_from_records = answer.citations or answer.used or progress.calls or progress.reports
    # Uncited or not, a copy here would outlive a correction in the shared space.
    saw_shared = any(hit.space and hit.close for hit in progress.evidence.values())
    return from_the_model and not (drawn_from_records or saw_shared) and len(answer.text) > 200


def _trace(progress: Progress) -> list[llm.Message]:
    """The calls and how they went, without evidence that may be out of date by the next turn."""
    trace = []
    for step in sorted({call.step for call in progress.calls if not call.aside})[-4:]:
        requests: list[llm.Part] = []
        results: list[llm.Part] = []
        for number, call in enumerate([each for each in progress.calls if each.step == step][:8]):
            id = f"t{progress.turn.id[:12]}_{step}_{number}"
            arguments = call.request.arguments if len(call.request.model_dump_json()) < 1500 else {}
            requests.append(llm.ToolCall(id=id, name=call.request.name, arguments=arguments))
            done = "Proposed to the user. Nothing was erased." if call.outcome.to_forget else "Done."
            content = shorten(call.error or done, 300)
            results.append(llm.ToolResult(call_id=id, content=content, is_error=not call.ok))
        trace += [llm.Message(role="assistant", parts=requests), llm.Message(role="user", parts=results)]
    return trace
