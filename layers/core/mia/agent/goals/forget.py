"""Erases what the user has just been shown and confirmed. No model has a part in it."""

from mia.agent.erasure import consent
from mia.agent.erasure.report import Erasure
from mia.agent.links import LINKS
from mia.agent.plan import END
from mia.agent.progress import Progress
from mia.agent.records import Answer, Proposal, Remark, Step
from mia.agent.runtime import Runtime
from mia.errors import Changed, NotFound
from mia.language.catalogue import ENGLISH, say, say_counts


def forget(runtime: Runtime, progress: Progress) -> Step:
    # Few turns erase, and every function loads the plans.
    from mia.agent.erasure.requests import Eraser, Options

    language = progress.earlier_language or ENGLISH  # that of the question, as a "yes" shows none
    answer = Answer(text=say(language, "already_erased"), language=language, unstored=False, used=[])
    ids = list(runtime.memory.ledger.get(progress.turn.forgets))
    asked = LINKS.get(runtime.memory.table, progress.turn.previous or "0")
    if not (ids and asked):
        return Step(next=END, answer=answer)
    adds = consent.wants_mentions(progress.message.text)
    options = Options(preview=adds, also=asked.record.added, shown=asked.record.shown)
    proposal = Proposal(facts=asked.record.to_forget, added=asked.record.added)
    try:
        erasure = Eraser(runtime.memory, progress.seconds_left / 2, options).facts(ids, asked_in=asked.id)
    except (Changed, NotFound):
        runtime.memory.space.update()
        if runtime.memory.ledger.get(ids):  # or else another run of this step has just erased them
            answer.text, answer.proposal = say(language, "forget_changed"), proposal
        return Step(next=END, answer=answer)
    if adds:
        proposal.added = [*proposal.added, *(each.ref for each in consent.listed_mentions(erasure))]
        answer.text, answer.proposal = say(language, "mentions_added"), proposal
    else:
        answer.text = _outcome(erasure, language) or answer.text
        answer.remarks = [Remark(kind="cause", text=answer.text, detail=str(erasure))] * bool(erasure.notices)
    return Step(next=END, answer=answer)


def _outcome(erasure: Erasure, language: str) -> str:
    counts = {name: count for name, count in erasure.removed if count}
    sentences = [say(language, "erased", things=say_counts(language, counts))] if counts else []
    if erasure.status != "gone":
        sentences.append(say(language, "still_erasing"))
    if erasure.still_mentioned_in:
        sentences.append(say(language, "still_mentioned", places=len(erasure.still_mentioned_in)))
    return " ".join(sentences)
