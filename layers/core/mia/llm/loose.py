"""Reads what a model meant by an answer that follows its schema only loosely."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from mia.errors import MiaError
from mia.llm.types import Reply

Json = dict[str, Any]
M = TypeVar("M", bound=BaseModel)

_LONGEST_REPAIR = 50_000


class Unreadable(MiaError):
    """A structured answer was cut short, or has nothing of the shape that was asked for."""


def read_answer(reply: Reply, shape: type[M]) -> M:
    value = read_json(reply.message.text) if reply.stop == "done" else None
    try:
        return shape.model_validate(conform(value, shape.model_json_schema()))
    except ValidationError as error:
        raise Unreadable("The model's answer was cut short or malformed.") from error


def read_json(text: str) -> Any:
    """The object or list in the text, or None. One that is left open is not repaired: it was cut short."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        bare = re.sub(r'"(?:[^"\\]|\\.)*+"?', "", text)
    opened, closed = (sum(map(bare.count, brackets)) for brackets in ("{[", "}]"))
    if not opened or opened > closed or len(text) > _LONGEST_REPAIR:
        return None
    import json_repair

    try:
        return json_repair.loads(text, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None


def conform(value: Any, schema: Json, definitions: Json | None = None) -> Any:
    """Undo the wrappings and encodings that models add or leave out. Nothing is made up."""
    definitions = schema.get("$defs", {}) if definitions is None else definitions
    variants = [each for each in schema.get("anyOf", [schema]) if each.get("type") != "null"]
    if value is None or len(variants) != 1:
        return value
    schema = definitions.get(variants[0].get("$ref", "").rpartition("/")[2], variants[0])
    kind = schema.get("type")
    if isinstance(value, str) and kind in ("array", "object") and value.lstrip().startswith(("[", "{")):
        value = value if (decoded := read_json(value)) is None else decoded
    if kind == "array":
        items = value if isinstance(value, list) else [value]
        return [conform(each, schema.get("items", {}), definitions) for each in items]
    return _object(value, schema, definitions) if "properties" in schema else value


def _object(value: Any, schema: Json, definitions: Json) -> Any:
    fields, required = schema["properties"], schema.get("required", [])
    is_list = len(required) == 1 and fields[required[0]].get("type") == "array"
    if isinstance(value, list) and len(value) == 1 and _has_any(value[0], fields):
        value = value[0]
    if isinstance(value, dict) and value and required and not _has_any(value, fields):
        inner = next(iter(value.values()))
        if len(value) == 1 and (isinstance(inner, list) or _has_any(inner, fields)):
            return _object(inner, schema, definitions)
        value = [value] if is_list and len(value) > 1 else value
    if isinstance(value, list) and is_list:
        value = {required[0]: value}
    if not isinstance(value, dict):
        return value
    return {
        name: conform(each, fields.get(name, {}), definitions)
        for name, each in value.items()
        if each is not None or name in required or _takes_null(fields.get(name, {}))
    }


def _has_any(value: Any, fields: Json) -> bool:
    return isinstance(value, dict) and not fields.keys().isdisjoint(value)


def _takes_null(schema: Json) -> bool:
    return any(each.get("type") == "null" for each in schema.get("anyOf", [schema]))
