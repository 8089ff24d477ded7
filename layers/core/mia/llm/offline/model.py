"""The model for a first run without a key: patterns choose the tools, and answers are quotations."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise

from mia import clock
from mia.language.clauses import Clause, asks, clauses
from mia.language.patterns import lazy_pattern
from mia.llm.offline.answers import EARLIER, answer, meant_by
from mia.llm.offline.notes import note_request
from mia.llm.offline.reminders import reminder_request, zone_given
from mia.llm.offline.scripts import (
    LONGEST_REQUEST,
    POLITE,
    Call,
    Result,
    Script,
    Steps,
    call,
    listed,
    quoted,
    say,
)
from mia.llm.offline.statements import propose
from mia.llm.offline.talk import HELLO, LISTENING, courtesy, greets, is_fragment, respelt
from mia.llm.offline.topics import Question, topics
from mia.llm.types import Message, ModelError, Reply, Request, Text, ToolCall, ToolResult, Usage

NAME = "offline"
NOTICE = (
    "No model key is set, so Mia is using its offline model, which knows only plain English. Say “help” for"
    " what it can do. `mia setup` connects a real model, from a provider or a local server such as Ollama."
)
HELP = """\
I'm Mia. I remember what you tell me, and show where each answer comes from. Try:

- “I live in Ghent”, and later “Where do I live?” or “What do you know about me?”
- “Remind me tomorrow at 9 to call Sam”, “What are my reminders?”
- “Add milk to my shopping list”, “What's on my shopping list?”
- “Write a note: the spare key is with Jo”, “Show my notes”
- “Forget where I live”

I'm running without a language model, so I know only plain English like this. `mia setup` connects one."""
_NEEDS_A_MODEL = (
    "I can't do that without a language model. `mia setup` connects one, and “help” lists what I can do."
)
_KEPT = "I've kept that in your own words, and can quote it when you ask."
_ONLY_KEPT = f"{_KEPT} If it was a request, I can't do it without a language model."
_TEMPORARY = "This conversation is temporary, so I change nothing in my memory."

# A plea for help, or a question about Mia and not about what it was told.
_HELP = lazy_pattern(
    rf"{POLITE}(?:(?:I need )?help(?: me)?(?: please)?|(?:what|how)\b.* (?:this|I ask|I say)(?: work| for)?"
    r"|(?!.*\b(?:I|my|know|remember|recall|tell|have|got)\b)"
    r"(?:wh|how|are|r|do|is)\w*\b.* (?:your?|ur?)\b.*)\W*",
    re.IGNORECASE,
)
_HELP_WITHIN = lazy_pattern(
    r"\b(?:what|how)\b(?!.*\b(?:I|my|know|remember)\b).{0,40}\b(?:you|u)\b.{0,30}\b(?:help|do)\b", re.I
)
_SEARCH_WEB = lazy_pattern(
    rf"{POLITE}(?:search (?:the web|the internet|online)(?: for)?|web search):? (.+)", re.I
)
_FORGET = lazy_pattern(
    rf"{POLITE}(?:forget|erase|delete)(?: everything| what I (?:said|told you))?(?: about| that)?"
    r" (.+?)(?:,? please)?\W*",
    re.IGNORECASE,
)
_POINTER = "it|that|this"
_CONNECTED = lazy_pattern(
    r"\s*how (?:is|are|am) (.{1,200}?) (?:connected|related|linked) (?:to|with) (.{1,200}?)[\s?.!]*", re.I
)
_MAKING = lazy_pattern(
    rf"{POLITE}(?:write|draft|make|create|ignore|translate|summari[sz]e|calculate|tell me an?)\b"
    r"|(?:can|could|would|will) you "
    r"(?!(?:please )?(?:tell|re(?:member|call|mind)|show|list|find|give|check)\b)",
    re.IGNORECASE,
)
_HAS_A_SUBJECT = lazy_pattern(
    r"^(?:(?:\w+,? )?(?:I|im|ive|we)|my|our|the|s?he|its?)\b|\b(?:is|are|was|has)\b"
    r"|^(?!\w+ an? ).*\d|^(?:actually|\w+ \w+s) ",
    re.I,
)
_MAKE_IT = lazy_pattern(r"make (?:it|that) ", re.IGNORECASE)
_SLOT = ("subject", "attribute", "value")
_MOST_REQUESTS = 5
_FACTS_A_CALL = 50


class OfflineModel:
    name = NAME

    def complete(self, request: Request) -> Reply:
        """Plays the message's script from its start, with the results that the turn has so far."""
        if request.output:
            raise ModelError("The offline model gives no structured answers.")
        start = max(n for n, each in enumerate(request.messages) if _spoken(each))
        message, offered = request.messages[start], {each.name for each in request.tools}
        earlier = [each.text for each in request.messages[:start] if each.text]
        script = _script(
            respelt(_spoken(message)), earlier, _today(message), can_keep="store_knowledge" in offered
        )
        rounds = list(filter(None, map(_results, request.messages[start + 1 :])))
        try:
            wanted = next(script)
            for results in rounds:
                wanted = script.send(results)
        except StopIteration as end:
            return _saying(end.value)
        if missing := [name for name, _ in wanted if name not in offered]:
            return _saying(_not_offered(missing[0]))
        calls = [
            ToolCall(id=f"call_{start}_{len(rounds)}_{n}", name=name, arguments=arguments)
            for n, (name, arguments) in enumerate(wanted)
        ]
        return Reply(Message(role="assistant", parts=[*calls]), Usage())


def _saying(text: str) -> Reply:
    return Reply(Message(role="assistant", parts=[Text(text=text)]), Usage())


def _spoken(message: Message) -> str:
    return "".join(part.text for part in message.parts if isinstance(part, Text) and part.spoken)


def _results(message: Message) -> list[Result]:
    return [Result(part.content, part.is_error) for part in message.parts if isinstance(part, ToolResult)]


def _today(message: Message) -> datetime:
    """The day in the user's zone, which the prompt gives."""
    day = re.search(r"^It is \w+ (\d{4}-\d\d-\d\d)", message.text, re.MULTILINE)
    return datetime.fromisoformat(day[1]).replace(tzinfo=UTC) if day else clock.now()


def _not_offered(tool: str) -> str:
    return "Web search is not set up here." if tool == "web_search" else _TEMPORARY


def _script(words: str, earlier: Sequence[str], today: datetime, *, can_keep: bool) -> Script:
    said = clauses(words)
    # A note's text, or a list's, may hold sentences of any kind.
    is_one = len(said) <= 1 or re.match(r"[^.!?]*(?::|\bnote\b)", words) or zone_given(words, earlier)
    if is_one and (script := _request(words, earlier, today)):
        return (yield from script)
    if reply := courtesy(words):
        return reply
    if (unwanted := _pointed_at(said)) and not reminder_request(said[-1].text, earlier, today):
        return (yield from _forget(unwanted))
    if len(said) == 1 and said[0].mood == "statement" and is_fragment(words) and not propose(words):
        # Bare words such as "wifi password" may ask.
        found = answer((yield from call("answer_from_knowledge", question=words)), words)
        return found if "[" in found and Question(words).topic <= topics(found) else LISTENING
    scripts: list[Script] = []
    questions: list[str] = []
    stated = words
    for clause in said[: 20 * _MOST_REQUESTS]:
        if clause.mood != "quotation" and (script := _request(clause.text, earlier, today)):
            scripts.append(script)
            stated = stated[: clause.start] + " " * len(clause.text) + stated[clause.end :]
        elif clause.mood in ("question", "request") and not _MAKING.match(clause.text):
            questions.append(clause.text[:LONGEST_REQUEST])
    facts = [each.model_dump(exclude_defaults=True) for each in propose(stated) if can_keep]
    replies = yield from _store_and_answer(facts, questions[:_MOST_REQUESTS])
    for script in scripts[:2]:
        replies.append((yield from script))
    replies += ["I did only the first two. Ask for the rest one at a time."] * (len(scripts) > 2)
    if replies:
        return "\n\n".join(dict.fromkeys(replies))
    if any(each.mood in ("question", "request") and not _MAKE_IT.match(each.text) for each in said):
        return _NEEDS_A_MODEL
    if not can_keep:
        return _TEMPORARY
    if greets(words):
        is_chat = all(courtesy(each.text) or re.search(r"(?i)\byou\b", each.text) for each in said)
        return HELLO if is_chat else f"Hello! {_KEPT}"
    return _KEPT if any(_HAS_A_SUBJECT.search(each.text) for each in said) else _ONLY_KEPT


def _pointed_at(said: Sequence[Clause]) -> str:
    """What "forget it" means, where the sentence before it says."""
    for before, clause in pairwise(said[:_MOST_REQUESTS]):
        asked = clause.mood != "quotation" and _FORGET.fullmatch(clause.text[:LONGEST_REQUEST])
        if asked and re.fullmatch(_POINTER, asked[1], re.IGNORECASE) and before.mood != "pleasantry":
            return before.text[:LONGEST_REQUEST].rpartition(" about ")[2].strip(".!?")
    return ""


def _request(words: str, earlier: Sequence[str], today: datetime) -> Script | None:
    if len(words) > LONGEST_REQUEST:
        return note_request(words)
    if _HELP.fullmatch(words) and not courtesy(words):
        return say(HELP)
    plain = words.replace("’", "'").strip()
    if script := reminder_request(plain, earlier, today) or note_request(
        words.strip() if ":" in words else plain, earlier
    ):
        return script
    if web := _SEARCH_WEB.fullmatch(words):
        return _look_up("web_search", query=web[1])
    if ends := _CONNECTED.fullmatch(words):
        return _look_up("path_query", source=ends[1], target=ends[2])
    if unwanted := _FORGET.fullmatch(words):
        return _forget(unwanted[1])
    return say(HELP) if _HELP_WITHIN.search(words) and (asks(words) or " can " in words) else None


def _look_up(tool: str, **arguments: str) -> Script:
    return listed((yield from call(tool, **arguments)))


def _store_and_answer(facts: list[dict[str, object]], questions: list[str]) -> Steps[list[str]]:
    stores: list[Call] = [
        ("store_knowledge", {"facts": facts[start : start + _FACTS_A_CALL]})
        for start in range(0, len(facts), _FACTS_A_CALL)
    ]
    searches = [("answer_from_knowledge", {"question": EARLIER.sub("", each)}) for each in questions]
    results = (yield [*stores, *searches]) if stores or searches else []
    answers = list(map(answer, results[len(stores) :], questions))
    noted = map(_noted, results[: len(stores)])
    return [*(each for each in noted if each.removeprefix("Noted. ")[:-1] not in "".join(answers)), *answers]


def _noted(result: Result) -> str:
    if result.failed:
        return "I couldn't store all of that."
    return f"Noted. {'; '.join(map(quoted, result.rows))}." if result.rows else _KEPT


def _forget(words: str) -> Script:
    if re.fullmatch(rf"(?i){_POINTER}|everything|all(?: of it)?", words):
        return "Say what to forget, as in “Forget where I live”. `mia forget --all` erases everything."
    results = []
    if not re.match(r"(?i)(?:where|what|who|when|which|how) ", words):
        results = yield [("forget", each) for each in _named(words)]
    found = yield from call("answer_from_knowledge", question=words)
    rows = meant_by(found, words)
    facts = [{part: row[part] for part in _SLOT} for row in rows if row["kind"] == "fact"]
    messages = [{"message_ids": ids}] if (ids := [row["id"] for row in rows if row["kind"] != "fact"]) else []
    if any(each.rows or "shared space" in each.content for each in results):
        more = messages if facts else []  # these corrected the facts
    elif not (more := [*facts, *messages]) and not found.failed:
        return "I have no such fact. `mia facts` lists what I know."
    if more:
        results += yield [("forget", each) for each in more]
    if shared := re.search(r"only in the shared space ([\w-]+)", "".join(each.content for each in results)):
        return f"I can't forget that here, since I read it in the shared space {shared[1]}."
    return "I can forget that." if any(each.rows for each in results) else "I couldn't look that up."


def _named(words: str) -> list[dict[str, str]]:
    """A whole statement, "my bank", "Tove's nickname" or "Tove"."""
    if stated := propose(words):
        return [each.model_dump(include=set(_SLOT)) for each in stated]
    owned = re.fullmatch(r"(.+)['’]s (.+)", words) or re.fullmatch(r"(my) (.+)", words, re.IGNORECASE)
    return [{"subject": owned[1], "attribute": owned[2]} if owned else {"subject": words}]
