"""Answers a question with a fact that nothing later puts in doubt, or else in the person's own words."""

import re

from mia.language.patterns import lazy_pattern
from mia.language.questions import nearest_sentences
from mia.llm.offline.lists import shown_list
from mia.llm.offline.question import Question, is_replaced
from mia.llm.offline.said import Said, topics
from mia.llm.offline.scripts import Result, Row, cited
from mia.llm.offline.threads import doubts_about, thread_of

UNKNOWN = "I don't know that yet. Tell me, and I'll remember it."
NOT_LOOKED_UP = (
    "I don't know that yet, and I can't look things up or work them out without a language model."
    " `mia setup` connects one. What you tell me, I'll remember."
)
UNSURE = "I don't know for sure. This is the closest that I have."
# What makes a question ask for a value that no longer holds. No record has these words.
EARLIER = lazy_pattern(
    r" (?:before(?: that| [A-Z][\w -]{0,80})?(?=\W*$)|used? to(?= \w)|previous(?:ly)?\b|former(?:ly)?\b)"
)
_EVERYTHING = lazy_pattern(
    r"\b(?:(?:of|on) me|who am I|I (?:\w+ )?(?:tell|told|said)|you (?:\w+ )?(?:know|remember|stored))"
    r"\b",
    re.IGNORECASE,
)
_LONGEST_THREAD = 3
_OVERVIEW_QUOTES = 10
_WHOLE_QUOTE = 300


def answer(result: Result, asked: str) -> str:
    if result.failed:
        return "I couldn't look that up."
    question = Question(EARLIER.sub("", asked), result)
    asks_for_all = _EVERYTHING.search(asked) and not (
        question.topic or re.match(r"(?i)where|how|do|will", asked)
    )
    if (
        asks_for_all
        or re.search(r"(?i)\babout me\b", asked)
        or result.content.startswith("The user's latest facts")
    ):
        return _overview(question)
    stating = [each for each in question.history if each.is_fact and question.is_answered_by(each)]
    ended = [each for each in stating if each.row.get("outdated")]
    if stating and EARLIER.search(asked):
        return _joined([each.row for each in ended]) or UNKNOWN

    texts = [_as_asked(row, asked) for row in result.rows if _is_close_text(row, question)]
    text = next((row for row in texts if not row.get("outdated")), None)
    best = question.best()
    if best and question.is_answered_by(best[-1]):
        ranks = [row["id"] for row in result.rows]
        is_second = text and (
            ranks.index(text["id"]) < ranks.index(best[-1].row["id"])
            or topics(text["text"]) & question.words > best[-1].all_words & question.words
        )
        if question.is_personal or not is_second:
            return _told(best, question) + _stale(texts)
    if text:
        return shown_list(text) or _joined([text]) + _stale(texts)
    if ended:  # with what replaced it
        slot = [each.row for each in question.history if each.is_fact and _slot(each) == _slot(ended[-1])]
        return _joined([*(row for row in slot if not row.get("outdated")), ended[-1].row])
    if texts:
        return _joined(texts[:1])
    if result.content.startswith("Search is"):
        return "Search is unavailable, so I can't look."
    if re.search(r"(?i)\byour?\b", asked) and not re.search(
        r"(?i)\b(?:my|know|tell me|have|remember (?:wh|how|if)\w*)\b", asked
    ):
        return ""  # it is about Mia
    if best:
        return f"{UNSURE} {shown_list(best[-1].row) or _told(best[-1:], question)}"
    return UNKNOWN if (question.is_personal or question.people) and not question.is_how_to else NOT_LOOKED_UP


def meant_by(result: Result, words: str) -> list[Row]:
    """What a request to forget may mean, with its corrections. The user sees it before anything goes."""
    question = Question(words, result)
    best = question.best()
    if not question.topic:  # "forget that"
        best = [each for each in question.history if each.is_own and each.statements][-1:]
    names_a_note = bool(question.words & topics("note memo"))
    notes = [
        row
        for row in result.rows
        if "note_id" in row and (topics(row["text"]) & question.topic if names_a_note else row.get("match"))
    ]
    if notes and (names_a_note or not (best and question.is_answered_by(best[-1]))):
        return notes[:1]
    # Whatever else has the same words goes too, or the user would believe it gone.
    shared = best[-1].words & question.topic if best else set()
    alike = [
        each for each in question.history if shared and shared <= each.words and question.may_answer(each)
    ]
    values = [topics(each.row["value"]) for each in alike if each.is_fact]
    # Erasing a fact cuts its sentence from its message, and leaves the message's other facts.
    best = [
        each for each in (*best, *alike) if each.is_fact or not any(value <= each.words for value in values)
    ]
    meant = dict.fromkeys(said for each in best for said in thread_of(question, each))
    return [said.row for said in meant if said.is_fact or said.is_own or "note_id" in said.row]


def _slot(fact: Said) -> tuple[str, str]:
    return fact.row["subject"], fact.row["attribute"]


def _told(best: list[Said], question: Question) -> str:
    """The latest words first, so that no correction hides. The first stay, since they name the matter."""
    *earlier, latest = thread = thread_of(question, best[-1])
    if latest.is_fact:  # "my meeting" and "the meeting" are two subjects in wording only, so the later counts
        reply = _joined(
            [
                each.row
                for each in best
                if each.row["subject"] == latest.row["subject"] or each.row["value"] == latest.row["value"]
            ]
        )
    else:
        kept = [*earlier[:1], *earlier[1:][2 - _LONGEST_THREAD :]][::-1]
        before = [each.row if each.is_fact else _shortened(each.row, question.text) for each in kept]
        reply = _joined([_shortened(latest.row, question.text)])
        reply += f" Before that: {_joined(before)}" * bool(before)
        reply += f" I left out {len(earlier) - len(kept)} between those." * (len(earlier) > len(kept))
    doubts = [each.row for each in doubts_about(question, thread)]
    return reply + f" Later words may bear on that. {_joined(doubts[-1:])}" * bool(doubts)


def _overview(question: Question) -> str:
    """The asker's facts that nothing later puts in doubt, then what else they said lately."""
    current = [each for each in question.history if not each.row.get("outdated")]
    facts = [each for each in current if each.is_fact and thread_of(question, each) == [each]]
    stated = topics(" ".join(each.row["value"] for each in facts))
    more = [each for each in current if each.is_own and each.statements]
    more = [each for each in more if not (each.is_read and each.words & stated)]
    return "\n".join(f"- {cited(each.row)}" for each in (*facts, *more[-_OVERVIEW_QUOTES:])) or UNKNOWN


def _is_close_text(row: Row, question: Question) -> bool:
    """Whether it is a note, a document or another's message that the search takes to match."""
    if row["kind"] == "fact" or (row["kind"], row.get("by")) == ("message", "me") or not row.get("match"):
        return False
    return question.people <= topics(f"{row['text']} {row.get('title', '')} {row.get('by', '')}")


def _shortened(row: Row, question: str) -> Row:
    if len(row["text"]) <= _WHOLE_QUOTE and not row.get("replaced"):
        return row
    return row | {"outdated": False, "text": " ".join(nearest_sentences(row["text"], question))}


def _as_asked(row: Row, question: str) -> Row:
    """If a text is outdated only on another matter, keep just the sentences that were asked about."""
    return row if not row.get("replaced") or is_replaced(row, question) else _shortened(row, question)


def _joined(rows: list[Row]) -> str:
    return f"{'; '.join(map(cited, rows))}." if rows else ""


def _stale(texts: list[Row]) -> str:
    """Point out an outdated document, so that its owner can update it."""
    stale = [row for row in texts if row["kind"] == "document" and row.get("outdated")]
    return "".join(f" {row['title']} is out of date on this [{row['id']}]." for row in stale[:1])
