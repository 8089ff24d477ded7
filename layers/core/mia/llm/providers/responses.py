"""OpenAI's Responses API, with nothing stored on their side."""

import json

from mia.llm.clients import Json
from mia.llm.providers.deltas import Accumulator
from mia.llm.providers.history import flagged, paragraphs
from mia.llm.providers.schemas import strict_schema, tool_parameters
from mia.llm.providers.wire import Stop, Wire, openai_usage, reply, tool_call
from mia.llm.types import Message, Part, Reasoning, Reply, Request, Text, ToolResult, Usage

_FEWEST_OUTPUT_TOKENS = 16


class Responses(Wire):
    resource = "responses"

    def write(self, request: Request) -> Json:
        body: Json = {
            "instructions": request.system,
            "input": [item for message in request.messages for item in _items(message)],
            "max_output_tokens": max(request.max_tokens, _FEWEST_OUTPUT_TOKENS),
            "store": False,
            "include": ["reasoning.encrypted_content"],
        }
        if output := request.output:
            shape = {"name": output.name, "schema": strict_schema(output), "strict": True}
            body["text"] = {"format": {"type": "json_schema", **shape}}
        if request.tools:
            body["tools"] = [
                {
                    "type": "function",
                    "name": tool.name,
                    "description": tool.description,
                    "parameters": tool_parameters(tool),
                    "strict": False,  # the default would make every optional argument required
                }
                for tool in request.tools
            ]
        return body

    def read(self, answer: Json, sent: Json) -> Reply:
        parts: list[Part] = []
        refused = (answer.get("incomplete_details") or {}).get("reason") == "content_filter"
        calls = any(item["type"] == "function_call" for item in answer["output"])
        for item in answer["output"]:
            if item["type"] == "function_call":
                parts.append(tool_call(item["call_id"], item["name"], item["arguments"]))
            elif item["type"] == "reasoning" and item.get("encrypted_content"):
                # Without its id, which would oblige us to send the id of the item after it.
                block = {key: item[key] for key in ("type", "summary", "encrypted_content")}
                parts.append(Reasoning(model=self.origin, block=block))
            elif item["type"] == "message" and (calls or item.get("phase") != "commentary"):
                refused |= any(piece["type"] == "refusal" for piece in item["content"])
                parts += [
                    Text(text=piece.get("text") or piece.get("refusal", "")) for piece in item["content"]
                ]
        stop: Stop = "refused" if refused else "done" if answer["status"] == "completed" else "truncated"
        return reply(parts, _usage(answer), stop)

    def accumulator(self) -> Accumulator:
        return _Events()


class _Events(Accumulator):
    """The last event holds the whole answer, so the deltas serve only until it comes."""

    def __init__(self) -> None:
        super().__init__()
        self._deltas: list[str] = []
        self._items: list[Json] = []
        self._response: Json = {}
        self._is_commentary = False

    def add(self, event: Json) -> None:
        match event["type"]:
            case "response.output_item.added":
                self._is_commentary = event["item"].get("phase") == "commentary"
            case "response.output_text.delta" | "response.refusal.delta" if not self._is_commentary:
                self.pieces.append(event["delta"])
            case "response.output_item.done":
                self._items.append(event["item"])
            case "response.completed" | "response.incomplete":
                self._response, self.is_complete = event["response"], True
        if isinstance(delta := event.get("delta"), str):
            self._deltas.append(delta)

    def answer(self) -> Json:
        if not self.is_complete:
            return {"output": "".join(self._deltas)}
        # Some gateways leave the output out of the last event.
        return self._response | {"output": self._response.get("output") or self._items}

    def usage(self) -> Usage:
        return _usage(self._response)


def _usage(answer: Json) -> Usage:
    return openai_usage(answer.get("usage"), "input_tokens", "output_tokens")


def _items(message: Message) -> list[Json]:
    items = [part.block for part in message.parts if isinstance(part, Reasoning)]
    items += [
        {"type": "function_call_output", "call_id": part.call_id, "output": flagged(part)}
        for part in message.parts
        if isinstance(part, ToolResult)
    ]
    if text := paragraphs(message):
        # Unlabelled, a remark made before a call reads to the model as its final answer.
        phase = {"phase": "commentary"} if message.calls else {}
        items.append({"role": message.role, "content": text, **phase})
    for call in message.calls:
        arguments = json.dumps(call.arguments, ensure_ascii=False, sort_keys=True)
        items.append({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments})
    return items
