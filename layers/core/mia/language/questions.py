"""Which sentences of a text a question is about. It knows English only."""

import re

from mia.language.clauses import clauses
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.language.times import COUNTS

_PERIOD = r"(?:second|minute|min|hour|day|night|week|fortnight|month|quarter|year|decade)"
_DISTANCE = r"(?:[ckm]?m|(?:centi|kilo|milli)?met(?:re|er)s?|miles?|f(?:oo|ee)t|inch(?:es)?|yards?)"
_HOW_LONG = rf"\b{_PERIOD}s?\b|\d ?{_DISTANCE}\b|\b(?:until|till|overnight|immediately|forever)\b"
_HOW_OFTEN = (
    r"\b(?:once|twice|times|every|(?:hour|dai|night|week|month|quarter|year|annual)ly"
    rf"|(?:each|per) {_PERIOD}|(?:mon|tues|wednes|thurs|fri|satur|sun|week)days)\b"
)
_HEDGES = frozenset(terms("usually normally typically generally roughly approximately"))
# The words that say what sort of answer is wanted, and what such an answer holds in their place.
_FRAMES = [
    (lazy_pattern(rf"\b(?:{frame})\b", re.IGNORECASE), lazy_pattern(answer, re.IGNORECASE))
    for frame, answer in {
        "how (?:long|soon|quickly|fast|much time)": _HOW_LONG,
        "how (?:often|frequently|many times)": _HOW_OFTEN,
        "how (?:far|tall|high|wide|deep)": rf"(?:\d|\b){_DISTANCE}\b",
        "how old": rf"\baged? \d|\b{_PERIOD}s?[ -]old\b|\b(?:is|am|are|turned) \d+\W*$",
        "what time": r"\d ?[ap]\.?m\b|\d[:h]\d\d|\bat \d|\b(?:noon|midday|midnight|o'clock)\b",
        "how (?:many|much|big|large|heavy|expensive)": rf"\d|\b(?:{'|'.join(COUNTS[1:])}|dozen|hundred)\b",
    }.items()
]


def measure_asked(question: str) -> tuple[re.Pattern[str] | None, str]:
    """What an answer to "How long…?" or the like must hold, and the rest of the question."""
    asked = ((answer, frame.sub("", question)) for frame, answer in _FRAMES if frame.search(question))
    return next(asked, (None, question))


def gives_the_measure(text: str, question: str) -> bool:
    """Whether a sentence gives the quantity asked for, as "30 days" for "How long do refunds take?"."""
    for frame, answer in _FRAMES:
        if frame.search(question) and (topic := set(terms(frame.sub("", question))) - _HEDGES):
            said = (each.text for each in clauses(text) if each.mood == "statement")
            return any(topic <= set(terms(each)) and answer.search(each) for each in said)
    return False


def nearest_sentences(text: str, question: str) -> list[str]:
    """The sentences that share the most words with the question: all of them, if none shares any."""
    asked = set(terms(question))
    shared = {each.text: len(asked.intersection(terms(each.text))) for each in clauses(text)}
    most = max(shared.values(), default=0)
    return [sentence for sentence, count in shared.items() if count == most]


def asks_for(value: str, text: str, question: str) -> bool:
    """Whether the question is about the part of the text that gives this value, or may be."""
    words = set(terms(value))
    giving = [each.text for each in clauses(text) if words <= set(terms(each.text))]
    return not giving or not set(giving).isdisjoint(nearest_sentences(text, question))
