"""Takes out of the turns what an erasure's manifest lists."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from mia.agent.turn.compaction import compact, uncompacted
from mia.agent.turn.drafts import DRAFTS
from mia.agent.turn.links import LINKS, USES, Links, links_of, turns_holding, use_id
from mia.agent.turn.records import ERASED_REPLY, STEPS, TURNS, Answer, TurnSummary, step_id
from mia.agent.turn.state import TurnState
from mia.erasure.manifest import ErasureManifest
from mia.erasure.plan import is_among
from mia.errors import NotFound
from mia.language.citations import renumbered
from mia.language.sentences import split, without
from mia.memory.conversations.messages import MESSAGES
from mia.memory.memory import Memory
from mia.stores.jobs import Lane, enqueue
from mia.stores.outbox import outbox_writes
from mia.stores.ports import ABSENT, Check, Write
from mia.stores.records import delete_all, retry_on_conflict

_LONG_AGO = datetime.fromtimestamp(0, UTC)


def running_turns(memory: Memory) -> set[str]:
    """The ids of the turns that are running, or have ended and are not yet compacted."""
    jobs = (each.job for lane in (Lane.TURN, Lane.PARKED) for each in memory.jobs.all(lane))
    return {
        *(job.refs[0].removeprefix("turn/") for job in jobs if job.lane is Lane.TURN),
        *uncompacted(memory.table),
    }


def erase_from_recent_turns(memory: Memory, manifest: ErasureManifest) -> None:
    """Handle the turns that planning missed because they were running, or have ended since.

    Their replies are not hidden, so another turn may read one. Hence this repeats until none is new.
    """
    caught, replies = set[str](), set[str]()
    while True:
        recent = running_turns(memory)
        for id in [id for id, turn, _ in TURNS.get_many(memory.table, recent).values() if not turn.summary]:
            with suppress(NotFound):
                retry_on_conflict(partial(_renew, memory, id))
                retry_on_conflict(partial(_interrupt, memory, manifest, id))
            compact(memory, id)
        late = (
            set(turns_holding(memory.space, manifest["stale"])) - manifest["checked"]
            | manifest["interrupted"]
        )
        links = LINKS.get_many(memory.table, late | recent)
        late.update(id for id, each, _ in links.values() if replies.intersection(each.saw))
        if late <= caught:
            return
        caught |= late
        replies.update(filter(None, (links[id].record.reply for id in late & links.keys())))
        manifest.mark("stale", replies)
        manifest.mark("gone", [*replies, *(f"turn/{id}" for id in late)])
        manifest.mark("details", late)
        memory.messages.erase(sorted(replies))


def _renew(memory: Memory, turn_id: str) -> None:
    """A new version makes the turn do its present step again, without what it may have read for it."""
    state = TurnState.load(memory, turn_id)
    if not (state.turn.answer or state.is_erasing):
        memory.table.write([TURNS.put(turn_id, state.turn, state.version), DRAFTS.delete(turn_id)])


def _interrupt(memory: Memory, manifest: ErasureManifest, turn_id: str) -> None:
    """End or restart a running turn if what it has stored holds something erased."""
    state = TurnState.load(memory, turn_id)
    turn, links = state.turn, links_of(state)
    if turn.answer or state.is_erasing:
        return
    writes: list[Write]
    has_seen = any(is_among(ref, manifest["stale"]) for ref in (*links.saw, *links.stated))
    if turn.message in manifest["stale"] or (has_seen and len(state.steps) > 1):
        turn.answer = Answer(status="failed", text=ERASED_REPLY)
        manifest.mark("interrupted", [turn_id])
        writes = [LINKS.put(turn_id, links), *turn.delivery()]
        if not turn.temporary:
            writes.append(enqueue(Lane.EXTRACT, [turn.message]))
            writes += outbox_writes(memory.space.record.listeners, "turn.failed", [turn_id])
    elif has_seen:
        # The turn has stored only its prompt, which it can rebuild.
        writes = [STEPS.delete(step_id(turn_id, 0)), Check(STEPS.key(step_id(turn_id, 1)), ABSENT)]
    else:
        return
    memory.table.write([TURNS.put(turn_id, turn, state.version), DRAFTS.delete(turn_id), *writes])


def cut_turn(memory: Memory, manifest: ErasureManifest, turn_id: str, goes: Callable[[str], bool]) -> None:
    """Cut a turn. Call this after its messages are erased: with none left, it loses its speaker too."""
    table, stored = memory.table, TURNS.get(memory.table, turn_id)
    if not (stored and (answer := stored.record.answer)):
        return
    turn, linked = stored.record, LINKS.get(table, turn_id)
    links = linked.record if linked else Links(message=turn.message)
    if f"turn/{turn_id}" in manifest["gone"]:
        answer = Answer(status=answer.status, text=ERASED_REPLY, language=answer.language)
    else:
        answer = _cut_answer(answer, manifest, turn_id, goes)
    turn.answer, turn.summary = answer, (turn.summary or TurnSummary()).without_words()
    said = MESSAGES.get_many(
        table, (ref.removeprefix("message/") for ref in (turn.message, links.reply) if ref)
    )
    if not said:
        turn.speaker = turn.conversation_id = ""
    writes: list[Write] = [TURNS.put(turn_id, turn, stored.version)]
    for id, message, version in said.values():
        if message.role == "assistant":
            rest = {"text": answer.text, "citations": len(answer.citations), "trace": []}
            rest["cut"] = message.cut or message.text != answer.text
            writes.append(MESSAGES.put(id, message.model_copy(update=rest), version))
    # A new message may come to have an erased one's ref, so no link to one stays.
    dead = {ref for ref in (*links.saw, *links.held) if not said or is_among(ref, manifest["gone"])}
    delete_all(table, (USES.key(use_id(memory.space, ref, turn_id)) for ref in dead & links.held))
    left = {name: [ref for ref in refs if ref not in dead] for name, refs in links if isinstance(refs, list)}
    links = links.model_copy(
        update=left | {"to_forget": [], "reply": links.reply if len(writes) > 1 else None}
    )
    table.write([*writes, LINKS.put(turn_id, links) if said else LINKS.delete(turn_id)])


def _cut_answer(
    answer: Answer, manifest: ErasureManifest, turn_id: str, goes: Callable[[str], bool]
) -> Answer:
    kept = {
        number: hit
        for number, hit in enumerate(answer.citations, 1)
        if f"{turn_id} {hit.ref}" not in manifest["citation"]
    }
    for hit in kept.values():
        if hit.kind != "fact":
            hit.text = without(hit.text, goes)
        if is_among(hit.ref, manifest["stale"]):
            hit.sources, hit.replaced = [], []
            if hit.kind == "fact":
                hit.speaker = hit.conversation_id = None
    text = renumbered(without(answer.text, goes), {old: new for new, old in enumerate(kept, 1)})
    remarks = [
        each.model_copy(update={"detail": None})
        for each in answer.remarks
        if each.kind == "unchecked"
        or (each.is_in_reply and all(part.strip() in text for part in split(each.text)))
    ]
    changes = {"text": text or ERASED_REPLY, "citations": list(kept.values()), "remarks": remarks}
    # The call may hold what is erased, so it lapses.
    approval = answer.approval and answer.approval.model_copy(update={"arguments": {}, "expires": _LONG_AGO})
    return answer.model_copy(update=changes | {"approval": approval})
