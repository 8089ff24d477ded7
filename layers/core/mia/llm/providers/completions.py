"""Chat Completions: OpenAI's older API, and the one that Mistral and local servers speak."""

import json

from mia.llm.clients import Json
from mia.llm.loose import read_json
from mia.llm.providers.deltas import Accumulator, assembled, joined, merge
from mia.llm.providers.history import FILLER, flagged, paragraphs
from mia.llm.providers.schemas import strict_schema, tool_parameters, with_schema
from mia.llm.providers.text import without_thinking
from mia.llm.providers.wire import Stop, Wire, openai_usage, reply, tool_call
from mia.llm.retry import BROKE_OFF, RetryableError
from mia.llm.types import Message, Part, Reasoning, Reply, Request, Schema, Text, ToolCall, ToolResult, Usage

_STOPS: dict[str, Stop] = {"length": "truncated", "model_length": "truncated", "content_filter": "refused"}
_MESSAGE_FIELDS = {"role", "content", "tool_calls", "refusal", "annotations", "audio", "function_call"}
_CALL_FIELDS = {"id", "type", "function", "index"}
# Google's value for a call that Gemini did not sign.
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


class Completions(Wire):
    resource = "chat.completions"

    def write(self, request: Request) -> Json:
        body: Json = {self.quirks.limit_field: request.max_tokens}
        system, output = request.system, request.output
        if output and self.quirks.forces_tools:
            strict = {"parameters": strict_schema(output), "strict": True} if self.quirks.strict_tools else {}
            body["tools"] = [_tool(output, **strict)]
            body["tool_choice"] = {"type": "function", "function": {"name": output.name}}
        elif output:
            shape = {"name": output.name, "schema": strict_schema(output), "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": shape}
            if self.quirks.needs_schema_in_prompt:
                system = with_schema(system, output)
        elif request.tools:
            body["tools"] = [_tool(tool) for tool in request.tools]
        if "tools" in body and self.quirks.tools_need_reasoning_off:
            body["reasoning_effort"] = "none"
        body["messages"] = [{"role": "system", "content": system}] if system.strip() else []
        for message in request.messages:
            body["messages"] += self._user(message) if message.role == "user" else [_assistant(message)]
        for sent in body["messages"]:
            if sent["role"] == "assistant":
                _meet_demands(sent, self.quirks.demands)
        return body

    def read(self, answer: Json, sent: Json) -> Reply:
        if not answer["choices"] or answer["choices"][0].get("finish_reason") == "error":
            raise RetryableError(BROKE_OFF)
        choice = answer["choices"][0]
        message = choice["message"]
        parts: list[Part] = []
        if attached := _attachments(message):
            parts.append(Reasoning(model=self.origin, block=attached))
        parts.append(Text(text=message.get("refusal") or without_thinking(_text(message.get("content")))))
        for call in message.get("tool_calls") or []:
            parts.append(
                tool_call(call.get("id"), call["function"].get("name"), call["function"].get("arguments"))
            )
        stop: Stop = "refused" if message.get("refusal") else _STOPS.get(choice.get("finish_reason"), "done")
        return reply(parts, _usage(answer.get("usage")), stop)

    def accumulator(self) -> Accumulator:
        return _Chunks()

    def streaming(self) -> Json:
        options = {"stream_options": {"include_usage": True}} if self.quirks.takes_stream_options else {}
        return {"stream": True, **options}

    def _user(self, message: Message) -> list[Json]:
        sent: list[Json] = [
            {"role": "tool", "tool_call_id": part.call_id, "content": flagged(part)}
            for part in message.parts
            if isinstance(part, ToolResult)
        ]
        if text := paragraphs(message):
            if sent and self.quirks.needs_turn_after_results:
                sent.append({"role": "assistant", "content": FILLER})
            sent.append({"role": "user", "content": text})
        return sent


class _Chunks(Accumulator):
    def __init__(self) -> None:
        super().__init__()
        self._message: Json = {}
        self._calls: list[Json] = []
        self._at_index: dict[int | None, Json] = {}
        self._finish_reason: str | None = None
        self._counts: Json | None = None

    def add(self, event: Json) -> None:
        self._counts = event.get("usage") or self._counts
        for choice in (event.get("choices") or [])[:1]:
            delta = dict(choice.get("delta") or {})
            if text := _text(delta.pop("content", None)):
                self.pieces.append(text)
            for call in delta.pop("tool_calls", None) or []:
                self._add_to_call(call)
            delta.pop("index", None)  # some servers copy the choice's into it
            merge(self._message, delta)
            if reason := choice.get("finish_reason"):
                self._finish_reason, self.is_complete = self._finish_reason or reason, True

    def answer(self) -> Json:
        message = assembled(self._message | {"content": joined(self.pieces), "tool_calls": self._calls})
        return {
            "choices": [{"message": message, "finish_reason": self._finish_reason}],
            "usage": self._counts,
        }

    def usage(self) -> Usage:
        return _usage(self._counts)

    def _add_to_call(self, delta: Json) -> None:
        """Servers leave out a call's index, give every call the same one, or repeat its id and name."""
        function = {"name": "", "arguments": ""} | _given(delta.get("function") or {})
        if not isinstance(function["arguments"], str):
            function["arguments"] = json.dumps(function["arguments"])
        call = self._at_index.get(delta.get("index"))
        if call is None and self._calls and not (function["name"] or delta.get("id")):
            call = self._calls[-1]
        if call and function["name"]:
            known = assembled(call)
            if delta.get("id") == known.get("id") and function == known["function"]:
                return  # the whole call once more
            if _is_another_call(delta.get("id"), function, known):
                call = None
        if call is None:
            call = self._at_index[delta.get("index")] = {}
            self._calls.append(call)
        merge(call, delta | {"function": function, "id": None if call.get("id") else delta.get("id")})


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _is_another_call(call_id: str | None, function: Json, known: Json) -> bool:
    name, arguments = known["function"]["name"], known["function"]["arguments"]
    if not name:
        return False
    if function["name"] != name or (call_id and call_id != known.get("id")):
        return True
    return function["arguments"].startswith("{") and isinstance(read_json(arguments), dict)


def _usage(counts: Json | None) -> Usage:
    return openai_usage(counts, "prompt_tokens", "completion_tokens")


def _tool(tool: Schema, **overrides: object) -> Json:
    function = {"name": tool.name, "description": tool.description, "parameters": tool_parameters(tool)}
    return {"type": "function", "function": {**function, **overrides}}


def _attachments(message: Json) -> Json:
    """The fields of the server's own, such as reasoning and signatures, laid out as in the message."""

    def own(fields: Json, standard: set[str]) -> Json:
        return {name: value for name, value in _given(fields).items() if name not in standard}

    on_calls = [own(call, _CALL_FIELDS) for call in message.get("tool_calls") or []]
    return own(message, _MESSAGE_FIELDS) | ({"tool_calls": on_calls} if any(on_calls) else {})


def _assistant(message: Message) -> Json:
    sent: Json = {"role": "assistant", "content": paragraphs(message)}
    for part in message.parts:
        if isinstance(part, Reasoning):
            sent |= part.block
    on_calls = iter(sent.pop("tool_calls", []))
    if message.calls:
        sent["tool_calls"] = [_call(call) | next(on_calls, {}) for call in message.calls]
    return sent


def _meet_demands(sent: Json, demands: frozenset[str]) -> None:
    """Add placeholders for reasoning fields that the server requires but the stored history lacks."""
    if "reasoning_content" in demands:
        sent["reasoning_content"] = sent.get("reasoning_content") or FILLER
    if "thought_signature" in demands and "tool_calls" in sent:
        sent["tool_calls"][0].setdefault("extra_content", _UNSIGNED)


def _call(call: ToolCall) -> Json:
    """Malformed arguments go back as an empty object, since servers parse the history's calls."""
    arguments = json.dumps(call.arguments, ensure_ascii=False, sort_keys=True)
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}}


def _text(content: str | list[Json] | None) -> str:
    """Without the thinking, which Mistral sends as chunks of another type."""
    if isinstance(content, list):
        return "".join(chunk["text"] for chunk in content if chunk["type"] == "text")
    return content or ""
