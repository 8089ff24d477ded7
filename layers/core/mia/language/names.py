"""When two spellings name the same subject, attribute or value. Similarity alone never merges two."""

import re
import unicodedata

from mia.language.terms import STOP_WORDS, terms

SPEAKER = "me"
_FIRST_PERSON = {"i", "me", "my", "myself", "user", "the user", "speaker", "the speaker", "self"}

SYNONYMS = {
    "location": ("lives in", "lives", "residence", "city of residence", "place of residence", "based in"),
    "employer": ("workplace", "works at", "works for", "place of work"),
    "role": ("job", "job title", "occupation", "profession", "works as"),
    "time zone": ("timezone",),
    "name": ("called",),
    "language": ("languages", "speaks"),
    "likes": ("like", "loves", "enjoys"),
    "dislikes": ("dislike", "hates"),
    "prefers": ("preference", "preferences"),
    "allergy": ("allergies", "allergic to"),
    "phone number": ("phone", "telephone", "telephone number"),
    "email": ("email address", "e mail"),
}
OPPOSITES = {"likes": "dislikes", "dislikes": "likes"}
_USUAL_NAMES = {synonym: name for name, synonyms in SYNONYMS.items() for synonym in synonyms}


def value_key(value: str) -> str:
    return " ".join(unicodedata.normalize("NFC", value).casefold().replace("’", "'").split()).rstrip(".")


def subject_key(subject: str) -> str:
    return value_key(subject).removeprefix("the ")


def attribute_key(attribute: str) -> str:
    words = value_key(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|_|(?<=\w)-(?=\w)", " ", attribute))
    words = re.sub(r"^(?:(?:the|my|current|currently|present) )+| (?:now|currently)$", "", words)
    words = re.sub(r"\bcolor\b", "colour", re.sub(r"\bfavorite\b", "favourite", words))
    return _USUAL_NAMES.get(words, words)


def resolve_subject(subject: str, speaker: str) -> str:
    """ "I" is the speaker, and "my brother" is theirs alone."""
    if value_key(subject) in _FIRST_PERSON:
        return speaker
    owned = re.match(r"(?:my|(?:me|(?:the )?(?:user|speaker))['’]s) (.+)", subject, re.IGNORECASE)
    return f"{speaker}'s {owned[1]}" if owned else subject


def own_subject(subject: str, user: str) -> str:
    """As `resolve_subject`, for a subject that a program gives: there "user" is a name like any other.

    "You" is the user too, since that is how the web app shows them.
    """
    if value_key(subject) == "you":
        return user
    first_person = re.match(r"(?i)\s*(?:(?:i|me|myself)\s*$|my )", subject)
    return resolve_subject(subject.strip(), user) if first_person else subject


def attribute_terms(attribute: str | None) -> set[str]:
    """The words by which a sentence may speak of the attribute."""
    key = attribute_key(attribute or "")
    return set(terms(" ".join([key, *SYNONYMS.get(key, ())]))) - set(terms("value place city"))


def asks_about_self(text: str) -> bool:
    """Whether it asks for everything known of the speaker, and so has no words to search for."""
    opening = "what do you (?:know|remember)|tell me(?: everything| what you know)?"
    asking = f"who am I|(?:{opening}) about (?:me|myself)"
    return bool(re.fullmatch(rf"\W*(?:{asking})\W*", text, re.IGNORECASE))


def speaks_of_self(text: str) -> bool:
    """Whether the text is about its speaker; "tell me" is not."""
    return bool(re.search(r"\b(?:i|my|mine|myself|about me)\b", text, re.IGNORECASE))


def named_subjects(text: str, speaker: str) -> list[str]:
    """What the text may be about: names, "my sister", "the boiler"."""
    names = re.findall(r"\b[A-ZÀ-Þ][\w-]+(?: [A-Z\d][\w-]*){0,2}", text)
    owned = [f"{speaker}'s {noun}" for noun in re.findall(r"(?i)\bmy ([\w-]+)", text)]
    things = re.findall(r"(?i)\b(?:the|our) ([\w-]+(?: [\w-]+)?)", text)
    single_words = [word for phrase in (*names, *things) for word in phrase.split()]
    found = (subject_key(each) for each in (*names, *owned, *things, *single_words))
    return [each for each in dict.fromkeys(found) if each not in STOP_WORDS]
