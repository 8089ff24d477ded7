"""From pydantic's JSON schemas to the subset that the providers accept."""

import json
from typing import Any

from mia.llm.clients import Json
from mia.llm.types import ModelError, Schema

_STRUCTURE = {"type", "enum", "const", "description", "additionalProperties"}
_HINTS = {"default", "format", "pattern", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems"}
_HINTS |= {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}


def tool_parameters(tool: Schema) -> Json:
    """A tool without arguments must still describe an object."""
    return {"type": "object", "properties": {}, **tool.parameters}


def strict_schema(output: Schema) -> Json:
    """A schema that constrained decoding can hold a model to, on every provider.

    Objects are closed and all their fields required. Defaults and constraints become hints in the
    description, so the caller must still validate the answer. It can't express tuples, untyped values or
    free-form dictionaries.
    """
    root = tool_parameters(output) if "$ref" not in output.parameters else output.parameters
    schema = _strict(root, root.get("$defs", {}), ancestors=())
    described = {"description": output.description} if output.description else {}
    return {"title": root.get("title", output.name), **schema, **described}


def inlined(schema: Json) -> Json:
    """With each reference to `$defs` replaced by its target. A recursive one becomes a schema of anything."""
    targets = {f"#/$defs/{name}": target for name, target in schema.get("$defs", {}).items()}

    def resolve(node: Any, ancestors: tuple[str, ...]) -> Any:
        if isinstance(node, list):
            return [resolve(each, ancestors) for each in node]
        if not isinstance(node, dict):
            return node
        if not isinstance(reference := node.get("$ref"), str):
            return {key: resolve(each, ancestors) for key, each in node.items() if key != "$defs"}
        target = targets.get(reference) if reference not in ancestors else None
        beside = {key: each for key, each in node.items() if key != "$ref"}
        return resolve((target if isinstance(target, dict) else {}) | beside, (*ancestors, reference))

    return dict(resolve(schema, ()))


def with_schema(system: str, output: Schema) -> str:
    """The system prompt for a model that is not held to the schema, or not shown it."""
    schema = json.dumps(strict_schema(output), separators=(",", ":"))
    return f"{system}\n\nAnswer with JSON that fits this schema, and nothing else:\n{schema}"


def _strict(node: Json, definitions: Json, ancestors: tuple[str, ...]) -> Json:
    if reference := node.get("$ref"):
        if reference in ancestors:
            raise ModelError(f"Structured output can't have a recursive schema, as {reference} is.")
        # Inlined, since OpenAI allows no description beside a reference.
        target = definitions[reference.removeprefix("#/$defs/")]
        beside = {key: value for key, value in node.items() if key != "$ref"}
        return _strict(target | beside, definitions, (*ancestors, reference))

    strict = {key: value for key, value in node.items() if key in _STRUCTURE}
    if variants := node.get("anyOf") or node.get("oneOf"):
        strict["anyOf"] = [_strict(variant, definitions, ancestors) for variant in variants]
    if "items" in node:
        strict["items"] = _strict(node["items"], definitions, ancestors)
    if "properties" in node:
        fields = {name: _strict(field, definitions, ancestors) for name, field in node["properties"].items()}
        strict |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    if hints := ", ".join(f"{key}: {json.dumps(value)}" for key, value in node.items() if key in _HINTS):
        strict["description"] = f"{node.get('description', '')} ({hints})".strip()
    return strict
