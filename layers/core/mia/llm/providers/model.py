"""One `Model` for every provider: a wire format, a client and retries, chosen by the model's name."""

import json
import logging
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from uuid import uuid4

from mia.llm.clients import (
    AnthropicClient,
    BedrockClaudeClient,
    BedrockRuntimeClient,
    Client,
    Json,
    OpenAIClient,
)
from mia.llm.endpoint import Endpoint, Refusal
from mia.llm.loose import conform, read_json
from mia.llm.providers import window
from mia.llm.providers.attempts import Attempts
from mia.llm.providers.completions import Completions
from mia.llm.providers.converse import Converse
from mia.llm.providers.history import portable
from mia.llm.providers.messages import MessagesApi
from mia.llm.providers.quirks import DEMANDABLE, Quirks, quirks_of
from mia.llm.providers.responses import Responses
from mia.llm.providers.schemas import with_schema
from mia.llm.providers.text import with_written_calls
from mia.llm.providers.wire import Wire, reply
from mia.llm.retry import Retrier, deadline_in, raise_if_cancelled
from mia.llm.types import Model, ModelError, Part, Reasoning, Reply, Request, Text, ToolCall, Usage
from mia.settings import Settings

_WIRES: dict[str, type[Wire]] = {
    "messages": MessagesApi,
    "responses": Responses,
    "completions": Completions,
    "converse": Converse,
}
_CLIENTS = {"anthropic": AnthropicClient, "bedrock": BedrockClaudeClient}
_SCHEMA_REFUSED = re.compile(
    r"output_config|response_format|tool_?choice|structured output|support tool use", re.IGNORECASE
)
_OUTPUT_LIMIT = re.compile(r"maximum tokens.*exceeds the model limit of (\d+)")
# Not "upstream". The second is the permission that Bedrock asks for.
_STREAM_REFUSED = re.compile(r"\bstream|WithResponseStream", re.IGNORECASE)

log = logging.getLogger(__name__)


def chat_model(settings: Settings, name: str) -> Model:
    """The model called `provider:NAME`. No SDK is imported until it is first asked."""
    setting = "MIA_JUDGE_MODEL" if name == settings.judge != settings.model else "MIA_MODEL"
    endpoint = Endpoint.of(settings, name, setting)
    quirks = quirks_of(name, settings.model_effort)
    client = (
        BedrockRuntimeClient(endpoint, settings.model_timeout)
        if quirks.api == "converse"
        else _CLIENTS.get(endpoint.provider, OpenAIClient)(endpoint)
    )
    return ChatModel(quirks, client, Retrier(settings, endpoint.label))


class ChatModel:
    def __init__(self, quirks: Quirks, client: Client, retrier: Retrier):
        self._quirks = quirks
        self._client = client
        self._retrier = retrier
        self._starts_in_thinking = False

    @property
    def name(self) -> str:
        return self._client.endpoint.name

    def complete(self, request: Request) -> Reply:
        raise_if_cancelled(request.cancel)
        attempts = Attempts(self._client, request, deadline_in(request.seconds), self._starts_in_thinking)
        self._client.connect()  # now, so that the first attempt's timeout allows for the import
        answer = self._fitted(request, attempts)
        self._starts_in_thinking = attempts.starts_in_thinking
        parts = _json_parts(answer) if request.output else _chat_parts(answer, request, self._quirks)
        answer = reply([part for part in parts if part != Text(text="")], answer.usage, answer.stop)
        attempts.show(answer.message.text)
        return answer

    def _fitted(self, request: Request, attempts: Attempts) -> Reply:
        """Send the request. If it overflows the context window, drop the output limit, then older history."""
        limited, spent = True, Usage()
        while True:
            shorter = window.with_less_history(request)
            try:
                answer = self._adapted(request, attempts, limited)
            except Refusal as refusal:
                if not window.OVERFLOW.search(refusal.cause):
                    raise
                if limited and self._quirks.limit_is_optional:
                    limited = False
                    continue
                if not shorter:
                    raise ModelError(f"{window.ADVICE} {self.name} says: {refusal.cause}.") from refusal
            else:
                spent += answer.usage
                out_of_room = not limited and answer.stop == "truncated"
                if not out_of_room or (not shorter and answer.message.text.strip()):
                    return replace(answer, usage=spent)
                if not shorter:
                    raise ModelError(window.ADVICE)
            log.warning("The window of %s is too small, so older messages are left out.", self.name)
            request, limited = shorter, True

    def _adapted(self, request: Request, attempts: Attempts, limited: bool) -> Reply:
        """Retry with other quirks while the server's refusal suggests some, and keep those that work."""
        quirks = known = self._quirks
        while True:
            try:
                answer = self._answer(request, quirks, attempts, limited)
                break
            except Refusal as refusal:
                if not (suggested := _suggested(refusal.cause, request, quirks)):
                    raise
                quirks = suggested
        if quirks != known:
            log.warning(
                "%s refused the usual form of request, and is asked in another from now on.", self.name
            )
            self._quirks = quirks
        return answer

    def _answer(self, request: Request, quirks: Quirks, attempts: Attempts, limited: bool) -> Reply:
        wire = _WIRES[quirks.api](self._client.endpoint.origin, quirks)
        streaming = wire.streaming() if _is_streamed(request, quirks) else {}
        if request.output and not quirks.takes_schemas:
            request = replace(request, system=with_schema(request.system, request.output), output=None)
        history = portable(request.messages, wire.origin, quirks)
        max_tokens = min(request.max_tokens, quirks.most_output_tokens or request.max_tokens)
        body = wire.write(replace(request, messages=history, max_tokens=max_tokens)) | streaming
        if not limited:
            del body[quirks.limit_field]
        ask = partial(attempts.ask, wire, body)
        return self._retrier.run(ask, attempts.deadline, request.on_retry, request.cancel)


def _is_streamed(request: Request, quirks: Quirks) -> bool:
    """Even with nobody watching, since only a stream tells a long answer from a silent server."""
    return quirks.streams and (quirks.streams_schemas or not request.output)


def _suggested(cause: str, request: Request, quirks: Quirks) -> Quirks | None:
    """The quirks to try next. Servers name the field at fault, but not if it is missing or unwanted."""
    if _is_streamed(request, quirks):
        if quirks.takes_stream_options and re.search("stream_options|include_usage", cause):
            return replace(quirks, takes_stream_options=False)
        if _STREAM_REFUSED.search(cause):
            return (
                replace(quirks, streams_schemas=False) if request.output else replace(quirks, streams=False)
            )
    if quirks.effort and re.search(r"effort|output_config(?!\.format)", cause):
        return replace(quirks, effort=None)
    # Bedrock's support for schemas varies by Claude model and over time, so only a request can tell.
    if request.output and quirks.takes_schemas and _SCHEMA_REFUSED.search(cause):
        return replace(quirks, takes_schemas=False)
    if (limit := _OUTPUT_LIMIT.search(cause)) and not quirks.most_output_tokens:
        return replace(quirks, most_output_tokens=int(limit[1]) - 1)  # Bedrock asks for "lower than" it
    if quirks.api == "converse" and quirks.takes_attachments and "reasoning" in cause:
        return replace(quirks, takes_attachments=False)
    if quirks.api != "completions" or not quirks.takes_attachments:
        return None
    if missing := {name for name in DEMANDABLE if name in cause} - quirks.demands:
        return replace(quirks, demands=quirks.demands | missing)
    parts = [part for message in request.messages for part in message.parts if isinstance(part, Reasoning)]
    attached = [fields for part in parts for fields in (part.block, *part.block.get("tool_calls", []))]
    if any(name in cause for fields in attached for name in fields):
        return replace(quirks, takes_attachments=False, demands=frozenset())
    return None


def _json_parts(answer: Reply) -> list[Part]:
    if calls := answer.message.calls:
        return [Text(text=calls[0].malformed or json.dumps(calls[0].arguments, ensure_ascii=False))]
    return [Text(text=answer.message.text)]


def _chat_parts(answer: Reply, request: Request, quirks: Quirks) -> list[Part]:
    parts = answer.message.parts
    if quirks.writes_calls_as_text and request.tools and not answer.message.calls:
        parts = [part for part in parts if isinstance(part, Reasoning)]
        parts += with_written_calls(answer.message.text, request)
    if answer.stop != "done":
        return [part for part in parts if isinstance(part, Text)]
    schemas = {tool.name: tool.parameters for tool in request.tools}
    # Some servers leave ids out or count from zero in each answer, but callers key results by them.
    taken = {"", *(call.id for message in request.messages for call in message.calls)}
    for call in (part for part in parts if isinstance(part, ToolCall)):
        if call.id in taken:
            call.id = uuid4().hex[:9]
        taken.add(call.id)
        _conform_arguments(call, schemas.get(call.name, {}))
    return parts


def _conform_arguments(call: ToolCall, schema: Json) -> None:
    """Fit the arguments to the schema now, so that the stored call has those that it was run with."""
    sent = call.arguments if call.malformed is None else read_json(call.malformed)
    with suppress(TypeError, AttributeError):  # an MCP server's schema may not be valid JSON Schema
        if isinstance(arguments := conform(sent, schema), dict):
            call.arguments, call.malformed = arguments, None
