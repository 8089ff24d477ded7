"""Bedrock's Converse API, for its models other than Claude."""

import json
from base64 import b64decode, b64encode

from mia.llm.clients import Json
from mia.llm.providers.deltas import Accumulator, assembled, merge
from mia.llm.providers.history import FILLER, flagged
from mia.llm.providers.schemas import inlined, strict_schema
from mia.llm.providers.text import without_thinking
from mia.llm.providers.wire import Stop, Wire, reply, tool_call
from mia.llm.retry import BROKE_OFF, RetryableError
from mia.llm.types import Message, Part, Reasoning, Reply, Request, Schema, Text, ToolCall, ToolResult, Usage

_STOPS: dict[str, Stop] = {
    "end_turn": "done",
    "tool_use": "done",
    "stop_sequence": "done",
    "guardrail_intervened": "refused",
    "content_filtered": "refused",
}


class Converse(Wire):
    resource = "converse"

    def write(self, request: Request) -> Json:
        body: Json = {"inferenceConfig": {"maxTokens": request.max_tokens}, "messages": []}
        if request.system.strip():
            body["system"] = [{"text": request.system}]
        if output := request.output:
            choice = {"tool": {"name": output.name}}
            body["toolConfig"] = {"tools": [_tool(output, strict_schema(output))], "toolChoice": choice}
        elif request.tools:
            tools = [_tool(tool, inlined(tool.parameters)) for tool in request.tools]
            body["toolConfig"] = {"tools": tools}
        for message in request.messages:
            body["messages"] += _turns(message if "toolConfig" in body else _narrated(message))
        return body

    def read(self, answer: Json, sent: Json) -> Reply:
        reason = answer["stopReason"]
        if reason in ("malformed_model_output", "malformed_tool_use"):
            raise RetryableError(BROKE_OFF)
        blocks = answer["output"]["message"]["content"]
        parts: list[Part] = [
            Reasoning(model=self.origin, block=_storable(block["reasoningContent"]))
            for block in blocks
            if "reasoningContent" in block
        ]
        parts.append(Text(text=without_thinking("".join(block.get("text", "") for block in blocks))))
        calls = (block["toolUse"] for block in blocks if "toolUse" in block)
        parts += [tool_call(call["toolUseId"], call["name"], call.get("input")) for call in calls]
        return reply(parts, _usage(answer.get("usage") or {}), _STOPS.get(reason, "truncated"))

    def accumulator(self) -> Accumulator:
        return _Events()


class _Events(Accumulator):
    def __init__(self) -> None:
        super().__init__()
        self._blocks: dict[int, Json] = {}
        self._ending: Json = {}

    def add(self, event: Json) -> None:
        if change := event.get("contentBlockStart") or event.get("contentBlockDelta"):
            fields = change.get("start") or change.get("delta") or {}
            merge(self._blocks.setdefault(change["contentBlockIndex"], {}), fields)
            if text := fields.get("text"):
                self.pieces.append(text)
        self._ending |= event.get("messageStop") or event.get("metadata") or {}
        self.is_complete = "stopReason" in self._ending

    def answer(self) -> Json:
        content = assembled(list(self._blocks.values()))
        for block in content:
            if (
                reasoning := block.get("reasoningContent")
            ) is not None and "redactedContent" not in reasoning:
                block["reasoningContent"] = {"reasoningText": {"text": "", **reasoning}}
        return {**self._ending, "output": {"message": {"content": content}}}

    def usage(self) -> Usage:
        return _usage(self._ending.get("usage") or {})


def _tool(tool: Schema, schema: Json) -> Json:
    """Nova takes no other fields at the top of a schema, and a description can't be empty."""
    top = {"type": "object", "properties": {}}
    top |= {name: schema[name] for name in ("properties", "required") if name in schema}
    description = tool.description or tool.name
    return {"toolSpec": {"name": tool.name, "description": description, "inputSchema": {"json": top}}}


def _turns(message: Message) -> list[Json]:
    """Llama and Mistral refuse a turn that has both tool results and words."""
    results = [_block(part) for part in message.parts if isinstance(part, ToolResult)]
    rest = [_block(part) for part in message.parts if not isinstance(part, ToolResult)]
    if not (results and rest):
        return [{"role": message.role, "content": results + rest}]
    filler = {"role": "assistant", "content": [{"text": FILLER}]}
    return [{"role": "user", "content": results}, filler, {"role": "user", "content": rest}]


def _narrated(message: Message) -> Message:
    """Calls and results as text. As blocks they need tools on offer, which the model could then call."""

    def told(part: Part) -> Part:
        if isinstance(part, ToolCall):
            return Text(text=f"(I used {part.name} with {json.dumps(part.arguments, ensure_ascii=False)}.)")
        return Text(text=f"(The tool's result: {flagged(part)})") if isinstance(part, ToolResult) else part

    return Message(role=message.role, parts=[told(part) for part in message.parts])


def _block(part: Part) -> Json:
    match part:
        case Text():
            return {"text": part.text}
        case ToolCall():
            return {"toolUse": {"toolUseId": part.id, "name": part.name, "input": part.arguments}}
        case ToolResult():  # with no `status`, which few models take
            return {"toolResult": {"toolUseId": part.call_id, "content": [{"text": flagged(part)}]}}
        case Reasoning():
            sealed = part.block.get("redactedContent")
            return {"reasoningContent": {"redactedContent": b64decode(sealed)} if sealed else part.block}


def _storable(reasoning: Json) -> Json:
    sealed = reasoning.get("redactedContent")
    return {"redactedContent": b64encode(sealed).decode()} if sealed else reasoning


def _usage(counts: Json) -> Usage:
    read, written = counts.get("cacheReadInputTokens", 0), counts.get("cacheWriteInputTokens", 0)
    return Usage(
        model_calls=1,
        input_tokens=counts.get("inputTokens", 0) + read + written,
        output_tokens=counts.get("outputTokens", 0),
        cache_read_tokens=read,
        cache_write_tokens=written,
    )
