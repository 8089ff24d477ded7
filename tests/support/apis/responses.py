"""OpenAI's Responses API, for an account that stores nothing."""

from collections.abc import Iterator
from dataclasses import replace
from uuid import uuid4

from tests.support.apis import rules
from tests.support.apis.completions import gpt_version
from tests.support.apis.rules import Json, forbid, require, sign, text_of, tokens
from tests.support.apis.streams import SSE, Words, halves, sse
from tests.support.script import Call, Fail, Seen, Turn

INCOMPLETE = {"truncated": "max_output_tokens", "refused": "content_filter"}


def _event(name: str, **fields: object) -> bytes:
    return sse({"type": f"response.{name}", **fields}, f"response.{name}")


class Responses:
    content_type = SSE

    def __init__(self, body: Json):
        self.body, self.streams = body, bool(body.get("stream"))
        self.reasons = gpt_version(body["model"]) >= 5

    def read(self) -> Seen:
        forbid(self.body, {"messages", "max_tokens", "max_completion_tokens", "response_format"})
        forbid(self.body, rules.SAMPLING if self.reasons else {"reasoning"})
        require(self.body.get("max_output_tokens", 16) >= 16, "max_output_tokens must be at least 16")
        turns = self._turns()
        rules.check_pairing(turns)
        tools = self.body.get("tools", [])
        rules.check_tools([(tool["name"], tool["parameters"]) for tool in tools])
        shape = self.body.get("text", {}).get("format", {})
        for strict in (each for each in (*tools, shape) if each.get("strict")):
            rules.check_openai_strict(strict.get("parameters") or strict["schema"])
        choice = self.body.get("tool_choice", "auto")
        schema = choice["name"] if isinstance(choice, dict) else shape.get("name")
        offered = [tool["name"] for tool in tools if choice == "auto"]
        return Seen(self.body.get("instructions") or "", turns, offered, schema, self.body)

    def answer(self, step: Call) -> Json:
        output = []
        if self.reasons:
            sealed = sign(self.body["model"])
            output.append({"type": "reasoning", "summary": [], "encrypted_content": sealed})
        if step.text:
            content = [{"type": "output_text", "text": step.text, "annotations": []}]
            output.append({"type": "message", "role": "assistant", "status": "completed", "content": content})
        for name, arguments in step.calls:
            call = {"call_id": f"call_{uuid4().hex}", "name": name, "arguments": rules.as_json(arguments)}
            output.append({"type": "function_call", **call})
        return {
            "id": f"resp_{uuid4().hex}",
            "object": "response",
            "model": self.body["model"],
            "status": "completed" if step.stop == "done" else "incomplete",
            "incomplete_details": None if step.stop == "done" else {"reason": INCOMPLETE[step.stop]},
            "output": [{"id": f"item_{uuid4().hex}", **item} for item in output],
            "usage": {"input_tokens": tokens(self.body), "output_tokens": tokens(output)},
        }

    def stream(self, answer: Json, words: Words) -> Iterator[bytes]:
        opening = {"status": "in_progress", "incomplete_details": None, "output": [], "usage": None}
        yield _event("created", response=answer | opening)
        for index, item in enumerate(answer["output"]):
            at = {"output_index": index, "item_id": item["id"]}
            yield _event(
                "output_item.added", output_index=index, item={"id": item["id"], "type": item["type"]}
            )
            for word in words(text_of(item["content"])) if item["type"] == "message" else ():
                yield _event("output_text.delta", **at, content_index=0, delta=word)
            for half in halves(item.get("arguments", "")):
                yield _event("function_call_arguments.delta", **at, delta=half)
            yield _event("output_item.done", output_index=index, item=item)
        yield _event(answer["status"], response=answer)

    def error(self, fail: Fail) -> bytes:
        code = {400: "invalid_prompt", 429: "rate_limit_exceeded"}.get(fail.status, "server_error")
        return _event(
            "failed", response={"status": "failed", "error": {"code": code, "message": fail.message}}
        )

    def _turns(self) -> list[Turn]:
        turns, items = [], self.body["input"]
        for item, following in zip(items, [*items[1:], {}], strict=False):
            kind = item.get("type", "message")
            if kind == "reasoning":
                self._check_reasoning(item, following)
            elif kind == "function_call_output":
                turns.append(Turn("tool", results=((item["call_id"], text_of(item["output"])),)))
            elif kind == "function_call":
                require(0 < len(item["call_id"]) <= 64, "call_id must have 1 to 64 characters")
                require(rules.TOOL_NAME.fullmatch(item["name"]), f"invalid name {item['name']}")
                turn = turns.pop() if turns and turns[-1].role == "assistant" else Turn("assistant")
                turns.append(replace(turn, calls=(*turn.calls, item["call_id"])))
            else:
                require(kind == "message", f"unknown item type {kind}")
                said = Turn(item["role"], text_of(item["content"]))
                continues = turns and turns[-1].calls and said.role == "assistant"
                turns.append(replace(turns.pop(), text=said.text) if continues else said)
        return turns

    def _check_reasoning(self, item: Json, following: Json) -> None:
        forbid(item, {"status"})
        require("summary" in item, "a reasoning item needs its summary")
        require(item.get("encrypted_content") == sign(self.body["model"]), "unverifiable encrypted content")
        own = following.get("type") in ("function_call", "reasoning") or following.get("role") == "assistant"
        linked = "id" not in item or "id" in following
        require(own and linked, "a reasoning item was provided without its required following item")
