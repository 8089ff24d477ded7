"""Greetings and thanks, and the few other words that give nothing to keep or look for."""

import re

from mia.language.clauses import clauses
from mia.language.patterns import lazy_pattern
from mia.language.terms import STOP_WORDS, terms

LISTENING = "I'm listening. Tell me something, or say “help” for what I can do without a language model."
HELLO = "Hello! Tell me something to remember, or ask what I know."
CORRECTS = lazy_pattern(
    r"^\W*no(?:[,.!]\W*\w| (?:it|not|wait|the|my|I|s?he|\d))"
    r"|^(?:\S+ ){0,2}(?<!that )(?:actually|sorry|oops|wait|hang on)\b"
    r"|(?:^(?:\S+ ){0,2}|, )it(?:'?s| is) (?:(?-i:[A-Z\d])|\w+\d|\w+day)|\bnot (?-i:[A-Z\d])"
    r"|(?:is|'s|are) actually|actually\W*$|\b(?:(?:changed|switched)(?: \w+){0,3}|it) to\b"
    r"|\b(?:meant?(?! to)|correction|instead|wrong|mistake|my bad|(?:make|scratch) (?:it|that))\b",
    re.IGNORECASE,
)
_OPENERS = ("what", "whats", "where", "wheres", "when", "whens", "remind", "forget", "show")
_COURTESIES = {
    r"\b(?:th(?:an)?[kx]\w*|cheers|t[ay])\b": "You're welcome.",
    r"bye+\b|\bsee y|\bgood ?night\b": "Goodbye!",
    r"^(?:h(?:i+|e+y+|el+o+|owdy)(?:y?a)?|yo|sup|good (?:morning|afternoon|evening))\b": HELLO,
}


def respelt(words: str) -> str:
    """With a first word such as "wher" or "waht" put right, since it says what the message is."""
    words = re.sub(r"(?i)^(?:so+|u+m+|h+m+|well|ok(?:ay)?),? (?=wh|how|tell|show)", "", words)
    typed, space, rest = words.partition(" ")  # with a capital it may be a name, such as Wen
    for meant in _OPENERS if typed not in (*STOP_WORDS, *_OPENERS, "whos") else ():
        dropped = {meant[:n] + meant[n + 1 :] for n in range(1, len(meant))}
        if typed in dropped or (typed[:1] == meant[0] and sorted(typed) == sorted(meant)):
            words = f"{meant}{space}{rest}"
    return re.sub(r"(?<!\S)u(?= |\?|$)", "you", words)


def courtesy(words: str) -> str:
    return next((reply for said, reply in _COURTESIES.items() if re.search(said, words, re.I)), "")


def is_idle(words: str) -> bool:
    """Whether it says nothing of anything, as "thanks mate", "lol" and "locker number" do."""
    said = (each.text for each in clauses(words) if each.mood != "pleasantry")
    rest = re.sub("|".join(_COURTESIES), "", " ".join(said), flags=re.IGNORECASE)
    rest = re.sub(r"(?i)^(?:yes|yeah|yep)\b|\bgo ahead\b", "", rest)
    states = re.search(r"(?i)[\d=@:]|[^\x00-\u024f\W]|\b(?:I|im|my|s?he|is|are|in|on|\w+(?:day|ed))\b", rest)
    return len(terms(rest)) <= 2 and not (states or CORRECTS.search(words))
