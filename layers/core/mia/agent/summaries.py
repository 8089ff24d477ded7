"""The rolling summary that stands for the part of a conversation which no longer fits in a prompt."""

from mia.agent.runtime import Runtime
from mia.language.passages import shorten
from mia.llm import offline
from mia.llm import types as llm
from mia.memory.conversations import history
from mia.memory.conversations.messages import CONVERSATIONS, MESSAGES, SUMMARIES, Message, Summary
from mia.memory.memory import Memory
from mia.memory.recall.context import as_data
from mia.stores.jobs import Lane, Pending, enqueue
from mia.stores.ports import ABSENT, Check, Conflict, Write

LONGEST = 4000
_FULL = 0.75
"""The share of the history's room at which it is summarised, so that the summary is ready in time."""
_MOST_BEHIND = 400
"""Messages before these, as of a long import, are left to search."""
_CHARACTERS_A_CALL = 24_000
_LOOKED_BACK = 10
_LEASE_MARGIN = 15


def summary_for(runtime: Runtime, message: Message, window: list[Message]) -> tuple[str, list[Write]]:
    """The summary of what comes before the window, if anything does, and the job that is due to extend it."""
    memory, tokens = runtime.memory, runtime.settings.history_tokens
    first = window[0] if window else message
    start = first.position
    is_short = not start and not history.fills(window, tokens, _FULL)
    if is_short or runtime.model.name == offline.NAME or not tokens:
        return "", []
    key = memory.messages.key(message.conversation_id)
    stored = SUMMARIES.get(memory.table, key)
    summary = stored.record if stored else Summary()
    unread = [each for each in window if each.position >= summary.through]
    between = memory.messages.before(first, min(max(0, start - summary.through), _LOOKED_BACK))
    is_due = any(not each.superseded for each in between) or history.fills(unread, tokens, _FULL)
    return summary.text if start else "", [enqueue(Lane.SUMMARY, [key])] * is_due


def summarise(runtime: Runtime, pending: Pending) -> None:
    memory, key, seconds = runtime.memory, pending.job.refs[0], runtime.settings.model_timeout
    leased = memory.jobs.move(pending, pending.lane, seconds + _LEASE_MARGIN)
    if leased is None:
        return
    # Read before the messages: an erasure blanks it after cutting them, and the write below then fails.
    stored = SUMMARIES.get(memory.table, key)
    summary = stored.record if stored else Summary()
    said, is_all = _unread(memory, key, summary.through)
    if not said or runtime.model.name == offline.NAME:
        memory.jobs.finish(leased)
        return
    try:
        text = _extended(runtime, summary.text, said)
    except Exception as error:
        memory.jobs.fail(leased, error)
        raise
    if conversation := CONVERSATIONS.get(memory.table, key):
        put = SUMMARIES.put(
            key, Summary(text=text, through=said[-1].position + 1), stored.version if stored else ABSENT
        )
        try:
            memory.table.write([put, Check(CONVERSATIONS.key(key), conversation.version)])
        except Conflict:
            is_all = True  # the conversation's next turn asks again
    memory.jobs.finish(leased, *([] if is_all else [enqueue(Lane.SUMMARY, [key])]))


def _unread(memory: Memory, key: str, through: int) -> tuple[list[Message], bool]:
    """The next messages to summarise, and whether they are all that are left."""
    conversation = CONVERSATIONS.get(memory.table, key)
    start = max(through, (conversation.record.length if conversation else 0) - _MOST_BEHIND)
    stored = MESSAGES.range(memory.table, key, after=f"{key}-{start - 1:08}", limit=_MOST_BEHIND)
    said, room = list[Message](), _CHARACTERS_A_CALL
    for each in (each.record for each in stored if not each.record.superseded):
        if room < 0:
            return said, False
        said.append(each)
        room -= min(len(each.text), history.LONGEST_TEXT)
    return said, True


def _extended(runtime: Runtime, summary: str, said: list[Message]) -> str:
    lines = (
        as_data(
            {
                "by": "assistant" if each.role == "assistant" else each.speaker,
                "on": f"{each.at:%Y-%m-%d}",
                "text": history.text_of(each),
            }
        )
        for each in said
    )
    prompt = runtime.prompts.render("user/summarise", summary=as_data(summary), messages="\n".join(lines))
    request = llm.Request(
        purpose="extraction",
        system=runtime.prompts.render("system/summarise"),
        messages=[llm.Message(role="user", parts=[llm.Text(text=prompt)])],
        max_tokens=runtime.settings.max_output_tokens,
        seconds=runtime.settings.model_timeout,
    )
    reply = runtime.model.complete(request)
    if reply.stop != "done" or not reply.message.text.strip():
        raise llm.ModelError("The model gave no whole summary of a long conversation.")
    return shorten(reply.message.text.strip(), LONGEST)
