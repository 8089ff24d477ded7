"""A finished turn as a line of an archive, and back. Its prompt, steps and tool results stay behind."""

from collections.abc import Callable

from mia.agent.turn.compaction import compact
from mia.agent.turn.links import LINKS, Links
from mia.agent.turn.records import TURNS, Answer, TurnRecord
from mia.memory.conversations.messages import CONVERSATIONS, MESSAGES
from mia.memory.memory import Memory
from mia.memory.recall.hits import Evidence
from mia.stores.ports import ABSENT, Write
from mia.transfer.archive.lines import Citation, Link, TurnLine
from mia.transfer.archive.linking import links_for

_SHARED = {"id", "conversation_id", "speaker", "accepted", "plan", "mode"}


def turn_lines(memory: Memory, ids: list[str]) -> list[TurnLine]:
    """The archive's lines for these turns, leaving out turns whose message was erased."""
    turns, linked = TURNS.get_many(memory.table, ids), LINKS.get_many(memory.table, ids)
    ended = [
        (turns[id].record, answer, linked[id].record)
        for id in ids
        if id in turns and id in linked and (answer := turns[id].record.answer)
    ]
    refs = {hit.ref for _, answer, _ in ended for hit in answer.citations}
    refs.update(ref for *_, each in ended for ref in (each.message, each.reply, *each.saw, *each.held) if ref)
    refs.update(ref for _, answer, _ in ended for ref in answer.used or ())
    links = links_for(memory, refs)
    return [_line(turn, answer, each, links) for turn, answer, each in ended if turn.message in links]


def _line(turn: TurnRecord, answer: Answer, linked: Links, links: dict[str, Link]) -> TurnLine:
    def portable(refs: list[str]) -> list[Link]:
        return sorted(links[ref] for ref in refs if ref in links)

    return TurnLine(
        **turn.model_dump(include=_SHARED),
        status="completed" if answer.status == "completed" else "failed",
        message=links[turn.message][1],
        reply=links[linked.reply][1] if linked.reply in links else None,
        response=answer.text,
        citations=[
            Citation(
                **dict(hit), of=("other", hit.id) if hit.space else links.get(hit.ref, ("other", hit.id))
            )
            for hit in answer.citations
        ],
        saw=portable(list({*linked.saw, *linked.quoted})),
        concerned=portable(linked.concerned),
        stated=portable(linked.stated),
        used=portable(sorted({*linked.used, *(answer.used or ())})),
    )


def restore_turn(
    memory: Memory, line: TurnLine, refs: dict[Link, str], source_id: Callable[[str], str]
) -> bool:
    def local(links: list[Link]) -> list[str]:
        return sorted(refs[link] for link in links if link in refs)

    message = refs.get(("message", line.message))
    if message is None or TURNS.get(memory.table, line.id):
        compact(memory, line.id)  # an import may have broken off just before that
        return False
    citations = [_evidence(each, refs, source_id) for each in line.citations]
    turn = TurnRecord(
        **line.model_dump(include=_SHARED),
        message=message,
        previous=None,
        deadline=line.accepted,
        answer=Answer(status=line.status, text=line.response, citations=citations),
    )
    links = Links(
        message=message,
        reply=refs.get(("message", line.reply or "")),
        saw=local(line.saw),
        concerned=local(line.concerned),
        stated=local(line.stated),
        used=local(line.used),
    )
    writes = [*_as_last(memory, turn), *_with_grounds(memory, links)]
    memory.table.write([TURNS.put(turn.id, turn, ABSENT), LINKS.put(turn.id, links), *writes])
    compact(memory, turn.id)
    return True


def _evidence(citation: Citation, refs: dict[Link, str], source_id: Callable[[str], str]) -> Evidence:
    """What lies outside the memory, or is gone from it, keeps the id that it had."""
    kind, name = citation.of[:2]
    ref = refs.get(citation.of, f"{citation.kind}/{name}")
    id = name if kind in ("message", "other") else ref.partition("/")[2]
    sources = [each.model_copy(update={"id": source_id(each.id)}) for each in citation.sources]
    return Evidence(**dict(citation) | {"id": id, "ref": ref, "sources": sources})


def _with_grounds(memory: Memory, links: Links) -> list[Write]:
    reply = MESSAGES.get(memory.table, links.reply.removeprefix("message/")) if links.reply else None
    grounds = [ref.removeprefix("fact/") for ref in links.used if ref.startswith("fact/")]
    if not (reply and reply.record.searchable and grounds):
        return []
    return [MESSAGES.put(reply.id, reply.record.model_copy(update={"grounds": grounds}), reply.version)]


def _as_last(memory: Memory, turn: TurnRecord) -> list[Write]:
    key, conversation, version = memory.messages.conversation(turn.conversation_id)
    last = TURNS.get(memory.table, conversation.last_turn) if conversation.last_turn else None
    if not version or (last and last.record.accepted > turn.accepted):
        return []
    return [CONVERSATIONS.put(key, conversation.model_copy(update={"last_turn": turn.id}), version)]
