"""What storing some items would replace or end, so that the user can be told first."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from mia import clock
from mia.agent.extraction.sure import sure_proposals
from mia.language.names import SPEAKER, resolve_subject, value_key
from mia.language.passages import shorten
from mia.language.quotes import letters
from mia.llm.proposals import Proposal
from mia.memory.conversations.messages import NewMessage
from mia.memory.documents.records import Document, NewDocument
from mia.memory.documents.text import cut
from mia.memory.facts.records import Fact
from mia.memory.memory import Memory
from mia.memory.spaces.transfers import Replacement
from mia.transfer.importing.items import ImportedFact, Item
from mia.transfer.importing.rows import still_to_state


def may_replace(item: Item) -> bool:
    """False for most messages, which a client then need not send twice."""
    return isinstance(item, ImportedFact | NewDocument) or (
        isinstance(item, NewMessage) and bool(_said(item))
    )


def replacements(memory: Memory, items: Sequence[Item], user: str) -> list[Replacement]:
    found: list[Replacement] = []
    messages = [each for each in items if isinstance(each, NewMessage)]
    stored = memory.messages.locate(each.id for each in messages if each.id)
    for item in items:
        if isinstance(item, NewDocument):
            found += _by_document(memory, item)
        elif isinstance(item, NewMessage) and item.id not in stored:
            found += _by_patterns(memory, _said(item), item.speaker, item.at)
        elif isinstance(item, ImportedFact):
            row = still_to_state(memory, item, user)
            if row and not row.is_about_the_past:
                found += by_value(memory, row.subject, row.attribute, row.value, row.many, row.begins)
    return found


def by_value(
    memory: Memory, subject: str, attribute: str, value: str, many: bool | None, at: datetime | None
) -> Iterator[Replacement]:
    for fact in () if many else _held_since_before(memory, subject, attribute, at):
        if value_key(fact.value) != value_key(value) and not (many is None and _is_one_of_many(memory, fact)):
            yield _of_fact(fact, f"gives way to “{shorten(value, 100)}”")


def of_document(stored: Document, at: datetime | None) -> Replacement:
    is_older = at is not None and at < stored.at
    text = f"{stored.source}: the version of {stored.at:%Y-%m-%d} gives way to " + (
        f"an older one, of {at:%Y-%m-%d}." if is_older else "a changed one."
    )
    return Replacement(kind="document", id=stored.source, text=text, older=is_older)


def _by_document(memory: Memory, new: NewDocument) -> Iterator[Replacement]:
    change, stored = memory.documents.compare(new)
    if change == "unchanged":
        return
    if stored:
        yield of_document(stored, new.at)
        own, kept = {each.id for each in memory.documents.passages(stored.id)}, letters(new.text)
        claims = memory.ledger.claims(own).values()
        for fact in memory.ledger.get(id for each in claims for id in each.facts).values():
            quotes = (each.quote or fact.value for each in fact.sources if each.id in own)
            if fact.current and not any(letters(each) in kept for each in quotes):
                yield _of_fact(fact, "is not in the new text").model_copy(update={"document": new.source})
    stated = (each for _, text in cut(new.text) for each in sure_proposals(text, is_document=True))
    for each in _by_patterns(memory, (each for each in stated if each.subject != SPEAKER), "", new.at):
        yield each.model_copy(update={"document": new.source})


def _said(message: NewMessage) -> list[Proposal]:
    return sure_proposals(message.text, is_document=False) if message.role == "user" else []


def _by_patterns(
    memory: Memory, proposals: Iterable[Proposal], speaker: str, at: datetime | None
) -> Iterator[Replacement]:
    for each in proposals:
        subject = resolve_subject(each.subject, speaker)
        if each.retract:
            held = _held_since_before(memory, subject, each.attribute, at)
            yield from (
                _of_fact(fact, "ends") for fact in held if value_key(fact.value) == value_key(each.value)
            )
        elif not each.until:
            yield from by_value(memory, subject, each.attribute, each.value, each.many, at)


def _held_since_before(memory: Memory, subject: str, attribute: str, at: datetime | None) -> Iterator[Fact]:
    held = memory.ledger.select(subject, attribute) if subject else ()
    return (fact for fact in held if (fact.valid_from or fact.stated_at) <= (at or clock.now()))


def _is_one_of_many(memory: Memory, fact: Fact) -> bool:
    return any(each.many for each in memory.ledger.statements(fact.id))


def _of_fact(fact: Fact, fate: str) -> Replacement:
    return Replacement(kind="fact", id=fact.id, text=f"“{shorten(fact.sentence, 200)}” {fate}.")
