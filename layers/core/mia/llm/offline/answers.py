"""Answers a question with a fact that nothing later puts in doubt, or else in the person's own words."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from mia.language.clauses import clauses
from mia.language.patterns import lazy_pattern
from mia.language.questions import asks_for, nearest_sentences
from mia.language.terms import terms
from mia.llm.offline.notes import note_request
from mia.llm.offline.scripts import Result, Row, cited, quoted
from mia.llm.offline.statements import is_verb, readings
from mia.llm.offline.topics import TIME, Question, topics
from mia.llm.proposals import Proposal

UNKNOWN = "I don't know that yet. Tell me, and I'll remember it."
NOT_LOOKED_UP = (
    "I don't know that yet, and I can't look things up or work them out without a language model."
    " `mia setup` connects one. What you tell me, I'll remember."
)
# What makes a question ask for a value that no longer holds. No record has these words.
EARLIER = lazy_pattern(
    r" (?:before(?: that| [A-Z][\w -]{0,80})?(?=\W*$)|used? to(?= \w)|previous(?:ly)?\b|former(?:ly)?\b)"
)
_CORRECTS = lazy_pattern(
    r"^\W*no\b|\b(?:actually|sorry|oops|wait|meant?|correction|instead|now|no longer|any ?more|changed"
    r"|switched|(?:make|scratch) (?:it|that)|wrong|another|these days)\b",
    re.IGNORECASE,
)
_POINTS_BACK = lazy_pattern(r"\b(?:its?|them|they|s?he|his|her|their|that'?s)\b", re.IGNORECASE)
_CHANGES = lazy_pattern(r"\d|\b(?:new|not|moved|cancell?ed|off|is \w+ed)\b|n't\b", re.IGNORECASE)
_OWN_SUBJECT = lazy_pattern(r"(?:my|our|the) (?!bad|mistake)", re.IGNORECASE)
_NAME = lazy_pattern(r"(?<=[\w,] )[A-Z][a-z]+\b(?<!day)")
_ASKS_ADVICE = lazy_pattern(r"(?:(?:how|what|where) )?(?:should|can) I\b|how do I\b", re.IGNORECASE)
_REPLACES = lazy_pattern(r"\w,? not ([\w' -]+)\W*$", re.IGNORECASE)
# Shares of the similarity that makes a match. A question that names "my …" needs the most.
_NEAR, _NEAR_FOR_WHO, _VERY_NEAR = 0.5, 0.6, 0.75
_EARLIER_QUOTES = 2
_OVERVIEW_QUOTES = 10
_WHOLE_QUOTE = 300


@dataclass
class _Said:
    """One of the asker's own messages."""

    row: Row

    @property
    def text(self) -> str:
        return str(self.row["text"])

    @cached_property
    def read(self) -> list[tuple[str, list[Proposal | None]]]:
        return [] if note_request(self.text) else list(readings(self.text))

    @cached_property
    def statements(self) -> list[str]:
        """With suppositions, which are worth quoting though they state nothing."""
        supposed = [each.text for each in clauses(self.text) if each.mood == "supposition"]
        return [statement for statement, _ in self.read] + supposed

    @property
    def unread(self) -> list[str]:
        return [statement for statement, proposals in self.read if not all(proposals)]

    @property
    def proposals(self) -> list[Proposal]:
        return [each for _, proposals in self.read for each in proposals if each]

    @property
    def follows_on(self) -> bool:
        """Whether it corrects or continues something earlier, without naming it."""
        if not self.read:
            return bool(re.match(r"(?i)\W*(?:\w+\W+){0,2}make (?:it|that) ", self.text))
        first = self.read[0][0]
        corrects = _CORRECTS.search(self.text) and not _OWN_SUBJECT.match(first)
        return first in self.unread and bool(corrects or _POINTS_BACK.search(first))


def answer(result: Result, asked: str) -> str:
    rows, question = result.rows, Question(EARLIER.sub("", asked))
    if result.failed:
        return "I couldn't look that up."
    if result.content.startswith("The user's latest facts") or _asks_for_everything(question):
        return _overview(result.oldest_first or rows)
    if EARLIER.search(asked) and (stated := [row for row in rows if _states(row, question)]):
        return _joined([row for row in stated if row.get("outdated")]) or UNKNOWN

    facts = facts_asked_for(result, question)
    thread = _thread(result.oldest_first, question, facts)
    others = [_as_asked(row, question) for row in rows if _is_close_text(row, question)]
    text = next((row for row in others if not row.get("outdated")), None)
    if text and question.terms <= topics(text["text"]) and not question.is_personal:
        facts = [row for row in facts if not question.distance(row)]  # the text has words that they lack
    own = [row["id"] for row in (*facts, *thread)]
    first = next((row["id"] for row in rows if row["id"] in own or (text and row["id"] == text["id"])), None)
    if text and first == text["id"] and not (own and question.is_personal):
        return _joined([text]) + _stale(others)
    if thread:
        return _in_own_words(thread, facts, question)
    if facts:
        return _joined(facts) + _stale(others) + _stray_correction(result.oldest_first, facts)
    if nearest := _nearest(result, question) or _reworded(result, question):
        return f"I don't know that for sure. The nearest that I have: {nearest}"
    ended = [row for row in rows if _states(row, question) and row.get("outdated")]
    return _joined([*ended, *others][:1]) or _unknown(result, question)


def _unknown(result: Result, question: Question) -> str:
    if result.content.startswith("Search is"):
        return "Search is unavailable, so I can't look."
    is_theirs = (question.is_personal or question.owners) and not _ASKS_ADVICE.match(question.text)
    return UNKNOWN if is_theirs else NOT_LOOKED_UP


def facts_asked_for(result: Result, question: Question) -> list[Row]:
    stated = [row for row in result.rows if _states(row, question) and not row.get("outdated")]
    fitting = [row for row in stated if question.is_of_the_kind(quoted(row))]
    least = min(map(question.distance, fitting), default=0)
    best = [
        row
        for row in result.oldest_first or result.rows
        if row in fitting and question.distance(row) == least
    ]
    return [row for n, row in enumerate(best) if not any(_restates(later, row) for later in best[n + 1 :])]


def _restates(later: Row, fact: Row) -> bool:
    """Whether two slots are one in all but wording, as "my meeting" and "the meeting" are."""
    slots = [(each["subject"], each["attribute"]) for each in (later, fact)]
    words = [set(terms(" ".join(each))) - set(terms("value")) for each in slots]
    return slots[0] != slots[1] and words[0] == words[1]


def _stray_correction(oldest_first: list[Row], facts: list[Row]) -> str:
    """A later "I switched to Monzo" may replace any name, unless it follows a message that gives one."""
    if facts[-1] not in oldest_first or not facts[-1]["value"][0].isupper():
        return ""
    later = [_Said(row) for row in oldest_first[oldest_first.index(facts[-1]) :] if _is_own(row)]
    stray = [
        said.row
        for before, said in pairwise(each for each in later if each.statements)
        if said.follows_on
        and _CORRECTS.search(said.text)
        and _NAME.search(said.text)
        and not _NAME.search(before.text)
    ]
    return f" It may have changed. {cited(stray[-1])}." if stray else ""


def _states(row: Row, question: Question) -> bool:
    return row["kind"] == "fact" and question.is_stated_by(row)


def _is_own(row: Row) -> bool:
    return row["kind"] == "message" and row.get("by") == "me"


def _is_close_text(row: Row, question: Question) -> bool:
    """Whether it is a note, a document or another's message that the search takes to match."""
    if row["kind"] == "fact" or _is_own(row) or not row.get("match"):
        return False
    return question.owners <= topics(f"{row['text']} {row.get('title', '')} {row.get('by', '')}")


def _thread(
    oldest_first: list[Row], question: Question, facts: list[Row], start: Row | None = None
) -> list[Row]:
    """The asker's messages on the matter, oldest first. With facts, only those that came after them."""
    thread: list[Row] = []
    known = [f"I have {row['value']}" if row["attribute"] == "has" else row["value"] for row in facts]
    is_on_it = has_begun = False
    before: _Said | None = None
    for row in oldest_first:
        if row in facts:
            thread, is_on_it, has_begun = [], True, True
        elif _is_own(row):
            said = _Said(row)
            earlier = " ".join([*known, *(each["text"] for each in thread)])
            says_it = question.is_said_in(said.text, said.unread if facts else said.statements)
            if before and not says_it and _completes(before, said, question):
                thread += [before.row] * (before.row not in thread)
                says_it = True
            was_on_it, before = is_on_it, said
            is_on_it = (
                row == start
                or (says_it and not (start or _is_replaced(row, question)))
                or (has_begun and _updates(said, question, facts))
                or (has_begun and said.follows_on and _continues(said, earlier, was_on_it))
            )
            if is_on_it:
                thread.append(row)
                has_begun = True
            else:  # a correction may follow the answer to a question
                is_on_it = not said.statements and (was_on_it or question.is_touched_by(said.text))
    return thread


def _completes(before: _Said, said: _Said, question: Question) -> bool:
    """Whether "she works at Boots" answers, taken with the message that says who she is."""
    if not (said.unread and re.match(r"(?i)(?:s?he|his|her|they|their)\b", said.unread[0])):
        return False
    both = question.is_said_in(f"{before.text} {said.text}", before.statements + said.statements)
    return both and not question.is_said_in(before.text, before.statements)


def _is_replaced(row: Row, question: Question) -> bool:
    """Whether the part of the message that was asked about no longer holds."""
    return any(asks_for(value, row["text"], question.text) for value in row.get("replaced", []))


def _updates(said: _Said, question: Question, facts: list[Row]) -> bool:
    """Whether it may change what is known, as "I quit Tesco" and "Dentist moved to Friday" do."""
    values = topics(" ".join(row["value"] for row in facts))
    return any(
        question.is_about_the_same_person(each)
        and question.owners <= topics(each)
        and (
            not values.isdisjoint(topics(each))
            or (
                question.is_touched_by(each)
                and bool(_CORRECTS.search(said.text) or _CHANGES.search(each) or TIME.search(each))
            )
        )
        for each in said.unread
    )


def _continues(said: _Said, earlier: str, comes_next: bool) -> bool:
    """Whether it follows on from these words. "I meant Hull, not Leeds" says itself what it corrects."""
    if (old := _REPLACES.search(said.text)) and _NAME.search(f"not {old[1]}"):
        return not topics(old[1]).isdisjoint(topics(earlier))
    return comes_next or _echoes(said, earlier)


def _echoes(said: _Said, earlier: str) -> bool:
    """Whether a correction repeats some earlier words, as "actually I have three" does."""
    opening = " ".join(said.read[0][0].lower().split()[:2]) if said.read else ""
    is_alike = (" " in opening and opening in earlier.lower()) or topics(said.text) & topics(earlier)
    return bool(_CORRECTS.search(said.text) and is_alike)


def _in_own_words(thread: list[Row], facts: list[Row], question: Question) -> str:
    *earlier, latest = (_shortened(row, question) for row in thread)
    # The first message names the matter, which the later ones may not.
    shown = [*earlier[:1], *earlier[1:][1 - _EARLIER_QUOTES :]]
    before = [f"“{row['text']}” [{row['id']}]" for row in reversed(shown)] + list(map(cited, facts))
    return f"{cited(latest)}." + (f" Before that: {'; '.join(before)}." if before else "")


def _shortened(row: Row, question: Question) -> Row:
    if len(row["text"]) <= _WHOLE_QUOTE and not row.get("replaced"):
        return row
    return row | {"outdated": False, "text": " ".join(nearest_sentences(row["text"], question.text))}


def _nearest(result: Result, question: Question) -> str:
    """What is about the same person and near in meaning, unless it is known to be about something else."""
    texts = [(row, quoted(row) if row["kind"] == "fact" else row["text"]) for row in result.rows]
    for row, text in sorted(texts, key=lambda each: -len(question.topic & topics(each[1]))):
        if row.get("outdated") or not question.is_of_the_kind(text):
            continue
        if row["kind"] == "fact":
            if (
                question.may_concern(row)
                and _is_near(row, text, question)
                and _fits(row["attribute"], question)
            ):
                return _with_corrections(row, result, question)
        elif _is_own(row):
            said = _Said(row)
            own = " ".join(filter(question.is_about_the_same_person, said.unread))
            # "Is claire allergic?" must not get the asker's own allergy.
            is_mistaken = not question.is_personal and re.match(r"(?i)(?:I|im|my)\b", own)
            if own and not is_mistaken and question.has_its_heads(own) and _is_near(row, own, question):
                return _with_corrections(row, result, question)
    return ""


def _reworded(result: Result, question: Question) -> str:
    """The asker's message that is nearest in meaning, if it may say the same in other words."""
    is_of_self = question.is_personal or re.search(r"(?i)\bme\W*$|^where\S* (?:is |are )?the ", question.text)
    told = [(row, near) for row, near in result.nearest_first if _is_own(row) and _Said(row).read]
    if not (is_of_self and told) or _ASKS_ADVICE.match(question.text) or told[0][0].get("outdated"):
        return ""
    row, nearness = told[0]
    for statement in filter(question.may_reword, _Said(row).statements):
        if question.is_about_the_same_person(statement) or statement.lower().startswith("our "):
            enough = _NEAR if question.has_its_heads(statement) else _VERY_NEAR
        elif question.text.lower().startswith("who") and question.has_its_heads(statement):
            enough = _NEAR_FOR_WHO
        else:
            continue
        if nearness >= enough:
            return _with_corrections(row, result, question)
    return ""


def _with_corrections(row: Row, result: Result, question: Question) -> str:
    if row["kind"] == "fact":
        thread = _thread(result.oldest_first, question, [row])
        return _in_own_words(thread, [row], question) if thread else _joined([row])
    return _in_own_words(_thread(result.oldest_first, question, [], row) or [row], [], question)


def _is_near(row: Row, text: str, question: Question) -> bool:
    is_named = row["kind"] == "fact" and row["attribute"] != "value" and not is_verb(row["attribute"])
    matter = question.topic - question.owners - (topics(row["subject"]) if is_named else set())
    # "My work email" is an email, so the employer is not near it.
    if is_named and not topics(question.text.split()[-1]) - topics(text) <= question.terms - question.topic:
        return False
    if shared := matter & topics(text):
        return bool(row.get("match")) or 2 * len(shared) >= len(matter)
    return bool(row.get("match")) and not (question.owners or is_named)


def _fits(attribute: str, question: Question) -> bool:
    """ "Favourite colour" doesn't, for "What is my favourite food?"."""
    named = topics(attribute)
    return is_verb(attribute) or attribute == "value" or named <= question.terms or not named & question.terms


def _asks_for_everything(question: Question) -> bool:
    is_of_self = re.search(
        r"\b(?:(?:about|of) me|I (?:\w+ )?(?:tell|told|say|said)|you (?:know|remember))\b",
        question.text,
        re.I,
    )
    return bool(is_of_self) and not (question.topic - {"far"})


def _overview(oldest_first: list[Row]) -> str:
    """The asker's facts that nothing later puts in doubt, then what else they said lately."""
    current = [row for row in oldest_first if not row.get("outdated")]
    facts = [row for row in current if row["kind"] == "fact" and row["subject"] == "me"]
    sure = [row for row in facts if not _thread(oldest_first, Question(f"my {row['attribute']}"), [row])]
    values = {row["value"] for row in sure}
    said = (_Said(row) for row in current if _is_own(row))
    more = [
        each.row
        for each in said
        if each.unread or each.follows_on or any(p.value not in values for p in each.proposals)
    ]
    return "\n".join(f"- {cited(row)}" for row in (*sure, *more[-_OVERVIEW_QUOTES:])) or UNKNOWN


def _as_asked(row: Row, question: Question) -> Row:
    """If a text is outdated only on another matter, keep just the sentences that were asked about."""
    return row if not row.get("replaced") or _is_replaced(row, question) else _shortened(row, question)


def _joined(rows: list[Row]) -> str:
    return f"{'; '.join(map(cited, rows))}." if rows else ""


def _stale(texts: list[Row]) -> str:
    """Point out an outdated document, so that its owner can update it."""
    stale = [row for row in texts if row["kind"] == "document" and row.get("outdated")]
    return "".join(f" {row['title']} is out of date on this [{row['id']}]." for row in stale[:1])
