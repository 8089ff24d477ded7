"""Which replies may stay although their prompt held something erased.

No search for the erased words finds a paraphrase. So the test runs the other way: every word of the reply
must be accounted for by something that stays.
"""

import re
from collections.abc import Iterator

from mia.agent.erasure.links import Links
from mia.agent.records import TURNS, Answer
from mia.language.clauses import asks
from mia.language.terms import terms
from mia.memory.erasure.repeats import Repeats
from mia.memory.erasure.trail import Lease
from mia.memory.memory import Memory

_BATCH = 100
_COURTESIES = frozenset(
    terms(
        "hello hi thanks welcome ok okay got noted understood saved stored updated remember note said"
        " tell ask know something help today"
    )
)
_MARKS = re.compile(r"\[\d+\]")
_SYMBOL = re.compile(r"[^\w\s.,;:!?'\"’“”()*–—-]")


def foundations(memory: Memory, links: dict[str, Links], lease: Lease) -> dict[str, set[str]]:
    """By turn, the refs whose erasure takes even a plain reply."""
    found = {}
    for ids in lease.batches(list(links), _BATCH):
        for id, turn, _ in TURNS.get_many(memory.table, ids).values():
            own = links[id]
            cited = (hit.ref for hit in (turn.answer.citations if turn.answer else []))
            relevant = (ref for ref in own.concerned if ref.startswith("fact/"))
            found[id] = {own.message, *filter(None, [own.reply]), *own.stated, *cited, *relevant}
    return found


def plain_turns(memory: Memory, links: dict[str, Links], erased: Repeats, lease: Lease) -> Iterator[str]:
    """Those whose reply only repeats its message, the evidence that it cites and the facts that it stored."""
    for ids in lease.batches([id for id, each in links.items() if each.reply], _BATCH):
        messages = memory.messages.load(links[id].message for id in ids)
        stored = memory.ledger.get(fact for id in ids for fact in _fact_ids(links[id]))
        for id, turn, _ in TURNS.get_many(memory.table, ids).values():
            answer, message = turn.answer, messages.get(links[id].message)
            if not (answer and message) or erased.mentioned(_wording(answer)):
                continue
            # Even "no" or "tofu" may give a fact away, if it answers a question on no evidence.
            is_founded = answer.citations or links[id].stated or not asks(message.text)
            facts = [stored[each].sentence for each in _fact_ids(links[id]) if each in stored]
            if is_founded and not _cites_outside(answer) and _adds_nothing(answer, message.text, *facts):
                yield id


def _fact_ids(links: Links) -> list[str]:
    return [ref.removeprefix("fact/") for ref in links.stated if ref.startswith("fact/")]


def _cites_outside(answer: Answer) -> bool:
    """A page or a tool's result may have been asked for with the erased words."""
    return any(hit.kind in ("page", "tool") for hit in answer.citations)


def _wording(answer: Answer) -> str:
    cited = (
        part
        for hit in answer.citations
        for part in (hit.text, hit.title, hit.source, *hit.replaced, *(each.quote for each in hit.sources))
    )
    remarks = (part for each in answer.remarks for part in (each.text, each.detail))
    return "\n".join(filter(None, [_MARKS.sub("", answer.text), *cited, *remarks]))


def _adds_nothing(answer: Answer, *sources: str) -> bool:
    cited = (
        f"{hit.title or ''} {hit.speaker or ''} {hit.at:%Y-%m-%d} {hit.text}" for hit in answer.citations
    )
    reply, known = _MARKS.sub("", answer.text), " ".join([*sources, *cited])
    return set(terms(reply)) <= _COURTESIES | set(terms(known)) and set(_SYMBOL.findall(reply)) <= set(known)
