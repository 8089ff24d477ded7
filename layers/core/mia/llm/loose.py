"""Reads what a model meant by an answer that follows its schema only loosely."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from mia.errors import MiaError
from mia.llm.types import Reply

Json = dict[str, Any]
M = TypeVar("M", bound=BaseModel)

_LONGEST_REPAIR = 50_000
_OPENING = re.compile(r"[{\[]")
# A single quote opens a string only where a key or value can begin; elsewhere it is an apostrophe.
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"?|(?<=[{\[:,])\s*'(?:[^'\\]|\\.)*+'?|[{}\[\]]""", re.DOTALL)
_DEPTH = {"{": 1, "[": 1, "}": -1, "]": -1}
# What tells JSON from the brackets of prose, such as [E1], [ ] or {name}.
_JSON_START = re.compile(r"""\[\]|\[\s*[\[{"']|\{\s*(?:["'/}]|\w+\s*:)""")


class Unreadable(MiaError):
    """A structured answer was cut short, or has nothing of the shape that was asked for."""


class Span(NamedTuple):
    text: str
    is_closed: bool


def read_answer(reply: Reply, shape: type[M]) -> M:
    schema = shape.model_json_schema()
    value = conform(read_json(reply.message.text), schema)
    # An answer that gives no field says nothing, even if every field has a default.
    if reply.stop == "done" and _has_any(value, schema):
        with suppress(ValidationError):
            return shape.model_validate(value)
    raise Unreadable("The model's answer was cut short or malformed.")


def read_json(text: str) -> Any:
    """The JSON in the text; a list if there are several pieces. None if it is absent or cut short."""
    with suppress(ValueError):
        return from_json(text, allow_inf_nan=False)
    spans = list(json_spans(text))
    if not spans or not spans[-1].is_closed:
        return None
    try:
        values = [_repaired(span.text) for span in spans]
    except (ValueError, RecursionError):
        return None
    return values[0] if len(values) == 1 else values


def json_spans(text: str) -> Iterator[Span]:
    """Each outermost object or list among prose. One that is left open runs to the end."""
    end = 0
    while opening := _OPENING.search(text, end):
        start = opening.start()
        if not _JSON_START.match(text, start):
            end = opening.end()
            continue
        depth = 0
        for token in _TOKEN.finditer(text, start):
            if not (depth := depth + _DEPTH.get(token[0], 0)):
                break
        end = len(text) if depth else token.end()
        yield Span(text[start:end], is_closed=not depth)


def conform(value: Any, schema: Json, definitions: Json | None = None) -> Any:
    """Undo the wrappings and encodings that models add or leave out. Nothing is made up."""
    definitions = schema.get("$defs", {}) if definitions is None else definitions
    if value is None and _takes_null(schema):
        return None
    schema = _resolved(schema, definitions)
    kind = schema.get("type")
    if isinstance(value, str) and kind in ("array", "object"):
        value = _decoded(value)
    if kind == "array":
        item = schema.get("items", {})
        return [conform(each, item, definitions) for each in _listed(value, _resolved(item, definitions))]
    if "properties" in schema:
        return _object(_unwrapped(value, schema, definitions), schema, definitions)
    if kind == "string" and type(value) in (int, float) and "format" not in schema:
        return str(value)
    if isinstance(value, str) and value not in (choices := schema.get("enum", [])):
        return next((each for each in choices if str(each).lower() == value.lower()), value)
    return value


def _repaired(text: str) -> Any:
    with suppress(ValueError):
        return from_json(text, allow_inf_nan=False)
    if len(text) > _LONGEST_REPAIR:
        raise ValueError("too long to repair")
    import json_repair

    # Strict, or a missing value would become "". Parsed again, as no store takes NaN or half a character.
    return from_json(json.dumps(json_repair.loads(text, strict=True)), allow_inf_nan=False)


def _decoded(text: str) -> Any:
    """Decode a string only if all of it is JSON, since a sentence may begin with a bracket too."""
    with suppress(ValueError):
        if isinstance(value := from_json(text, allow_inf_nan=False), dict | list):
            return value
    if next(json_spans(text), None) == Span(text.strip(), is_closed=True):
        return read_json(text) or text
    return text


def _resolved(schema: Any, definitions: Json) -> Json:
    """The one shape that a value other than null may have, or {}. An MCP server's schema can be anything."""
    if not isinstance(schema, dict):
        return {}
    if "anyOf" in schema:
        variants = [each for each in schema["anyOf"] if each != {"type": "null"}]
        return _resolved(variants[0], definitions) if len(variants) == 1 else {}
    target = definitions.get(schema.get("$ref", "").removeprefix("#/$defs/"), schema)
    return target if isinstance(target, dict) else {}


def _listed(value: Any, item: Json) -> list[Any]:
    if _wraps_list(value, item):
        [value] = value.values()
    if value in (None, ""):
        return []
    return value if isinstance(value, list) else [value]


def _unwrapped(value: Any, schema: Json, definitions: Json) -> Any:
    if _has_any(value, schema) or schema.get("additionalProperties") or not isinstance(value, dict | list):
        return value
    inner = [
        _decoded(each) if isinstance(each, str) else each
        for each in (value.values() if isinstance(value, dict) else value)
    ]
    if len(answers := [each for each in inner if _has_any(each, schema)]) == 1:
        return answers[0]
    # An object that is only there to hold a list is often left out, or its field given another name.
    names = schema.get("required") or list(schema["properties"])
    field = _resolved(schema["properties"].get(names[0]), definitions) if len(names) == 1 else {}
    if field.get("type") == "array":
        item = _resolved(field.get("items"), definitions)
        if isinstance(value, list) or _has_any(value, item) or _wraps_list(value, item):
            return {names[0]: value}
    return value


def _object(value: Any, schema: Json, definitions: Json) -> Any:
    """A null where none is allowed stands for the field's default."""
    if not isinstance(value, dict):
        return value
    fields, required = schema["properties"], schema.get("required", [])
    return {
        name: conform(each, fields.get(name, {}), definitions)
        for name, each in value.items()
        if each is not None or name in required or _takes_null(fields.get(name, {}))
    }


def _has_any(value: Any, schema: Json) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(schema.get("properties", {}))


def _wraps_list(value: Any, item: Json) -> bool:
    """Whether the value only wraps a list, as {"items": [...]} does, and can't be an item itself."""
    wraps = isinstance(value, dict) and [type(each) for each in value.values()] == [list]
    return wraps and "properties" in item and not _has_any(value, item)


def _takes_null(schema: Any) -> bool:
    if not isinstance(schema, dict):
        return True
    if "anyOf" in schema:
        return any(map(_takes_null, schema["anyOf"]))
    return "$ref" not in schema and ("null" in schema.get("type", "null") or bool(schema.get("nullable")))
