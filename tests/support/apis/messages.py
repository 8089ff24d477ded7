"""Anthropic's Messages API, directly and through Bedrock."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from uuid import uuid4

from tests.support.apis import rules
from tests.support.apis.rules import Json, forbid, require, sign, text_of, tokens
from tests.support.apis.streams import AWS_EVENTS, SSE, Words, aws_error, aws_event, halves, sse
from tests.support.script import Call, Fail, Seen, Turn

STOPS = {"done": "end_turn", "truncated": "max_tokens", "refused": "refusal"}
CONSTRAINTS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
CONSTRAINTS |= {"minLength", "maxLength", "maxItems"}


def blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def uncached(value):
    """Moving a cache breakpoint doesn't change the prompt."""
    if isinstance(value, dict):
        return {key: uncached(item) for key, item in value.items() if key != "cache_control"}
    return [uncached(item) for item in value] if isinstance(value, list) else value


class Messages:
    def __init__(self, body: Json, model: str, *, bedrock: bool = False, streams: bool):
        self.body, self.model, self.bedrock = body, model, bedrock
        self.streams, self.content_type = streams, AWS_EVENTS if bedrock else SSE
        named = re.search(r"claude-([a-z]+)-(\d)(?:-(\d)(?!\d))?", model)
        require(named, f"model: {model}", 404)
        family, version = named[1], (int(named[2]), int(named[3] or 0))
        self.thinks = version >= (5, 0)
        self.takes_effort = version >= {"opus": (4, 5), "sonnet": (4, 6)}.get(family, (5, 0))
        self.binds_thinking = version >= ((5, 1) if family in ("fable", "mythos") else (5, 5))
        self.refuses_forcing = self.binds_thinking and family != "haiku"
        self.choice = body.get("tool_choice", {"type": "auto"})
        self.format = body.get("output_config", {}).get("format")

    def read(self) -> Seen:
        turns = [self._turn(message) for message in self.body["messages"]]
        rules.check_pairing(turns)
        require(turns[0].role == "user", "the first message must use the user role")
        require(turns[-1].role == "user" or not self.thinks, "this model does not support prefill")
        self._check_settings()
        self._check_tools(turns)
        self._check_thinking()
        offered = [tool["name"] for tool in self.body.get("tools", []) if self.choice["type"] == "auto"]
        schema = self.format["schema"].get("title", "untitled") if self.format else self.choice.get("name")
        return Seen(text_of(self.body.get("system")), turns, offered, schema, self.body)

    def answer(self, step: Call) -> Json:
        content, stop = [], STOPS[step.stop]
        if self.thinks and self.choice["type"] != "tool":
            thought = f"Thinking, {uuid4().hex}."
            signature = self._signature(thought, len(self.body["messages"]))
            content.append({"type": "thinking", "thinking": thought, "signature": signature})
        if step.text:
            content.append({"type": "text", "text": step.text})
        for name, arguments in step.calls:
            try:
                parsed = json.loads(rules.as_json(arguments))
            except ValueError:  # this API never sends broken JSON: it reports a cut-off call
                parsed, stop = {}, "max_tokens"
            content.append({"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": name, "input": parsed})
        system = blocks(self.body.get("system", []))
        cached = tokens(system) if any("cache_control" in block for block in system) else 0
        return {
            "id": f"msg_{uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": self.model,
            "content": content,
            "stop_reason": "tool_use" if step.calls and stop == "end_turn" else stop,
            "usage": {
                "input_tokens": tokens(self.body) - cached,
                "cache_read_input_tokens": cached,
                "cache_creation_input_tokens": 0,
                "output_tokens": tokens(content),
            },
        }

    def stream(self, answer: Json, words: Words) -> Iterator[bytes]:
        for event in self._events(answer, words):
            if self.bedrock:
                yield aws_event("chunk", {"bytes": b64encode(json.dumps(event).encode()).decode()})
            else:
                yield sse(event, event["type"])

    def error(self, fail: Fail) -> bytes:
        kind = {400: "invalid_request", 429: "rate_limit", 529: "overloaded"}.get(fail.status, "api")
        event = {"type": "error", "error": {"type": f"{kind}_error", "message": fail.message}}
        return aws_error(fail) if self.bedrock else sse(event, "error")

    def _events(self, answer: Json, words: Words) -> Iterator[Json]:
        opening = {"content": [], "stop_reason": None, "usage": answer["usage"] | {"output_tokens": 1}}
        yield {"type": "message_start", "message": answer | opening}
        yield {"type": "ping"}
        for index, block in enumerate(answer["content"]):
            if block["type"] == "text":
                empty, deltas = {"text": ""}, (("text", "text", word) for word in words(block["text"]))
            elif block["type"] == "thinking":
                empty = {"thinking": "", "signature": ""}
                deltas = [("thinking", "thinking", half) for half in halves(block["thinking"])]
                deltas.append(("signature", "signature", block["signature"]))
            else:
                empty, written = {"input": {}}, halves(json.dumps(block["input"])) if block["input"] else []
                deltas = [("input_json", "partial_json", piece) for piece in ("", *written)]
            yield {"type": "content_block_start", "index": index, "content_block": block | empty}
            for kind, name, piece in deltas:
                delta = {"type": f"{kind}_delta", name: piece}
                yield {"type": "content_block_delta", "index": index, "delta": delta}
            yield {"type": "content_block_stop", "index": index}
        usage = {"output_tokens": answer["usage"]["output_tokens"], "input_tokens": None}
        yield {"type": "message_delta", "delta": {"stop_reason": answer["stop_reason"]}, "usage": usage}
        yield {"type": "message_stop"}

    def _turn(self, message: Json) -> Turn:
        content = blocks(message["content"])
        require(message["role"] in ("user", "assistant"), f"unexpected role {message['role']}")
        require(content, "messages must have non-empty content")
        calls, results = [], []
        for position, block in enumerate(content):
            if block["type"] == "text":
                require(block["text"].strip(), "text content blocks must contain non-whitespace text")
            elif block["type"] == "tool_use":
                require(re.fullmatch(r"[A-Za-z0-9_-]+", block["id"]), f"invalid tool_use id {block['id']}")
                require(isinstance(block["input"], dict), "tool_use.input must be an object")
                calls.append(block["id"])
            elif block["type"] == "tool_result":
                require(position == len(results), "tool_result blocks must come first")
                require(block.get("content") or not block.get("is_error"), "an error result needs content")
                results.append((block["tool_use_id"], text_of(block.get("content"))))
            else:
                require(block["type"] in ("thinking", "redacted_thinking"), f"unknown block {block['type']}")
                forbid(block, {"cache_control"})
        return Turn(message["role"], text_of(content), tuple(calls), tuple(results))

    def _check_settings(self) -> None:
        require(self.body.get("max_tokens", 0) > 0, "max_tokens is required")
        require(json.dumps(self.body).count('"cache_control": {') <= 4, "at most 4 cache breakpoints")
        system = blocks(self.body.get("system") or [])
        require(all(block["text"].strip() for block in system), "system: text blocks must be non-empty")
        effort = self.body.get("output_config", {}).get("effort")
        require(self.takes_effort or not effort, "This model does not support the effort parameter")
        if self.bedrock:
            require("anthropic_version" in self.body, "anthropic_version is required")
            forbid(self.body, {"model", "cache_control", "stream"})
        if self.thinks:
            forbid(self.body, rules.SAMPLING)
            forbid(self.body.get("thinking", {}), {"budget_tokens"})
        if self.format:
            nodes = rules.check_closed_schema(self.format["schema"], CONSTRAINTS)
            optional = sum(len(node.get("properties", {})) - len(node.get("required", [])) for node in nodes)
            require(optional <= 24, "too many optional parameters (limit: 24)")
            require(sum("anyOf" in node for node in nodes) <= 16, "too many union types (limit: 16)")
            require(all(node.get("minItems", 0) <= 1 for node in nodes), "minItems must be 0 or 1")

    def _check_tools(self, turns: list[Turn]) -> None:
        tools = [(tool["name"], tool["input_schema"]) for tool in self.body.get("tools", [])]
        rules.check_tools(tools)
        require(tools or not any(turn.calls for turn in turns), "requests with tool_use must define tools")
        require(tools or "tool_choice" not in self.body, "tool_choice needs tools")
        if self.choice["type"] in ("tool", "any"):
            budgeted = "budget_tokens" in self.body.get("thinking", {})
            require(not (self.refuses_forcing or budgeted), "forced tool_choice is not supported here")

    def _check_thinking(self) -> None:
        for position, message in enumerate(self.body["messages"]):
            for block in blocks(message["content"]):
                if block["type"] == "thinking":
                    own, prefix = self._signature(block["thinking"], position).split(".")
                    require(block["signature"].startswith(own), "a thinking block is modified or foreign")
                    require(block["signature"].endswith(prefix), "the prefix of a thinking block has changed")

    def _signature(self, thought: str, position: int) -> str:
        prefix = [self.body.get("system"), self.body.get("tools"), self.body["messages"][:position]]
        return f"{sign(self.model, thought)}.{sign(uncached(prefix)) if self.binds_thinking else ''}"
