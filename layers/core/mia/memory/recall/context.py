"""Chooses what a turn's prompt holds of the memory, by priority, within a budget of tokens."""

import json
from collections.abc import Callable, Iterable
from datetime import UTC, timedelta, tzinfo
from functools import partial
from itertools import chain

from pydantic import BaseModel

from mia.language.clauses import tells
from mia.language.names import named_subjects, subject_key
from mia.language.passages import PASSAGE_BYTES, shorten
from mia.language.terms import estimate_tokens
from mia.memory.conversations.messages import Message
from mia.memory.facts.pins import MOST_IN_A_PROMPT, instructions_among, pinned_facts
from mia.memory.facts.profile import Profile, build_profile, profile_facts
from mia.memory.facts.records import Fact
from mia.memory.facts.rows import fact_ref
from mia.memory.memory import Memory
from mia.memory.recall.filters import EVERYTHING, Filter
from mia.memory.recall.hits import Evidence, from_fact, from_message
from mia.stores.jobs import Lane

_EVIDENCE_SHARE = 0.6
_SUBJECTS = 6
_FACTS_A_SUBJECT = 50
_UNREAD_MESSAGES = 8


class Context(BaseModel):
    profile: Profile
    about_asker: list[Evidence]
    """The asker's standing instructions, the pinned facts, and the facts behind the profile."""
    instructions: list[Evidence]
    pins_left_out: int
    facts: list[Evidence]
    unread: list[Evidence]
    """Said lately and not yet extracted, so newer than the facts."""
    recalled: list[Evidence]
    facts_left_out: int
    """How many facts were omitted, among the search hits and those about the asker or named subjects."""
    more_facts_left_out: bool = False
    """Counting stopped early, so `facts_left_out` is a lower bound."""
    passages_left_out: int
    degraded: bool
    notices: list[str]

    @property
    def evidence(self) -> list[Evidence]:
        return [*self.about_asker, *self.facts, *self.unread, *self.recalled]


def assemble(
    memory: Memory,
    message: Message,
    *,
    tokens: int,
    k: int,
    filter: Filter = EVERYTHING,
    shown: Callable[[], Iterable[Evidence]] = list,
    most_counted: int | None = None,
) -> Context:
    """`shown` gives what the prompt holds already. It is called late, so that its reads overlap these.

    `most_counted` limits the counting of a subject's omitted facts.
    """
    asker, own_ref = message.speaker, memory.messages.ref(message)
    start, ledger = memory.space.start, memory.ledger
    # A filter needs each fact's row, to count those that are left out.
    count = _FACTS_A_SUBJECT if filter is EVERYTHING else None
    newest = partial(ledger.newest, count=count, others=most_counted)
    subjects = [start(partial(newest, each)) for each in (*_named_subjects(message), asker)]
    read_pins, read_unread = start(partial(pinned_facts, memory)), start(partial(_unread, memory))
    recalled = memory.recall.search(
        message.text, asker=asker, k=k, exclude={own_ref}, during=message, filter=filter
    )
    by_subject = [read().facts for read in subjects]
    own_facts = by_subject[-1]
    hits = {hit.ref: hit for hit in recalled.items}
    seen = {own_ref, *(hit.ref for hit in shown())}

    def unseen(items: Iterable[Evidence]) -> list[Evidence]:
        admitted = (each for each in items if filter.admits(each))
        fresh = {each.ref: hits.get(each.ref, each) for each in admitted if each.ref not in seen}
        seen.update(fresh)
        return list(fresh.values())

    def fitting(items: list[Evidence], budget: float) -> tuple[list[Evidence], int]:
        taken, used = [], 0
        for item in items:
            if used + (cost := estimate_tokens(describe(item, "E00", asker))) <= budget:
                taken.append(item)
                used += cost
        return taken, used

    # These take no part of the budget, so that nothing can crowd them out.
    instructions, pins = instructions_among(own_facts, asker), read_pins()
    always = [*_newest(instructions, MOST_IN_A_PROMPT), *_newest(pins, MOST_IN_A_PROMPT)]
    pinned = [hit.model_copy(update={"pinned": True}) for hit in unseen(_background(always))]
    about_asker, used = fitting(unseen(_background(profile_facts(own_facts))), tokens)
    # What is known of the subjects at hand lets the model reuse their attributes' names.
    related = chain.from_iterable(map(_newest, by_subject))
    facts = unseen(chain((hit for hit in recalled.items if hit.kind == "fact"), _background(related)))
    unread = unseen(read_unread())
    passages = [*unread, *unseen(recalled.items)]

    rest = tokens - used
    _, kept_for_facts = fitting(facts, rest * (1 - _EVIDENCE_SHARE))
    found = len(passages)
    passages, used = fitting(passages, rest - kept_for_facts)
    listed = fitting(facts, rest - used)[0]
    standing = (fact for each in by_subject for fact in each if not fact.ended)
    admitted = (fact for fact in standing if filter is EVERYTHING or filter.admits(from_fact(fact).evidence))
    known = chain((fact.id for fact in admitted), *(read().others for read in subjects))
    unlisted = len(set(map(fact_ref, known)) - seen)
    return Context(
        profile=build_profile(own_facts),
        about_asker=[*pinned, *about_asker],
        instructions=[hit for hit in pinned if hit.id in {fact.id for fact in instructions}],
        pins_left_out=len(instructions) + len(pins) - len(always),
        facts=listed,
        facts_left_out=len(facts) - len(listed) + unlisted,
        more_facts_left_out=any(read().has_more for read in subjects),
        passages_left_out=found - len(passages),
        unread=[each for each in passages if each in unread],
        recalled=[each for each in passages if each not in unread],
        degraded=recalled.degraded,
        notices=recalled.notices,
    )


def facts_of_named_subjects(memory: Memory, message: Message) -> list[Fact]:
    """The newest facts of each subject that the message names."""
    known = (memory.ledger.newest(each, _FACTS_A_SUBJECT) for each in _named_subjects(message))
    return [fact for each in known for fact in _newest(each.facts)]


def _named_subjects(message: Message) -> list[str]:
    return named_subjects(message.text[:4000], message.speaker)[:_SUBJECTS]


def describe(hit: Evidence, label: str, asker: str, zone: tzinfo = UTC, *, found: bool = False) -> str:
    """One line of JSON, so that no stored text can pass for anything but data.

    `found` says that the hit came from a search. A close hit is then marked as a match.
    """
    # An end is exclusive, and a model would take "until the 28th" to include that day.
    bounds = {"from": hit.valid_from, "through": hit.valid_until and hit.valid_until - timedelta.resolution}
    valid = " ".join(f"{word} {time.astimezone(zone):%Y-%m-%d}" for word, time in bounds.items() if time)
    by = first_person(hit.speaker, asker)
    if hit.role == "assistant":  # an imported answer is ChatGPT's or a bot's, and not this assistant's
        by = "assistant" if hit.speaker in (None, "Mia", "assistant") else f"{hit.speaker}, another assistant"
    fields = {
        "id": label,
        "kind": hit.kind,
        "space": hit.space,
        "note_id": hit.kind == "note" and not hit.space and hit.id,
        "title": hit.title,
        "url": hit.url,
        "subject": first_person(hit.subject, asker),
        "attribute": hit.attribute,
        "value": hit.value,
        "valid": valid,
        "text": hit.kind != "fact" and hit.text,
        "by": None if (hit.kind, by) == ("fact", "me") else by,
        "on": f"{hit.at.astimezone(zone):%Y-%m-%d}",
        "pinned": hit.pinned,
        "outdated": hit.outdated,
        "replaced": hit.kind != "fact" and hit.replaced,
        "match": found and hit.close,
    }
    return as_data({name: value for name, value in fields.items() if value})


def first_person(name: str | None, asker: str) -> str | None:
    owner, _, owned = subject_key(name or "").partition("'s ")
    return name if owner != subject_key(asker) else f"my {owned}" if owned else "me"


def as_data(value: object) -> str:
    """JSON in which nothing can close the tags that a prompt puts around it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _newest(facts: Iterable[Fact], limit: int = _FACTS_A_SUBJECT) -> list[Fact]:
    """The newest facts that haven't ended. Plans are included, so that the model can cancel one."""
    standing = (fact for fact in facts if not fact.ended)
    return sorted(standing, key=lambda fact: (fact.stated_at, fact.id), reverse=True)[:limit]


def _background(facts: Iterable[Fact]) -> Iterable[Evidence]:
    return (from_fact(fact).hit(0, close=False) for fact in facts)


def _unread(memory: Memory) -> list[Evidence]:
    jobs = memory.jobs.first(Lane.EXTRACT, _UNREAD_MESSAGES, newest=True)
    refs = [ref for pending in jobs for ref in reversed(pending.job.refs)][:_UNREAD_MESSAGES]
    said = memory.messages.load(refs).items()
    records = [from_message(ref, each) for ref, each in said if each.role == "user" and tells(each.text)]
    memory.loader.mark_outdated(records)
    hits = (each.evidence for each in sorted(records, key=lambda each: each.evidence.at, reverse=True))
    return [hit.model_copy(update={"text": shorten(hit.text, PASSAGE_BYTES)}) for hit in hits]
