"""Which of the things said answers a question, and what was said since that may change it."""

import re
from difflib import get_close_matches

from mia.language.patterns import lazy_pattern
from mia.language.questions import asks_for, measure_asked
from mia.language.times import COUNTS, MONTHS
from mia.llm.offline.said import CONTINUES, SHAPES, Said, history, people, stated, topics
from mia.llm.offline.scripts import Result, Row

# A question may have these though its answer doesn't.
_LIGHT = topics(
    "tell know remember recall remind say mention show give find use get put keep leave left need take go out"
    " time date day own anything anyone everything something thing current currently still really exactly"
    " usually ever far mia list number kind sort type best stored saved learnt"
)
# These are said of so many things that to share one proves little.
_WEAK = topics("live work job like name age")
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
_OF_SELF = lazy_pattern(r"\b(?:I|im|ive|we)\b", re.IGNORECASE)
_COMPOUND = lazy_pattern(r"(?:\b(?:my|our|the|an?) |^)(?=(\w+) (\w+))", re.IGNORECASE)
_CHANGES = lazy_pattern(r"\b(?:now|no longer|any ?more|new|not|off|went|\w\w+ed)\b|n't\b", re.IGNORECASE)
_NEAR, _VERY_NEAR = 0.5, 0.8  # of the similarity that makes a match
_TYPO = 0.87


class Question:
    def __init__(self, text: str, result: Result) -> None:
        self.text, self.history, self._nearness = text, history(result), result.nearness
        self.people, self.is_personal = people(text), bool(_PERSONAL.search(text))
        self._names = topics(" ".join(re.findall(r"(?<=[a-z] )(?:[A-Z][a-z]+|\d+)\b", text))) - _LIGHT
        measure, rest = measure_asked(text)
        kinds = (holds for asks, holds in _KINDS.items() if re.search(asks, text, re.IGNORECASE))
        self._kind = re.compile(next(kinds, measure.pattern if measure else ""), re.IGNORECASE)
        self.words = set(map(self._meant, topics(rest)))
        self.topic = self.words - _LIGHT or self.words & topics("number")
        if not any(map(str.isalpha, "".join(self.topic))):  # "What is 2+2?"
            self.topic = set()

    def _meant(self, word: str) -> str:
        """Short words differ by a letter too often for that to be a slip: "plan", "plant"."""
        known = {each for said in self.history if said.statements for each in said.words}
        may_slip = len(word) > 5 and word.isalpha() and word not in self.people | self._names
        return next(iter(get_close_matches(word, known, 1, _TYPO)), word) if may_slip else word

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
        if is_of_the_world and all(
            _OF_SELF.search(each) for each in said.statements if topics(each) & shared
        ):
            shared &= topics(" ".join(re.findall(r"(?i)\bthe (\w+)", self.text)))
        if shared - _WEAK or (shared and shared == self.topic) or (near >= _NEAR and not is_of_the_world):
            return 1, len(shared - _WEAK) + (len(shared & _WEAK) - said.is_fact) / 4 + near
        return None

    def may_answer(self, said: Said) -> bool:
        """Whether it holds the kind of answer, and is about the person and the thing that are asked about."""
        statements = [each for one in said.lineage() for each in one.statements]
        if not (said.statements and self.people | self._names <= said.all_words):
            return False
        if re.match(r"(?i)how (?:do|can|should|to)\b", self.text) and not (
            self._names or self.topic <= said.all_words
        ):
            return False
        if self._is_of_another_thing(said):
            return False
        is_of_asker = self.is_personal and not (self.people | self._names or re.match(r"(?i)who", self.text))
        if is_of_asker and all(people(each) - self.words and not _OF_SELF.match(each) for each in statements):
            return False
        return any(map(self._kind.search, statements))

    def _is_of_another_thing(self, said: Said) -> bool:
        """A shirt size is no shoe size, and a favourite food no favourite colour."""
        theirs = {head for each in said.statements for head in _compounds(each)}
        return any(
            head in theirs and not set(map(self._meant, kind)) <= said.all_words
            for head, kind in _compounds(self.text).items()
        )

    def is_answered_by(self, said: Said) -> bool:
        """Whether it is the asker's or a fact, and has every word of the question in one statement."""
        if not (self.topic and self.topic <= said.all_words and self.may_answer(said)):
            return False
        if re.fullmatch(r"(?:(?i:(?:what|how) about) )?[A-Z][a-z]+\?", self.text):
            return False  # "And Tara?" goes on from another question
        if not said.is_fact:
            return said.is_own and any(self._is_stated_in(each, said) for each in said.statements)
        subject, attribute, value = (topics(said.row[each]) for each in ("subject", "attribute", "value"))
        is_named = attribute - _LIGHT - topics("value relation name") <= self.words
        is_listing = self.topic <= subject and not self._kind.pattern  # "Tell me about Tove"
        is_owned = not subject or subject & self.words or (value & self.words and attribute != topics("name"))
        return bool(is_listing or (is_named and is_owned))

    def _is_stated_in(self, statement: str, said: Said) -> bool:
        first = re.sub(r"(?i)^(?:my|our|the) ", "", statement).partition(" ")[0]
        is_anothers = topics(first) - self.words or CONTINUES.match(first)
        if _OF_SELF.search(self.text) and is_anothers and not (_OF_SELF.search(statement) or said.corrects):
            return False
        if not (said.corrects or said.words & self.topic):
            return False
        inherited = (said.words if CONTINUES.match(first) else set()) | (said.all_words - said.words)
        return self.topic <= stated(statement) | inherited and people(statement) <= self.words

    def thread(self, found: Said) -> list[Said]:
        """What it follows, itself, and each later message that changes it, oldest first."""
        value = topics(found.row["value"]) if found.is_fact else set()
        at = self.history.index(found)
        source = [each for each in self.history[:at] if each.is_own and value and value <= each.words][-1:]
        later: list[Said] = []
        for said in self._told_after(found):
            corrects = said.corrects and said.follows in (*source, found, *later)
            is_news = said.words & value or self.is_answered_by(said) or self._changes(said, found)
            if corrects or (is_news and not said.is_read):
                later.append(said)
        return [*(each for each in reversed([*found.lineage()]) if each.statements), *later]

    def _changes(self, said: Said, found: Said) -> bool:
        """Whether it tells of a change to the same matter, or to a part of it, in like words."""
        text, old = said.row["text"], " ".join(found.statements)
        if not _CHANGES.search(text) or people(text) - self.words or self._is_of_another_thing(said):
            return False
        is_alike = any(
            re.search(each, text, re.I) and re.search(each, old, re.I) for each in (*SHAPES, _OF_SELF.pattern)
        )
        return bool(self.topic and self.topic <= said.words) or (
            is_alike and bool(said.words & found.words - _WEAK - _LIGHT)
        )

    def doubts(self, thread: list[Said]) -> list[Said]:
        """Later news that shares a word with it, or that names nothing, and so may not belong to it."""
        words = {word for each in thread for word in each.words} - self._names - _WEAK - _LIGHT
        return [
            said
            for said in self._told_after(thread[-1])
            if not said.is_read and _CHANGES.search(said.row["text"])
            if said.words & words or re.match(r"(?i)I(?:'ve)? (?:switched|changed) to\b", said.row["text"])
        ]

    def _told_after(self, said: Said) -> list[Said]:
        return [
            each for each in self.history[self.history.index(said) + 1 :] if each.is_own and each.statements
        ]


def is_replaced(row: Row, question: str) -> bool:
    """Whether the part that was asked about no longer holds."""
    return "text" not in row or any(asks_for(each, row["text"], question) for each in row.get("replaced", []))


def _compounds(text: str) -> dict[str, set[str]]:
    """Each noun that has another before it, with that one."""
    pairs = ((topics(first), topics(second)) for first, second in _COMPOUND.findall(text))
    turned = (pair[::-1] if pair[0] == topics("favourite") else pair for pair in pairs)
    return {head: kind for kind, heads in turned for head in heads if kind - topics("new next")}
