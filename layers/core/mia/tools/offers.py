"""Tools as the model is offered them. Their schemas are paid for in every call, so they are kept short."""

from typing import Any

from mia.llm.types import Schema
from mia.tools.tool import Tool

_SELDOM_NEEDED = {
    "node_search": "Find an entity's name.",
    "relationship_query": "List its links.",
    "node_properties": "List its facts.",
    "path_query": "How two are connected.",
    "summarize": "Describe it.",
}
# Left out of schemas to save tokens. Each limit is checked when the tool runs, with a clear error.
_LIMITS = ("minLength", "maxLength", "minItems", "maxItems", "minimum", "maximum", "additionalProperties")


def offer(tool: Tool) -> Schema:
    """Shorten a built-in tool's schema. Other tools are unchanged, and research uses the full schemas."""
    schema = tool.schema
    if not tool.built_in:
        return schema
    parameters = _compact(schema.parameters, schema.parameters.get("$defs", {}))
    if tool.name in _SELDOM_NEEDED:
        parameters["properties"] = {name: {"type": "string"} for name in parameters["required"]}
    return Schema(
        tool.name, _SELDOM_NEEDED.get(tool.name) or " ".join(schema.description.split()), parameters
    )


def _compact(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Without titles, references, limits, and the null that leaving a parameter out already says."""
    if reference := node.get("$ref"):
        node = definitions[reference.rpartition("/")[2]]
    if variants := node.get("anyOf"):
        node = {**variants[0], **node}
    compact = {key: value for key, value in node.items() if key not in ("title", "$defs", "anyOf", *_LIMITS)}
    if not compact.get("default"):
        compact.pop("default", None)
    if "items" in node:
        compact["items"] = _compact(node["items"], definitions)
    if "properties" in node:
        compact["properties"] = {
            name: _compact(each, definitions) for name, each in node["properties"].items()
        }
    return compact
