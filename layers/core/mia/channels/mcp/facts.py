"""The fact tools for MCP clients, which differ from those of Mia's own model."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from mia import clock
from mia.agent.runtime import Runtime
from mia.channels.http.paging import page, position
from mia.errors import MiaError
from mia.language.names import own_subject
from mia.language.times import parse_time
from mia.memory.facts.records import NewFact, Value
from mia.memory.facts.rows import fact_ref
from mia.memory.recall.hits import from_fact
from mia.memory.spaces import idempotency
from mia.service import Mia
from mia.stores.records import Time
from mia.tools.tool import Outcome, Tool, TurnContext, tool

FactId = Annotated[str, Field(max_length=200, description="The `id` of an item whose kind is fact.")]


class StatedFact(NewFact, extra="forbid"):
    pass


def store_knowledge_tool(runtime: Runtime) -> Tool:
    """Mia's model must quote the user's message. Here there is none, and the caller vouches for the facts."""

    @tool(writes=True, repeatable=True)
    def store_knowledge(
        facts: Annotated[list[StatedFact], Field(min_length=1, max_length=50)], context: TurnContext
    ) -> Outcome:
        """Store facts that the user has stated. The subject "me" is the user.

        A new value replaces the old one of its subject and attribute, which stays as history, so reuse
        the attributes that list_facts shows. With `many` it is added beside the others.
        A value that names another subject links the two in the graph.
        """
        mia, ids, refusals = Mia(runtime, context.user), [], []
        for number, fact in enumerate(facts):
            try:
                ids.append(mia.add_fact(**dict(fact), key=f"{context.key}/{number}").id)
            except MiaError as error:
                refusals.append(f"facts.{number} was not stored. {error}")
        stored = context.memory.ledger.get(ids).values()
        return Outcome(
            text="Stored. These facts now stand as follows." if stored else "",
            evidence=[from_fact(fact).hit(0) for fact in stored],
            wrote=[fact_ref(fact.id) for fact in stored],
            refused=" ".join(refusals) or None,
        )

    return store_knowledge


def correcting_tools(runtime: Runtime) -> list[Tool]:
    """Two tools, so that a value which is left out by mistake never ends a fact."""

    @tool(writes=True, repeatable=True)
    def correct_fact(
        id: FactId,
        value: Value,
        context: TurnContext,
        valid_from: Annotated[Time | None, Field(description="When the new value begins.")] = None,
        valid_until: Annotated[Time | None, Field(description="By default it keeps its end.")] = None,
    ) -> Outcome:
        """Put a value in the place of one fact that the user says is wrong. The old one stays as history."""
        return correct(context, id, value, valid_from=valid_from, valid_until=valid_until)

    @tool(writes=True, repeatable=True)
    def end_fact(
        id: FactId,
        context: TurnContext,
        valid_until: Annotated[Time | None, Field(description="When it ends; by default, now.")] = None,
    ) -> Outcome:
        """End a fact that no longer holds, or call off a plan. It stays as history, and is not erased."""
        return correct(context, id, None, valid_until=valid_until)

    def correct(context: TurnContext, id: str, value: str | None, **times: datetime | None) -> Outcome:
        mia, memory = Mia(runtime, context.user), context.memory

        def write() -> str:
            return mia.correct_fact(id, value, **times, key=context.key).id

        # A repeated request would otherwise be told that the fact has ended already.
        standing = idempotency.once(memory.space, context.user, context.key, [id], write)
        facts = memory.ledger.get([standing, id]).values()
        return Outcome(
            text="Done. These facts now stand as follows.",
            evidence=[from_fact(fact).hit(0) for fact in sorted(facts, key=lambda fact: fact.ended)],
            wrote=[fact_ref(fact.id) for fact in facts],
        )

    return [correct_fact, end_fact]


@tool
def list_facts(
    context: TurnContext,
    subject: Annotated[str | None, Field(max_length=200, description='"me" is the user.')] = None,
    attribute: Annotated[str | None, Field(max_length=200)] = None,
    history: Annotated[bool, Field(description="Also the values that no longer hold.")] = False,
    as_of: Annotated[str | None, Field(max_length=100, description="What held at this time.")] = None,
    cursor: Annotated[str | None, Field(description="The `next` of the page before.")] = None,
    limit: Annotated[int, Field(ge=1, le=200)] = 50,
) -> Outcome:
    """List the facts that hold now. Every filter is optional."""
    facts = context.memory.ledger.select(
        subject and own_subject(subject, context.user),
        attribute,
        history=history,
        as_of=parse_time(as_of, clock.now()) if as_of else None,
        after=position(cursor, "[0-9a-f]{32}"),
    )
    found = page(((fact.id, from_fact(fact).hit(0)) for fact in facts), limit)
    text = "Found these facts." if found.items else "No fact matches."
    return Outcome(text=text, evidence=found.items, data={"next": found.next})
