"""How models differ, by family. A new release inherits its family's row, so there is no list to keep up."""

import re
from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True)
class Quirks:
    api: Literal["messages", "responses", "completions", "converse"]
    call_id: str = r"[A-Za-z0-9_-]{1,40}"
    """A pattern for the tool-call ids that the model accepts."""
    forces_tools: bool = False
    """The model obeys a named tool choice, which is then used to ask for structured output."""
    needs_schema_in_prompt: bool = False
    """The server may enforce a JSON schema without showing it to the model, or ignore it."""
    caches: bool = False
    """The API takes explicit cache breakpoints."""
    most_output_tokens: int | None = None
    limit_field: str = "max_tokens"
    strict_tools: bool = False
    """The API can enforce the schema of a forced tool call."""
    tools_need_reasoning_off: bool = False
    needs_turn_after_results: bool = False
    """A user message may not directly follow tool results."""
    writes_thinking_as_text: bool = True
    """Thinking may stand between tags in the text, where the API has no place of its own for it."""
    writes_calls_as_text: bool = False
    """The server may not know its model's format for calls."""
    limit_is_optional: bool = False
    """The output limit may be omitted, and the model then writes until its context window is full."""
    effort: str | None = None
    """MIA_MODEL_EFFORT, for a model that takes it."""
    takes_stream_options: bool = True
    """Chat Completions counts a stream's tokens only when this field asks it to."""

    # The quirks below can't be told from a model's name. They are learnt from the server's refusals.
    streams: bool = True
    streams_schemas: bool = True
    takes_schemas: bool = True
    takes_attachments: bool = True
    """The server accepts back the non-standard fields that it added to a message or call."""
    demands: frozenset[str] = frozenset()
    """The `DEMANDABLE` fields that the server requires even where the history has none."""


DEMANDABLE = ("reasoning_content", "thought_signature")


_CLAUDE = Quirks("messages", call_id=r"[A-Za-z0-9_-]{1,64}", caches=True, writes_thinking_as_text=False)
_GPT = Quirks("completions", forces_tools=True, strict_tools=True, limit_field="max_completion_tokens")
_MISTRAL = Quirks("completions", call_id=r"[A-Za-z0-9]{9}", needs_turn_after_results=True)
_RESPONSES = Quirks("responses", call_id=_CLAUDE.call_id, writes_thinking_as_text=False)
_CONVERSE = Quirks("converse", call_id=_CLAUDE.call_id, writes_calls_as_text=True)
_COMPATIBLE = Quirks(
    "completions",
    call_id=r"\S+",
    needs_schema_in_prompt=True,
    writes_calls_as_text=True,
    limit_is_optional=True,
)

# The first match wins. Each provider's last row asks the least of a model.
_FAMILIES = {
    r"(anthropic|bedrock):.*claude-3": replace(
        _CLAUDE, forces_tools=True, caches=False, most_output_tokens=4096
    ),
    # Sonnet and Opus from 5.5, and Fable and Mythos from 5.1, answer a forced tool choice with a 400.
    r"(anthropic|bedrock):.*claude-(\w+-4|haiku-5|\w+-5(?!-\d\b))": replace(_CLAUDE, forces_tools=True),
    # An application's inference profile has an ARN that names no model, and is taken for Claude.
    r"(anthropic|bedrock):.*claude|bedrock:arn:[^.]*$": _CLAUDE,
    # llama.cpp speaks this API too, and ignores its schemas.
    r"anthropic:": replace(_CLAUDE, needs_schema_in_prompt=True),
    r"bedrock:.*mistral": replace(_CONVERSE, call_id=_MISTRAL.call_id),
    r"bedrock:": _CONVERSE,
    # Chat Completions refuses tools while a model reasons. These two can stop; the rest need Responses.
    r"openai:gpt-.*-(luna|terra)": replace(_GPT, tools_need_reasoning_off=True),
    r"openai:(gpt-([5-9]|\d\d\b)|o\d)": _RESPONSES,
    r"openai:": _GPT,
    r"mistral:": replace(_MISTRAL, forces_tools=True, takes_stream_options=False),
    # Mistral's open models bring its rules along in their chat template.
    r"compatible:.*(mi[sx]tral|(magi|mini|dev|code)stral)": replace(
        _COMPATIBLE, call_id=_MISTRAL.call_id, needs_turn_after_results=True
    ),
    # llama.cpp ignores a named tool choice.
    r"compatible:": _COMPATIBLE,
}
# Claude from 5, Opus from 4.5, and Sonnet 4.6.
_TAKES_EFFORT = re.compile(r"claude-(opus-4-[5-9]\b|sonnet-4-[6-9]\b|[a-z]+-([5-9]|\d\d)\b)")


def quirks_of(name: str, effort: str | None = None) -> Quirks:
    quirks = next(quirks for family, quirks in _FAMILIES.items() if re.match(family, name, re.IGNORECASE))
    return (
        replace(quirks, effort=effort) if quirks.api == "messages" and _TAKES_EFFORT.search(name) else quirks
    )
