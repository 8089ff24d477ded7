"""Anthropic's Messages API, which Bedrock also speaks for Claude."""

import hashlib
import json
from typing import Any

from mia.llm.clients import Json
from mia.llm.providers.deltas import Accumulator, assembled, merge
from mia.llm.providers.schemas import strict_schema, tool_parameters, with_schema
from mia.llm.providers.wire import Stop, Wire, reply, tool_call
from mia.llm.retry import BROKE_OFF, RetryableError
from mia.llm.types import Part, Reasoning, Reply, Request, Schema, Text, ToolCall, ToolResult, Usage

_FINISHED = ("end_turn", "tool_use", "stop_sequence")
_BREAKPOINT = {"cache_control": {"type": "ephemeral"}}


class MessagesApi(Wire):
    resource = "messages"

    def write(self, request: Request) -> Json:
        body: Json = {"max_tokens": request.max_tokens, "messages": [], **self._tools(request)}
        if self.quirks.effort:
            body.setdefault("output_config", {})["effort"] = self.quirks.effort
        system = request.system
        if request.output and self.quirks.needs_schema_in_prompt:
            system = with_schema(system, request.output)
        if system.strip():
            body["system"] = [{"type": "text", "text": system}]
        for message in request.messages:
            # Thinking that followed another prompt would be refused; leaving it out is allowed.
            thinks = any(isinstance(part, Reasoning) for part in message.parts)
            prefix = _digest(body) if thinks else ""
            parts = [
                part for part in message.parts if not isinstance(part, Reasoning) or part.prefix == prefix
            ]
            body["messages"].append({"role": message.role, "content": [_block(part) for part in parts]})
        if self.quirks.caches:
            # Per block, since Bedrock refuses the top-level form. Only a tool loop rereads its messages.
            ends = body.get("system", []) + (body["messages"][-1]["content"][-1:] if request.tools else [])
            for block in ends:
                block.update(_BREAKPOINT)
        return body

    def read(self, answer: Json, sent: Json) -> Reply:
        reason = answer["stop_reason"]
        # Only server tools pause a turn, and Mia offers none: there is nothing to resume, so ask afresh.
        if reason in ("pause_turn", "schema_enforcement_failed"):
            raise RetryableError(BROKE_OFF)
        parts: list[Part] = []
        for block in answer["content"]:
            if block["type"] == "text":
                parts.append(Text(text=block["text"]))
            elif block["type"] == "tool_use":
                parts.append(tool_call(block["id"], block["name"], block.get("input")))
            elif block["type"] in ("thinking", "redacted_thinking"):
                parts.append(Reasoning(model=self.origin, block=block, prefix=_digest(sent)))
        stop: Stop = "done" if reason in _FINISHED else "refused" if reason == "refusal" else "truncated"
        return reply(parts, _usage(answer.get("usage") or {}), stop)

    def accumulator(self) -> Accumulator:
        return _Events()

    def _tools(self, request: Request) -> Json:
        output = request.output
        if output and self.quirks.forces_tools:
            return {"tools": [_tool(output)], "tool_choice": {"type": "tool", "name": output.name}}
        body: Json = {}
        if output:
            body["output_config"] = {"format": {"type": "json_schema", "schema": strict_schema(output)}}
        if request.tools:
            body["tools"] = [_tool(tool) for tool in request.tools]
        elif called := sorted({call.name for message in request.messages for call in message.calls}):
            # A history with calls needs tools defined, even when none may be called.
            body["tools"] = [_tool(Schema(name, "Not available now.", {})) for name in called]
            body["tool_choice"] = {"type": "none"}
        return body


class _Events(Accumulator):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: dict[int, Json] = {}
        self._ending: Json = {}
        self._counts: Json = {}

    def add(self, event: Json) -> None:
        match event["type"]:
            case "message_start":
                merge(self._counts, event["message"].get("usage") or {})
            case "content_block_start":
                self._extend(event["index"], event["content_block"])
            case "content_block_delta":
                self._extend(event["index"], event["delta"] | {"type": None})
            case "message_delta":
                self._ending |= event["delta"]
                merge(self._counts, event.get("usage") or {})  # running totals
            case "message_stop":
                self.is_complete = True

    def answer(self) -> Json:
        content = assembled(list(self._blocks.values()))
        for block in content:
            if arguments := block.pop("partial_json", ""):
                block["input"] = arguments
        return {**self._ending, "content": content, "usage": self._counts}

    def usage(self) -> Usage:
        return _usage(self._counts)

    def _extend(self, index: int, fields: Json) -> None:
        merge(self._blocks.setdefault(index, {}), fields)
        if text := fields.get("text"):
            self.pieces.append(text)


def _tool(tool: Schema) -> Json:
    return {"name": tool.name, "description": tool.description, "input_schema": tool_parameters(tool)}


def _block(part: Part) -> Json:
    match part:
        case Text():
            return {"type": "text", "text": part.text}
        case ToolCall():
            return {"type": "tool_use", "id": part.id, "name": part.name, "input": part.arguments}
        case ToolResult():
            result = {"tool_use_id": part.call_id, "content": part.content, "is_error": part.is_error}
            return {"type": "tool_result", **result}
        case Reasoning():
            return dict(part.block)


def _digest(body: Json) -> str:
    """A digest of the prompt that a thinking block is bound to, without cache breakpoints, which move."""

    def plain(blocks: list[Json]) -> Any:
        return [{key: value for key, value in block.items() if key not in _BREAKPOINT} for block in blocks]

    messages = [plain(message["content"]) for message in body["messages"]]
    prefix = [plain(body.get("system", [])), body.get("tools"), messages]
    return hashlib.sha256(json.dumps(prefix, sort_keys=True).encode()).hexdigest()


def _usage(counts: Json) -> Usage:
    read = counts.get("cache_read_input_tokens") or 0
    written = counts.get("cache_creation_input_tokens") or 0
    return Usage(
        model_calls=1,
        input_tokens=(counts.get("input_tokens") or 0) + read + written,
        output_tokens=counts.get("output_tokens") or 0,
        cache_read_tokens=read,
        cache_write_tokens=written,
    )
