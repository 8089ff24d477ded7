"""The search as the offline model gets it: with the asker's latest messages, and the order of it all.

A correction such as "actually, three" shares no word with the question, so no search would find it.
"""

from dataclasses import replace
from typing import Any

from mia.language.passages import shorten
from mia.memory.conversations.messages import Message
from mia.memory.recall.hits import Evidence, from_message, next_ref
from mia.tools.knowledge import answer_from_knowledge
from mia.tools.tool import Outcome, TurnContext

_CONVERSATIONS = 12
_MESSAGES = 40
_LONGEST = 400
_LONGEST_WORD = 10


def _run(arguments: dict[str, Any], context: TurnContext) -> Outcome:
    outcome, memory = answer_from_knowledge.run(arguments, context), context.memory
    known = {memory.messages.ref(context.message), *(hit.ref for hit in outcome.evidence)}
    said = _latest(context) | _following(outcome.evidence, context)
    records = [from_message(ref, each) for ref, each in said.items() if ref not in known]
    memory.loader.mark_outdated(records)
    outcome.evidence += [
        each.evidence.model_copy(update={"close": False, "text": shorten(each.evidence.text, _LONGEST)})
        for each in records
    ]
    in_order = sorted(outcome.evidence, key=lambda hit: (hit.at, hit.kind == "fact", hit.ref))
    close = memory.recall.calibration.threshold()
    nearness = {hit.ref: round(hit.similarity / close, 2) for hit in in_order if hit.similarity and close > 0}
    asked = {next_ref(hit.ref): hit.ref for hit in in_order if hit.kind == "message" and not hit.space}
    replies = {ref: each for ref, each in memory.messages.load(asked).items() if each.role == "assistant"}
    answered = {asked[ref]: each.text.partition(" ")[0][:_LONGEST_WORD] for ref, each in replies.items()}
    outcome.data = {"oldest_first": [hit.ref for hit in in_order], "nearness": nearness, "answered": answered}
    return outcome


def _latest(context: TurnContext) -> dict[str, Message]:
    messages = context.memory.messages
    said = [
        message
        for _, conversation in messages.conversations(_CONVERSATIONS)
        for message in messages.latest(conversation.id, 2 * _MESSAGES)
        if _is_own(message, context)
    ]
    return {messages.ref(each): each for each in sorted(said, key=lambda each: each.at)[-_MESSAGES:]}


def _following(hits: list[Evidence], context: TurnContext) -> dict[str, Message]:
    """What the asker said next after each message that was found, past any reply."""
    after = [next_ref(hit.ref) for hit in hits if hit.kind == "message" and not hit.space]
    found = context.memory.messages.load([*after, *map(next_ref, after)])
    return {ref: each for ref, each in found.items() if _is_own(each, context)}


def _is_own(message: Message, context: TurnContext) -> bool:
    is_recalled = message.searchable and not message.superseded
    return is_recalled and (message.role, message.speaker) == ("user", context.user)


answer_in_order = replace(answer_from_knowledge, run=_run)
