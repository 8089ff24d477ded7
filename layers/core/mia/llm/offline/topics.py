"""What a question asks about, and how well a statement fits it. A fact is read as a statement too."""

import re
from difflib import get_close_matches

from mia.language.patterns import lazy_pattern
from mia.language.questions import measure_asked
from mia.language.terms import terms
from mia.language.times import COUNTS, MONTHS, WEEKDAYS

_ALIKE = {
    term: terms(group)[0]
    for group in """
    live location based, work employer, job role occupation, allergy allergic, dislike hate, language speak,
    like love enjoy prefer favourite favorite, phone mobile telephone, birthday birth born, mum mom mother,
    dad father, colour color, car drive, kid child, film movie, name named called, age old
    """.split(",")  # noqa: SIM905
    for term in terms(group)
}
_REWORDED = [
    (lazy_pattern(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\b(?:phone|mobile|telephone) number|(?:(?<=\bmy )|(?<=s ))number(?=\W*$| is)": "phone",
        r"\b(?:do(?:es)?(?: not|n'?t)(?: I)?|not) like\b": "dislike",
        r"\bemail address\b": "email",
        r"\b(?:my|home) address\b": "my location",
        r"\bfor a living\b|^(what do(?:es)? [\w ]+) do\W*$": r"\1 job",
        r"\b(?:moved|moving|relocated)(?= to\b)(?<!\bis moved)": "moved live",
        r"\bwho(?:'?s| is) (?=my )": "name ",
        r"\b(?:where|when|who|how|what)s\b|\b(?:im|ive|do(?:es)?nt)\b": "",
    }.items()
]
# What a statement gives without the word for it.
_IMPLIED = {
    "age": lazy_pattern(
        r"(?i)(?:\b(?:is|am|im|turn\w+)|'[sm]) (?:now )?\d\d?(?: now| years?\b|,| and| on|\W*$)"
    ),
    "job": lazy_pattern(r"(?i)(?:\b(?:is|am|im)|'[sm]) an? (?!bit|lot)|\bworks?\b"),
    "name": lazy_pattern(r"(?i:\bcall me|^i'?m|^i am) (?:[A-Z]\w+|[a-z]+(?<!ed)(?<!ing)\W*$)"),
    "origin": lazy_pattern(r"(?i)\b(?:i'?m|am|is|are|comes?) (?:\w+ ){0,2}from\b"),
}
_LIGHT = frozenset(
    terms(
        "tell know remember recall remind say mention show give find use get put keep leave left need take go"
        " time date day own anything anyone everything something thing current currently still really exactly"
        " usually ever mia list number kind sort type u"
    )
)
# These are said of so many things that to share one proves little.
_WEAK = frozenset(terms("live work job like name age"))
_OWNER = lazy_pattern(
    r"\b(?!(?:what|where|when|who|how|it|that|there|here|s?he|let)'s)([\w-]+)(?:'s|(?<=s)')(?!\w)"
    r"|(?:\bmy |^(?:\w+(?:'?s| is) (?=\w+ \w+\W*$))?)(?!wh|(?:hows|does|this|thats)\b)(\w\w+[^\Ws])s"
    r"(?= (?!(?:is|are|do|have|live|like|love|name[sd]|go|in|on|at|for|an?|the|my|take)\b)\w+)",
    re.IGNORECASE,
)
_NAMED = lazy_pattern(
    r"(?<=\w )([A-Z][a-z][\w-]*(?: \d+)?)"
    r"|(?i:(?:\bdoes (?:my )?|^is (?:my )?|(?<!who )\bis |\bold (?:is|are) my )(?!the |my )([\w-]+))"
)
# The words before a verb that can be told by its form, or else the first word.
_SUBJECT = lazy_pattern(
    r"(?:(?:my|our|the|his|her|their) )?(?:[\w'-]+(?: [\w'-]+){0,3}?(?= (?:is|are|was|were|has)\b)(?<!\band)"
    r"|[\w'-]+[^\Ws](?: [\w'-]+)??(?= (?:I|\w\w+ed|\w+[^\Ws']s)\b)(?: I\b)?|\S+)",
    re.IGNORECASE,
)
_ALSO_CALLED = lazy_pattern(r"^(?:my|our) \w+ (?:(?:\w+ )?is (?:called )?)?(\w+)", re.IGNORECASE)
_THING = lazy_pattern(r"\b(?:my|our|the) (?!(?:my|our|the) )([\w-]+)", re.IGNORECASE)
_MINE = lazy_pattern(r"\b(?:my|our) ([\w-]+)", re.IGNORECASE)
_FIRST_PERSON = lazy_pattern(r"\b(?:I|im|ive|we)\b", re.IGNORECASE)
_NOBODY = lazy_pattern(r"(?:the|our|its?|there)\b|\w+(?:ed\b| (?:the|an?|my) )", re.IGNORECASE)
_PRONOUN = lazy_pattern(r"(?:s?hes?|his|her|they|their|its?)\b", re.IGNORECASE)
_CALENDAR = "|".join(f"{each}|{each[:3]}" for each in (*WEEKDAYS, *MONTHS))
TIME = lazy_pattern(
    rf"\d(?:st|nd|rd|th| ?[ap]m|[:./-]\d)|\b(?:at|in) \d|\b(?:{_CALENDAR}|tues|thurs|sept)s?\b|\d{{4}}"
    r"|\b(?:noon|tomorrow|today|tonight|yesterday|week|month|year|morning|evening)",
    re.IGNORECASE,
)
_NUMBER = rf"\d|\b(?:{'|'.join(COUNTS)})\b"
# How a question is worded, and what its answer must then hold.
_KINDS = [
    (lazy_pattern(asks, re.IGNORECASE), lazy_pattern(holds, re.IGNORECASE))
    for asks, holds in {
        r"^when|\bwhat (?:time|day|date)\b": TIME.pattern,
        r"\bhow many\b(?! times)": rf"{_NUMBER}|\b(?:no|an?|another|second|third|dozen|hundred)\b",
        r"\bhow old\b": rf"{_IMPLIED['age'].pattern[4:]}|\b(?:old|born|aged?)\b",
        r"\bnumber\W*$": _NUMBER,
        r"^where(?:'?s| is| are)\b": r"\b(?:in|at|on|to|under|behind|by|near|with|inside|location|address)\b",
        r"^who(?:'?s| is| are) my\b|\b(?:names?|called)\b": (
            r"(?:\b(?:is|are|im|called|named|me|names?)|'[sm]) (?!(?:in|on|at|from|an?) |\d|\w+day)"
            rf"|(?<!^)(?<! in )(?<! at )(?<! to )\b(?!{_CALENDAR})(?-i:[A-Z][a-z])|^my \w+ \w+ (?:is|\w+s) "
        ),
    }.items()
]
# Shares of the similarity that makes a match.
_NEAR, _VERY_NEAR = 0.55, 0.75
_TYPO = 0.87


def topics(text: str) -> set[str]:
    """The text's terms, with one term for words that mean much the same."""
    text = text.replace("’", "'")
    for pattern, plain in _REWORDED:
        text = pattern.sub(plain, text)
    return {_ALIKE.get(term, term) for term in terms(text)}


def _found(pattern: re.Pattern[str], text: str) -> set[str]:
    return topics(" ".join(map("".join, pattern.findall(text.replace("’", "'")))))


def _meant(word: str, known: frozenset[str]) -> str:
    """Short words differ by a letter too often for that to be a slip: "plan", "plant"."""
    alike = get_close_matches(word, known, 1, _TYPO) if len(word) > 5 and word.isalpha() else []
    return alike[0] if alike else word


class Statement:
    """`before` is the statement that a pronoun at its start points back to."""

    def __init__(self, text: str, before: "Statement | None" = None) -> None:
        self.text = text
        self.stated = topics(text)
        self.words = self.stated.union(*(topics(word) for word, by in _IMPLIED.items() if by.search(text)))
        subject = found[0] if (found := _SUBJECT.match(text)) else ""
        self.is_of_self = bool(_FIRST_PERSON.search(subject))
        self.subject = set() if self.is_of_self else topics(subject)
        self.owners = _found(_OWNER, text)
        self.things = _found(_THING, f"{'my ' * bool(self.subject)}{text}".replace(" a ", " the "))
        self.may_be_a_person = not _NOBODY.match(text)
        if before and _PRONOUN.match(text):
            meant = before.subject | _found(_ALSO_CALLED, before.text) or before.stated
            self.words |= meant
            if re.match(r"(?i)his|her|their", text):
                self.owners |= meant
            else:
                self.subject, self.owners = self.subject | meant, self.owners | before.owners


class Question:
    def __init__(self, text: str, known: frozenset[str] = frozenset()) -> None:
        """A word that is nearly one of the `known` is taken for a slip of the finger."""
        self.text = text
        self.owners, self._things = _found(_OWNER, text), _found(_THING, text)
        self.names = (_found(_NAMED, text) - _LIGHT) | self.owners
        measure, rest = measure_asked(text)
        typed = topics(text if re.search(r"(?i)\bhow old\b", text) else rest)
        self.terms = {each if each in self.names else _meant(each, known) for each in typed}
        if re.match(r"(?i)where\b.* from\W*$", text):
            self.terms = self.terms - topics("come") | topics("origin")
        self.topic = self.terms - _LIGHT if any(map(str.isalpha, "".join(self.terms))) else set()
        self.is_personal = bool(re.search(r"(?i)\b(?:I|im|my|our|we|mine)\b|\w \w+ me\b", text))
        self.is_how_to = bool(re.match(r"(?i)how (?:(?:do|can|should) \w+|to) ", text))
        self._asks_who = bool(re.search(r"(?i)^who(?!(?:'?s| is| are) my )|\banyone\b", text))
        self._kind = next((holds for asks, holds in _KINDS if asks.search(text)), measure)

    def is_answered_by(self, said: Statement) -> bool:
        """Whether it has every word of the question."""
        return bool(self.topic) and self.topic <= said.stated and self.fit(said) > 0

    def fit(self, said: Statement, nearness: float = 0) -> float:
        """How many words it shares, or less than 1 if it is only near in meaning, or 0 if it is no answer."""
        if not (self.topic and self.concerns(said)) or (self._kind and not self._kind.search(said.text)):
            return 0
        shared = self.topic & said.words
        if shared == self.topic:
            return len(shared)
        if self.is_how_to or self._is_of_another_thing(said):
            return 0
        # "What's the weather in Leeds?" shares a word with "I live in Leeds", but not its subject.
        is_theirs = self.is_personal or self.owners or self._asks_who or shared & said.subject
        if is_theirs and (shared - _WEAK - self.names or self.topic - shared == topics("name")):
            return len(shared)
        return min(nearness, 0.99) if self._may_reword(said, shared, nearness) else 0

    def overlap(self, statements: list[Statement]) -> int:
        """How many telling words a whole message shares with it, though the message may be no answer."""
        words = {word for each in statements for word in each.words}
        needed = self.names.union(filter(str.isdigit, self.topic))
        lacks_kind = self._kind and not any(self._kind.search(each.text) for each in statements)
        if self.is_how_to or lacks_kind or not needed <= words:
            return 0
        # What the asker says of themself is no help with a question about the world.
        bearing = (
            each
            for each in statements
            if self.is_personal or self.owners or not each.is_of_self or self._things & each.words
            if self.names or (self.concerns(each) and not self._is_of_another_thing(each))
        )
        return len({word for each in bearing for word in each.words} & self.topic - _WEAK)

    def _is_of_another_thing(self, said: Statement) -> bool:
        """My shoe size is not my shirt size, nor my doctor my dentist, however near in meaning."""
        is_shared = self._things & self.topic & said.words or said.things & self.terms
        return bool(self._things and said.things and not is_shared)

    def _may_reword(self, said: Statement, shared: set[str], nearness: float) -> bool:
        if self.names:  # a name in common makes anything near
            return bool(shared - self.names) and nearness >= _NEAR
        known = set(_ALIKE.values())
        is_another = said.subject - shared if shared else said.stated & known and self.topic & known
        is_theirs = self.is_personal or self.text.lower().startswith("where")
        return is_theirs and not is_another and nearness >= (_VERY_NEAR if self._things - shared else _NEAR)

    def concerns(self, said: Statement) -> bool:
        """Whether it is about whom the question is about: "my sister is vegan" isn't, for "am I vegan?"."""
        if not self.names <= said.words:
            return False
        if self._asks_who or not (self.is_personal or (self.names and self.topic - self.names)):
            return True
        if self.topic == topics("name"):  # "I have a dog called Rex" names another
            return bool(_IMPLIED["name"].search(said.text)) or said.subject == self.topic
        if topics("name") <= self.topic and said.owners and said.subject - said.owners - self.terms:
            return False  # so does "my sister's husband is Raj"
        if said.owners and said.owners.isdisjoint(self.terms):
            theirs = topics(" ".join(re.findall(r"(?:'s|s') (\w+(?: \w+)?)", said.text)))
            if not said.is_of_self or theirs & self.topic:
                return False
        # "Anna is my sister" is about both.
        about = said.subject | _found(_MINE, said.text) | (_found(_ALSO_CALLED, said.text) & self.names)
        return not (said.subject and said.may_be_a_person) or not about.isdisjoint(self.terms)
