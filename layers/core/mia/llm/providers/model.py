"""One `Model` for every provider: a wire format, a client and retries, chosen by the model's name."""

import json
import logging
import re
from dataclasses import replace
from uuid import uuid4

from mia.llm.clients import AnthropicClient, BedrockClaudeClient, Client, Json, OpenAIClient
from mia.llm.endpoint import Endpoint
from mia.llm.providers.completions import Completions
from mia.llm.providers.history import portable
from mia.llm.providers.messages import Messages
from mia.llm.providers.quirks import quirks_of
from mia.llm.providers.responses import Responses
from mia.llm.providers.schemas import with_schema
from mia.llm.providers.wire import Wire, reply
from mia.llm.retry import Retrier, deadline_in
from mia.llm.types import Model, ModelError, Part, Reply, Request, Schema, Text
from mia.settings import Settings

_WIRES: dict[str, type[Wire]] = {"messages": Messages, "responses": Responses, "completions": Completions}
_CLIENTS = {"anthropic": AnthropicClient, "bedrock": BedrockClaudeClient}
_FENCED = re.compile(r"\s*```(?:json)?\s*(.*?)\s*```\s*", re.DOTALL)
_SCHEMA_REFUSED = re.compile(r"output_config|response_format|tool_choice|structured output", re.IGNORECASE)

log = logging.getLogger(__name__)


def chat_model(settings: Settings, name: str) -> Model:
    """The model called `provider:NAME`. No SDK is imported until it is first asked."""
    setting = "MIA_JUDGE_MODEL" if name == settings.judge != settings.model else "MIA_MODEL"
    endpoint = Endpoint.of(settings, name, setting)
    if endpoint.provider == "bedrock" and not re.search(r"claude|^arn:", endpoint.model):
        raise ModelError(f"On Bedrock, Mia chats only with Claude, not {endpoint.model}. Check {setting}.")
    quirks = quirks_of(name)
    client = _CLIENTS.get(endpoint.provider, OpenAIClient)(endpoint)
    return ChatModel(_WIRES[quirks.api](name, quirks), client, Retrier(settings, endpoint.label))


class ChatModel:
    def __init__(self, wire: Wire, client: Client, retrier: Retrier):
        self._wire = wire
        self._client = client
        self._retrier = retrier
        self._takes_schemas = True

    @property
    def name(self) -> str:
        return self._wire.model

    def complete(self, request: Request) -> Reply:
        deadline = deadline_in(request.seconds)
        self._client.connect()  # now, so that the first attempt's timeout allows for the import
        if request.output:
            answer = self._structured(request, request.output, deadline)
            parts = _json_parts(answer)
        else:
            answer = self._answer(request, deadline)
            parts = _chat_parts(answer, request)
        return reply([part for part in parts if part != Text(text="")], answer.usage, answer.stop)

    def _structured(self, request: Request, output: Schema, deadline: float) -> Reply:
        """Which Claude takes a schema on Bedrock changes from month to month, so only asking tells."""
        if self._takes_schemas:
            try:
                return self._answer(request, deadline)
            except ModelError as error:
                if not _SCHEMA_REFUSED.search(str(error)):
                    raise
            log.warning("%s refuses to be held to a schema, so its prompts will show one.", self.name)
            self._takes_schemas = False
        prompted = replace(request, system=with_schema(request.system, output), output=None)
        return self._answer(prompted, deadline)

    def _answer(self, request: Request, deadline: float) -> Reply:
        quirks = self._wire.quirks
        history = portable(request.messages, self.name, quirks)
        max_tokens = min(request.max_tokens, quirks.most_output_tokens or request.max_tokens)
        body = self._wire.write(replace(request, messages=history, max_tokens=max_tokens))
        return self._retrier.run(lambda timeout: self._ask(body, timeout), deadline, request.on_retry)

    def _ask(self, body: Json, timeout: float) -> Reply:
        answer = self._client.send(self._wire.resource, body, timeout)
        try:
            return self._wire.read(answer, body)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise self._client.endpoint.unreadable() from error


def _json_parts(answer: Reply) -> list[Part]:
    if calls := answer.message.calls:
        return [Text(text=calls[0].malformed or json.dumps(calls[0].arguments, ensure_ascii=False))]
    fenced = _FENCED.fullmatch(answer.message.text)  # from a server that ignored the schema
    return [Text(text=fenced[1] if fenced else answer.message.text)]


def _chat_parts(answer: Reply, request: Request) -> list[Part]:
    parts = answer.message.parts
    if answer.stop != "done":
        return [part for part in parts if isinstance(part, Text)]
    # Some servers leave ids out or count from zero in each answer, but callers key results by them.
    taken = {"", *(call.id for message in request.messages for call in message.calls)}
    for call in answer.message.calls:
        if call.id in taken:
            call.id = uuid4().hex[:9]
        taken.add(call.id)
    return parts
