"""Chat Completions, as OpenAI, Mistral and a plain local server each speak it."""

import re
from collections.abc import Iterator
from uuid import uuid4

from tests.support.apis import rules
from tests.support.apis.rules import Json, forbid, require, text_of, tokens
from tests.support.apis.streams import SSE, Words, halves, sse
from tests.support.script import Call, Fail, Seen, Turn

STOPS = {"done": "stop", "truncated": "length", "refused": "content_filter"}
MISTRAL_FIELDS = {"model", "messages", "max_tokens", "tools", "tool_choice", "response_format", "stream"}
MISTRAL_FIELDS |= {"temperature", "top_p", "stop", "n", "parallel_tool_calls", "random_seed"}


def gpt_version(model: str) -> float:
    named = re.match(r"gpt-(\d+(?:\.\d+)?)", model)
    require(named, f"The model `{model}` does not exist", 404)
    return float(named[1])


class Completions:
    """A local server: lenient, and like llama.cpp it ignores a named tool_choice."""

    content_type = SSE
    always_counts = False

    def __init__(self, body: Json):
        self.body, self.streams = body, bool(body.get("stream"))
        self.tools = [tool["function"] for tool in body.get("tools", [])]
        self.format = body.get("response_format", {}).get("json_schema")
        self.forced = None

    def read(self) -> Seen:
        messages = self.body["messages"]
        system = [message for message in messages if message["role"] in ("system", "developer")]
        turns = [self._turn(message) for message in messages if message not in system]
        rules.check_pairing(turns)
        rules.check_tools([(tool["name"], tool["parameters"]) for tool in self.tools])
        require(self.body.get("tools") != [], "tools must not be an empty array")
        require(self.tools or "tool_choice" not in self.body, "tool_choice needs tools")
        require(self.streams or "stream_options" not in self.body, "stream_options needs stream")
        self.check(turns)
        free = not self.forced and self.body.get("tool_choice") != "none"
        return Seen(
            "\n\n".join(text_of(message["content"]) for message in system),
            turns,
            [tool["name"] for tool in self.tools if free],
            self.format["name"] if self.format else self.forced,
            self.body,
        )

    def check(self, turns: list[Turn]) -> None:
        forbid(self.body, {"max_completion_tokens", "store", "reasoning_effort"})

    def call_id(self) -> str:
        return f"functions.call:{uuid4().hex}"  # a shape that no other provider accepts

    def answer(self, step: Call) -> Json:
        message = {"role": "assistant", "content": step.text or None}
        if step.calls:
            message["tool_calls"] = [
                {
                    "id": self.call_id(),
                    "type": "function",
                    "function": {"name": name, "arguments": rules.as_json(arguments)},
                }
                for name, arguments in step.calls
            ]
        finish = "tool_calls" if step.calls and step.stop == "done" and not self.forced else STOPS[step.stop]
        return {
            "id": f"chatcmpl-{uuid4().hex}",
            "object": "chat.completion",
            "model": self.body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {"prompt_tokens": tokens(self.body), "completion_tokens": tokens(message)},
        }

    def stream(self, answer: Json, words: Words) -> Iterator[bytes]:
        [choice] = answer["choices"]
        head = {
            "id": answer["id"],
            "object": "chat.completion.chunk",
            "model": answer["model"],
            "usage": None,
        }

        def chunk(delta: Json, finish: str | None = None, **fields: Json) -> bytes:
            return sse(head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]} | fields)

        yield chunk({"role": "assistant", "content": ""})
        for word in words(choice["message"]["content"] or ""):
            yield chunk({"content": word})
        for index, call in enumerate(choice["message"].get("tool_calls", [])):
            for delta in self.call_deltas(call):
                yield chunk({"tool_calls": [{"index": index, **delta}]})
        yield chunk({}, choice["finish_reason"], **({"usage": answer["usage"]} if self.always_counts else {}))
        if self.body.get("stream_options", {}).get("include_usage"):
            yield sse(head | {"choices": [], "usage": answer["usage"]})
        yield sse("[DONE]")

    def call_deltas(self, call: Json) -> list[Json]:
        opening = call | {"function": call["function"] | {"arguments": ""}}
        return [
            opening,
            *({"function": {"arguments": half}} for half in halves(call["function"]["arguments"])),
        ]

    def error(self, fail: Fail) -> bytes:
        kind = {400: "invalid_request_error", 429: "rate_limit_exceeded"}.get(fail.status, "server_error")
        return sse({"error": {"message": fail.message, "type": kind, "code": fail.code}})

    def _turn(self, message: Json) -> Turn:
        text = text_of(message.get("content"))
        if message["role"] == "tool":
            return Turn("tool", results=((message["tool_call_id"], text),))
        calls = message.get("tool_calls")
        require(calls != [], "tool_calls must not be an empty array")
        require(text or calls, "a message must have content or tool_calls")
        for function in (call["function"] for call in calls or []):
            require(rules.TOOL_NAME.fullmatch(function["name"]), f"invalid name {function['name']}")
            require(isinstance(function["arguments"], str), "arguments must be a string")
        return Turn(message["role"], text, tuple(call["id"] for call in calls or []))


class HostedCompletions(Completions):
    def __init__(self, body: Json):
        super().__init__(body)
        if isinstance(choice := body.get("tool_choice"), dict):
            self.forced = choice["function"]["name"]
        for message in body["messages"]:
            forbid(message, {"reasoning_content"})


class OpenAICompletions(HostedCompletions):
    def check(self, turns: list[Turn]) -> None:
        model, effort = self.body["model"], self.body.get("reasoning_effort")
        version = gpt_version(model)
        forbid(self.body, {"max_tokens", *rules.SAMPLING} if version >= 5 else {"reasoning_effort"})
        always_reasons = "astra" in model or ("sol" in model and version >= 6.1)
        require(effort != "none" or not always_reasons, f"{model} does not support reasoning_effort none")
        if self.tools and version >= 5.4:
            require(effort == "none", "function tools with reasoning are not supported: use /v1/responses")
        require(all(len(call) <= 40 for turn in turns for call in turn.calls), "a tool call id is too long")
        for shape in (*self.tools, self.format or {}):
            if shape.get("strict"):
                rules.check_openai_strict(shape.get("parameters") or shape["schema"])

    def call_id(self) -> str:
        return f"call_{uuid4().hex[:24]}"


class MistralCompletions(HostedCompletions):
    always_counts = True

    def call_deltas(self, call: Json) -> list[Json]:
        return [call]

    def check(self, turns: list[Turn]) -> None:
        forbid(self.body, self.body.keys() - MISTRAL_FIELDS, 422)
        for call in (call for turn in turns for call in turn.calls):
            require(re.fullmatch(r"[A-Za-z0-9]{9}", call), f"tool call id {call} must be nine alphanumerics")
        roles = " ".join(turn.role for turn in turns)
        require("tool user" not in roles, "unexpected role 'user' after role 'tool'")
        require(turns[-1].role != "assistant", "expected last role user or tool")

    def call_id(self) -> str:
        return uuid4().hex[:9]
