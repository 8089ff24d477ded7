"""Erases the facts that the user has just confirmed. No model has a part in it."""

from mia.agent.plan import END
from mia.agent.progress import Progress
from mia.agent.records import Answer, Remark, Step
from mia.agent.runtime import Runtime
from mia.language.catalogue import ENGLISH, say, say_counts


def forget(runtime: Runtime, progress: Progress) -> Step:
    # Few turns erase, and every function loads the plans.
    from mia.agent.erasure.job import erase
    from mia.memory.erasure.finding import Target

    language = progress.earlier_language or ENGLISH  # that of the question, as a "yes" shows none
    answer = Answer(text=say(language, "already_erased"), language=language, unstored=False)
    if ids := list(runtime.memory.ledger.get(progress.turn.forgets)):
        erasure = erase(runtime.memory, Target("facts", ids), progress.seconds_left / 2)
        counts = {name: count for name, count in erasure.removed if count}
        sentences = [say(language, "erased", things=say_counts(language, counts))] if counts else []
        if erasure.status != "gone":
            sentences.append(say(language, "still_erasing"))
        if erasure.still_mentioned_in:
            sentences.append(say(language, "still_mentioned", places=len(erasure.still_mentioned_in)))
        answer.text = " ".join(sentences) or answer.text
        if erasure.notices or erasure.still_mentioned_in:
            answer.remarks = [Remark(kind="cause", text=answer.text, detail=str(erasure))]
    return Step(next=END, answer=answer)
