"""What becomes of the facts learned from passages that a document no longer holds, or holds again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from mia.errors import Erased
from mia.language.clauses import clauses
from mia.memory.documents.records import FORMER_PASSAGES, SPEAKER, Passage, document_of
from mia.memory.documents.text import prose
from mia.memory.facts.ledger import Ledger
from mia.memory.facts.records import Assertion, Source
from mia.stores.ports import Table


def revise_facts(
    table: Table, ledger: Ledger, removed: Mapping[str, Passage], added: Sequence[Passage], at: datetime
) -> None:
    """A sentence that only moved keeps its date, so mending a typo can't undo someone's later correction.

    A fact that nothing states any more ends at `at`, and stays as history.
    """
    claims = ledger.claims(removed).values()
    fact_ids = {id for each in claims for id, stands in each.facts.items() if stands}
    passage_ids = (
        {each.text: new.id for new in added for each in clauses(prose(new.text))} if fact_ids else {}
    )
    for fact_id in sorted(fact_ids):
        stated = [each for each in ledger.statements(fact_id) if not each.retract]
        lost = [each for each in stated if each.source.id in removed]
        revised = [moved for each in lost if (moved := _moved(each, removed[each.source.id], passage_ids))]
        others = {each.source.id for each in stated} - removed.keys()
        gone = FORMER_PASSAGES.get_many(table, filter(document_of, others))
        if lost and not revised and others <= gone.keys():
            revised = [_ended(lost[0], at)]
        for assertion in revised:
            with suppress(Erased):  # erased meanwhile, so there is nothing to revise
                ledger.append(assertion)


def restore_facts(table: Table, ledger: Ledger, id: str, added: Sequence[Passage]) -> None:
    """When a dropped document comes back, so do the facts that only its going had ended.

    The file's own date is before their end. Stated as of that end, they undo no one's correction.
    """
    former = {each.id for each in FORMER_PASSAGES.range(table, id)}
    facts = ledger.get({fact_id for each in ledger.claims(former).values() for fact_id in each.facts})
    if not facts:
        return
    passage_ids = {_bare(each.text): new.id for new in added for each in clauses(prose(new.text))}
    same_words = {new.id.rpartition("-")[0]: new.id for new in added}
    for fact in facts.values():
        own = [each for each in ledger.statements(fact.id) if each.source.id in former]
        end = next((each for each in own if each.retract and each.source.at == fact.last_end), None)
        stated = (each for each in own if not each.retract and end and each.source.id == end.source.id)
        if not (end and (original := next(stated, None))):
            continue
        unchanged = same_words.get(original.source.id.rpartition("-")[0])
        if passage_id := unchanged or passage_ids.get(_bare(original.source.quote or "")):
            source = original.source.model_copy(update={"id": passage_id, "at": end.source.at})
            position = (end.position[0], end.position[1] + 1)
            with suppress(Erased):
                ledger.append(original.model_copy(update={"source": source, "position": position}))


def _bare(sentence: str) -> str:
    return " ".join(sentence.split()).rstrip(".!;")


def _moved(assertion: Assertion, passage: Passage, passage_ids: Mapping[str, str]) -> Assertion | None:
    words = (assertion.source.quote or assertion.value).casefold()
    sentences = (each.text for each in clauses(prose(passage.text)))
    stating = [each for each in sentences if words in each.casefold() or each.casefold() in words]
    if not stating or any(each not in passage_ids for each in stating):
        return None
    source = assertion.source.model_copy(update={"id": passage_ids[stating[0]]})
    return assertion.model_copy(update={"source": source})


def _ended(assertion: Assertion, at: datetime) -> Assertion:
    return Assertion(
        subject=assertion.subject,
        attribute=assertion.attribute,
        value=assertion.value,
        retract=True,
        source=Source(id=assertion.source.id, speaker=SPEAKER, at=at),
        # Right after the original, and so before a new passage of the same date that restates the fact.
        position=(assertion.position[0], assertion.position[1] + 1),
    )
