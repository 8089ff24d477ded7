"""Plain English statements as proposed facts, for the offline model and when extraction fails.

In doubt they give none: the message is kept and can be quoted, but a wrong fact would replace a true one.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mia import clock
from mia.language.clauses import clauses
from mia.language.names import SPEAKER, attribute_key, subject_key
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.language.times import COUNTS, mentions
from mia.llm.proposals import Proposal


class _Verb(NamedTuple):
    pattern: str
    attribute: str
    many: bool | None = None
    past: bool = False


_PAST_VERB = r"\w\w+ed|bought|sold|won|met|lost|got|went to|took|ran"
_IS = r"(?:am|is|are)"
_VERBS = [
    _Verb(rf"lives? in|{_IS} (?:based|living) in", "location"),
    _Verb(r"(?:have |has )?(?:moved|relocated)(?: back)?(?: from .+?)? to", "location"),
    _Verb(r"(?:lived|used to live) in", "location", past=True),
    _Verb(rf"(?:works?|{_IS} working|started working) (?:at|for)", "employer"),
    _Verb(r"(?:worked|used to work) (?:at|for)", "employer", past=True),
    _Verb(r"works? as(?: an?)?", "role"),
    _Verb(rf"{_IS} (?:called|named)", "name"),
    _Verb(rf"{_IS} (?:\w+ly |very |also )?allergic to", "allergy", many=True),
    _Verb(r"(?:was|were) born (?:on|in(?= \d))", "birth date"),
    _Verb(r"likes?|loves?|enjoys?", "likes", many=True),
    _Verb(r"dislikes?|hates?", "dislikes", many=True),
    _Verb(r"prefers?", "prefers", many=True),
    _Verb(r"speaks?", "language", many=True),
    _Verb(r"ha(?:ve|s)(?= an? | \w+(?<!ed)$)", "has", many=True),
    *(_Verb(f"{verb}s?", f"{verb}s", many=True) for verb in ("own", "keep")),
    *(_Verb(f"{verb}s?", f"{verb}s") for verb in ("play", "drive", "manage", "lead")),
]

_NAME = r"(?-i:[^\Wa-z\d][\w-]*(?: [A-Z\d][\w-]*){0,2})"
_NOUN = r"(?:(?!(?:is|are|was|and|that|who|which|I|my|you)\b)[\w&#+./-]++ ?){1,5}?"
_WHO = rf"(?P<subject>I|my [\w-]+(?: {_NAME})?|{_NAME})"
_ADVERBS = r"(?P<adverbs>(?:(?:now|also|really|just|still|currently|no longer|do not|does not|not) )*)"
_EQUALS = rf" (?:is|are|(?:has )?changed to) {_ADVERBS}(?P<value>.+)"
_VERB_FORMS = [(lazy_pattern(rf"{_WHO} {_ADVERBS}(?:{v.pattern}) (?P<value>.+)", re.I), v) for v in _VERBS]
_SLOT_FORMS = [
    lazy_pattern(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<subject>(?:my )?{_NOUN})'s? (?P<attribute>{_NOUN})(?:{_EQUALS})",
        rf"(?P<mine>my) (?:new )?(?P<attribute>{_NOUN})(?:{_EQUALS})",
        rf"the (?P<attribute>{_NOUN}) (?:of|for) (?P<subject>{_NOUN})(?:{_EQUALS})",
        rf"(?:the|our) (?P<subject>{_NOUN})(?:{_EQUALS})",
        rf"(?P<subject>{_NAME}) is (?P<adverbs>(?:now |not |no longer )?)my (?P<relation>{_NOUN})",
        rf"(?P<subject>{_NAME}) is (?P<adverbs>(?:now )?)(?P<value>[-$€£]?\d.*)",
        rf"(?P<subject>{_NOUN}) ?= ?(?P<value>[^=]+)",
        r"(?P<mine>call me) (?P<value>(?-i:[^\Wa-z\d][\w-]*(?: [A-Z][\w-]*)?))",
    )
]
# Cheap pre-filters: most sentences fit no form, and trying each form is slow.
_ANY_VERB = lazy_pattern(rf"\b(?:{'|'.join(verb.pattern for verb in _VERBS)}) ")
_ANY_SLOT = lazy_pattern(r" (?:is|are|changed to) |=|^call me ")
_EVENT = lazy_pattern(
    rf"{_WHO} (?:just |finally )?(?P<verb>{_PAST_VERB}) (?P<value>.+)",
    re.IGNORECASE,
)
_NEXT_STATEMENT = lazy_pattern(
    r"(?:,? (?:and|but) |, )"
    rf"(?=(?:I|im|my|our|we|s?he|they|his|her|their) |(?:I|s?he|they)'"
    rf"|{_NOUN}'s {_NOUN} (?:is|are) |[\w.]+ ?=|{_NAME} (?:lives|works) )",
    re.IGNORECASE,
)
_NEXT_VERB = lazy_pattern(rf"(?:,? (?:and|but) |, )(?=(?:now |also |do not |don't )?{_ANY_VERB.pattern})")
_DOER = lazy_pattern(rf"(?P<I>I)\b|{_WHO} {_ADVERBS}{_ANY_VERB.pattern}", re.IGNORECASE)
_EMPLOYED_AS = lazy_pattern(rf"{_WHO} works? (?:at|for) .+? (?P<role>as an? .+)", re.IGNORECASE)
_TAKES_BACK = lazy_pattern(
    r"\W(?:(?:no|sorry|oops|wait|actually)\W+){2}|\W(?:I meant?|make that|scratch that)\b", re.IGNORECASE
)
_POINTERS = r"(?:its?|this|that|these|those|t?here|your?|s?he|him|her|they|them|we|what|how|when)\b"
_NO_SUBJECT = lazy_pattern(
    rf"{_POINTERS}|(?:everyone|everybody|nobody|someone|people|let|who|just|really)\b", re.I
)
_NO_VALUE = lazy_pattern(
    rf"{_POINTERS}(?! (?:week|month|year|\w+day))|(?:so|such|going to|gonna|is|are)\b", re.I
)
_ASIDE = lazy_pattern(
    r"\s+(?:now|too|as well|anymore|any more|instead|these days|btw|lol|actually)$"
    r"|,? (?:not|because) .*| [-–—] .*|, (?:which|(?:it|that)(?:'s| is| was)) .*"
)
_SHORT_FORMS = {
    "I'm ": "I am ",
    "Im ": "I am ",
    "I've ": "I have ",
    "I have got ": "I have ",
    "name's ": "name is ",
    "don't": "do not",
    "dont ": "do not ",
    "doesn't": "does not",
    "isn't": "is not",
}
_CORRECTION = lazy_pattern(r"\bis not [^,]+?,? (?:it is|it's|but) ", re.IGNORECASE)
# A temporary state ("my car is broken") must not replace a lasting value ("my car is a Volvo").
_TEMPORARY_STATE = lazy_pattern(
    r"(?:very|really|too|\w\w+ed|\w+ing (?:to|in|on|up|out|me|well|great)|broken|sick|ill|late|fine|good"
    r"|great|bad|amazing|awesome|important|busy|away|back|gone|happy|sad|ready|down|slow|coming|wrong)\b"
)
# A value is one phrase. With a pronoun, an auxiliary or a conjunction in it, the sentence has run on.
_RUNS_ON = lazy_pattern(
    r"(?<![\w@./-])(?:I(?= [a-z]|')|i|im|me|my|we|our|s?he|his|her|it|its|they|them|their|you|your"
    r"|is|are|was|were|has|have|had|will|would|can|do|does|did|not|but|so|if|when|where|who|that|although)"
    r"(?![\w@./-])"
)
_CIRCUMSTANCE = lazy_pattern(r",? (?:with|but|so|as an?|near|please) .*")
_MORE_THAN_A_NAME = lazy_pattern(
    r"(?:,| and| or| in| on| at| for| from| since| until| every) (?:[a-z\d]|\w+days?\b)|^\d+(?:\W|[ap]m|$)"
)
_ANOTHER_PHRASE = lazy_pattern(r"(?:,| and) (?!and )[a-z]\S*(?<!,) (?!and )\S+(?<!,) (?!and )\S")
# "My sister is a nurse" says what she is, and must not replace who she is.
_DESCRIPTION = lazy_pattern(r"an? [a-z]+(?: [a-z]+)*$|.* old$")
_COUNTED = lazy_pattern(rf"(?:\d+|{'|'.join(COUNTS)})\b", re.IGNORECASE)
_NAMED = ("location", "employer", "role", "name")
_LONGEST_STATEMENT = 300
_MOST_FOR_A_SLOT = 100
"""The last ones count. Storing a dated value or a retraction may read all of the slot's others."""


def propose(text: str) -> list[Proposal]:
    taken_back = max((each.start() for each in _TAKES_BACK.finditer(text)), default=0)
    counts, kept = Counter[tuple[str, str]](), []
    for each in reversed([each for _, read in readings(text[taken_back:]) for each in read if each]):
        counts[slot := (subject_key(each.subject), attribute_key(each.attribute))] += 1
        if counts[slot] <= _MOST_FOR_A_SLOT:
            kept.append(each)
    return kept[::-1]


def readings(text: str) -> Iterator[tuple[str, list[Proposal | None]]]:
    """Each statement, with what each of its verbs gives: "I live in Leeds and work at Tesco" has two."""
    for statement in _statements(text):
        first, *more = _NEXT_VERB.split(statement)
        if more and (doer := _DOER.match(first)):
            who = doer["I"] or doer["subject"]
            yield statement, [_read(first, first), *(_read(f"{who} {each}", each) for each in more)]
        elif job := _EMPLOYED_AS.fullmatch(statement):
            role = f"{job['subject']} work {job['role']}"
            yield statement, [_read(statement, statement), _read(role, statement)]
        else:
            yield statement, [None if more else _read(statement, statement)]


def is_verb(attribute: str) -> bool:
    """Whether the attribute reads as "Ilse plays oboe" rather than "Ilse's bank is Orvel"."""
    return bool(
        re.fullmatch(rf"{_PAST_VERB}|has|(?:like|dislike|prefer|own|keep|play|drive|manage|lead)s", attribute)
    )


def _statements(text: str) -> Iterator[str]:
    for clause in clauses(text):
        if clause.mood == "statement" and len(clause.text) <= 10 * _LONGEST_STATEMENT:
            pieces = (piece.strip(" \r\n.!;。") for piece in _NEXT_STATEMENT.split(clause.text))
            yield from (piece for piece in pieces if len(piece) <= _LONGEST_STATEMENT)


def _read(statement: str, quote: str) -> Proposal | None:
    words = " ".join(statement.split())
    if words.isupper() and words.count(" ") > 2:  # the forms tell names by their capitals
        return None
    for short, full in _SHORT_FORMS.items():
        if short.lower() in words.lower():
            words = re.sub(rf"\b{short}", full, words, flags=re.IGNORECASE)
    words = _CORRECTION.sub("is ", words)
    timeless, since, until = _without_time(words)
    has_verb = any(_ANY_VERB.search(each.lower()) for each in {words, timeless})
    for pattern, verb in _VERB_FORMS if has_verb else ():
        dated = verb.attribute != "birth date"
        if found := pattern.fullmatch(timeless if dated else words):
            proposal = _proposal(found, verb.attribute, quote, verb.many)
            if verb.attribute == "has" and since and " since " not in words:  # "has birthday 14 March"
                return None
            if proposal and dated:
                proposal.since = since
                proposal.until = until or ((since or "now") if verb.past else None)
            return proposal
    for pattern in _SLOT_FORMS if _ANY_SLOT.search(words.lower()) else ():
        if found := pattern.fullmatch(words):
            parts = found.groupdict()
            unnamed = "name" if parts.get("mine") else "relation" if parts.get("relation") else "value"
            return _proposal(found, parts.get("attribute") or unnamed, quote, None)
    if since and (found := _EVENT.fullmatch(timeless)):
        proposal = _proposal(found, found["verb"].lower(), quote, True)
        return proposal and proposal.model_copy(update={"since": since})
    return None


def _proposal(found: re.Match[str], attribute: str, quote: str, many: bool | None) -> Proposal | None:
    parts = found.groupdict()
    subject = (parts.get("subject") or SPEAKER).strip()
    value = _ASIDE.sub("", parts.get("value") or parts["relation"]).strip(" ,")
    adverbs = (parts.get("adverbs") or "").lower()
    if attribute in (*_NAMED, "allergy"):
        value = _CIRCUMSTANCE.sub("", value)
    too_vague = (
        _NO_SUBJECT.match(subject) or _NO_VALUE.match(value) or (many and not 0 < len(terms(value)) <= 5)
    )
    temporary = parts.get("mine") and (_TEMPORARY_STATE.match(value) or _DESCRIPTION.match(value))
    befell = attribute == "value" and "=" not in quote and re.fullmatch(r"[a-z]{3,}ed", value)
    no_place = attribute == "location" and re.match(r"(?:the|an?|my|our|another|[a-z]+ of) [a-z]", value)
    # A count changes, and the new one would stand beside the old.
    counted = attribute in ("has", "owns", "keeps") and _COUNTED.match(value)
    if too_vague or temporary or befell or no_place or counted or not value or _runs_on(attribute, value):
        return None
    adds = "also" in adverbs or quote.endswith((" too", " as well"))
    retract = bool(re.search(r"\bnot?\b", adverbs))
    return Proposal(
        subject=SPEAKER if subject in "Ii" else subject,
        attribute=attribute.strip(),
        value=value,
        quote=quote,
        many=True if adds else many,
        retract=retract,
        pin=("allerg" in f"{attribute} {value}".lower() and not retract) or None,
    )


def _runs_on(attribute: str, value: str) -> bool:
    if attribute in _NAMED and (_MORE_THAN_A_NAME.search(value) or len(value.split()) > 5):
        return True
    if re.fullmatch(_PAST_VERB, attribute):
        value = value.removeprefix("my ")
    return bool(_RUNS_ON.search(value) or _ANOTHER_PHRASE.search(value))


def _without_time(words: str) -> tuple[str, str | None, str | None]:
    """Take "since March" or "from 2015 to 2018" off either end of a statement."""
    since = until = None
    for mention in reversed(mentions(words, clock.now())):
        start, end = mention.span
        lead = re.search(r"\b(in|on|since|from|until|till|to|about|around) $", words[:start], re.IGNORECASE)
        before, after = words[: lead.start() if lead else start], words[end:]
        if before.strip() and after.strip():
            continue
        if lead and lead[1].lower() in ("until", "till", "to"):
            until = words[start:end]
        else:
            since = words[start:end]
        words = (before + after).strip(" ,")
    return words, since, until
