"""Facts as sentences. Code writes them, so each says no more than the fact that it cites."""

from collections import defaultdict
from collections.abc import Callable

from mia.language.names import attribute_key, subject_key
from mia.llm.offline.statements import is_verb
from mia.memory.facts.records import Fact

_PREPOSITIONS = {"at", "by", "for", "from", "in", "of", "on", "to", "with", "as"}


def prose(facts: list[Fact], cite: Callable[[int, Fact], str]) -> str:
    """A sentence for each slot, in the order of the facts."""
    slots = defaultdict(list)
    for number, fact in enumerate(facts, 1):
        slots[subject_key(fact.subject), attribute_key(fact.attribute)].append((fact, cite(number, fact)))
    sentences = []
    for cited in slots.values():
        *others, last = (f"{fact.value} [{mark}]" for fact, mark in cited)
        values = f"{', '.join(others)} and {last}" if others else last
        sentences.append(f"{_lead(cited[0][0])} {values}.")
    return " ".join(sentences)


def _lead(fact: Fact) -> str:
    subject, attribute = fact.subject, fact.attribute.replace("_", " ")
    words = attribute.lower().split() or [attribute]
    if attribute_key(attribute) == "value":
        return f"{subject} is"
    if is_verb(attribute) or words[0] in ("is", "has"):
        return f"{subject} {attribute}"
    if words[-1] in _PREPOSITIONS:  # "depends on", but "part of"
        return f"{subject} {attribute}" if words[0].endswith("s") else f"{subject} is {attribute}"
    return f"{subject}'s {attribute} is"
