"""Loosely typed words, and small talk, which is told by its shape: it gives nothing to keep or look for."""

import re

from mia.language.clauses import clauses
from mia.language.patterns import lazy_pattern
from mia.language.terms import STOP_WORDS, terms

LISTENING = "I'm listening. Tell me something, or say “help” for what I can do without a language model."
HELLO = "Hello! Tell me something to remember, or ask what I know."
_OPENERS = ("what", "whats", "where", "wheres", "when", "whens", "remind", "forget", "show")
_SAYS_SOMETHING = lazy_pattern(
    r"[\d=@:]|[^\x00-\u024f\W]|^(?:actually|sorry|oops)\W+\w"
    r"|\b(?:I|im|ive|we|my|our|s?he|his|her|they|the|is|are|was|were|has|to|in|on|at|me|\w+(?:day|ed))\b",
    re.IGNORECASE,
)
_GREETING = r"^(?:h(?:i+|e+y+|ello+|owdy)(?:y?a)?|good (?:morning|afternoon|evening))\b"
_COURTESIES = {
    r"\b(?:th(?:an)?[kx]\w*|cheers|t[ay])\b": "You're welcome.",
    r"bye|\bsee y|^(?:good ?)?night\b": "Goodbye!",
    rf"{_GREETING}|^(?:good \w+|how)\b": HELLO,
    r"^(?:ok(?:ay)?|ye[sa]h?|no(?:pe)?|cool|great|nice|perfect|never ?mind)\b": "All right.",
}


def respelt(words: str) -> str:
    """With a first word such as "wher" or "waht" put right, since it says what the message is."""
    typed, space, rest = words.partition(" ")  # with a capital it may be a name, such as Wen
    for meant in _OPENERS if typed not in (*STOP_WORDS, *_OPENERS, "whos") else ():
        dropped = {meant[:n] + meant[n + 1 :] for n in range(1, len(meant))}
        if typed in dropped or (typed[:1] == meant[0] and sorted(typed) == sorted(meant)):
            return f"{meant}{space}{rest}"
    return re.sub(r"(?i)^(\w+) u\b", r"\1 you", words)


def is_fragment(words: str) -> bool:
    """Whether it is a word or two that say nothing of anything, as "lol" and "locker number" are."""
    return len(terms(words)) <= 2 and not _SAYS_SOMETHING.search(words)


def greets(words: str) -> bool:
    return bool(re.search(_GREETING, words, re.IGNORECASE))


def courtesy(words: str) -> str | None:
    """The reply to thanks or a greeting with nothing else of substance."""
    said = next((each for each in _COURTESIES if re.search(each, words, re.IGNORECASE)), "")
    rest = [each for each in clauses(words.replace("whats", "what's")) if each.mood != "pleasantry"]
    if any(
        each.mood != "statement" or not is_fragment(re.sub(f"(?i){said}", "", each.text)) for each in rest
    ):
        return None
    return _COURTESIES.get(said, None if rest else LISTENING)
