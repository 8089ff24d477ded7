"""A model provider on loopback: it plays a script to the real SDKs, and rejects what the real APIs reject."""

import json
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from tests.support.apis.completions import Completions, MistralCompletions, OpenAICompletions
from tests.support.apis.converse import Converse
from tests.support.apis.embeddings import bedrock_embeddings, openai_embeddings
from tests.support.apis.messages import Messages
from tests.support.apis.responses import Responses
from tests.support.apis.rules import Json, Rejected, as_json, require
from tests.support.apis.streams import BrokenOff, hold, paced, sse
from tests.support.loopback import Answer, Loopback, Received
from tests.support.script import Call, Events, Fail, HangUp, Raw, Say, Seen, Silence, Step

__all__ = ["PROVIDERS", "Call", "Events", "Fail", "HangUp", "Raw", "Say", "ScriptedServer", "Seen", "Silence"]

MODELS = {
    "anthropic": "claude-sonnet-5-5",
    "openai": "gpt-6.1-terra",
    "mistral": "mistral-large-latest",
    "compatible": "llama3.3",
    "bedrock": "global.anthropic.claude-sonnet-5-5",
}
PROVIDERS = tuple(MODELS)
COMPLETIONS = {"openai": OpenAICompletions, "mistral": MistralCompletions, "compatible": Completions}
Api = Messages | Completions | Responses | Converse


class ScriptedServer(Loopback):
    def __init__(self) -> None:
        super().__init__(self._respond)
        self.responder: Callable[[Seen], Step] | None = None
        """Answers when no step is queued."""
        self.structured: Callable[[Seen], Json | str | Step] | None = None
        """Answers every request for structured output. A string is sent raw."""
        self.seen: list[Seen] = []
        self.rejected: list[str] = []
        """Why requests broke an API's rules. Scripted failures and an empty script are not among them."""
        self.embedded: list[list[str]] = []
        """The texts of each embedding request."""
        self.embedding_faults: list[Fail | Raw | HangUp] = []
        """Given in turn, in place of vectors."""
        self.closed = threading.Event()
        """Set when a client closes a request whose answer has not ended."""
        self._steps: deque[Step] = deque()
        self._lock = threading.Lock()

    def settings(self, provider: str, model: str | None = None) -> dict[str, Any]:
        """Overrides for `Settings`. With "openai", a model such as "gpt-6-astra" needs the Responses API."""
        address = f"{self.url}/{provider}" + ("/v1" if provider in COMPLETIONS else "")
        keyed = provider not in ("bedrock", "compatible")
        return {
            "model": f"{provider}:{model or MODELS[provider]}",
            "base_url" if provider == "compatible" else f"{provider}_base_url": address,
            "model_retry_delay": 0.001,
            "model_retry_max_delay": 0.005,
            **({f"{provider}_api_key": f"{provider}-test-key"} if keyed else {}),
        }

    def play(self, *steps: Step) -> None:
        self._steps.extend(steps)

    def _respond(self, request: Received) -> Answer | None:
        provider, _, route = request.path.removeprefix("/").partition("/")
        body = json.loads(request.body)
        try:
            _check_key(provider, request.headers)
            if "embed" in route:
                return self._embed(provider, route, body)
            api = _api(provider, route, body)
            seen = api.read()
        except Rejected as rejection:
            self.rejected.append(str(rejection))
            return _send(Fail(rejection.status, message=str(rejection)), provider)
        seen.path, seen.headers = request.path, request.headers
        self.seen.append(seen)
        step = self._structured_step(seen) if seen.schema else self._chat_step(seen)
        with suppress(ConnectionAbortedError):
            return (
                self._answer(step, api, request)
                if isinstance(step, Say | Call | Silence)
                else _send(step, provider)
            )
        return None

    def _answer(self, step: Say | Call | Silence, api: Api, request: Received) -> Answer | None:
        def wait(seconds: float) -> None:
            if request.is_abandoned(within=seconds):
                self.closed.set()
                raise ConnectionAbortedError

        if isinstance(step, Silence):
            return hold(threading.Event(), wait)
        say = step if isinstance(step, Say) else Say("")
        answer = api.answer(Call(text=say.text, stop=say.stop) if step is say else step)
        if api.streams:
            chunks = self._chunks(api, api.stream(answer, paced(say, wait)), say)
            return Answer(chunks, headers={"Content-Type": api.content_type})
        try:
            list(paced(say, wait)(say.text))  # unstreamed, an answer takes as long
        except BrokenOff:
            return None
        return Answer(answer)

    def _chunks(self, api: Api, chunks: Iterator[bytes], say: Say) -> Iterator[bytes]:
        try:
            yield from chunks
        except GeneratorExit:  # a write failed
            self.closed.set()
            raise
        except BrokenOff:
            if isinstance(say.break_off, Fail):
                yield api.error(say.break_off)
            elif say.break_off != "quietly":
                raise ConnectionAbortedError from None

    def _chat_step(self, seen: Seen) -> Step:
        with self._lock:
            step = self._steps.popleft() if self._steps else self.responder
        while callable(step):
            step = step(seen)
        return step or Fail(400, message="the script ran out")

    def _structured_step(self, seen: Seen) -> Step:
        if not self.structured:
            return Fail(400, message="the script ran out: server.structured is not set")
        answer = self.structured(seen)
        if not isinstance(answer, dict | str):
            return answer
        return (
            Call((seen.schema, answer))
            if {"tool_choice", "toolConfig"} & seen.body.keys()
            else Say(as_json(answer))
        )

    def _embed(self, provider: str, route: str, body: Json) -> Answer | None:
        bedrock = provider == "bedrock"
        texts, answer = bedrock_embeddings(body, route) if bedrock else openai_embeddings(body, provider)
        with self._lock:
            self.embedded.append(texts)
            return _send(self.embedding_faults.pop(0) if self.embedding_faults else Raw(answer), provider)


def _check_key(provider: str, headers: dict[str, str]) -> None:
    key = headers.get("x-api-key") or headers.get("authorization", "").removeprefix("Bearer ")
    if provider == "bedrock":
        require(key.startswith("AWS4-HMAC-SHA256"), "the request is not signed", 403)
    elif provider != "compatible":
        require(key == f"{provider}-test-key", f"Incorrect API key provided: {key}", 401)


def _api(provider: str, route: str, body: Json) -> Api:
    match provider, route.split("/"):
        case "anthropic", ["v1", "messages"]:
            return Messages(body, body["model"], streams=bool(body.get("stream")))
        case "bedrock", ["model", model, "invoke" | "invoke-with-response-stream" as action]:
            return Messages(body, unquote(model), bedrock=True, streams=action != "invoke")
        case "bedrock", ["model", model, "converse" | "converse-stream" as action]:
            return Converse(body, unquote(model), streams=action != "converse")
        case "openai", ["v1", "responses"]:
            return Responses(body)
        case _, ["v1", "chat", "completions"] if provider in COMPLETIONS:
            return COMPLETIONS[provider](body)
    raise Rejected(f"no such route: /{provider}/{route}", 404)


def _send(step: Fail | Raw | Events | HangUp, provider: str) -> Answer | None:
    if isinstance(step, HangUp):
        return None
    if isinstance(step, Raw):
        return Answer(step.body)
    if isinstance(step, Events):
        chunks = (sse(each, each.get("type") if isinstance(each, dict) else None) for each in step.events)
        return Answer(chunks, headers={"Content-Type": step.content_type})
    error = {"message": step.message, "type": step.code or "error", "code": step.code}
    headers = {} if step.retry_after is None else {"Retry-After": str(step.retry_after)}
    return Answer(error if provider in ("bedrock", "mistral") else {"error": error}, step.status, headers)
