"""Whether a sentence that holds a fact's value says that fact, or something else."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum

from mia.language.names import attribute_terms, subject_key
from mia.language.sentences import overlap, split
from mia.language.terms import terms
from mia.language.values import Values, core, is_commonplace
from mia.memory.facts.records import Assertion, Fact

_NAME_LETTERS = 4
_NAME_WORDS = 4


class Tie(IntEnum):
    """What connects a text with the fact, besides the value."""

    NONE = 0
    NEAR = 1
    """The text is from where the fact was stated, or the fact was relevant to its turn."""
    CERTAIN = 2
    """Its turn stored the fact, drew on it or was asked to forget it."""


class Repeats:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self._facts: defaultdict[str, list[Fact]] = defaultdict(list)
        self._rivals: defaultdict[str, dict[frozenset[str], list[Fact]]] = defaultdict(dict)
        """By value, and then by the words of their subject's name."""
        self.values = Values([])
        self.wordings: set[str] = set()
        """The values, and the long words of those that are names: "Marrowby" for Dr Marrowby."""
        self._mentioned = Values([])
        for fact in facts:
            self.add(fact)

    def add(self, fact: Fact) -> None:
        self._facts[fact.value].append(fact)
        self.values.add(fact.value)
        words = fact.value.split()
        parts = (each for each in words if each.isalpha() and each.istitle() and len(each) >= _NAME_LETTERS)
        for wording in (fact.value, *(parts if len(words) <= _NAME_WORDS else ())):
            self.wordings.add(wording)
            self._mentioned.add(wording)

    def mentioning(self, text: str) -> set[str]:
        """The sentences that hold any of the wordings, whatever they say."""
        return set(self._mentioned.by_sentence(text))

    def add_rival(self, fact: Fact) -> None:
        """A fact that stays, and may have one of the same values."""
        for value in self.values.held_by(fact.value):
            self._rivals[core(value)].setdefault(_name(fact), []).append(fact)

    def stating(self, text: str, speaker: str, tie: Tie, *, id: str = "", heading: str = "") -> set[str]:
        """The sentences of the text that repeat any of the facts."""
        found = set()
        for sentence, values in self.values.by_sentence(text).items():
            words = set(terms(f"{heading} {sentence}"))
            facts = (fact for value in values for fact in self._facts[value])
            said = (fact for fact in facts if tie is Tie.CERTAIN or self._says(fact, words, speaker, tie))
            if any(not self._is_a_rivals(fact, sentence, words, id) for fact in said):
                found.add(sentence)
        return found

    def _says(self, fact: Fact, words: set[str], speaker: str, tie: Tie) -> bool:
        name, attribute, rivals = _name(fact), attribute_terms(fact.attribute), self._rivals[core(fact.value)]
        is_own, is_named = subject_key(fact.subject) == subject_key(speaker), bool(name) and name <= words
        # One word of a name is not the name.
        is_near = tie is Tie.NEAR and not rivals and (is_named or not name & words)
        if is_commonplace(fact.value) or name in rivals:
            # "PI = 4" has no attribute to name.
            return (is_named and not attribute) or (
                bool(words & attribute) and (is_named or is_own or is_near)
            )
        return is_named or is_near or (is_own and bool(words & attribute))

    def _is_a_rivals(self, fact: Fact, sentence: str, words: set[str], id: str) -> bool:
        """Whether the sentence is the source of another fact with that value, or names only its subject."""
        rivals = self._rivals[core(fact.value)]
        sources = (each for facts in rivals.values() for rival in facts for each in rival.sources)
        is_quoted = any(each.id == id and overlap(sentence, each.quote or "") for each in sources)
        return is_quoted or (not _name(fact) <= words and any(name and name <= words for name in rivals))


def source_sentences(fact: Fact, assertion: Assertion, text: str) -> set[str]:
    """Where a text states the fact. A quote may be a word that occurs twice, or run over other sentences."""
    sentences, source = split(text), assertion.source
    quoted = {each for each in sentences if overlap(each, source.quote or "")}
    repeats = Repeats([fact])
    holding = repeats.values.by_sentence(text).keys() & (quoted or sentences)
    # A retraction that doesn't name the value is kept, since it may be the next value's source.
    unnamed = set() if assertion.retract else quoted
    return holding & repeats.stating(text, source.speaker, Tie.NONE) or holding or unnamed


def _name(fact: Fact) -> frozenset[str]:
    return frozenset(terms(fact.subject.replace("’", "'").rpartition("'s ")[2]))
