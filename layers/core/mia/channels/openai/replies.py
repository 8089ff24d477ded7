"""A reply as a completion, whole or in chunks."""

import json
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from mia import clock
from mia.agent.turn.view import Turn
from mia.channels.openai.requests import CompletionRequest
from mia.channels.sources import source_line
from mia.llm.types import Usage
from mia.memory.recall.hits import Hit

KEEP_ALIVE = ": working\n\n"
_RULE = "\n\n---\n\n"
_FOOTER_LINE = re.compile(r"- \[\d+\] .*|_.*_|")
_MARKUP = re.compile(r"[\\`*_\[\]<>~|$&]")
_BYTES_A_TOKEN = 4


class Reply(NamedTuple):
    text: str
    usage: Usage
    turn: Turn | None = None
    is_cut: bool = False


class AssistantMessage(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str
    refusal: None = None


class Choice(BaseModel):
    index: int = 0
    message: AssistantMessage
    finish_reason: Literal["stop", "length"]
    logprobs: None = None


class TokenUsage(BaseModel):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class Completion(BaseModel):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    usage: TokenUsage
    mia: Turn | None
    """With the citations, actions and checks as data. None for a task."""


def reply_of(turn: Turn, user: str) -> Reply:
    """The sources go below the text, where every front end shows them."""
    sources = [
        f"- [{number}] {_escaped(source_line(_addressed(hit, user)))}"
        for number, hit in enumerate(turn.citations, 1)
    ]
    asides = [f"_{_escaped(each.text)}_" for each in turn.remarks if not each.is_in_reply]
    footer = "\n\n".join(filter(None, ["\n".join(sources), *asides]))
    return Reply(_RULE.join(filter(None, [turn.response, footer])), turn.usage, turn)


def without_footer(text: str) -> str:
    body, rule, footer = text.rpartition(_RULE)
    return body if rule and all(map(_FOOTER_LINE.fullmatch, footer.split("\n"))) else text


@dataclass(frozen=True)
class Completer:
    request: CompletionRequest
    id: str = field(default_factory=lambda: f"chatcmpl-{secrets.token_hex(12)}")
    created: int = field(default_factory=lambda: int(clock.now().timestamp()))

    def whole(self, reply: Reply) -> Completion:
        text, usage = reply.text, reply.usage
        if most := self.request.max_completion_tokens or self.request.max_tokens:
            text = text.encode()[: most * _BYTES_A_TOKEN].decode(errors="ignore")
        choice = Choice(
            message=AssistantMessage(content=text),
            finish_reason="length" if reply.is_cut or text != reply.text else "stop",
        )
        tokens = TokenUsage(
            prompt_tokens=usage.input_tokens, completion_tokens=usage.output_tokens, total_tokens=usage.tokens
        )
        named = {"id": self.id, "created": self.created, "model": self.request.model}
        return Completion(**named, choices=[choice], usage=tokens, mia=reply.turn)

    def opening(self) -> str:
        return self._chunk({"role": "assistant", "content": ""})

    def rest(self, reply: Reply) -> Iterator[str]:
        completion = self.whole(reply).model_dump(mode="json")
        (choice,) = completion["choices"]
        yield self._chunk({"content": choice["message"]["content"]})
        yield self._chunk({}, choice["finish_reason"], mia=completion["mia"])
        if self.request.stream_options and self.request.stream_options.include_usage:
            yield self._chunk({}, choices=[], usage=completion["usage"])
        yield "data: [DONE]\n\n"

    def _chunk(self, delta: dict[str, str], finish_reason: str | None = None, **more: Any) -> str:
        named = {"id": self.id, "object": "chat.completion.chunk", "created": self.created}
        choices = [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
        return event(named | {"model": self.request.model, "choices": choices} | more)


def event(data: dict[str, Any]) -> str:
    return f"data: {json.dumps(data)}\n\n"


def _addressed(hit: Hit, user: str) -> Hit:
    """A front end's id for its user means nothing to them."""
    text = (
        f"you{hit.text.removeprefix(user)}"
        if hit.kind == "fact" and hit.text.startswith(f"{user}, ")
        else hit.text
    )
    return hit.model_copy(update={"text": text, "speaker": "you" if hit.speaker == user else hit.speaker})


def _escaped(text: str) -> str:
    """Front ends render Markdown, in which a stored text could load a picture from anywhere."""
    return _MARKUP.sub(r"\\\g<0>", text)
