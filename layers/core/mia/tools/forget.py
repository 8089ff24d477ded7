"""The tool that proposes what to forget. It erases nothing."""

from typing import Annotated

from pydantic import Field

from mia.errors import InvalidInput
from mia.language.names import resolve_subject, value_key
from mia.memory.facts.records import Fact
from mia.memory.facts.rows import fact_ref
from mia.memory.memory import Memory
from mia.memory.notes import note_ref
from mia.memory.recall.hits import from_fact, from_note
from mia.stores.records import Name
from mia.tools.tool import Outcome, TurnContext, tool

_MOST = 20
_ELSEWHERE = "That can be erased only in the shared space {}, which holds it."
_PROPOSED = (
    "Nothing is erased yet. Below your reply the user is told so, shown these and asked to confirm."
    " Repeat none of that: say only what you can erase."
)


@tool
def forget(
    context: TurnContext,
    subject: Annotated[Name | None, Field(description="As in the evidence.")] = None,
    attribute: Annotated[Name | None, Field(description="Omit for all.")] = None,
    value: Annotated[str | None, Field(description="Only this one.")] = None,
    note_id: str | None = None,
    message_ids: list[str] | None = None,
) -> Outcome:
    """Propose erasing facts, messages or a note, when asked to forget or delete. Not for a mere change."""
    if note_id:
        if not (note := context.memory.notes.get([note_id]).get(note_id)):
            raise InvalidInput("There is no note with that note_id. Find it with read_notes.")
        return Outcome(text=_PROPOSED, evidence=[from_note(note).hit(0)], to_forget=[note_ref(note_id)])
    if message_ids:
        return _messages(message_ids, context)
    if not subject:
        raise InvalidInput("Give a subject, a note_id or message_ids.")

    def matching(memory: Memory) -> list[Fact]:
        stored = memory.ledger.select(resolve_subject(subject, context.user), attribute, history=True)
        return [fact for fact in stored if not value or value_key(fact.value) == value_key(value)]

    facts = matching(context.memory)
    if not facts:
        for name, shared in context.memory.shared().items():
            if shared and matching(shared):
                return Outcome(text=_ELSEWHERE.format(name))
        return Outcome(text="No stored fact matches. Search the memory for the fact, or for a message.")
    if len(facts) > _MOST:
        raise InvalidInput(f"That is {len(facts)} facts. Name at most {_MOST}, or use `mia forget`.")
    return Outcome(
        text=_PROPOSED,
        evidence=[from_fact(fact).hit(0) for fact in facts],
        to_forget=[fact_ref(fact.id) for fact in facts],
    )


def _messages(labels: list[str], context: TurnContext) -> Outcome:
    hits = [hit for each in labels if (hit := context.seen.get(each.strip("[] ").upper()))]
    if len(hits) < len(labels) or any(hit.kind != "message" for hit in hits):
        raise InvalidInput("Give the ids of messages as in the evidence. Search the memory to find them.")
    if len(hits) > _MOST:
        raise InvalidInput(f"That is {len(hits)} messages. Name at most {_MOST}.")
    if shared := next((hit.space for hit in hits if hit.space), None):
        return Outcome(text=_ELSEWHERE.format(shared))
    return Outcome(text=_PROPOSED, evidence=hits, to_forget=[hit.ref for hit in hits])
