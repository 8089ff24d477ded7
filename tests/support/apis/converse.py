"""Bedrock's Converse API. Its rules beyond the service model, which boto3 checks itself."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from uuid import uuid4

from tests.support.apis import rules
from tests.support.apis.rules import Json, forbid, require, text_of, tokens
from tests.support.apis.streams import AWS_EVENTS, Words, aws_error, aws_event, halves
from tests.support.script import Call, Fail, Seen, Turn

STOPS = {"done": "end_turn", "truncated": "max_tokens", "refused": "content_filtered"}


class Converse:
    content_type = AWS_EVENTS

    def __init__(self, body: Json, model: str, *, streams: bool):
        self.body, self.model, self.streams = body, model, streams
        self.tools = [tool["toolSpec"] for tool in body.get("toolConfig", {}).get("tools", [])]
        self.forced = body.get("toolConfig", {}).get("toolChoice", {}).get("tool", {}).get("name")

    def read(self) -> Seen:
        turns = [self._turn(message) for message in self.body["messages"]]
        rules.check_pairing(turns)
        rules.check_tools([(tool["name"], tool["inputSchema"]["json"]) for tool in self.tools])
        require(turns[0].role == "user", "A conversation must start with a user message")
        require(all(a.role != b.role for a, b in pairwise(turns)), "A conversation must alternate")
        require(self.tools or not any(turn.calls for turn in turns), "The toolConfig field must be defined")
        if "nova" in self.model:
            for schema in (tool["inputSchema"]["json"] for tool in self.tools):
                forbid(schema, schema.keys() - {"type", "properties", "required"})
                require('"$ref"' not in json.dumps(schema), "dangling reference")
        else:
            require(not self.forced, "This model doesn't support the toolConfig.toolChoice.tool field")
        offered = [tool["name"] for tool in self.tools if not self.forced]
        return Seen(text_of(self.body.get("system")), turns, offered, self.forced, self.body)

    def answer(self, step: Call) -> Json:
        content = [{"text": step.text}] if step.text else []
        if "gpt-oss" in self.model:
            content.insert(
                0, {"reasoningContent": {"reasoningText": {"text": "Hmm.", "signature": "signed"}}}
            )
        for name, arguments in step.calls:
            content.append(
                {"toolUse": {"toolUseId": f"tooluse_{uuid4().hex}", "name": name, "input": arguments}}
            )
        read, written = tokens(self.body), tokens(content)
        return {
            "output": {"message": {"role": "assistant", "content": content}},
            "stopReason": "tool_use" if step.calls and step.stop == "done" else STOPS[step.stop],
            "usage": {"inputTokens": read, "outputTokens": written, "totalTokens": read + written},
            "metrics": {"latencyMs": 1},
        }

    def stream(self, answer: Json, words: Words) -> Iterator[bytes]:
        yield aws_event("messageStart", {"role": "assistant"})
        for index, block in enumerate(answer["output"]["message"]["content"]):
            at = {"contentBlockIndex": index}
            if call := block.get("toolUse"):  # only a call has a start
                start = {"toolUseId": call["toolUseId"], "name": call["name"]}
                yield aws_event("contentBlockStart", at | {"start": {"toolUse": start}})
                deltas = ({"toolUse": {"input": half}} for half in halves(rules.as_json(call["input"])))
            elif reasoning := block.get("reasoningContent"):
                deltas = ({"reasoningContent": dict([field])} for field in reasoning["reasoningText"].items())
            else:
                deltas = ({"text": word} for word in words(block["text"]))
            for delta in deltas:
                yield aws_event("contentBlockDelta", at | {"delta": delta})
            yield aws_event("contentBlockStop", at)
        yield aws_event("messageStop", {"stopReason": answer["stopReason"]})
        yield aws_event("metadata", {"usage": answer["usage"], "metrics": answer["metrics"]})

    def error(self, fail: Fail) -> bytes:
        return aws_error(fail)

    def _turn(self, message: Json) -> Turn:
        content = message["content"]
        require(content, "The content field is empty")
        require(all(block.get("text", "x").strip() for block in content), "The text field is blank")
        calls = tuple(block["toolUse"]["toolUseId"] for block in content if "toolUse" in block)
        require(all(re.fullmatch(r"[\w.:-]{1,64}", call) for call in calls), "invalid toolUseId")
        results = [block["toolResult"] for block in content if "toolResult" in block]
        if "nova" not in self.model:
            require(not any("status" in result for result in results), "This model doesn't support status")
            mixed = results and text_of(content)
            require(
                not mixed, "Conversation blocks and tool result blocks cannot be provided in the same turn"
            )
        answers = tuple((result["toolUseId"], text_of(result["content"])) for result in results)
        return Turn(message["role"], text_of(content), calls, answers)
