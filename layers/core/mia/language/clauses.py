"""Tells statements from questions, requests and suppositions. Beyond punctuation, it knows English only."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mia.language import sentences
from mia.language.patterns import lazy_pattern

Mood = Literal["statement", "question", "request", "supposition", "pleasantry", "quotation"]


class Clause(NamedTuple):
    text: str
    start: int
    mood: Mood

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_question(self) -> bool:
        """Whether the clause ends in a question mark, a test that works in any language."""
        return self.mood == "question" and self.text.rstrip("!\"”')").endswith(("?", "？", "؟"))


def _words(pattern: str) -> re.Pattern[str]:
    return lazy_pattern(pattern, re.IGNORECASE)


_ASKING = (
    r"(?:(?:what|where|when|who|whom|whose|which|why|how)(?:'?s\b|\b(?! (?:I|we|my|our|he|she|they)\b))"
    r"|(?:do|does|did|is|are|am|was|were|can|could|will|would|should|have|has)(?:n't)?"
    r" (?:I|you|we|he|she|it|they|my|our|the|there)\b)"
)
_ASKING_FOR = (
    r"(?:tell|show|list|find|search|look up|give|read|write|remind|explain|summari[sz]e|describe|compare"
    r"|translate|calculate|recommend|suggest|help|forget|delete|erase|ignore|draft|make|create)"
    r"(?= |$)(?! (?:is|are|was|=|\w+ (?:is|are) \d))"
)
_PLEASANTRY = (
    r"(?:hi|hello|hey|hiya|howdy|greetings|good (?:morning|afternoon|evening|night)|thanks|thank you|cheers"
    r"|ok|okay|great|cool|nice|perfect|bye|goodbye|see you|how are you(?: doing| today)?|how's it going"
    r"|what's up|nice to meet you)(?: (?:there|mia|again|a lot|so much|very much))*"
)
_TO_REMEMBER = (
    r"(?:(?:can|could|will|would|make sure|I (?:want|need)) you (?:to )?)?(?:please )?"
    r"(?:remember|keep in mind|don't forget|(?:note|save|record)(?= that|:))(?: that\b|:)?"
)
_WITHIN_SENTENCE = lazy_pattern(r";(?=\s)|(?=¿)")
_BEFORE_ASKING = _words(
    rf"(?:,|\s[-–—]|,?\s(?:and|so|but))\s(?:now |then |also |please )?(?={_ASKING}|(?:tell|remind|show) me\b)"
)
_DECLARING = r"(?:I\b(?! (?:mean|think|guess|wonder)\b)|(?:my|our) (?:\w+ ){1,3}(?:is|are)\b|we\b|我|\w+ ?=)"
_DECLARES = _words(rf"\W*{_DECLARING}")
_AFTER_DECLARING = _words(r",\s(?=[^,]*$)|，(?=[^，]*$)|\s(?=(?:what|where|when|who)(?:'s| is| are) )")
_BEFORE_DECLARING = _words(rf"[,:]\s(?={_DECLARING})")
_BEFORE_ASIDE = _words(r",\s(?=(?:in case|though|although|but I (?:might|may))\b)")
# What follows "Summarise this:" or "Write a note:" is material, not the speaker's own word.
_MATERIAL = _words(r"\b(?:summari[sz]e|translate|read|write|draft|note|this|following)\b[^:]{0,80}:(?:\s|$)")
_TAG = _words(r",\s(?:\w+(?:n't)? (?:I|it|he|she|they|we|you)|right|no|correct|or not|yes)\W*$")
_LEAD_IN = _words(
    rf"(?:[-*•]\s+|(?:{_PLEASANTRY}|well|oh|no|yes|sorry|update|correction|mia)\s?[,:!]\s*"
    rf"|(?:{_PLEASANTRY}|oh|no|sorry|mia) (?=(?:I|im|my|and|so|what|whats|where|when|can|remind|add)\b)"
    r"|(?:actually|also|and|but|so|now|by the way|btw|fyi|please|if anyone asks|just so you know)[,:]?\s+)*"
)
_REMEMBER = _words(rf"{_TO_REMEMBER},?\s+(?!when\b|what\b|where\b|who\b|how\b|if\b|whether\b|my \w+\?)")
_SUPPOSING = _words(
    r"^(?:if|what if|suppose|supposing|imagine|assume|assuming|pretend|let'?s (?:say|pretend|assume|imagine)"
    r"|say (?:that|I|my)|maybe|perhaps|were I|had I)\b"
    r"|\b(?:hypothetically|(?:I|we|he|she|they) (?:might|may|wish|wonder)|thinking (?:of|about)|if I were)\b"
)
_MOODS: list[tuple[Mood, re.Pattern[str]]] = [
    ("pleasantry", _words(rf"^(?:{_PLEASANTRY}\W*){{1,4}}$")),
    ("question", _words(rf"^¿|[?？؟][!\"”')]*$|^(?:{_ASKING}|(?:is|does) \w+ ).*(?<![.!])$")),
    ("supposition", _SUPPOSING),
    ("request", _words(rf"^{_ASKING_FOR}")),
]


def clauses(text: str) -> list[Clause]:
    """The text's clauses with their offsets, without lead-ins such as "Actually," or "Remember that"."""
    return list(_clauses(text))


def _clauses(text: str) -> Iterator[Clause]:
    text = text.replace("’", "'")
    quoting = False
    for start, end in _spans(text):
        start += len(text[start:end]) - len(text[start:end].lstrip())
        start = _past(_LEAD_IN, text, start, end)
        fact_start = _past(_REMEMBER, text, start, end)
        words = text[fact_start:end].rstrip()
        if fact_start > start:
            words = words.rstrip("?")  # "Can you remember that…?" only looks like a question
        if any(character.isalnum() for character in words):
            mood = next((mood for mood, pattern in _MOODS if pattern.search(words)), None)
            if mood in (None, "supposition") and (quoting or words.startswith(">")):
                mood = "quotation"
            quoting |= mood == "request" and bool(_MATERIAL.search(words))
            yield Clause(words, fact_start, mood or "statement")


def asks(text: str) -> bool:
    return any(clause.mood in ("question", "request") for clause in _clauses(text))


def tells(text: str) -> bool:
    return any(clause.mood == "statement" for clause in _clauses(text))


def _past(pattern: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = pattern.match(text, start, end)
    return found.end() if found and found.end() < end else start


def _spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    breaks = {*sentences.ends(text), *(found.end() for found in _WITHIN_SENTENCE.finditer(text)), len(text)}
    for end in sorted(breaks):
        if turn := _change_of_mood(text, start, end):
            yield start, turn.start()
            start = turn.end()
        yield start, end
        start = end


def _change_of_mood(text: str, start: int, end: int) -> re.Match[str] | None:
    """Where a sentence switches between stating and asking: "I moved to Porto, so where do I live?"."""
    sentence = text[start:end].strip()
    if re.match(_ASKING_FOR, sentence, re.IGNORECASE) and not _MATERIAL.search(sentence):
        return _BEFORE_DECLARING.search(text, start, end)
    if _TAG.search(text, start, end):
        return None
    turn = None if sentence.endswith(".") else _BEFORE_ASKING.search(text, start, end)
    if not turn and sentence.endswith(("?", "？")) and _DECLARES.match(sentence):
        turn = _AFTER_DECLARING.search(text, start, end)
    return turn or _BEFORE_ASIDE.search(text, start, end)
