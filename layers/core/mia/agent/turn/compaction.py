"""Soon after a turn ends it drops its prompt and tool results, and keeps a summary and its links."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from mia import clock
from mia.agent.goals.tools import fingerprint
from mia.agent.turn import events
from mia.agent.turn.links import LINKS, USES, Links, Use, links_of, use_id
from mia.agent.turn.records import FAILED_CALLS, RESULTS, STEPS, TURNS, Answer, TurnRecord, TurnSummary
from mia.agent.turn.state import TurnState
from mia.agent.turn.view import summary_of
from mia.errors import NotFound
from mia.language.passages import shorten
from mia.language.sentences import echoes, split
from mia.language.terms import terms
from mia.language.values import Values
from mia.llm import types as llm
from mia.memory.conversations.messages import MESSAGES, Message
from mia.memory.memory import Memory
from mia.memory.recall.hits import Evidence, from_fact
from mia.memory.spaces.sharing import origin
from mia.stores.ports import MAX_WRITES, Table, Write
from mia.stores.records import delete_all, retry_on_conflict

TURNS_COMPACTED = 3
"""The number of the migration after which every turn but the newest has its links."""
MOST_BYTES = 10_000
_LENGTHS = (2000, 400, 150, 60, 20)
"""The lengths to which quotations are shortened, tried in order until the turn fits."""
_LINK_BYTES = 90
_FACTS_A_SLOT = 10


def compact(memory: Memory, turn_id: str) -> None:
    """A turn that is still running is left as it is."""
    retry_on_conflict(partial(_compact, memory, turn_id))


def uncompacted(table: Table) -> Iterator[str]:
    """The turns that still have steps: those that are running, or have only just ended."""
    for partition in STEPS.partitions:
        after = None
        while items := table.range(partition, after=after, limit=1):
            yield (id := items[0].key.sort.partition("-")[0])
            after = f"{id}~"


def details(turn: TurnRecord, reply: Message | None) -> str:
    """The words that an ended turn keeps beside its reply and citations."""
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return text

    (turn.summary or TurnSummary()).reworded(note)
    for remark in turn.answer.remarks if turn.answer else ():
        found += filter(None, [None if remark.is_in_reply else remark.text, remark.detail])
    _reworded_trace(reply.trace if reply else [], note)
    if turn.answer and (approval := turn.answer.approval) and approval.tool != "forget":
        found.append(events.as_text(approval.arguments))
    return "\n".join(found)


def _compact(memory: Memory, turn_id: str) -> None:
    table = memory.table
    try:
        state = TurnState.load(memory, turn_id)
    except NotFound:
        return
    if state.turn.answer is None:
        return
    if state.turn.summary is None:
        _summarize(state, state.turn.answer)
    for collection in (RESULTS, STEPS):
        delete_all(table, (item.key for item in table.range(collection.key(turn_id).partition, turn_id)))


def _summarize(state: TurnState, answer: Answer) -> None:
    memory, id = state.memory, state.turn.id
    turn = state.turn.model_copy(
        update={
            "summary": summary_of(state),
            "instructions": None,
            "notices": [],
            "supplied": None,
            "address": None,
        }
    )
    linked = LINKS.get(memory.table, id)
    links = linked.record if linked else links_of(state)
    reply = MESSAGES.get(memory.table, links.reply.removeprefix("message/")) if links.reply else None
    _add_uses(state, links, answer, details(turn, reply and reply.record))
    uses = [USES.put(use_id(memory.space, ref, id), Use()) for ref in links.held]
    for start in range(0, len(uses), MAX_WRITES - 1):
        memory.table.write(uses[start : start + MAX_WRITES - 1])
    _blank_errors(state)

    # A long reply is the user's to keep, and so is not counted.
    room = MOST_BYTES + max(0, 2 * len(answer.text.encode()) - MOST_BYTES // 5) - len(uses) * _LINK_BYTES
    writes: list[Write] = []
    for length in _LENGTHS:
        brief = partial(shorten, length=length)
        if length == _LENGTHS[-2]:
            links.saw, links.saw_more = [], True
        puts = [TURNS.put(id, _shortened(turn, answer, brief), state.version), LINKS.put(id, links)]
        if reply:
            trace = _reworded_trace(reply.record.trace, brief)
            puts.append(
                MESSAGES.put(reply.id, reply.record.model_copy(update={"trace": trace}), reply.version)
            )
        writes = [*puts]
        if sum(len(each.body.encode()) + _LINK_BYTES for each in puts) <= room:
            break
    memory.table.write(writes)


def _add_uses(state: TurnState, links: Links, answer: Answer, details: str) -> None:
    """Fill in `links.used` and `links.quoted`. Words are matched too, as a reply may cite nothing."""
    seen, kept = list(_seen(state, links)), f"{answer.text}\n{details}"
    used = {*(hit.ref for hit in answer.citations), *(answer.used or ()), *links.used}
    values, words = Values(hit.value for hit in seen if hit.value).held_by(kept), set(terms(kept))
    holding = [hit for hit in seen if hit.value in values]
    # "Borealis is on Pro" owes nothing to Acme's plan, or to the message that stated it.
    named = [hit for hit in holding if {*terms(hit.subject or "")} <= words]
    sources = [*named, *(hit for hit in seen if hit.ref in used or hit.ref in links.stated)]
    said = state.memory.messages.load([state.turn.message]).values()
    known = set(terms(" ".join([*(each.text for each in said), *(hit.text for hit in sources)])))

    def echoed_in(text: str) -> set[str]:
        texts = (hit for hit in seen if hit.kind != "fact")
        return {
            hit.ref
            for hit in texts
            if any(echoes(each, hit.text, least=2, known=known) for each in split(text))
        }

    if answer.used is None:
        used |= echoed_in(answer.text)
    explained = {hit.value for hit in sources}
    quoted = {hit.ref for hit in holding if hit in named or hit.value not in explained} | echoed_in(kept)
    quoted |= {hit.ref for call in state.calls if call.result for hit in events.sources(call.result)}
    links.used, links.quoted = sorted(used), sorted(quoted.union(links.quoted) - used - {*links.stated})


def _seen(state: TurnState, links: Links) -> Iterable[Evidence]:
    """The evidence that the turn saw, including what only its links name, as for an imported turn."""
    loader = state.memory.loader
    yield from state.evidence.values()
    if not state.steps:
        yield from (each.evidence for each in loader.load(links.saw).values())
    for space, ref in map(origin, links.saw):
        if ref.startswith("slot/"):
            facts = loader.slot(space, ref.removeprefix("slot/"), _FACTS_A_SLOT)
            yield from (from_fact(fact).evidence for fact in facts)


def _blank_errors(state: TurnState) -> None:
    """Blank the errors of failed calls, which may quote a user. Their cooldowns stay in force."""
    table = state.memory.table
    ids = (fingerprint(state, call.request) for call in state.calls if not call.ok)
    for id, failed, version in FAILED_CALLS.get_many(table, ids).values():
        if failed.turn == state.turn.id:
            blank = FAILED_CALLS.put(id, failed.model_copy(update={"error": ""}), version)
            table.write([blank if failed.until > clock.now() else FAILED_CALLS.delete(id, version)])


def _shortened(turn: TurnRecord, answer: Answer, brief: Callable[[str], str]) -> TurnRecord:
    answer = answer.model_copy(deep=True)
    for hit in answer.citations:
        hit.text = brief(hit.text)
        for source in hit.sources:
            source.quote = source.quote and brief(source.quote)
    for remark in answer.remarks:
        remark.detail = remark.detail and brief(remark.detail)
    return turn.model_copy(
        update={"answer": answer, "summary": (turn.summary or TurnSummary()).reworded(brief)}
    )


def _reworded_trace(trace: list[llm.Message], reword: Callable[[str], str]) -> list[llm.Message]:
    trace = [each.model_copy(deep=True) for each in trace]
    for part in (part for each in trace for part in each.parts):
        if isinstance(part, llm.ToolResult):
            part.content = reword(part.content)
        elif isinstance(part, llm.ToolCall) and reword(words := events.as_text(part.arguments)) != words:
            part.arguments = {}  # truncated arguments would not be a valid call
    return trace
