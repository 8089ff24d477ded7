"""What a question asks about, and whether a fact or a sentence is about the same thing and person."""

import re

from mia.language.patterns import lazy_pattern
from mia.language.questions import measure_asked
from mia.language.terms import terms
from mia.language.times import COUNTS, MONTHS, WEEKDAYS
from mia.llm.offline.scripts import Row
from mia.llm.offline.statements import is_verb

_ALIKE = {
    term: terms(group)[0]
    for group in """
    live location based, work job employer role occupation, allergy allergic, like love enjoy prefer favourite
    favorite, dislike hate, language speak, phone mobile telephone, birthday birth born, mum mom mother,
    dad father, colour color, car drive, kid child, film movie, name named
    """.split(",")  # noqa: SIM905
    for term in terms(group)
}
_REWORDED = [
    (lazy_pattern(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\bcalled\b": "named",
        r"\b(?:do(?:es)?(?: not|n'?t)(?: I| \w+)?|not) like\b": "dislike",
        r"\b(?:(?:phone|mobile|telephone) number|number(?=\W*$))": "phone",
        r"\bemail address\b": "email",
        r"(?:^\s*|\bmy |\bhome )address\b": " location",
        r"\b(?<=do )for a living\b|(?<=what do I )do\W*$": "work",
        r"\b(?:moved|moving|relocated)(?= to\b)(?<!\bis moved)": "moved live",
        r"\b(?:where|when|who|how|what)s\b": "",
    }.items()
]
_ASKING = lazy_pattern(r"\b(?:what|which) (?:day|date|kind|sort|type|city|town)\b", re.IGNORECASE)
_LIGHT = frozenset(
    terms(
        "tell know remember recall remind say mention show give find use get put keep leave left need take go"
        " time date own anything everything something thing current currently still really exactly"
        " usually ever mia"
    )
)
_OWNER = lazy_pattern(
    r"\b(?!(?:what|where|when|who|how|it|that|there|here|s?he|let)'s)([\w-]+)(?:'s|(?<=s)')(?!\w)"
    r"|\bmy ([\w-]+[^\Ws])s(?= (?!is|are|do|have|live|like|name[sd])\w+)",
    re.IGNORECASE,
)
_HEAD = lazy_pattern(r"\b(?:(?i:my|our|does) (?!my |the )([\w-]+)|(?<=\w )([A-Z][a-z][\w-]*(?: \d+)?))")
_SUBJECT = lazy_pattern(
    r"(.+?) (?:is|are|was|were|has|have|had|will|can|does|did|got|\w\w+ed|\w+[^\Ws]s(?! (?:is|are)\b))\b",
    re.I,
)
_THING = lazy_pattern(r"\b(?:my|our|the) ([\w-]+)", re.IGNORECASE)
_FIRST_PERSON = lazy_pattern(r"\b(?:I|im|ive|we)\b", re.IGNORECASE)
TIME = lazy_pattern(
    rf"\d(?:st|nd|rd|th| ?[ap]m|[:./-]\d)|\b(?:at|in) \d|\b(?:{'|'.join([*WEEKDAYS, *MONTHS])}|noon|tomorrow"
    rf"|today|tonight|yesterday|week|month|year|morning|evening"
    rf"|(?:{'|'.join(each[:3] for each in (*WEEKDAYS, *MONTHS))})\b)|\d{{4}}",
    re.IGNORECASE,
)
_NUMBER = rf"\d|\b(?:{'|'.join(COUNTS)})\b"
# How a question opens, and what its answer must then hold.
_KINDS = [
    (lazy_pattern(asks, re.IGNORECASE), lazy_pattern(holds, re.IGNORECASE))
    for asks, holds in {
        r"^when|\bwhat (?:time|day|date)\b": TIME.pattern,
        r"\bhow many\b(?! times)": rf"{_NUMBER}|\b(?:no|an?|another|second|third|dozen|hundred)\b",
        r"\bhow old\b": rf"(?:\b(?:is|am|im|turn\w*|aged?)|'[sm]) (?:now )?(?:{_NUMBER})|\b(?:old|born)\b",
        r"^what does .* do\W*$": r"(?:\bis|'s) an? |\b(?:works?|job|role|employer)\b",
        r"^where(?:'?s| is| are)\b": r"\b(?:in|at|on|to|under|behind|by|near|with|inside|location|address)\b",
        r"^who(?:'?s| is| are)\b|\b(?:names?|called)\b": (
            rf"(?:\b(?:is|are|called|named|me)|'[sm]) (?!(?:in|on|at|from) |\d)|(?-i:[A-Z])(?<!^.)(?<!\bI)"
            rf"(?!(?:{'|'.join(each[1:] for each in (*WEEKDAYS, *MONTHS))})\b)|^im "
        ),
    }.items()
]
# "I am…" gives a name, an age or a job without the word for it.
_I_AM = [
    (lazy_pattern(asks, re.IGNORECASE), lazy_pattern(says, re.IGNORECASE))
    for asks, says in {
        r"\bmy name\b|\bam I called\b": r"\bmy name|\bcall me\b|^(?:I'?m|I am) (?-i:[A-Z]\w+\b|[a-z]+\W*$)",
        r"\bwhere (?:am I|do I come) from\b": r"\b(?:I'?m|I am|I come) (?:\w+ly )?from\b",
        r"\bhow old am I\b|\bmy age\b": r"\b(?:I'?m|I am|I (?:just )?turned|my age is) (?:now )?\d\d?\b",
        r"\bmy (?:job|occupation)\W*$|\bwhat do I do\b": r"\b(?:I'?m|I am) an? (?!bit)|\bI work|\bjob\b",
    }.items()
]


def topics(text: str) -> set[str]:
    """The text's terms, with one term for words that mean much the same."""
    text = text.replace("’", "'")
    for pattern, plain in _REWORDED:
        text = pattern.sub(plain, text)
    return {_ALIKE.get(term, term) for term in terms(text)}


def _owners(text: str) -> set[str]:
    return topics(" ".join(map("".join, _OWNER.findall(text.replace("’", "'")))))


class Question:
    def __init__(self, text: str) -> None:
        self.text = text
        measure, rest = measure_asked(text)
        self.terms = topics(_ASKING.sub("", rest))
        self.topic = self.terms - _LIGHT
        self.owners = _owners(text)
        self.is_personal = bool(re.search(r"\b(?:I|my|our|we|mine)\b", text, re.IGNORECASE))
        self._heads = (topics(" ".join(map("".join, _HEAD.findall(text)))) - _LIGHT) | self.owners
        self._asks_who = bool(re.match(r"(?i)who(?:'?s| is) my ", text)) and not self.owners
        self._asks_where = text.lower().startswith("where")
        self._kind = next((holds for asks, holds in _KINDS if asks.search(text)), measure)
        self._i_am = next((says for asks, says in _I_AM if asks.search(text)), None)

    def is_of_the_kind(self, answer: str) -> bool:
        """Whether it holds a time for "When…?", a number for "How many…?", and so on."""
        return not self._kind or bool(self._kind.search(answer))

    def is_stated_by(self, fact: Row) -> bool:
        slot, value = topics(_slot(fact)), topics(fact["value"])
        if fact["attribute"] == ("employer" if self._i_am else "role" if self._asks_where else None):
            return False  # both are "work", but one says where and the other what
        if not self._heads <= value:  # "a dog called Rex" names the dog, and not its owner
            value -= {"name"}
        if (
            slot
            and slot <= self.terms
            and re.fullmatch(r"(?:called )?(?:[A-Z]\w+ ?){1,3}|[a-z]+", fact["value"])
        ):
            value |= set() if is_verb(fact["attribute"]) else {"name"}  # "My dog is Rex"
        if self._i_am:
            return fact["subject"] == "me" and bool(self.topic & slot) and slot <= self.topic
        value |= self._proposed_for(fact)
        return bool(self.topic) and self.topic <= slot | value and self.may_concern(fact)

    def distance(self, fact: Row) -> int:
        """How many words the question and the fact's slot don't share."""
        slot = topics(_slot(fact))
        return len(self.terms - slot - topics(fact["value"])) + len(slot - self.terms) * bool(
            slot & self.topic
        )

    def may_concern(self, fact: Row) -> bool:
        """Whether the fact is about whom the question is about."""
        if (
            self._asks_who
            and fact["subject"].startswith("my ")
            and not topics(fact["attribute"]) <= self.terms | {"name"}
        ):
            return False  # "Who is my sister?" is not about her husband
        whose = topics(_subject(fact)) | _owners(f"my {fact['attribute']}")
        held = topics(f"{_slot(fact)} {fact['value']}")
        is_asked_of = not whose.isdisjoint(self.terms) if whose else self.is_personal or self.topic <= held
        is_anyones = whose and not (self.is_personal or self.owners)
        is_named = self.topic <= topics(fact["value"])
        return self._heads - self._proposed_for(fact) <= held and bool(is_asked_of or is_anyones or is_named)

    def _proposed_for(self, fact: Row) -> set[str]:
        """The value that a question such as "Is my bank Orvel?" puts forward for the fact's slot."""
        slot = topics(_slot(fact))
        is_check = re.match(r"(?i)(?:is|are) ", self.text) and (_subject(fact) or " my " in self.text)
        if not (is_check and slot and self.owners <= slot <= self.terms):
            return set()
        return topics(" ".join(re.findall(r"(?<= )[A-Z\d]\w+", self.text))) - slot

    def is_said_in(self, text: str, statements: list[str]) -> bool:
        if self._i_am:
            return any(self._i_am.search(each) for each in statements)
        own = [each for each in statements if self.is_about_the_same_person(each)]
        # A pronoun points back within its message, so the subject may stand in another statement.
        held = topics(" ".join(own))
        if self._heads & topics(" ".join(re.findall(r"([\w-]+)[,:]? (?:is |are )?(?=[A-Z]\w)", text))):
            held |= {"name"}
        if topics("dislike") <= held and re.match(r"(?i)do(?:es)? ", self.text):
            held |= {"like"}
        return bool(self.topic) and self.topic <= held and self.is_of_the_kind(" ".join(own))

    def is_touched_by(self, text: str) -> bool:
        """Whether it has the question's people, and a word of its matter."""
        held = topics(text)
        return self.owners <= held and not held.isdisjoint(self.topic - self.owners)

    def may_reword(self, statement: str) -> bool:
        """Whether nothing shows it to be on another matter. Nearness in meaning can't tell that."""
        held = topics(statement)
        # With a word in common it was judged by its words, and "favourite film" is no "favourite colour".
        if self.owners or held & self.topic or not self.is_of_the_kind(statement):
            return False
        names_another = _THING.search(self.text) and _THING.search(statement)
        known = set(_ALIKE.values())
        return not (names_another or (held & known and self.topic & known))

    def has_its_heads(self, text: str) -> bool:
        return self._heads <= topics(text)

    def is_about_the_same_person(self, statement: str) -> bool:
        if not (self.is_personal or self.owners or self._heads):
            return True
        owners = _owners(statement)
        if self._asks_who and owners & self.terms and "name" not in topics(statement):
            return False
        if owners and owners.isdisjoint(self.terms):
            after = topics(" ".join(re.findall(r"(?:'s|s') (\w+(?: \w+)?)", statement)))
            if not after.isdisjoint(self.topic) or not _FIRST_PERSON.match(statement):
                return False
        subject = _SUBJECT.match(statement)
        if not subject or _FIRST_PERSON.search(subject[1]) or re.match(r"(?i)the |it\b|there\b", statement):
            return True
        if re.match(r"(?i)(?:s?he|they|his|her|their)\b", statement):
            return bool(self._heads) and topics(subject[1]) <= self.terms
        # "Anna is my sister" and "My sister is Anna" are about both.
        named = re.findall(
            r"(?:\b(?:my|our) |(?:^|\band) (?:called )?(?=[A-Z]))(\w+)", statement[subject.end() :]
        )
        rest = topics(" ".join(named))
        return not topics(subject[1]) or not self.terms.isdisjoint(topics(subject[1]) | rest)


def _subject(fact: Row) -> str:
    return "" if fact["subject"] == "me" else str(fact["subject"])


def _slot(fact: Row) -> str:
    return f"{_subject(fact)} {'' if fact['attribute'] in ('value', 'relation') else fact['attribute']}"
