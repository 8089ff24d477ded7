"""Text as search terms. Both homes index exactly these, so they match alike."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from mia.language.patterns import lazy_pattern

STOP_WORDS = frozenset(
    """
    a about again all also am an and any are as at be because been being both but by can could d did do
    does doing don doesn didn for from had has have having he her here hers him his how i if in into is isn
    it its just ll m me mine more most much my myself no nor not now of on or other our ours please re s she
    should so some such t than that the their theirs them then there these they this those to too us ve
    very was we were what whats when where which while who whom whose why will with would you your yours
    """.split()  # noqa: SIM905
)

# The stemmer knows only regular endings. Forms such as "left", which mostly mean something else, are omitted.
_IRREGULAR = {
    form: forms.split()[0]
    for forms in """
    become became, begin began begun, break broke broken, bring brought, build built, buy bought,
    catch caught, choose chose chosen, come came, draw drawn, drink drank, drive drove driven, eat ate eaten,
    fall fell fallen, feel felt, fight fought, find found, fly flew flown, forget forgot forgotten,
    get got gotten, give gave given, go went gone goes, grow grew grown, hear heard, hide hid hidden,
    hold held, keep kept, know knew known, learn learnt, lend lent, lose lost, make made, mean meant,
    meet met, pay paid, ride rode ridden, run ran, say said, see saw seen, sell sold, send sent,
    sing sang sung, sleep slept, speak spoke spoken, spend spent, steal stole stolen, swim swam,
    take took taken, teach taught, tell told, think thought, throw threw thrown, wake woke, wear wore worn,
    win won, write wrote written, child children, foot feet, tooth teeth, woman women, man men
    """.split(",")  # noqa: SIM905
    for form in forms.split()
}

# Scripts written without spaces: Thai, Lao, Khmer, kana, Han and Hangul (whose particles join the word).
_UNSPACED = (
    "\u0e01-\u0eff\u1780-\u17d3\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
)
# Python's \w leaves out the vowel signs of Indic scripts.
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"
_TOKEN = lazy_pattern(rf"(?P<unspaced>[{_UNSPACED}]+)|{_LETTER}+(?:[-_./]{_LETTER}+)*")
_THOUSANDS = lazy_pattern(r"(?<=\d),(?=\d{3}\b)")
_ACCENTS = lazy_pattern("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_LONGEST_TERM = 64

_stemmer = Stemmer.Stemmer("english")
_stemming = threading.Lock()


def fold(text: str) -> str:
    """Without case, accents or width."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare.casefold()).translate(_PLAIN_LETTERS)


def terms(text: str) -> list[str]:
    found: list[str] = []
    for chunk in fold(text).split():
        found += _cached_terms(chunk) if len(chunk) <= _LONGEST_TERM else _between_spaces(chunk)
    return found


def estimate_tokens(text: str) -> int:
    """About four bytes a token, which errs on the safe side for most scripts."""
    return len(text.encode()) // 4 + 1


def _characters_and_pairs(run: str) -> list[str]:
    return [*run, *(run[start : start + 2] for start in range(len(run) - 1))]


def _between_spaces(chunk: str) -> tuple[str, ...]:
    return tuple(
        term
        for token in _TOKEN.finditer(_THOUSANDS.sub("", chunk))
        for term in (_characters_and_pairs(token[0]) if token["unspaced"] else _word(token[0]))
    )


_cached_terms = lru_cache(maxsize=100_000)(_between_spaces)


def _word(word: str) -> tuple[str, ...]:
    if re.fullmatch(r"\d+\.\d+", word):
        return (word[:_LONGEST_TERM],)
    parts = re.split(r"[-_./]", word)
    if len(parts) > 1:
        parts.append("".join(parts))  # "ZX-48213" is also found as "zx48213"
    elif serial := re.fullmatch(r"[a-z]+(\d{4,})", word):
        parts.append(serial[1])
    plain = [_IRREGULAR.get(part, part[:_LONGEST_TERM]) for part in parts if part not in STOP_WORDS]
    with _stemming:
        return tuple(_stemmer.stemWords(plain))
