"""The model for a first run without a key: patterns choose the tools, and answers are quotations."""

import re
from datetime import UTC, datetime

from mia import clock
from mia.language.clauses import asks, clauses
from mia.language.passages import shorten
from mia.language.patterns import lazy_pattern
from mia.language.terms import terms
from mia.llm.offline.answers import EARLIER, UNSURE, answer
from mia.llm.offline.forgetting import forget_follow_up, forget_request
from mia.llm.offline.notes import note_request
from mia.llm.offline.reminders import reminder_answer, reminder_request
from mia.llm.offline.said import corrected, is_read, topics
from mia.llm.offline.scripts import (
    FORGET,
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
from mia.llm.offline.statements import propose, readings
from mia.llm.offline.talk import CORRECTS, HELLO, LISTENING, courtesy, is_idle, respelt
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

I'm a program with no language model yet, so I know only plain English like this, and can't reach other \
apps. `mia setup` connects a model. What you tell me is saved where I run, until you have me forget it."""
_NEEDS_A_MODEL = (
    "I can't do that without a language model. `mia setup` connects one, and “help” lists what I can do."
)
_KEPT = "I've kept that in your own words, and can quote it when you ask."
_ONLY_KEPT = f"{_KEPT} If it was a request, I can't do it without a language model."
_TEMPORARY = "This conversation is temporary, so I change nothing in my memory."

# A plea for help, or a question about Mia and not about what it was told.
_HELP = lazy_pattern(
    r"^\W*(?:I need )?help(?: me)?\W*$|\bhow (?:to|do I) use\b|\bhow (?:does )?(?:this|it) works?\b"
    r"|^(?:wh|how|is|do)\w*\b.*\b(?:my datas?|it private"
    r"|is this(?: \w+)?(?: for\b|\W*$)|this (?:an?|private|safe)\b)"
    r"|\b(?:what|how)\b(?!.*\b(?:I|my|know|remember)\b).*\byou\b.*\b(?:help|do|assist|able|for|work)\b"
    r"|^(?!.*\b(?:I|my|know|remember|recall|tell|have|got)\b)(?:wh\w+|how|are|r|do)\b.* your?\b",
    re.IGNORECASE,
)
_IS_ABLE = lazy_pattern(
    rf"{POLITE}(?:(?:can|do|will) you|(?:how (?:do|can)|can) I)(?: \w+){{1,3}}"
    r" (?:things|stuff|something|an? (?:list|note)|reminders|lists|notes)(?: for me| too| later)?\W*",
    re.IGNORECASE,
)
_SEARCH_WEB = lazy_pattern(
    rf"{POLITE}(?:search (?:the web|the internet|online)(?: for)?|web search):? (.+)", re.I
)
_CONNECTED = lazy_pattern(
    r"\s*how (?:is|are|am) (.{1,200}?) (?:connected|related|linked) (?:to|with) (.{1,200}?)[\s?.!]*", re.I
)
_MAKING = lazy_pattern(
    rf"{POLITE}(?:write|draft|make(?! it| that)|create|ignore|translate|summari[sz]e|calculate|tell me an?)\b"
    r"|(?:can|could|would|will) you (?!(?:\w+ )?(?:tell|re(?:member|call|mind)|show|list|find|check)\b)",
    re.IGNORECASE,
)
_MAY_ORDER = lazy_pattern(
    rf"(?>{POLITE})(?!I |i'?m |we |\w+ed )\w+ (?:me|my|him|her|the|an?|some|up|off|\w+ (?:that|I'?m))\b", re.I
)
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
        earlier = ["", *(each.text for each in request.messages[:start] if each.text)]
        script = _script(_spoken(message), earlier, _today(message), can_keep="store_knowledge" in offered)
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


def _script(words: str, earlier: list[str], today: datetime, *, can_keep: bool) -> Script:
    """`earlier` is what the user and Mia have said in turn."""
    reply = earlier[-1]
    if _IS_ABLE.fullmatch(words) and not re.search(r"(?i)\b(?:my|me|any|have|show|see)\b(?!\W*$)", words):
        return HELP
    opening, _, rest = words.partition(". ")
    if (
        script := note_request(rest if rest and is_idle(opening) and not asks(opening) else words, reply)
    ) and (done := (yield from script)):
        return done
    words = re.sub(r"(?i)(?<=\d)( ?[ap])\.m\.?", r"\1m", respelt(words.replace("’", "'")))
    said = clauses(words)
    if len(words) <= LONGEST_REQUEST and (
        script := reminder_answer(words, earlier[::-2], today)
        or (reminder_request(words, reply, today) if len(said) == 1 else None)
        or forget_follow_up(words, reply)
    ):
        return (yield from script)
    scripts: list[Script] = []
    questions: list[str] = []
    stated = words
    for clause in said[: 20 * _MOST_REQUESTS]:
        is_request = clause.mood != "quotation" and len(clause.text) <= LONGEST_REQUEST
        if is_request and (script := _request(clause.text, reply, today)):
            scripts.append(script)
            stated = stated[: clause.start] + " " * len(clause.text) + stated[clause.end :]
        elif clause.mood in ("question", "request") and not (
            CORRECTS.match(clause.text) or FORGET.match(clause.text)
        ):
            questions.append(clause.text[:LONGEST_REQUEST])
    facts = [each.model_dump(exclude_defaults=True) for each in propose(stated) if can_keep]
    questions = [*filter(terms, questions)] or questions  # not the "When" of "When and where…?"
    replies = yield from _store_and_answer(facts, questions[:_MOST_REQUESTS])
    for script in scripts[:2]:
        replies.append((yield from script))
    replies += ["I did only the first two. Ask for the rest one at a time."] * (len(scripts) > 2)
    if not replies:
        return (yield from _keep(words, can_keep=can_keep))
    if replies[-1].startswith("Noted. ") and not (scripts or questions) and _says_more(words, replies[0]):
        replies[-1] += " I've kept the rest in your own words."
    return "\n\n".join(dict.fromkeys(replies))


def _says_more(words: str, noted: str) -> bool:
    return not is_read(readings(words)) or len(topics(words) - topics(f"{noted} remember live work")) > 1


def _keep(words: str, *, can_keep: bool) -> Script:
    """The reply to words that give no fact. They are stored as a message in any case."""
    polite, corrects = courtesy(words), CORRECTS.search(words)
    may_ask = not polite and re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){1,2}", words)  # "wifi password"
    if corrects or (may_ask and len(terms(words)) > words.count(" ")):
        found = yield from call("answer_from_knowledge", question=words[:LONGEST_REQUEST])
        if can_keep and (row := corrected(found, words)):
            return f"Noted, as a correction of “{shorten(row['text'], 200)}” [{row['id']}]."
        if may_ask and "[" in (known := answer(found, words)) and not known.startswith(UNSURE):
            return known
    if is_idle(words) and (polite or not _MAY_ORDER.match(words)):
        return polite or LISTENING
    if not can_keep:
        return _TEMPORARY
    if polite and polite != HELLO and not re.search(r"\d|\b(?:[Mm]y|I am|I'm)\b", words):
        return polite
    said = [each.text for each in clauses(words) if each.mood != "pleasantry"]
    if polite == HELLO and all(re.search(r"(?i)\byou\b", each) for each in said):
        return HELLO
    kept = _ONLY_KEPT if any(map(_MAY_ORDER.match, said[:1])) and not corrects else _KEPT
    return f"Hello! {kept}" if polite == HELLO else kept


def _request(words: str, reply: str, today: datetime) -> Script | None:
    if script := reminder_request(words, reply, today) or forget_request(words):
        return script
    if web := _SEARCH_WEB.fullmatch(words):
        return _look_up("web_search", query=web[1])
    if ends := _CONNECTED.fullmatch(words):
        return _look_up("path_query", source=ends[1], target=ends[2])
    if re.match(r"(?i)how(?: are| r|'?s| is) (?:you|your day|it going)|what'?s up", words):
        return say(HELLO)
    if _HELP.search(words) and (asks(words) or not re.search(r"(?i)\b(?:asked|said)\b", words)):
        return say(HELP)
    return say(_NEEDS_A_MODEL) if _MAKING.match(words) else None


def _look_up(tool: str, **arguments: str) -> Script:
    return listed((yield from call(tool, **arguments)))


def _store_and_answer(facts: list[dict[str, object]], questions: list[str]) -> Steps[list[str]]:
    stores: list[Call] = [
        ("store_knowledge", {"facts": facts[start : start + _FACTS_A_CALL]})
        for start in range(0, len(facts), _FACTS_A_CALL)
    ]
    searches = [("answer_from_knowledge", {"question": EARLIER.sub("", each)}) for each in questions]
    results = (yield [*stores, *searches]) if stores or searches else []
    answers = [each or HELP for each in map(answer, results[len(stores) :], questions)]
    noted = map(_noted, results[: len(stores)])
    return [*(each for each in noted if each.removeprefix("Noted. ")[:-1] not in "".join(answers)), *answers]


def _noted(result: Result) -> str:
    if result.failed:
        return "I couldn't store all of that."
    return f"Noted. {'; '.join(map(quoted, result.rows))}." if result.rows else _KEPT
