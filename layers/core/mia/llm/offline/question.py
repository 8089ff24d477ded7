"""Which of the things said answers a question."""

import re
from difflib import get_close_matches

from mia.language.patterns import lazy_pattern
from mia.language.questions import asks_for, measure_asked
from mia.language.times import COUNTS, MONTHS
from mia.llm.offline.said import CONTINUES, Said, history, people, stated, topics
from mia.llm.offline.scripts import Result, Row

# A question may have these though its answer doesn't.
LIGHT = topics(
    "tell know remember recall remind say mention show give find use get put keep leave left need take go out"
    " time date day own anything anyone everything something thing current currently still really exactly"
    " usually ever far mia list number kind sort type best stored saved learnt"
)
# These are said of so many things that to share one proves little.
WEAK = topics("live work job like name age today hour week month year")
# How a question is worded, and what its answer must then hold.
_KINDS = {
    r"^when|\bwhat (?:time|day|date)\b": (
        rf"\d|day|\b(?:{'|'.join(each[:3] for each in MONTHS)}|noon|tomorrow|tonight|week|month|morning)"
    ),
    r"\bhow (?:many|old)\b(?! times)": rf"\b\d\d?\b(?! (?-i:[A-Z]))|\b(?:{'|'.join(COUNTS)}|another|born)\b",
    r"\bnumber\W*$": r"\d\d|\b\d\b",
    r"\bmy name\b": r"\bmy name|\bcalls? me|\bI(?:'?m| am) (?!an? )\w|^it'?s",
    r"^who(?:'?s| is) my\b|\b(?:names?|called)\b": (
        r"(?:\b(?:is|are|called|named|names?)|'s) (?!(?:in|on|at|an?) |\d)|^my \w+,? \w+,? (?:is|\w+s) "
        r"|(?<=.)(?<! in )(?<! at )(?<! on )(?<! to )\b(?-i:[A-Z][a-z])"
    ),
}
_PERSONAL = lazy_pattern(r"\b(?:I|im|my|our|we|mine|me|his|her)\b", re.IGNORECASE)
OF_SELF = lazy_pattern(r"\b(?:I|im|ive|we)\b", re.IGNORECASE)
_COMPOUND = lazy_pattern(r"(?:\b(?:my|our|the|an?) |^)(?=(\w+) (\w+))", re.IGNORECASE)
_NEAR, _VERY_NEAR = 0.5, 0.8  # of the similarity that makes a match
_TYPO = 0.87


class Question:
    def __init__(self, text: str, result: Result) -> None:
        self.text, self.history, self._nearness = text, history(result), result.nearness
        self.people, self.is_personal = people(text), bool(_PERSONAL.search(text))
        self._names = topics(" ".join(re.findall(r"(?<=[a-z] )(?:[A-Z][a-z]+|\d+)\b", text))) - LIGHT
        self.is_how_to = bool(re.match(r"(?i)how (?:do|can|should|to) ", text))
        self.people -= topics(" ".join(re.findall(r"\bmy (\w+) [A-Z]", text)))  # "my son Leo" is Leo
        measure, rest = measure_asked(text)
        kinds = (holds for asks, holds in _KINDS.items() if re.search(asks, text, re.IGNORECASE))
        self._kind = re.compile(next(kinds, measure.pattern if measure else ""), re.IGNORECASE)
        self._known = {each for said in self.history if said.statements for each in said.words}
        self.words = set(map(self._meant, topics(rest)))
        self._compounds = {head: set(map(self._meant, kind)) for head, kind in _compounds(text).items()}
        self.topic = self.words - LIGHT or self.words & topics("number")
        if not any(map(str.isalpha, "".join(self.topic))):  # "What is 2+2?"
            self.topic = set()

    def _meant(self, word: str) -> str:
        """Short words differ by a letter too often for that to be a slip: "plan", "plant"."""
        may_slip = len(word) > 5 and word.isalpha() and word not in self.people | self._names
        return next(iter(get_close_matches(word, self._known, 1, _TYPO)), word) if may_slip else word

    def best(self) -> list[Said]:
        """The likeliest answers, oldest first."""
        fits = [(said, fit) for said in self.history if (fit := self._fit(said))]
        most = max((fit for _, fit in fits), default=None)
        return [said for said, fit in fits if fit == most]

    def _fit(self, said: Said) -> tuple[float, ...] | None:
        if (said.row.get("outdated") and is_replaced(said.row, self.text)) or not self.may_answer(said):
            return None
        if self.is_answered_by(said):
            return 2, said.is_fact, len(said.words & self.topic)
        shared, near = said.all_words & self.topic, self._nearness.get(said.row["id"], 0)
        # Only the asker's own words are worth a guess.
        is_near = near >= _VERY_NEAR or len(shared) > 1 or said.row.get("title", "").endswith(" list")
        is_near_note = is_near and "note_id" in said.row
        if not (said.is_own or is_near_note or (said.is_fact and said.row.get("match"))):
            return None
        # "What's the weather in Leeds?" shares a word with "I live in Leeds", but not what it asks about.
        is_of_the_world = not (self.is_personal or self.text.lower().startswith("who"))
        sharing = [each for each in said.statements if topics(each) & shared]
        if is_of_the_world and sharing and all(map(OF_SELF.search, sharing)):
            shared &= topics(" ".join(re.findall(r"(?i)\bthe (\w+)", self.text)))
        if shared - WEAK or (shared and shared == self.topic) or (near >= _NEAR and not is_of_the_world):
            return 1, len(shared - WEAK) + (len(shared & WEAK) - said.is_fact) / 4 + near
        return None

    def may_answer(self, said: Said) -> bool:
        """Whether it holds the kind of answer, and is about the person and the thing that are asked about."""
        statements = [each for one in said.lineage() for each in one.statements]
        if not (said.statements and self.people | self._names <= said.all_words):
            return False
        lacks_a_word = self.is_how_to and not (self._names or self.topic <= said.all_words)
        if lacks_a_word or self.is_of_another_thing(said):
            return False
        is_of_asker = self.is_personal and not (self.people | self._names or re.match(r"(?i)who", self.text))
        if is_of_asker and all(people(each) - self.words and not OF_SELF.match(each) for each in statements):
            return False
        return any(map(self._kind.search, statements))

    def is_of_another_thing(self, said: Said) -> bool:
        """A shirt size is no shoe size, and a favourite food no favourite colour."""
        theirs = {head for each in said.statements for head in _compounds(each)}
        return any(head in theirs and not kind <= said.all_words for head, kind in self._compounds.items())

    def is_answered_by(self, said: Said) -> bool:
        """Whether it is the asker's or a fact, and has every word of the question in one statement."""
        if not (self.topic and self.topic <= said.all_words and self.may_answer(said)):
            return False
        if re.fullmatch(r"(?:(?i:(?:what|how) about) )?[A-Z][a-z]+\?", self.text):
            return False  # "And Tara?" goes on from another question
        if not said.is_fact:
            return said.is_own and any(self._is_stated_in(each, said) for each in said.statements)
        subject, attribute, value = (topics(said.row[each]) for each in ("subject", "attribute", "value"))
        is_named = attribute - LIGHT - topics("value relation name") <= self.words
        is_listing = self.topic <= subject and not self._kind.pattern  # "Tell me about Tove"
        is_owned = not subject or subject & self.words or (value & self.words and attribute != topics("name"))
        return bool(is_listing or (is_named and is_owned))

    def _is_stated_in(self, statement: str, said: Said) -> bool:
        first = re.sub(r"(?i)^(?:my|our|the) ", "", statement).partition(" ")[0]
        is_anothers = topics(first) - self.words or CONTINUES.match(first)
        if OF_SELF.search(self.text) and is_anothers and not (OF_SELF.search(statement) or said.corrects):
            return False
        if not (said.corrects or said.words & self.topic):
            return False
        inherited = (said.words if CONTINUES.match(first) else set()) | (said.all_words - said.words)
        return self.topic <= stated(statement) | inherited and people(statement) <= self.words


def is_replaced(row: Row, question: str) -> bool:
    """Whether the part that was asked about no longer holds."""
    return "text" not in row or any(asks_for(each, row["text"], question) for each in row.get("replaced", []))


def _compounds(text: str) -> dict[str, set[str]]:
    """Each noun that has another before it, with that one."""
    pairs = ((topics(first), topics(second)) for first, second in _COMPOUND.findall(text))
    turned = (pair[::-1] if pair[0] == topics("favourite") else pair for pair in pairs)
    return {head: kind for kind, heads in turned for head in heads if kind - topics("new next")}
