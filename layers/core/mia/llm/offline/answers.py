"""Answers a question with a fact that nothing later puts in doubt, or else in the person's own words."""

import re
from collections.abc import Callable
from itertools import pairwise

from mia.language.clauses import clauses
from mia.language.patterns import lazy_pattern
from mia.language.questions import asks_for, nearest_sentences
from mia.language.terms import terms
from mia.llm.offline.notes import note_request, shown_list
from mia.llm.offline.scripts import Result, Row, cited
from mia.llm.offline.statements import is_verb, readings
from mia.llm.offline.talk import courtesy, is_fragment, respelt
from mia.llm.offline.topics import Question, Statement, topics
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
    r"^\W*no\W+\w|\b(?:actually|sorry|oops|wait|meant?|correction|instead|now|no longer|any ?more|changed"
    r"|switched|(?:make|scratch) (?:it|that)|wrong|another|these days)\b",
    re.IGNORECASE,
)
_POINTS_BACK = lazy_pattern(r"^(?:its?|that'?s)\b|\b(?:it|them)(?: (?:to|in|on|at|under|for|\d)|$)", re.I)
_CHANGES = lazy_pattern(r"\b(?:new|not|off|is|are|\w\w+ed)\b|n't\b", re.IGNORECASE)
_OWN_SUBJECT = lazy_pattern(r"(?:my|our|the) (?!bad|mistake)", re.IGNORECASE)
_NAME = lazy_pattern(r"(?<=[\w,] )[A-Z][a-z]+\b(?<!day)")
_REPLACES = lazy_pattern(r"\w,? not ([\w' -]+)\W*$", re.IGNORECASE)
_RUN_ON = lazy_pattern(r"(?<=\w\w) (?=(?:I|im|I'm) )", re.IGNORECASE)
_EARLIER_QUOTES = 2
_RARE = 2
"""Words that more messages than this share with a question single out none of them."""
_OVERVIEW_QUOTES = 10
_WHOLE_QUOTE = 300


class _Said:
    """A fact, or one of the asker's own messages. What is `unread` gave no fact."""

    def __init__(self, row: Row, before: Statement | None) -> None:
        self.row, self.is_fact = row, row["kind"] == "fact"
        self.text = _sentence(row) if self.is_fact else respelt(row["text"])
        self.statements: list[Statement] = [Statement(self.text)] * self.is_fact
        self.unread: list[Statement] = []
        self.values: set[str] = set()
        is_idle = (courtesy(self.text) or is_fragment(self.text)) and not _CORRECTS.search(self.text)
        if self.is_fact or is_idle or note_request(self.text):
            return
        # A supposition is worth quoting, and "make it 7" corrects, though neither states anything.
        more: list[tuple[str, list[Proposal | None]]] = [
            (each.text, [None])
            for each in clauses(self.text)
            if each.mood == "supposition" or re.match(r"(?i)make (?:it|that) ", each.text)
        ]
        for text, proposals in (*readings(self.text), *more):
            self.values |= {each.value for each in proposals if each}
            for piece in _RUN_ON.split(text):
                self.statements.append(before := Statement(piece, before))
                self.unread += [before] * (not all(proposals))

    @property
    def follows_on(self) -> bool:
        """Whether it corrects or continues something earlier, without naming it."""
        first = self.unread[0].text if self.unread and self.unread[0] is self.statements[0] else ""
        corrects = first and _CORRECTS.search(self.text) and not _OWN_SUBJECT.match(first)
        return bool(corrects or _POINTS_BACK.search(first))


def _sentence(fact: Row) -> str:
    subject, attribute, value = fact["subject"], fact["attribute"], fact["value"]
    if is_verb(attribute):
        return f"{'I' if subject == 'me' else subject} {attribute} {value}"
    value = f"called {value}" if value[0].isupper() else value  # "my dog is Rex" gives a name
    if attribute in ("value", "relation"):
        return f"{subject} is {'my ' * (attribute == 'relation')}{value}"
    return f"my {attribute} is {value}" if subject == "me" else f"{subject}'s {attribute} is {value}"


def _history(result: Result) -> list[_Said]:
    history: list[_Said] = []
    before = None
    for row in result.oldest_first or result.rows:
        if row["kind"] == "fact" or _is_own(row):
            history.append(said := _Said(row, before))
            before = said.statements[-1] if said.statements and not said.is_fact else before
    return history


def _question(asked: str, history: list[_Said]) -> Question:
    known = (word for said in history for each in said.statements for word in each.stated)
    return Question(EARLIER.sub("", asked), frozenset(known))


def answer(result: Result, asked: str) -> str:
    if result.failed:
        return "I couldn't look that up."
    history = _history(result)
    question = _question(asked, history)
    if _asks_for_everything(result, question):
        return _overview(history)
    ended = [each.row for each in _stating(history, question) if each.row.get("outdated")]
    if EARLIER.search(asked) and _stating(history, question):
        return _joined(ended) or UNKNOWN

    facts = _sure_facts(history, question)
    others = [_as_asked(row, question) for row in result.rows if _is_close_text(row, question)]
    text = next((row for row in others if not row.get("outdated")), None)
    if text and question.terms <= topics(text["text"]) and not question.is_personal:
        facts = [each for each in facts if not _distance(each, question)]  # the text has words they lack
    fitting = [] if facts else _fitting(history, question, result.nearness)
    is_sure = any(question.is_answered_by(each) for said in fitting for each in said.statements)
    own = [each.row["id"] for each in (facts or fitting * is_sure)]
    ranked = [row["id"] for row in result.rows if row["id"] in own or (text and row["id"] == text["id"])]
    if text and ranked[0] == text["id"] and not (own and question.is_personal):
        return shown_list(text) or _joined([text]) + _stale(others)
    if thread := _thread(history, question, facts or fitting):
        if not thread[-1].is_fact or not facts:
            return _quoted(thread, question, is_sure=is_sure or bool(facts))
        return _joined([each.row for each in facts]) + _stale(others) + _stray_correction(history, facts[-1])
    if reply := _joined([*ended, *others][:1]):
        return reply
    if result.content.startswith("Search is"):
        return "Search is unavailable, so I can't look."
    if thread := _thread(history, question, _sharing(history, question)):
        is_covered = question.topic <= topics(" ".join(each.text for each in thread))
        return "I may not have been told that. " * (not is_covered) + _quoted(thread, question, is_sure=False)
    return UNKNOWN if (question.is_personal or question.owners) and not question.is_how_to else NOT_LOOKED_UP


def meant_by(result: Result, words: str) -> list[Row]:
    """What a request to forget may mean, with its corrections. The user sees it before anything goes."""
    history = _history(result)
    question = _question(words, history)
    found = _sure_facts(history, question) or _fitting(history, question, {}) or _sharing(history, question)
    return [
        each.row for each in _thread(history, question, found) if each in found or not courtesy(each.text)
    ]


def _stating(history: list[_Said], question: Question) -> list[_Said]:
    """The facts that answer. Those of a slot do so for "Is my bank Orvel?", whatever their value."""
    if re.match(r"(?i)(?:is|are) .*(?:\bmy |'s )", question.text):
        question = Question(re.sub(r" (?:[A-Z][a-z]+|\w*\d\w*)\b(?!')", "", question.text))
    return [said for said in history if said.is_fact and question.is_answered_by(said.statements[0])]


def _sure_facts(history: list[_Said], question: Question) -> list[_Said]:
    current = [each for each in _stating(history, question) if not each.row.get("outdated")]
    least = min((_distance(each, question) for each in current), default=0)
    best = [each for each in current if _distance(each, question) == least]
    # "My meeting" and "the meeting" are two slots in wording only, so the later one counts.
    latest = {frozenset(terms(_slot(each))): _slot(each, "/") for each in best}
    return [each for each in best if _slot(each, "/") in latest.values()]


def _slot(fact: _Said, between: str = " ") -> str:
    return between.join(fact.row[part] for part in ("subject", "attribute") if fact.row[part] != "value")


def _distance(fact: _Said, question: Question) -> int:
    """How many words the question and the fact's slot don't share."""
    slot = topics(_slot(fact))
    unasked = slot - question.terms if slot & question.topic else set()
    return len(question.terms - fact.statements[0].stated) + len(unasked)


def _fitting(history: list[_Said], question: Question, nearness: dict[str, float]) -> list[_Said]:
    def fit(said: _Said) -> float:
        if said.row.get("outdated") and (said.is_fact or _is_replaced(said.row, question)):
            return 0
        near = nearness.get(said.row["id"], 0)
        return max((question.fit(each, near) for each in said.statements), default=0)

    return _best(history, fit)


def _sharing(history: list[_Said], question: Question) -> list[_Said]:
    """The one or two messages that share most of the question's words, in whichever of their sentences."""
    messages = [each for each in history if not (each.is_fact or each.row.get("outdated"))]
    best = _best(messages, lambda said: question.overlap(said.statements))
    return best if len(best) <= _RARE else []


def _best(history: list[_Said], fit: Callable[[_Said], float]) -> list[_Said]:
    """A fact counts only where no message does, since it repeats one."""
    fits = [(said, fit(said)) for said in history]
    most = max((each for _, each in fits), default=0)
    best = [said for said, each in fits if each == most > 0]
    return [each for each in best if not each.is_fact] or best


def _thread(history: list[_Said], question: Question, found: list[_Said]) -> list[_Said]:
    """What was found, and each later message that may change it, oldest first."""
    thread: list[_Said] = []
    comes_next, heard = False, set[str]()
    for said in history:
        # "No, the exam is on the 16th" corrects what named the exam, whatever came just before it.
        things = {word for each in said.unread for word in each.things}
        if things & heard and things.isdisjoint(topics(" ".join(each.text for each in thread))):
            comes_next = False
        if not said.is_fact:
            heard |= topics(said.text)
        if said in found:
            thread, comes_next = [*(each for each in thread if each.is_fact or not said.is_fact), said], True
        elif said.is_fact or not thread:
            continue
        elif _amends(said, thread, question, comes_next):
            thread, comes_next = [*thread, said], True
        else:  # a correction may follow the answer to a question
            comes_next = not said.statements and (comes_next or bool(question.topic & topics(said.text)))
    return thread


def _amends(said: _Said, thread: list[_Said], question: Question, comes_next: bool) -> bool:
    """Whether it may change what the thread says, as "I quit Tesco" and "actually, three" do."""
    earlier = " ".join(each.text for each in thread).replace("I has", "I have")
    values = topics(" ".join(each.row["value"] for each in thread if each.is_fact))
    corrects = _CORRECTS.search(said.text)
    known = topics(earlier) | question.terms
    restated = (each.subject for each in said.statements if each.subject <= known)
    if corrects and not values and any(subject & question.topic for subject in restated):
        return True  # it gave a fact, which doesn't say whose it is
    for each in said.unread:
        if each.subject & known and each.subject - known - {"new"} and not question.is_answered_by(each):
            return False  # "the door code is now 5521" leaves the gym code as it was
        touches = each.stated & (question.topic - question.names) and (corrects or _CHANGES.search(each.text))
        if corrects and each.subject and each.subject <= topics(earlier):
            return True
        is_news = question.is_answered_by(each) or each.stated & values or touches
        if is_news and question.concerns(each) and each.stated - question.terms:
            return True
    if not said.follows_on:
        return False
    # "I meant Hull, not Leeds" says itself what it corrects.
    if (old := _REPLACES.search(said.text)) and _NAME.search(f"not {old[1]}"):
        return bool(topics(old[1]) & topics(earlier))
    opening = " ".join(said.unread[0].text.lower().split()[:2])
    echoes = (" " in opening and opening in earlier.lower()) or topics(said.text) & topics(earlier)
    is_own_news = said.unread[0].is_of_self and said.text.endswith(" now")
    return (comes_next and not is_own_news) or bool(corrects and echoes)


def _stray_correction(history: list[_Said], fact: _Said) -> str:
    """A later "I switched to Monzo" may replace any name, unless it follows a message that gives one."""
    later = [each for each in history[history.index(fact) :] if each.statements and not each.is_fact]
    stray = [
        said.row
        for before, said in pairwise(later)
        if said.follows_on and _CORRECTS.search(said.text) and _NAME.search(said.text)
        if fact.row["value"][0].isupper() and not _NAME.search(before.text)
    ]
    return f" It may have changed. {cited(stray[-1])}." if stray else ""


def _quoted(thread: list[_Said], question: Question, *, is_sure: bool) -> str:
    """Latest first, so that no correction hides. The first stays, since it names the matter."""
    *earlier, latest = (each.row if each.is_fact else _shortened(each.row, question) for each in thread)
    before = [
        cited(row) if row["kind"] == "fact" else f"“{row['text']}” [{row['id']}]"
        for row in reversed([*earlier[:1], *earlier[1:][1 - _EARLIER_QUOTES :]])
    ]
    if latest["kind"] == "fact":
        opening = f"The closest that I have: {cited(latest)}"
    elif is_sure:
        opening = cited(latest)
    else:
        opening = f"The closest that you told me, on {latest['on']}: “{latest['text']}” [{latest['id']}]"
    more = f" I left out {len(earlier) - len(before)} between those." * (len(earlier) > len(before))
    return f"{opening}." + (f" Before that: {'; '.join(before)}." if before else "") + more


def _asks_for_everything(result: Result, question: Question) -> bool:
    of_self = (
        r"(?i)\b(?:(?:about|of) me|who am I|I (?:\w+ )?(?:tell|told|say|said)|(?:you|u) (?:know|remember))\b"
    )
    is_of_self = re.search(of_self, question.text) and not question.topic - {"far"}
    return bool(is_of_self) or result.content.startswith("The user's latest facts")


def _overview(history: list[_Said]) -> str:
    """The asker's facts that nothing later puts in doubt, then what else they said lately."""
    current = [each for each in history if not each.row.get("outdated")]
    facts = [each for each in current if each.is_fact and each.row["subject"] == "me"]
    sure = [each for each in facts if _thread(history, Question(f"my {_slot(each)}"), [each]) == [each]]
    values = {each.row["value"] for each in sure}
    more = [each for each in current if each.unread or each.values - values]
    return "\n".join(f"- {cited(each.row)}" for each in (*sure, *more[-_OVERVIEW_QUOTES:])) or UNKNOWN


def _is_own(row: Row) -> bool:
    return row["kind"] == "message" and row.get("by") == "me"


def _is_close_text(row: Row, question: Question) -> bool:
    """Whether it is a note, a document or another's message that the search takes to match."""
    if row["kind"] == "fact" or _is_own(row) or not row.get("match"):
        return False
    return question.owners <= topics(f"{row['text']} {row.get('title', '')} {row.get('by', '')}")


def _is_replaced(row: Row, question: Question) -> bool:
    """Whether the part of the message that was asked about no longer holds."""
    return any(asks_for(value, row["text"], question.text) for value in row.get("replaced", []))


def _shortened(row: Row, question: Question) -> Row:
    if len(row["text"]) <= _WHOLE_QUOTE and not row.get("replaced"):
        return row
    return row | {"outdated": False, "text": " ".join(nearest_sentences(row["text"], question.text))}


def _as_asked(row: Row, question: Question) -> Row:
    """If a text is outdated only on another matter, keep just the sentences that were asked about."""
    return row if not row.get("replaced") or _is_replaced(row, question) else _shortened(row, question)


def _joined(rows: list[Row]) -> str:
    return f"{'; '.join(map(cited, rows))}." if rows else ""


def _stale(texts: list[Row]) -> str:
    """Point out an outdated document, so that its owner can update it."""
    stale = [row for row in texts if row["kind"] == "document" and row.get("outdated")]
    return "".join(f" {row['title']} is out of date on this [{row['id']}]." for row in stale[:1])
