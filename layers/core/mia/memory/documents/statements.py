"""Passages as extraction reads them, and which facts may not be learned from a document."""

from collections.abc import Iterable

from mia.language.names import subject_key, value_key
from mia.memory.conversations.messages import Message
from mia.memory.documents.records import PASSAGES, SPEAKER, document_of, passage_ref
from mia.memory.documents.text import prose
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.records import Assertion
from mia.memory.memory import Memory
from mia.stores.ports import Table


class Excerpt(Message):
    """A passage in the shape of a message, so that its facts pass the same check against the words."""

    heading: str
    marked: str
    """The text with its marks, which set code and quotations apart."""


def excerpts(table: Table, refs: Iterable[str]) -> dict[str, Excerpt]:
    ids = filter(document_of, (ref.partition("/")[2] for ref in refs))
    return {
        passage_ref(id): Excerpt(
            **passage.model_dump(include={"id", "at", "arrival", "added_by", "metadata"}),
            conversation_id="",
            speaker=SPEAKER,
            role="user",
            text=prose(passage.text),
            heading=passage.heading,
            marked=passage.text,
        )
        for id, passage, _ in PASSAGES.get_many(table, ids).values()
    }


def may_teach(memory: Memory, excerpt: Excerpt, assertion: Assertion) -> bool:
    return not (_is_about_a_user(memory.ledger, excerpt, assertion) or _contradicts_itself(memory, assertion))


def _is_about_a_user(ledger: Ledger, excerpt: Excerpt, assertion: Assertion) -> bool:
    """A document's "I" is its author, and what is known of a user comes from people alone."""
    person = subject_key(assertion.subject).partition("'s ")[0]
    if person in (SPEAKER, "you", "reader", subject_key(excerpt.added_by or "")):
        return True
    known = (fact for slot in ledger.recent(ledger.subject_id(person)) for fact in slot.facts)
    return any(subject_key(source.speaker) == person for fact in known for source in fact.sources)


def _contradicts_itself(memory: Memory, assertion: Assertion) -> bool:
    """Whether the same document gives another value. Two values for "the fee" mean two different fees."""
    if assertion.many or assertion.retract:
        return False
    held = memory.ledger.select(assertion.subject, assertion.attribute)
    rivals = (fact for fact in held if value_key(fact.value) != value_key(assertion.value))
    stating = {source.id for fact in rivals for source in fact.sources} - {assertion.source.id}
    own = (id for id in stating if document_of(id) == document_of(assertion.source.id))
    return bool(PASSAGES.get_many(memory.table, own))
