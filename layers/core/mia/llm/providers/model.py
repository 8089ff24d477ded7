"""One `Model` for every provider: a wire format, a client and retries, chosen by the model's name."""

import json
import logging
import re
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from mia.llm.clients import AnthropicClient, BedrockClaudeClient, Client, Json, OpenAIClient
from mia.llm.endpoint import Endpoint, Refusal
from mia.llm.loose import conform, read_json
from mia.llm.providers import window
from mia.llm.providers.completions import Completions
from mia.llm.providers.history import portable
from mia.llm.providers.messages import MessagesApi
from mia.llm.providers.quirks import DEMANDABLE, Quirks, quirks_of
from mia.llm.providers.responses import Responses
from mia.llm.providers.schemas import with_schema
from mia.llm.providers.text import with_written_calls
from mia.llm.providers.wire import Wire, reply
from mia.llm.retry import Retrier, deadline_in
from mia.llm.types import Model, ModelError, Part, Reasoning, Reply, Request, Text, ToolCall, Usage
from mia.settings import Settings

_WIRES: dict[str, type[Wire]] = {"messages": MessagesApi, "responses": Responses, "completions": Completions}
_CLIENTS = {"anthropic": AnthropicClient, "bedrock": BedrockClaudeClient}
_SCHEMA_REFUSED = re.compile(r"output_config|response_format|tool_choice|structured output", re.IGNORECASE)

log = logging.getLogger(__name__)


def chat_model(settings: Settings, name: str) -> Model:
    """The model called `provider:NAME`. No SDK is imported until it is first asked."""
    setting = "MIA_JUDGE_MODEL" if name == settings.judge != settings.model else "MIA_MODEL"
    endpoint = Endpoint.of(settings, name, setting)
    if endpoint.provider == "bedrock" and not re.search(r"claude|^arn:", endpoint.model):
        raise ModelError(f"On Bedrock, Mia chats only with Claude, not {endpoint.model}. Check {setting}.")
    client = _CLIENTS.get(endpoint.provider, OpenAIClient)(endpoint)
    return ChatModel(quirks_of(name), client, Retrier(settings, endpoint.label))


class ChatModel:
    def __init__(self, quirks: Quirks, client: Client, retrier: Retrier):
        self._quirks = quirks
        self._client = client
        self._retrier = retrier

    @property
    def name(self) -> str:
        return self._client.endpoint.name

    def complete(self, request: Request) -> Reply:
        deadline = deadline_in(request.seconds)
        self._client.connect()  # now, so that the first attempt's timeout allows for the import
        answer = self._fitted(request, deadline)
        parts = _json_parts(answer) if request.output else _chat_parts(answer, request, self._quirks)
        return reply([part for part in parts if part != Text(text="")], answer.usage, answer.stop)

    def _fitted(self, request: Request, deadline: float) -> Reply:
        """Send the request. If it overflows the context window, drop the output limit, then older history."""
        limited, spent = True, Usage()
        while True:
            shorter = window.with_less_history(request)
            try:
                answer = self._adapted(request, deadline, limited)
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

    def _adapted(self, request: Request, deadline: float, limited: bool) -> Reply:
        """Retry with other quirks while the server's refusal suggests some, and keep those that work."""
        quirks = known = self._quirks
        while True:
            try:
                answer = self._answer(request, quirks, deadline, limited)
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

    def _answer(self, request: Request, quirks: Quirks, deadline: float, limited: bool) -> Reply:
        wire = _WIRES[quirks.api](self._client.endpoint.origin, quirks)
        if request.output and not quirks.takes_schemas:
            request = replace(request, system=with_schema(request.system, request.output), output=None)
        history = portable(request.messages, wire.origin, quirks)
        max_tokens = min(request.max_tokens, quirks.most_output_tokens or request.max_tokens)
        body = wire.write(replace(request, messages=history, max_tokens=max_tokens))
        if not limited:
            del body[quirks.limit_field]
        return self._retrier.run(lambda timeout: self._ask(wire, body, timeout), deadline, request.on_retry)

    def _ask(self, wire: Wire, body: Json, timeout: float) -> Reply:
        answer = self._client.send(wire.resource, body, timeout)
        try:
            return wire.read(answer, body)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise self._client.endpoint.unreadable() from error


def _suggested(cause: str, request: Request, quirks: Quirks) -> Quirks | None:
    """The quirks to try next. Servers name the field at fault, but not if it is missing or unwanted."""
    # Bedrock's support for schemas varies by Claude model and over time, so only a request can tell.
    if request.output and quirks.takes_schemas and _SCHEMA_REFUSED.search(cause):
        return replace(quirks, takes_schemas=False)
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
