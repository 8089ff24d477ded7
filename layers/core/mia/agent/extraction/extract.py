"""Learns facts from what people said, after the reply: by the model, or else by the patterns."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby

from pydantic import BaseModel, Field

from mia.agent.extraction.second_reading import read_again
from mia.agent.extraction.sure import sure_proposals
from mia.agent.runtime import Runtime
from mia.errors import Erased, InvalidInput
from mia.language.names import subject_key, value_key
from mia.language.passages import shorten
from mia.llm import types as llm
from mia.llm.loose import read_answer
from mia.llm.offline.statements import propose
from mia.llm.proposals import Malformed, OrMalformed, Proposal
from mia.memory.conversations.messages import Message
from mia.memory.documents.records import passage_ref
from mia.memory.documents.statements import Excerpt, excerpts, may_teach
from mia.memory.facts.learning import CandidateFact, Finding, candidate, record, settled
from mia.memory.facts.records import Assertion, Fact
from mia.memory.memory import Memory
from mia.memory.recall.context import as_data, facts_of_named_subjects

_KNOWN_SLOTS = 200
_EARLIER_MESSAGES = 6
_LONGEST_CONTEXT = 1000
_CLAIMED_ONE_BY_ONE = 50

Said = tuple[Message, CandidateFact]

log = logging.getLogger(__name__)


class Extracted(Proposal):
    message: int = Field(default=1, description="The number of the message that states it.")


class Extraction(BaseModel):
    facts: list[OrMalformed[Extracted]]


def output_schema() -> llm.Schema:
    return llm.Schema("Extraction", "The facts that the messages state.", Extraction.model_json_schema())


def statements(memory: Memory, refs: Sequence[str]) -> list[Message]:
    """The users' messages and document excerpts to learn from. The assistant's words are left out."""
    found = {**memory.messages.load(refs), **excerpts(memory.table, refs)}
    said = (found[ref] for ref in refs if ref in found)
    return [each for each in said if each.role == "user" and each.text.strip() and not each.superseded]


def ref_of(memory: Memory, message: Message) -> str:
    return passage_ref(message.id) if isinstance(message, Excerpt) else memory.messages.ref(message)


def by_patterns(memory: Memory, messages: Sequence[Message]) -> int:
    found = [(message, each) for message in messages for each in _without_repeats(_proposed(message))]
    candidates = list(_candidates(memory, found, {}))
    return _learn(memory, candidates, [None] * len(candidates))


def _without_repeats(proposals: list[Proposal]) -> Iterable[Proposal]:
    """A quote is found at its last place, so that one is kept, and the facts are appended in order."""
    return reversed({each.quote: each for each in reversed(proposals)}.values())


def _proposed(message: Message) -> list[Proposal]:
    if isinstance(message, Excerpt):
        return sure_proposals(message.marked, is_document=True)
    return sure_proposals(message.text, is_document=False) if message.imported else propose(message.text)


def by_model(runtime: Runtime, messages: Sequence[Message], seconds: float) -> int:
    """One call for all the messages. Raises if its answer can't be used."""
    memory = runtime.memory
    headings = [each.heading for each in messages if isinstance(each, Excerpt)]
    earlier = as_data("\n".join(dict.fromkeys(headings)) or _said_before(memory, messages[0]))
    numbered = "\n".join(rows(memory, messages))
    related = _known(memory, messages)
    known = {f"E{number}": fact for number, fact in enumerate(related[:_KNOWN_SLOTS], 1)}
    more = f"\n(no room for {len(related) - len(known)} more)" if len(related) > len(known) else ""
    stored = [fact for facts in _already_stored(memory, messages).values() for fact in facts]
    prompt = runtime.prompts.render(
        "user/extract",
        known=_listed([label, *_parts(fact)] for label, fact in known.items()) + more,
        stored=_listed(map(_parts, stored)),
        earlier=earlier,
        messages=numbered,
    )
    reply = runtime.model.complete(
        llm.Request(
            purpose="extraction",
            system=runtime.prompts.render("system/extract_document" if headings else "system/extract"),
            messages=[llm.Message(role="user", parts=[llm.Text(text=prompt)])],
            output=output_schema(),
            max_tokens=runtime.settings.max_output_tokens,
            seconds=seconds,
        )
    )
    proposals = []
    for each in read_answer(reply, Extraction).facts:
        if isinstance(each, Malformed) or not 1 <= each.message <= len(messages):
            log.info("Passed over a malformed fact from the messages at %s", ref_of(memory, messages[0]))
        else:
            proposals.append((messages[each.message - 1], each))
    candidates = list(_candidates(memory, proposals, known))
    findings, _ = read_again(runtime, f"{earlier}\n{numbered}", [each for _, each in candidates], seconds)
    return _learn(memory, candidates, findings)


def rows(memory: Memory, messages: Sequence[Message]) -> Iterator[str]:
    """Each message as the model reads it, with the assistant's words that it answers."""
    people = [each for each in messages[1:] if not isinstance(each, Excerpt) and each.position]
    refs = {
        each.id: memory.messages.ref(each.model_copy(update={"position": each.position - 1}))
        for each in people
    }
    before = memory.messages.load(refs.values())
    zone = cache(lambda speaker: memory.profile(speaker).zone)
    for number, each in enumerate(messages, 1):
        day = f"{each.at.astimezone(zone(each.speaker)):%A %Y-%m-%d}"
        row = {"message": number, "speaker": each.speaker, "on": day, "text": each.text}
        if isinstance(each, Excerpt):
            row["heading"] = each.heading
        elif (previous := before.get(refs.get(each.id, ""))) and previous.role == "assistant":
            row["answers"] = shorten(previous.text, _LONGEST_CONTEXT)
        yield as_data(row)


def _candidates(
    memory: Memory, proposals: Sequence[tuple[Message, Proposal]], known: dict[str, Fact]
) -> Iterator[Said]:
    zone = cache(lambda speaker: memory.profile(speaker).zone)
    for message, proposal in proposals:
        # A document may update a value, but may not name a fact to retract.
        replaces = None if isinstance(message, Excerpt) else known.get(proposal.replaces or "")
        try:
            yield message, candidate(proposal, message, zone(message.speaker), memory.ledger, replaces)
        except InvalidInput as error:
            log.info("Refused a fact from %s. %s", ref_of(memory, message), error)


def _learn(memory: Memory, candidates: Sequence[Said], findings: Sequence[Finding | None]) -> int:
    stored: defaultdict[tuple[str, str, str], list[Fact]] = defaultdict(list)
    for source, facts in _already_stored(memory, [message for message, _ in candidates]).items():
        for fact in facts:
            stored[source, subject_key(fact.subject), value_key(fact.value)].append(fact)
    learned = 0
    for _, group in groupby(zip(candidates, findings, strict=True), key=lambda each: each[0][0].id):
        said = list(group)
        is_many = len(said) > _CLAIMED_ONE_BY_ONE
        ledger = (
            memory.ledger.stating([each.assertion for (_, each), _ in said]) if is_many else memory.ledger
        )
        for (message, proposed), finding in said:
            try:
                accepted = settled(proposed, finding, outside_text=isinstance(message, Excerpt))
                assertion = accepted.assertion
                if isinstance(message, Excerpt) and not may_teach(memory, message, assertion):
                    raise InvalidInput("A document may not teach it.")
                if accepted.lost_a_date:
                    log.info("Left out a date of a fact from %s", ref_of(memory, message))
                alike = stored[message.id, subject_key(assertion.subject), value_key(assertion.value)]
                if not any(_has_the_same_words(assertion, fact) for fact in alike):
                    is_new = not ledger.holds(assertion)
                    record(ledger, accepted)
                    learned += is_new
            except (InvalidInput, Erased) as error:
                log.info("Refused a fact from %s. %s", ref_of(memory, message), error)
    return learned


def _has_the_same_words(assertion: Assertion, fact: Fact) -> bool:
    """The same words under another attribute's name would be a second slot, which updates would miss."""
    quote = value_key(assertion.source.quote or "")
    earlier = (value_key(each.quote or "") for each in fact.sources if each.id == assertion.source.id)
    return any(each in quote or quote in each for each in earlier)


def _already_stored(memory: Memory, messages: Sequence[Message]) -> dict[str, list[Fact]]:
    claims = memory.ledger.claims({message.id for message in messages})
    facts = memory.ledger.get(id for each in claims.values() for id in each.facts)
    return {source: [facts[id] for id in each.facts if id in facts] for source, each in claims.items()}


def _known(memory: Memory, messages: Sequence[Message]) -> list[Fact]:
    named = [fact for message in messages for fact in facts_of_named_subjects(memory, message)]
    own = [fact for speaker in {each.speaker for each in messages} for fact in memory.facts_about(speaker)]
    own.sort(key=lambda fact: fact.stated_at, reverse=True)
    return list({fact.id: fact for fact in (*named, *own) if not fact.ended}.values())


def _said_before(memory: Memory, first: Message) -> str:
    """What people said, and the assistant's last message, which the first one may accept."""
    before = memory.messages.before(first, _EARLIER_MESSAGES)
    lines = [f"{each.speaker}: {shorten(each.text, 500)}" for each in before if each.role == "user"]
    last = [each for each in before[-1:] if each.role == "assistant"]
    return "\n".join([*lines, *(f"assistant: {shorten(each.text, 4 * _LONGEST_CONTEXT)}" for each in last)])


def _parts(fact: Fact) -> list[str]:
    return [fact.subject, fact.attribute, shorten(fact.value, 200)]


def _listed(facts: Iterable[list[str]]) -> str:
    return "\n".join(map(as_data, facts)) or "(none)"
