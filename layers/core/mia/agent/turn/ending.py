"""How a turn ends: in one transaction with its reply."""

from datetime import timedelta

from mia import clock
from mia.agent.runtime import Runtime
from mia.agent.turn.answers import failure
from mia.agent.turn.approvals import OPEN_APPROVALS, approval_key, question
from mia.agent.turn.calls import ASK_LATER
from mia.agent.turn.drafts import DRAFTS
from mia.agent.turn.links import LINKS, Links, links_of
from mia.agent.turn.records import STEPS, TURNS, Answer, Approval, Remark, Step, TurnRecord, step_id
from mia.agent.turn.state import TurnState
from mia.language.catalogue import ENGLISH
from mia.language.clauses import clauses
from mia.language.passages import shorten
from mia.language.terms import terms
from mia.llm import types as llm
from mia.memory.conversations.messages import Message, Pointer
from mia.memory.memory import Memory
from mia.memory.recall.hits import Evidence
from mia.stores.jobs import Lane, enqueue
from mia.stores.outbox import outbox_writes
from mia.stores.ports import ABSENT, Write
from mia.stores.records import retry_on_conflict
from mia.tools.forget import forget

ASSISTANT_NAME = "Mia"
_LONG_REPLY = 200
_OWN_WORDS = 5
GRACE = timedelta(seconds=20)
"""How long past its deadline a turn has to end by itself."""


def is_overdue(turn: TurnRecord) -> bool:
    return turn.answer is None and clock.now() > turn.deadline + GRACE


def abandon(memory: Memory, turn_id: str, reason: str = "interrupted", detail: str | None = None) -> None:
    """End a turn that can't go on, for a reason in the catalogue. One that has ended stays as it is."""

    def attempt() -> None:
        if TURNS.get(memory.table, turn_id) is None:
            return  # wiped with its space
        state = TurnState.load(memory, turn_id)
        if state.turn.answer is None:
            end_early(state, failure(state, reason, detail).model_copy(update={"abandoned": True}))

    retry_on_conflict(attempt)


def end_early(state: TurnState, answer: Answer) -> None:
    """End a turn in the middle of its plan. Raises `Conflict` if it has moved on."""
    put = STEPS.put(step_id(state.turn.id, len(state.steps)), Step(goal="reply", next="end"), ABSENT)
    state.memory.table.write([put, *final_writes(state, answer)])


def final_writes(state: TurnState, answer: Answer, runtime: Runtime | None = None) -> list[Write]:
    """The writes that end the turn, store its reply and queue its extraction.

    With `runtime`, the reply goes on to ask for the approval that a call waits for.
    """
    turn, messages = state.turn, state.memory.messages
    links = links_of(state)
    if answer.proposal:
        links.to_forget = links.stated = answer.proposal.facts
        links.added = answer.proposal.added
    if runtime:
        answer = _with_question(runtime, state, answer, links)
    if not (answer.approval and answer.approval.tool == forget.name):
        links.to_forget = []  # no one has been shown what would go
    reply = Message(
        id=f"{turn.id}-reply",
        conversation_id=turn.conversation_id,
        speaker=ASSISTANT_NAME,
        role="assistant",
        text=answer.text,
        at=clock.now(),
        turn=turn.id,
        searchable=(is_original := _is_original(state, answer)),
        grounds=_grounds(state, answer) if is_original else [],
        citations=len(answer.citations),
        trace=_trace(state),
        temporary=turn.temporary,
    )
    writes = messages.appending(messages.conversation(turn.conversation_id), [reply])
    links.reply = messages.ref(reply)
    writes.append(LINKS.put(turn.id, links))
    writes.append(TURNS.put(turn.id, turn.model_copy(update={"answer": answer}), state.version))
    key = approval_key(state.memory, turn.conversation_id, turn.speaker)
    if answer.approval:
        writes.append(OPEN_APPROVALS.put(key, Pointer(to=turn.id)))
    elif not turn.is_routine:
        writes.append(OPEN_APPROVALS.delete(key))
    writes += [DRAFTS.delete(turn.id), *turn.delivery()]
    if turn.temporary:
        return writes
    if not turn.is_routine and _may_hold_facts(state, answer):
        writes.append(enqueue(Lane.EXTRACT, [turn.message]))
    has_failed = answer.status == "failed"
    writes += outbox_writes(
        state.memory.space.record.listeners, "turn.failed" if has_failed else "turn.completed", [turn.id]
    )
    return [*writes, enqueue(Lane.INDEX, [links.reply])] if reply.searchable else writes


def _with_question(runtime: Runtime, state: TurnState, answer: Answer, links: Links) -> Answer:
    language, call = answer.language or ENGLISH, next(iter(state.asking), None)
    expires = clock.now() + timedelta(seconds=runtime.settings.approval_seconds)
    text: str | None = None
    if call and not call.outcome.to_forget:
        approval = Approval(
            id=state.turn.id, tool=call.request.name, arguments=call.request.arguments, expires=expires
        )
        text = question(approval, language)
    elif links.to_forget:
        ids: dict[str, list[str]] = {}
        for kind, _, id in (ref.partition("/") for ref in links.to_forget):
            ids.setdefault(f"{kind}s", []).append(id)
        approval = Approval(id=state.turn.id, tool=forget.name, arguments=ids, expires=expires)
        text = runtime.chat_erasure().question(state.memory, state.turn, links, language)
    if not text:
        return answer
    remarks = [*answer.remarks, Remark(kind="question", text=text)]
    return answer.model_copy(
        update={"text": f"{answer.text}\n\n{text}", "remarks": remarks, "approval": approval}
    )


def _may_hold_facts(state: TurnState, answer: Answer) -> bool:
    if any(call.outcome.to_forget for call in state.calls) and not answer.unstored:
        return False
    if answer.unstored is not None:
        return answer.unstored
    return any(not clause.is_question for each in state.said for clause in clauses(each.text))


def _is_original(state: TurnState, answer: Answer) -> bool:
    """Advice or an explanation is worth finding again; an acknowledgement or a recalled fact is not."""
    turn = state.turn
    if (
        turn.temporary
        or answer.stopped
        or answer.approval
        or answer.status != "completed"
        or turn.mode != "assistant"
    ):
        return False
    # Uncited or not, a copy here would outlive a correction in the shared space.
    saw_shared = any(hit.space and (hit.close or hit in answer.citations) for hit in state.evidence.values())
    if saw_shared or (turn.supplied and turn.supplied.attachments):
        return False
    if answer.advises is not None:
        return answer.advises
    if answer.used is None and not answer.citations:  # nothing says what it rests on
        return not state.calls and len(answer.text) > _LONG_REPLY
    known = terms(
        " ".join([hit.text for hit in _drawn_on(state, answer)] + [each.text for each in state.said])
    )
    own = {term for term in terms(answer.text) if not term.isdigit()}.difference(known)
    return len(own) >= _OWN_WORDS and not any(call.result and call.result.writes for call in state.calls)


def _drawn_on(state: TurnState, answer: Answer) -> list[Evidence]:
    refs = {*(hit.ref for hit in answer.citations), *(answer.used or ())}
    return [hit for hit in state.evidence.values() if hit.ref in refs]


def _grounds(state: TurnState, answer: Answer) -> list[str]:
    return [
        hit.id for hit in _drawn_on(state, answer) if hit.kind == "fact" and not (hit.outdated or hit.space)
    ]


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
            if call.asks and call not in state.asking:
                content = ASK_LATER
            results.append(llm.ToolResult(call_id=id, content=content, is_error=not (call.ok or call.asks)))
        trace += [llm.Message(role="assistant", parts=requests), llm.Message(role="user", parts=results)]
    return trace
