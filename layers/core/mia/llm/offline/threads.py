"""What was said after an answer that may change it."""

import re

from mia.language.patterns import lazy_pattern
from mia.llm.offline.question import LIGHT, OF_SELF, WEAK, Question
from mia.llm.offline.said import SHAPES, Said, people, topics

_SWITCHED = lazy_pattern(r"I(?:'ve)? (?:switched|changed) to\b", re.IGNORECASE)
_CHANGES = lazy_pattern(r"\b(?:now|no longer|any ?more|new|not|off|went|\w\w+ed)\b|n't\b", re.IGNORECASE)


def thread_of(question: Question, found: Said) -> list[Said]:
    """What it follows, itself, and each later message that changes it, oldest first."""
    value = topics(found.row["value"]) if found.is_fact else set()
    at = question.history.index(found)
    source = [each for each in question.history[:at] if each.is_own and value and value <= each.words][-1:]
    later: list[Said] = []
    for said in _told_after(question, found):
        corrects = (said.corrects or _are_alike(said, found)) and said.follows in (*source, found, *later)
        is_news = said.words & value or question.is_answered_by(said) or _changes(question, said, found)
        if corrects or (is_news and not said.is_read):
            later.append(said)
    return [*(each for each in reversed([*found.lineage()]) if each.statements), *later]


def _changes(question: Question, said: Said, found: Said) -> bool:
    """Whether it tells of a change to the same matter, or to a part of it, in like words."""
    text = said.row["text"]
    if not _CHANGES.search(text) or people(text) - question.words or question.is_of_another_thing(said):
        return False
    shared = said.words & found.words - WEAK - LIGHT
    is_of_self = all(OF_SELF.search(" ".join(each.statements)) for each in (said, found))
    is_whole = question.topic and question.topic <= said.words
    return bool(is_whole or (shared and (is_of_self or _are_alike(said, found))))


def doubts_about(question: Question, thread: list[Said]) -> list[Said]:
    """Later news that shares a word with it, or that names nothing, and so may not belong to it."""
    words = {word for each in thread for word in each.words} - WEAK - LIGHT
    later = _told_after(question, thread[-1])
    pointing = [each for each in later[:1] if re.search(r"(?i)\bit\b", each.row["text"]) and not each.follows]
    return [
        said
        for said in later
        if not said.is_read and (_CHANGES.search(said.row["text"]) or _are_alike(said, thread[-1]))
        if said.words & words or said in pointing or _SWITCHED.match(said.row["text"])
    ]


def _told_after(question: Question, said: Said) -> list[Said]:
    return [
        each
        for each in question.history[question.history.index(said) + 1 :]
        if each.is_own and each.statements
    ]


def _are_alike(*both: Said) -> bool:
    return any(all(re.search(shape, " ".join(each.statements), re.I) for each in both) for shape in SHAPES)
