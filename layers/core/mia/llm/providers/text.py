"""Thinking and tool calls that a server has left in a reply's text, for want of a parser for its model."""

import re
from typing import Any

from mia.llm.loose import json_spans, read_json
from mia.llm.providers.quirks import Quirks
from mia.llm.providers.wire import tool_call
from mia.llm.types import Part, Request, Text, ToolCall, ToolResult

# A tag in code or in quotation marks is being talked about. Matching these first passes over it.
_QUOTED = r'```.*?```|`[^`\n]+`|"(?:[^"\\\n]|\\.)*+"'
_THINKING = re.compile(r"\s*<(think|thinking)>.*?(?:</\1>\s*|\Z)", re.DOTALL)
_THINK_TAG = re.compile(rf"{_QUOTED}|(?P<opening><think>)|(?P<closing></think>\s*)", re.DOTALL)
_TAGGED_CALL = re.compile(
    rf"""{_QUOTED}|(?P<call>
        <tool_call>(?![ ]+\w).*?(?:</tool_call>|(?=<tool_call>)|\Z)
        | <function=.*?(?:</function>|\Z)
        | \[TOOL_CALLS\].*?(?=\[TOOL_CALLS\]|\Z)
    )""",
    re.DOTALL | re.VERBOSE,
)
_TAGGED_NAME = re.compile(r"""(?:["']name["']\s*:\s*["']|<function=|<tool_call>\s*|CALLS\])([\w-]+)""")
_TAGGED_ARGUMENT = re.compile(r"<parameter=([\w-]+)>\n?(.*?)\n?</parameter>", re.DOTALL)
_CALL_START = re.compile(r"""["']name["']\s*:\s*["']([\w-]+)["']\s*,\s*["'](?:arguments|parameters)["']""")
_EMPTY_FENCE = re.compile(r"```\w*\s*(?:```|\Z)")
# An ending that the next few characters may turn into a tag, JSON, or the fence round a call.
_UNDECIDED = re.compile(r"(?:`+\w*\s*)?(?:</?\w*|[\[{][\[{\s]*\w*\s*)?\Z")
_LONGEST_UNDECIDED = 80

Offered = dict[str, set[str]]
"""The names of each tool's parameters."""


def without_thinking(text: str) -> str:
    """Some chat templates put the opening tag in the prompt, so that only the closing one is sent."""
    if thinking := _THINKING.match(text):
        return text[thinking.end() :]
    start = 0
    for tag in _THINK_TAG.finditer(text):
        if tag["opening"]:
            break
        if tag["closing"]:
            start = tag.end()
    return text[start:]


def has_unopened_thinking(text: str) -> bool:
    return not _THINKING.match(text) and without_thinking(text) != text


def visible_so_far(text: str, request: Request, quirks: Quirks, starts_in_thinking: bool) -> str:
    """The part of an unfinished text that is neither thinking nor a call, and can't turn out to be one."""
    if not quirks.writes_thinking_as_text:
        return text
    if starts_in_thinking and "</think>" not in text:
        return ""
    text = without_thinking(text)
    if quirks.writes_calls_as_text and request.tools:
        text = _before_calls(text, _offered(request))
    undecided = _UNDECIDED.search(text, max(len(text) - _LONGEST_UNDECIDED, 0))
    return text[: undecided.start() if undecided else None].rstrip()


def with_written_calls(text: str, request: Request) -> list[Part]:
    """The text without the calls written in it, and those calls. One that can't be read is malformed."""
    offered = _offered(request)
    found = [(tag[0], _tagged(tag[0], offered)) for tag in _TAGGED_CALL.finditer(text) if tag["call"]]
    found = found or [(span.text, _bare(span.text, offered)) for span in json_spans(text)]
    made: list[ToolCall] = []
    for written, calls in found:
        if calls and not _is_example_or_quote(written, calls, request):
            text = text.replace(written, "", 1)
            made += calls
    return [Text(text=_EMPTY_FENCE.sub("", text).strip() if made else text), *made]


def _offered(request: Request) -> Offered:
    return {tool.name: set(tool.parameters.get("properties", ())) for tool in request.tools}


def _before_calls(text: str, offered: Offered) -> str:
    text = text[: next((tag.start() for tag in _TAGGED_CALL.finditer(text) if tag["call"]), None)]
    for span in json_spans(text):
        if not span.is_closed:
            return text[: -len(span.text)]
        if any(name in span.text for name in offered) and _bare(span.text, offered):
            return text[: text.index(span.text)]
    return text


def _tagged(written: str, offered: Offered) -> list[ToolCall]:
    named = _TAGGED_NAME.search(written)
    name = named[1] if named else "unnamed"
    arguments = _TAGGED_ARGUMENT.findall(written)
    if "<parameter=" in written or ("<function=" in written and "{" not in written):
        is_whole = len(arguments) == written.count("<parameter=") and "</function>" in written
        return [tool_call(None, name, dict(arguments)) if is_whole else _malformed(name)]
    value = read_json(written)
    if named and not named[0].startswith(("'", '"')) and isinstance(value, dict):
        return [tool_call(None, name, value)]  # the name stands before the JSON
    return _calls(value, offered) or [_malformed(name)]


def _bare(written: str, offered: Offered) -> list[ToolCall]:
    """With no tag to go by, JSON is a call only if it has a call's shape and names a tool on offer."""
    value = read_json(written)
    begun = _CALL_START.search(written) if value is None else None
    calls = [_malformed(begun[1])] if begun else _calls(value, offered)
    return calls if any(call.name in offered for call in calls) else []


def _calls(value: Any, offered: Offered) -> list[ToolCall]:
    match value:
        case list():
            return [call for each in value for call in _calls(each, offered)]
        case {"tool_calls": inner} | {"function": dict(inner)}:
            return _calls(inner, offered)
        case {"name": _, "description": _}:
            return []  # a tool's definition
        case {"name": str(name), "arguments": arguments} | {"name": str(name), "parameters": arguments}:
            return [tool_call(None, name, arguments)]
        case dict():  # under any other keys: a tool's name beside an object of that tool's parameters
            return [
                tool_call(None, name, each)
                for name, parameters in offered.items()
                for key, each in value.items()
                if name in (key, *value.values())
                and isinstance(each, dict)
                and each
                and set(each) <= parameters
            ]
    return []


def _malformed(name: str) -> ToolCall:
    """An unreadable call. Its text is dropped, so that no fragment of it is mistaken for arguments."""
    return ToolCall(id="", name=name, malformed="")


def _is_example_or_quote(written: str, calls: list[ToolCall], request: Request) -> bool:
    """The user asked to see such a call, or the model is quoting one from what it was given."""
    given = [part for message in request.messages if message.role == "user" for part in message.parts]
    words = " ".join(part.text for part in given if isinstance(part, Text) and part.spoken).lower()
    if re.search("json|tool_call", words) and all(call.name.lower() in words for call in calls):
        return True
    texts = [part.text for part in given if isinstance(part, Text)]
    texts += [part.content for part in given if isinstance(part, ToolResult)]
    return any(_letters(written) in _letters(text) for text in texts)


def _letters(text: str) -> str:
    """Stored text is shown to the model with JSON's escapes, which a quotation of it lacks."""
    return re.sub(r"\\(?:[nt]|u003[ce])|\W", "", text)
