"""The model for a first run without a key: patterns choose the tools, and answers are quotations."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from mia.language.clauses import clauses
from mia.language.patterns import lazy_pattern
from mia.language.questions import asks_for, nearest_sentences
from mia.llm.offline.statements import is_verb, propose
from mia.llm.types import Message, ModelError, Reply, Request, Text, ToolCall, ToolResult, Usage

NAME = "offline"
NOTICE = (
    "No model key is set, so Mia is using its offline model, which knows only plain English statements,"
    " questions and notes. For the rest, set ANTHROPIC_API_KEY, OPENAI_API_KEY or MISTRAL_API_KEY,"
    " or MIA_MODEL=compatible:NAME with MIA_BASE_URL for a local server such as Ollama."
)

Call = tuple[str, dict[str, Any]]
Row = dict[str, Any]

_POLITE = r"\s*(?:(?:can|could|would) you )?(?:please )?"
_WRITE_NOTE = lazy_pattern(
    rf"{_POLITE}(?:note(?= ?:)"
    r"|(?:write|save|make|take|add|create)(?: me| down)? (?:an? |this |the )?(?:new )?note\b)"
    r"(?: (?:titled|called|named) (?:[\"“'](?P<quoted>.+?)[\"”']|(?P<title>.+?)(?=:| saying | with ))"
    r"| (?:about|on|for) (?P<topic>[^:]{1,60})(?=:))?"
    r"(?: (?:that says|saying|with(?: the)?(?: content| text)?|that|about|to(?: self)?)\b)?"
    r"(?: ?[:,]| -)?(?P<content>.*)",
    re.IGNORECASE | re.DOTALL,
)
_READ_NOTES = lazy_pattern(
    rf"{_POLITE}(?:read|show|list|find|open|what(?: are| is in|'s in)?|which)(?: me)?(?: all)?(?: my| the)?"
    r" (?:(?P<title>[\w -]+?) )??notes?(?: do I have)?"
    r"(?: (?:tagged (?P<tag>.+?)|(?:titled|called) (?P<named>.+?)|(?:about|on|for|with) (?P<query>.+?)))?\W*",
    re.IGNORECASE,
)
_SEARCH_WEB = lazy_pattern(
    rf"{_POLITE}(?:search (?:the web|the internet|online)(?: for)?|web search):? (.+)", re.I
)
_FORGET = lazy_pattern(rf"{_POLITE}(?:forget|erase|delete)(?: everything)?(?: about| that)? (.+?)\W*", re.I)
_CONNECTED = lazy_pattern(
    r"\s*how (?:is|are|am) (.{1,200}?) (?:connected|related|linked) (?:to|with) (.{1,200}?)[\s?.!]*", re.I
)
# What makes a question ask for a value that no longer holds. No record has these words.
_EARLIER = lazy_pattern(
    r" (?:before(?: that| [A-Z][\w -]{0,80})?(?=\W*$)|used? to(?= \w)|previous(?:ly)?\b|former(?:ly)?\b)"
)
_LONGEST_REQUEST = 500  # a longer message is no such request, and the patterns would be slow on it
_UNKNOWN = "I don't know that yet. Tell me, and I'll remember it."


class OfflineModel:
    name = NAME

    def complete(self, request: Request) -> Reply:
        if request.output:
            raise ModelError("The offline model gives no structured answers.")
        start = max(n for n, each in enumerate(request.messages) if _spoken(each))
        words, since = _spoken(request.messages[start]), request.messages[start + 1 :]
        offered = {each.name for each in request.tools}
        wanted = [] if since else list(_calls(words))
        calls = [
            ToolCall(id=f"call_{start}_{n}", name=name, arguments=a) for n, (name, a) in enumerate(wanted)
        ]
        if calls := [each for each in calls if each.name in offered]:
            return Reply(Message(role="assistant", parts=[*calls]), Usage())
        text = _report(since, words) or (_not_offered(wanted[0][0]) if wanted else _small_talk(words))
        return Reply(Message(role="assistant", parts=[Text(text=text)]), Usage())


def _spoken(message: Message) -> str:
    return "".join(part.text for part in message.parts if isinstance(part, Text) and part.spoken)


def _calls(words: str) -> Iterator[Call]:
    request = words if len(words) <= _LONGEST_REQUEST else ""
    if note := _WRITE_NOTE.fullmatch(words):
        if content := note["content"].strip():
            title = note["quoted"] or note["title"] or note["topic"] or " ".join(content.split()[:6])
            yield "write_note", {"title": title[:100], "content": content}
    elif notes := _READ_NOTES.fullmatch(request):
        filters = {"title": notes["title"] or notes["named"], "tag": notes["tag"], "query": notes["query"]}
        yield "read_notes", {name: value.strip("\"'") for name, value in filters.items() if value}
    elif web := _SEARCH_WEB.fullmatch(words):
        yield "web_search", {"query": web[1]}
    elif ends := _CONNECTED.fullmatch(request):
        yield "path_query", {"source": ends[1], "target": ends[2]}
    elif unwanted := _FORGET.fullmatch(request):
        yield from (("forget", each) for each in _to_forget(unwanted[1]))
    else:
        facts = [each.model_dump(exclude_defaults=True) for each in propose(words)]
        for start in range(0, len(facts), 50):
            yield "store_knowledge", {"facts": facts[start : start + 50]}
        for clause in [each for each in clauses(words) if each.mood in ("question", "request")][:5]:
            if not _wants_change(clause.text):
                yield "answer_from_knowledge", {"question": _EARLIER.sub("", clause.text)[:2000]}


def _not_offered(tool: str) -> str:
    if tool == "web_search":
        return "Web search is not set up here."
    return "This conversation is temporary, so I change nothing in my memory."


def _to_forget(words: str) -> list[dict[str, str]]:
    """A whole statement, "my bank", "Tove's nickname" or "Tove"."""
    if stated := propose(words):
        return [each.model_dump(include={"subject", "attribute", "value"}) for each in stated]
    owned = re.fullmatch(r"(.+)['’]s (.+)", words) or re.fullmatch(r"(my) (.+)", words, re.IGNORECASE)
    return [{"subject": owned[1], "attribute": owned[2]} if owned else {"subject": words}]


def _wants_change(words: str) -> bool:
    return bool(re.match(rf"{_POLITE}(?:forget|delete|erase|write|draft|make|create|ignore)\b", words, re.I))


def _small_talk(words: str) -> str:
    moods = {clause.mood for clause in clauses(words)}
    if _WRITE_NOTE.fullmatch(words):
        return "What should the note say? Try “Write a note: buy milk”."
    if moods <= {"pleasantry"}:
        thanked = re.search(r"thank|cheers", words, re.IGNORECASE)
        return "You're welcome." if thanked else "Hello! Tell me something to remember, or ask what I know."
    if moods & {"question", "request"}:
        return "I can't do that without a language model."
    return "I read no fact in that, though you can search for the message. Try the form “the … is …”."


def _report(messages: Sequence[Message], words: str) -> str:
    calls = {call.id: call for message in messages for call in message.calls}
    results = [part for message in messages for part in message.parts if isinstance(part, ToolResult)]
    said = list(dict.fromkeys(_sentence(calls[result.call_id], result, words) for result in results))
    repeated = [each for each in said[:-1] if each.removeprefix("Noted. ").rstrip(".") in said[-1]]
    return "\n\n".join(each for each in said if each not in repeated)


def _sentence(call: ToolCall, result: ToolResult, words: str) -> str:
    tool = call.name
    rows: list[Row] = [json.loads(line) for line in result.content.splitlines() if line.startswith('{"id":')]
    if result.is_error:
        tasks = {"store_knowledge": "store all of that", "write_note": "save the note"}
        return f"I couldn't {tasks.get(tool, 'look that up')}."
    if tool == "store_knowledge":
        return f"Noted. {'; '.join(map(_quote, rows))}." if rows else "I had no such fact."
    if tool == "forget":
        if shared := re.search(r"only in the shared space ([\w-]+)", result.content):
            return f"I can't forget that here, since I read it in the shared space {shared[1]}."
        return "I can forget that." if rows else "I have no such fact. `mia facts` lists what I know."
    if tool == "write_note":
        return f"Saved the note “{rows[0]['title']}”."
    if tool == "answer_from_knowledge" and not result.content.startswith("The user's latest facts"):
        close = [row for row in rows if row.get("match")]
        facts = [row for row in close if row["kind"] == "fact"]
        if facts and call.arguments["question"] not in words and _EARLIER.search(words):
            close = [row for row in facts if row.get("outdated")]
        if close:
            return _answer([_as_asked(row, call.arguments["question"]) for row in close])
        return (
            "Search is unavailable, so I can't look." if result.content.startswith("Search is") else _UNKNOWN
        )
    return "\n".join(f"- {_quote(row)} [{row['id']}]" for row in rows) or "I found nothing that matches."


def _as_asked(row: Row, question: str) -> Row:
    """If a text is outdated only on another matter, keep just the sentences that were asked about."""
    replaced = row.get("replaced", [])
    if not replaced or any(asks_for(value, row["text"], question) for value in replaced):
        return row
    return row | {"outdated": False, "text": " ".join(nearest_sentences(row["text"], question))}


def _answer(rows: list[Row]) -> str:
    """The best evidence that still holds; for a fact, with the other values of its slot."""
    best = next((row for row in rows if not row.get("outdated")), rows[0])
    alike = ("subject", "attribute", "outdated")
    slot = [row for row in rows if all(row.get(each) == best.get(each) for each in alike)]
    quoted = slot if best["kind"] == "fact" else [best]
    # Point out an outdated document, so that its owner can update it.
    stale = [row for row in rows if row["kind"] == "document" and row.get("outdated") and row is not best]
    warning = "".join(f" {row['title']} is out of date on this [{row['id']}]." for row in stale[:1])
    return "; ".join(f"{_quote(row)} [{row['id']}]" for row in quoted) + "." + warning


def _quote(row: Row) -> str:
    if row["kind"] == "fact":
        said = _fact(row["subject"], row["attribute"], row["value"])
    else:
        by = "You" if row.get("by") == "me" else row.get("by")
        lead = f"{by} said on {row['on']}" if row["kind"] == "message" else row.get("title")
        said = f"{lead}: “{row['text']}”"
    if row.get("valid"):
        said += f" ({row['valid']})"
    return f"No longer so: {said}" if row.get("outdated") else said


def _fact(subject: str, attribute: str, value: str) -> str:
    name = re.sub(r"^my ", "Your ", subject)
    if attribute == "value":
        return f"{name} is {value}"
    if not is_verb(attribute):
        return f"Your {attribute} is {value}" if subject == "me" else f"{name}'s {attribute} is {value}"
    if subject == "me":
        return f"You {'have' if attribute == 'has' else attribute.removesuffix('s')} {value}"
    return f"{name} {attribute} {value}"
