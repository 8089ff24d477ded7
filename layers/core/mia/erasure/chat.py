"""Forgetting in a chat: the question that shows what would go, and what a yes then does."""

from collections.abc import Sequence

from mia.agent.runtime import Runtime
from mia.agent.turn.links import LINKS, Links
from mia.agent.turn.records import Answer, ErasureProposal, Remark, TurnRecord
from mia.agent.turn.state import TurnState
from mia.erasure.eraser import Eraser, ErasureOptions
from mia.erasure.report import Erasure, PreviewItem
from mia.errors import Changed, NotFound
from mia.language.catalogue import ENGLISH, say, say_counts
from mia.language.passages import shorten
from mia.memory.memory import Memory

_MOST_LINES = 20
_LINE = 160


def question(memory: Memory, turn: TurnRecord, links: Links, language: str) -> str | None:
    """The preview of what the turn proposes to forget. What was shown is recorded in `links`."""
    if not (refs := _existing(memory, links.to_forget)):
        return None
    seen = _erase(Eraser(memory, options=ErasureOptions(preview=True, also=links.added)), refs, turn.id)
    items, mentions = [each for each in seen.items if each.kind != "details"], _listed_mentions(seen)
    links.shown = seen.shown
    links.quoted = sorted({each.ref for each in (*items[:_MOST_LINES], *mentions) if not each.space})
    paragraphs = [say(language, "forget_question"), _lines(items, len(items), language)]
    if mentions:
        paragraphs += [say(language, "forget_mentions"), _lines(mentions, len(seen.mentions), language)]
    return "\n\n".join(paragraphs)


def carry_out(runtime: Runtime, state: TurnState) -> Answer:
    """Erase what the user has just been shown and confirmed. No model has a part in it."""
    language = state.earlier_language or ENGLISH  # a bare "yes" shows no language
    answer = Answer(text=say(language, "already_erased"), language=language, unstored=False, used=[])
    asked = LINKS.get(runtime.memory.table, state.turn.settles or "0")
    refs = _existing(runtime.memory, asked.record.to_forget if asked else [])
    if not (refs and asked):
        return answer
    adds = state.turn.consent == "all"
    options = ErasureOptions(preview=adds, also=asked.record.added, shown=asked.record.shown)
    proposal = ErasureProposal(facts=asked.record.to_forget, added=asked.record.added)
    try:
        erasure = _erase(Eraser(runtime.memory, state.seconds_left / 2, options), refs, asked.id)
    except (Changed, NotFound):
        runtime.memory.space.reload()
        if _existing(runtime.memory, refs):  # or else another run of this step has just erased them
            answer.text, answer.proposal = say(language, "forget_changed"), proposal
        return answer
    if adds:
        proposal.added = [*proposal.added, *(each.ref for each in _listed_mentions(erasure))]
        answer.text, answer.proposal = say(language, "mentions_added"), proposal
    else:
        answer.text = _outcome(erasure, language) or answer.text
        answer.remarks = [Remark(kind="cause", text=answer.text, detail=str(erasure))] * bool(erasure.notices)
    return answer


def _existing(memory: Memory, refs: Sequence[str]) -> list[str]:
    return sorted(memory.loader.load(refs))


def _erase(eraser: Eraser, refs: Sequence[str], asked_in: str) -> Erasure:
    """The refs are of facts and messages, or of one note."""
    if any(ref.startswith("message/") for ref in refs):
        return eraser.messages(refs, asked_in)
    ids = [ref.partition("/")[2] for ref in refs]
    return (
        eraser.note(ids[0], asked_in=asked_in) if refs[0].startswith("note/") else eraser.facts(ids, asked_in)
    )


def _outcome(erasure: Erasure, language: str) -> str:
    counts = {name: count for name, count in erasure.removed if count}
    sentences = [say(language, "erased", things=say_counts(language, counts))] if counts else []
    if erasure.status != "gone":
        sentences.append(say(language, "still_erasing"))
    if erasure.still_mentioned_in:
        sentences.append(say(language, "still_mentioned", places=len(erasure.still_mentioned_in)))
    return " ".join(sentences)


def _listed_mentions(seen: Erasure) -> list[PreviewItem]:
    return seen.mentions[:_MOST_LINES]


def _lines(items: Sequence[PreviewItem], count: int, language: str) -> str:
    lines = [
        say(
            language,
            "goes_elsewhere" if each.space else f"goes_{each.kind}",
            words=shorten(each.words, _LINE),
            name=each.space or each.title or each.speaker or "",
        )
        for each in items[:_MOST_LINES]
    ]
    more = [say(language, "and_more", n=count - len(lines))] if count > len(lines) else []
    return "\n".join(f"- {line}" for line in (*lines, *more))
