"""The tools for whole lists and for pins, which read the ledger and not the search's best hits."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from mia import clock
from mia.errors import InvalidInput
from mia.language.names import attribute_key, resolve_subject, subject_key
from mia.language.passages import shorten
from mia.language.terms import fold, terms
from mia.memory.facts.pins import set_pinned
from mia.memory.facts.records import Fact
from mia.memory.recall.hits import from_fact
from mia.tools.tool import Outcome, TurnContext, tool

_LISTED = 150
_LISTED_BYTES = 120_000
_GROUPS = 30
_LONGEST_VALUE = 80


@tool
def list_facts(
    context: TurnContext,
    attribute: str | None = None,
    value: str | None = None,
    subject: str | None = None,
    skip: Annotated[int, Field(ge=0)] = 0,
) -> Outcome:
    """List and count all current facts that match. Use it for any whole list or count."""
    subject = subject and resolve_subject(subject, context.user)
    known, matching = Counter[str](), list[Fact]()
    for fact in _current(context, subject):
        known[attribute_key(fact.attribute)] += 1
        if _has(attribute_key(fact.attribute), attribute and attribute_key(attribute)) and _has(
            fact.value, value
        ):
            matching.append(fact)
    if not matching:
        data = {"attributes in use": dict(known.most_common(_GROUPS))}
        return Outcome(text="No fact matches. Messages, notes and documents were not searched.", data=data)

    matching.sort(key=lambda fact: (fold(fact.subject), fact.id))
    groups = Counter(
        f"{attribute_key(each.attribute)}: {shorten(each.value, _LONGEST_VALUE)}" for each in matching
    )
    subjects = len({subject_key(each.subject) for each in matching})
    hits, room = [], _LISTED_BYTES
    for fact in matching[skip : skip + _LISTED]:
        hit = from_fact(fact.model_copy(update={"sources": fact.sources[-1:]})).hit(0)
        if (room := room - len(hit.model_dump_json().encode())) < 0:
            break
        hits.append(hit)
    shown = (
        "All are listed." if len(hits) == len(matching) else f"{len(hits)} are listed, after skipping {skip}."
    )
    # A value matches if it has the words, so the counts tell "Pro" from "Pro trial".
    counts = {"counts": dict(groups.most_common(_GROUPS))} if len(groups) < len(matching) else {}
    return Outcome(
        text=f"{len(matching)} facts match, about {subjects} subjects. {shown}", evidence=hits, data=counts
    )


def _current(context: TurnContext, subject: str | None) -> Iterator[Fact]:
    """A count that was cut short would pass for a whole one, so this fails instead."""
    for space, memory in [("", context.memory), *context.memory.shared().items()]:
        if memory is None:
            raise InvalidInput(f"The shared space {space} is being erased, so no list would be whole.")
        for fact in memory.ledger.select(subject):
            if clock.now() > context.deadline:
                raise InvalidInput("There are too many facts to count in the time left. Name a subject.")
            yield fact.model_copy(update={"space": space}) if space else fact


def _has(text: str, words: str | None) -> bool:
    wanted = set(terms(words or ""))
    return not words or fold(words) == fold(text) or (bool(wanted) and wanted <= set(terms(text)))


@tool(writes=True, repeatable=True)
def pin(id: str, pinned: bool, context: TurnContext) -> Outcome:
    """Pin or unpin a known fact, by its id."""
    hit = context.seen.get(id.strip("[] "))
    if not hit or hit.kind != "fact" or hit.space:
        raise InvalidInput("Give the id of one of this memory's facts, as in the evidence.")
    set_pinned(context.memory, hit.id, pinned)
    return Outcome(text="Pinned." if pinned else "Unpinned.")
