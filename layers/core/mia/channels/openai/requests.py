"""What a client may ask for, and what is refused."""

from typing import Annotated, Any, Literal, NoReturn

from fastapi import HTTPException
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, BeforeValidator, Field, PositiveInt

from mia.memory.conversations.transcript import joined_parts
from mia.memory.metadata import Metadata

MODELS = ("mia", "mia-strict", "mia-temporary", "mia-tasks")

# Front ends send these unasked. They tune sampling, billing or logging, and no answer depends on them.
_WITHOUT_EFFECT = {
    *("temperature", "top_p", "top_k", "seed", "frequency_penalty", "presence_penalty"),
    *("reasoning_effort", "verbosity", "prediction", "parallel_tool_calls", "service_tier", "store"),
    *("prompt_cache_key", "prompt_cache_retention"),
}
_OWN_TOOLS = "Mia runs its own tools, and can't call a client's. In Open WebUI, turn off Builtin Tools."
_ONLY_TEXT = "Mia answers in plain text."
_REFUSED: dict[str, tuple[list[Any], str]] = {
    # Each with the values that ask for nothing, and so pass.
    "tools": ([[]], _OWN_TOOLS),
    "functions": ([[]], _OWN_TOOLS),
    "tool_choice": (["none", "auto"], _OWN_TOOLS),
    "function_call": (["none", "auto"], _OWN_TOOLS),
    "n": ([1], "Mia gives one answer."),
    "response_format": ([{"type": "text"}], _ONLY_TEXT),
    "modalities": ([["text"]], _ONLY_TEXT),
    "audio": ([], _ONLY_TEXT),
    "stop": ([[], ""], "Mia checks a whole reply, and a part of it might say something else."),
    "logprobs": ([False], "Mia has no probabilities to give."),
    "top_logprobs": ([0], "Mia has no probabilities to give."),
    "logit_bias": ([{}], "Mia doesn't pass it on to its model."),
    "web_search_options": ([], "Mia searches the web as its owner has set up."),
}


class ClientMessage(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: Annotated[
        str,
        BeforeValidator(
            lambda content: "" if content is None else joined_parts(content),
            json_schema_input_type=str | list[dict[str, Any]] | None,
        ),
    ] = ""
    tool_calls: list[Any] | None = None


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class CompletionRequest(BaseModel, extra="allow"):
    model: Annotated[str, Field(json_schema_extra={"enum": list(MODELS)})]
    messages: Annotated[list[ClientMessage], Field(min_length=1)]
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    max_tokens: PositiveInt | None = None
    max_completion_tokens: PositiveInt | None = None
    user: Annotated[str | None, Field(description="With a prefix key, it chooses the memory.")] = None
    safety_identifier: Annotated[str | None, Field(description="Stands in for `user`.")] = None
    metadata: Annotated[Metadata, Field(description="Stored with the user's message.")] = {}

    def check(self) -> None:
        check_model(self.model)
        for name, value in (self.model_extra or {}).items():
            harmless, reason = _REFUSED.get(name, ([], "is not a parameter that Mia knows."))
            if not (value is None or name in _WITHOUT_EFFECT or value in harmless):
                refuse(name, reason)
        for number, message in enumerate(self.messages):
            if message.tool_calls or message.role in ("tool", "function"):
                refuse(f"messages.{number}.{'tool_calls' if message.tool_calls else 'role'}", _OWN_TOOLS)


def check_model(name: str) -> None:
    if name not in MODELS:
        raise HTTPException(404, f"model: there is no {name[:64]!r}. Use one of {', '.join(MODELS)}.")


def refuse(field: str, reason: str) -> NoReturn:
    raise RequestValidationError([{"loc": ("body", field), "msg": reason}])
