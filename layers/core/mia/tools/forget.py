"""The tool that proposes facts to forget. It erases nothing."""

from typing import Annotated

from pydantic import Field

from mia.errors import InvalidInput
from mia.language.names import resolve_subject, value_key
from mia.memory.facts.ledger import fact_ref
from mia.memory.facts.records import Fact
from mia.memory.memory import Memory
from mia.memory.notes import note_ref
from mia.memory.recall.hits import from_fact, from_note
from mia.stores.records import Name
from mia.tools.tool import Outcome, TurnContext, tool

_MOST_FACTS = 20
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
) -> Outcome:
    """Propose erasing facts or a note, when asked to forget or delete them. Not for a mere change."""
    if note_id:
        if not (note := context.memory.notes.get([note_id]).get(note_id)):
            raise InvalidInput("There is no note with that note_id. Find it with read_notes.")
        return Outcome(text=_PROPOSED, evidence=[from_note(note).hit(0)], to_forget=[note_ref(note_id)])
    if not subject:
        raise InvalidInput("Give a subject or a note_id.")

    def matching(memory: Memory) -> list[Fact]:
        stored = memory.ledger.select(resolve_subject(subject, context.user), attribute, history=True)
        return [fact for fact in stored if not value or value_key(fact.value) == value_key(value)]

    facts = matching(context.memory)
    if not facts:
        for name, shared in context.memory.shared().items():
            if shared and matching(shared):
                return Outcome(text=f"That can be erased only in the shared space {name}, which holds it.")
        return Outcome(text="No stored fact matches. Search the memory for its subject and attribute.")
    if len(facts) > _MOST_FACTS:
        raise InvalidInput(f"That is {len(facts)} facts. Name at most {_MOST_FACTS}, or use `mia forget`.")
    return Outcome(
        text=_PROPOSED,
        evidence=[from_fact(fact).hit(0) for fact in facts],
        to_forget=[fact_ref(fact.id) for fact in facts],
    )
