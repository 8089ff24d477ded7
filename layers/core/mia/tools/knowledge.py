"""The tools that write facts and search the memory."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from mia import clock
from mia.errors import Erased, InvalidInput, MiaError
from mia.language.names import asks_about_self
from mia.language.passages import shorten
from mia.llm.proposals import Malformed, OrMalformed, Proposal
from mia.memory.facts.learning import CandidateFact, candidate, record, settled
from mia.memory.facts.records import Fact
from mia.memory.facts.rows import fact_ref
from mia.memory.recall.hits import from_fact
from mia.memory.recall.waking import LONGEST_WAKING
from mia.tools.tool import Outcome, TurnContext, Wording, tool

_OWN_FACTS = 30
_OUTSIDE_TEXT = ("page", "tool", "document", "note")


@tool(writes=True, repeatable=True)
def store_knowledge(
    facts: Annotated[list[OrMalformed[Proposal]], Field(min_length=1, max_length=50)], context: TurnContext
) -> Outcome:
    """Store facts that the user states, changes or accepts in their latest message."""
    ledger, outcome = context.memory.ledger, Outcome()
    zone = context.memory.profile(context.user).zone
    lines: list[str] = []

    def refuse(fields: Mapping[str, Any], reason: object) -> None:
        outcome.unstored.append(wording := _wording(fields))
        sentence = f"Not stored, “{wording.attribute}: {wording.value}”. {reason}"
        outcome.refused = " ".join(filter(None, [outcome.refused, sentence]))

    candidates: list[tuple[Proposal, CandidateFact]] = []
    for each in facts:
        if isinstance(each, Malformed):
            refuse(each.fields, each.reason)
            continue
        try:
            candidates.append(
                (each, candidate(each, context.message, zone, ledger, _replaced(each, context)))
            )
        except InvalidInput as error:
            refuse(dict(each), error)

    findings, outcome.usage = context.read_again([each for _, each in candidates])
    outside_text = any(hit.kind in _OUTSIDE_TEXT for hit in context.seen.values())
    written: list[str] = []
    for (proposal, proposed), finding in zip(candidates, findings, strict=True):
        try:
            accepted = settled(proposed, finding, outside_text=outside_text)
            changed = record(ledger, accepted)
        except (InvalidInput, Erased) as error:
            refuse(dict(proposal), error)
            continue
        if not ledger.holds(accepted.assertion):
            raise MiaError("The fact could not be read back after it was written.")
        outcome.stored.append(_wording(dict(proposal)))
        written += (fact.id for fact in changed)
        if accepted.assertion.retract:
            how = "Retracted" if changed else "Nothing ended, as no such value is held"
            lines.append(f"{how}: {accepted.assertion.value}")
        if accepted.lost_a_date:
            lines.append(
                f"“{proposal.attribute}” is stored without a date that was not valid or not its own."
            )

    stored = ledger.get(written).values()
    outcome.text = "\n".join(["Stored. These facts now stand as follows." if stored else "", *lines]).strip()
    outcome.evidence = [from_fact(fact).hit(0) for fact in stored]
    outcome.wrote = [fact_ref(fact.id) for fact in stored]
    return outcome


def _replaced(proposal: Proposal, context: TurnContext) -> Fact | None:
    """The fact that the proposal replaces. A label that names no fact of this space is ignored."""
    hit = context.seen.get((proposal.replaces or "").strip("[] "))
    is_own_fact = hit and hit.kind == "fact" and not hit.space
    return context.memory.ledger.get([hit.id]).get(hit.id) if hit and is_own_fact else None


def _wording(fields: Mapping[str, Any]) -> Wording:
    return Wording(**{name: shorten(str(fields.get(name, "")), 100) for name in Wording.model_fields})


@tool
def answer_from_knowledge(
    question: Annotated[str, Field(min_length=1, max_length=2000, description="Complete in itself.")],
    context: TurnContext,
) -> Outcome:
    """Search all facts, past messages, notes and documents, for what the memory block lacks."""
    memory = context.memory
    if asks_about_self(question) and (
        known := [each for each in memory.facts_about(context.user) if each.current]
    ):
        newest = sorted(known, key=lambda fact: fact.stated_at)[-_OWN_FACTS:]
        text = f"The user's latest facts: {len(newest)} of {len(known)}."
        return Outcome(text=text, evidence=[from_fact(fact).hit(0) for fact in newest])
    context.wait_for_search()
    wait = max(1, min(LONGEST_WAKING, (context.deadline - clock.now()).total_seconds() / 2))
    own = {memory.messages.ref(context.message)}
    recalled = memory.recall.search(
        question, asker=context.user, exclude=own, wait=wait, during=context.message
    )
    if any(hit.close for hit in recalled.items):
        text = "Found this evidence. Even a `match` may not answer."
    elif recalled.degraded:
        text = "Search is unavailable, so the answer may be stored yet not found. Tell the user so."
    else:
        text = "Nothing matches well, so these are only the nearest. Unless one answers, you don't know."
    return Outcome(text=text, evidence=recalled.items, degraded=recalled.degraded, notices=recalled.notices)
