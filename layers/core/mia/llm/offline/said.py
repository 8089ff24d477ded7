"""What the search found, as words to compare with a question, each linked to what it follows on from."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mia.language.clauses import asks, clauses
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.language.times import COUNTS, WEEKDAYS
from mia.llm.offline.notes import note_request
from mia.llm.offline.scripts import FORGET, REMIND, Result, Row
from mia.llm.offline.statements import propose, readings
from mia.llm.offline.talk import CORRECTS, is_idle, respelt
from mia.llm.proposals import Proposal

_ALIKE = {
    term: terms(group)[0]
    for group in """
    live location based, work employer, job role occupation, allergy allergic, dislike hate, age old,
    like love enjoy prefer favourite favorite, phone mobile telephone, birthday bday birth born,
    mum mom mother, dad father, colour color, language speak, name named called
    """.split(",")  # noqa: SIM905
    for term in terms(group)
}
_IMPLIED = {
    "name": r"(?i:\bcalls? me )|(?i:\bI(?:'?m| am)) [A-Z][a-z]|\b(?i:i'?m) [a-z]+(?<!ed)(?<!ing)(?:,| btw|$)",
    "age": r"(?i)(?:\b(?:is|am|im|turned)|'[sm]) \d\d?(?: now| years?\b|,| and|\W*$)",
    "live": r"(?i)\bmoved (?:back )?to\b|\b(?:my|new) address\b",
    "job": r"(?i)\bI(?:'?m| am) an? (?!bit|lot)|\bwork(?:s|ed|ing)? as\b",
}
# A bare correction with a number or a day in it is about the last message that had one.
SHAPES = (rf"\d|\b(?:{'|'.join(COUNTS[2:])})\b", "|".join(WEEKDAYS))
# How Mia begins a reply to a request, or to a message that completes one.
_ACTED = {"I'll", "Which", "When", "Cancelled", "Started", "Added", "Removed", "Erased", "All", "Ask"}
_RELATIVES = "wife husband partner son daughter mum dad brother sister aunt uncle boyfriend girlfriend"
_OWNER = lazy_pattern(
    r"\b(?!(?:what|where|when|who|how|it|that|there|here|s?he|let)'s)([\w-]+)(?:'s|(?<=s)')(?!\w)"
    r"|\bmy (\w\w+[^\Ws])s(?= (?!(?:is|are|do|have|called|named|in|on|at|for|and)\b)\w)",
    re.IGNORECASE,
)
_INTRODUCED = lazy_pattern(
    r"\b(?:[Mm]y|[Oo]ur|have an?) (\w+)(?:'s name is| is called| is|,| called| named)?"
    r" ([A-Z][a-z]+)\b(?<!day)"
)
CONTINUES = lazy_pattern(r"(?:and |oh )*(?:s?he|his|her|they|their|it)(?:'?s)?\b", re.IGNORECASE)
_OWN_SUBJECT = lazy_pattern(r"\b(?:my|our) (?!bad|mistake)", re.IGNORECASE)


def topics(text: str) -> set[str]:
    """The text's terms, with one term for words that mean much the same."""
    text = re.sub(r"(?i)\bfor a living\b|^(what do(?:es)? [\w ]+) do\W*$", r"\1 job", text)
    text = re.sub(r"(?i)\b(?:(?:where|when|who|how)s|im|ive)\b", "", text)
    return {_ALIKE.get(term, term) for term in terms(text)}


def stated(text: str) -> set[str]:
    """Its topics, with those that it gives without the word for them."""
    return topics(text).union(*(topics(word) for word, by in _IMPLIED.items() if re.search(by, text)))


def people(text: str) -> set[str]:
    """The relatives that it mentions, and whoever owns something in it."""
    owners = topics(" ".join(map("".join, _OWNER.findall(text.replace("’", "'")))))
    return owners | topics(text) & topics(_RELATIVES)


@dataclass(eq=False)
class Said:
    row: Row
    words: set[str]
    statements: list[str] = field(default_factory=list)
    """Empty for a question, a request or small talk."""
    is_read: bool = False
    corrects: bool = False
    follows: "Said | None" = None

    @property
    def is_fact(self) -> bool:
        return bool(self.row["kind"] == "fact")

    @property
    def is_own(self) -> bool:
        return bool(self.row["kind"] == "message" and self.row.get("by") == "me")

    @property
    def is_unanswered(self) -> bool:
        return not (self.statements or self.follows) and bool(re.match(r"(?i)wh|how", self.row["text"]))

    @property
    def all_words(self) -> set[str]:
        return {word for each in self.lineage() if each.statements for word in each.words}

    def lineage(self) -> Iterator["Said"]:
        """Itself, and then what it follows, latest first."""
        said: Said | None = self
        while said:
            yield said
            said = said.follows


def history(result: Result) -> list[Said]:
    found: list[Said] = []
    answered = result.answered
    for row in result.oldest_first or result.rows:
        if row["kind"] == "fact":
            found.append(_fact(row))
        elif row["kind"] == "message" and row.get("by") == "me":
            found += filter(None, [_message(row, found, answered.get(row["id"], ""))])
        else:
            text = f"{row.get('title', '')} {row.get('by', '')} {row['text']}"
            found.append(Said(row, topics(text), [text]))
    # Once "my daughter is Tara" has been said, what is said of Tara is said of the daughter.
    for introduced in [
        each for said in found if said.is_own for each in _INTRODUCED.findall(said.row["text"])
    ]:
        role, name = map(topics, introduced)
        for said in found:
            said.words |= role if name and name <= said.words else set()
    return found


def is_read(readings: Iterable[tuple[str, list[Proposal | None]]]) -> bool:
    """Whether facts hold all that a text says."""
    read = [all(facts) for statement, facts in readings if any(facts) or not is_idle(statement)]
    return bool(read) and all(read)


def corrected(result: Result, words: str) -> Row | None:
    """The message that these new words correct."""
    said = _message({"kind": "message", "text": words}, history(result))
    return said.follows.row if said and said.corrects and said.follows else None


def _fact(row: Row) -> Said:
    subject = "my" if row["subject"] == "me" else f"{row['subject']}'s" * (row["attribute"] != "value")
    text = f"{subject or row['subject']} {row['attribute']} is {row['value']}"
    return Said(row, topics(text), [text], is_read=True)


def _message(row: Row, before: list[Said], answered: str = "") -> Said | None:
    text = respelt(row["text"])
    said = Said(row, stated(text), corrects=bool(CORRECTS.search(text)))
    completes_a_request = answered in _ACTED and len(clauses(text)) == 1 and not propose(text)
    if completes_a_request or note_request(text) or FORGET.search(text) or REMIND.match(text):
        return said
    if is_idle(text):
        return None
    whole = list(readings(text))
    read = [(each, facts) for each, facts in whole if not REMIND.search(each)]
    if asks(text):  # "Now then" is no statement
        read = [(each, facts) for each, facts in read if any(facts) or not is_idle(each)]
    # A supposition is worth quoting, and "make it 7" corrects, though neither states anything.
    more = [
        each.text
        for each in clauses(text)
        if each.mood == "supposition" or re.match(r"(?i)make (?:it|that) ", each.text)
    ]
    said.statements = [*(each for each, _ in read), *more]
    said.is_read = (
        not more and is_read(whole) and not any(each and each.retract for _, facts in read for each in facts)
    )
    earlier, words = [each for each in before if each.is_own], topics(text)
    told = [each for each in reversed(earlier) if each.statements]
    named = next((each for each in told if topics(each.row["text"]) & words), None)
    if not said.statements:  # a correction may follow the answer to a question
        said.follows = None if REMIND.search(text) else named
    elif said.corrects and named:
        said.follows = named
    elif earlier and earlier[-1].is_unanswered and any(map(CONTINUES.match, said.statements)):
        said.words |= earlier[-1].words
    elif (
        earlier
        and (said.corrects or CONTINUES.match(text))
        and not (said.is_read or _OWN_SUBJECT.search(text))
    ):
        last = next((each for each in earlier[-1].lineage() if each.statements), None)
        shape = next((each for each in SHAPES if said.corrects and re.search(each, text, re.I)), "")
        if said.corrects and not (last or earlier[-1].is_unanswered):  # it corrects a request
            said.statements = []
        said.follows = last and next(
            (each for each in (last, *told) if re.search(shape, each.row["text"], re.I)), last
        )
    return said
