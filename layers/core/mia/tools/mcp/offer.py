"""Which of a server's tools a model is offered, in a form that no provider refuses.

A provider refuses a whole request if one tool's schema is invalid, which would make every turn fail.
"""

import hashlib
import json
import re
from collections.abc import Container
from typing import Any

from pydantic import BaseModel

from mia.language.passages import shorten
from mia.tools.mcp.client import ServerClient
from mia.tools.permissions import SETTING, Permissions

_MOST_TOOLS = 40
_MOST_CHARACTERS = 60_000
_UNIONS = ("oneOf", "anyOf", "allOf")


class RemoteTool(BaseModel):
    name: str
    description: str
    parameters: dict[str, Any]
    read_only: bool


class Offer(BaseModel):
    server: str
    tools: list[RemoteTool] = []


def fetch_offer(
    client: ServerClient, permissions: Permissions, seconds: float
) -> tuple[Offer, dict[str, str]]:
    """The offer, and the reason for each tool that is left out of it."""
    server, listed = client.server, {each.name: each for each in client.list_tools(seconds)}
    allowed = server.allowed_tools
    offer, room = Offer(server=client.name), _MOST_CHARACTERS
    left_out = {each: "it is not on the server" for each in allowed or () if each not in listed}
    for tool_name, each in sorted(listed.items()):
        if allowed is not None and tool_name not in allowed:
            continue
        read_only = bool(each.annotations and each.annotations.read_only_hint)
        permission = permissions.of(safe_name(client.name, tool_name, ()))
        if permission == "deny":
            left_out[tool_name] = f"{SETTING} denies it"
        elif not (read_only or permission) and allowed is None:
            left_out[tool_name] = "it is not marked read-only, so allowedTools must name it"
        elif (parameters := _acceptable(each.input_schema)) is None:
            left_out[tool_name] = "providers would refuse its schema"
        elif len(offer.tools) == _MOST_TOOLS or len(json.dumps([tool_name, parameters])) > room:
            left_out[tool_name] = "no room is left, so choose with allowedTools"
        else:
            description = shorten(server.without_secrets(each.description or each.title or tool_name), 2000)
            offer.tools.append(
                RemoteTool(
                    name=tool_name, description=description, parameters=parameters, read_only=read_only
                )
            )
            room -= len(offer.tools[-1].model_dump_json())
    return offer, left_out


def safe_name(server: str, tool: str, taken: Container[str]) -> str:
    name = re.sub(r"[^A-Za-z0-9_-]", "_", f"{server}__{tool}")
    if len(name) <= 64 and name not in taken:
        return name
    return f"{name[:55]}_{hashlib.sha256(json.dumps([server, tool]).encode()).hexdigest()[:8]}"


def _acceptable(schema: dict[str, Any]) -> dict[str, Any] | None:
    """The schema as a plain object, or None if invalid. It may be looser, but the server validates too."""
    from jsonschema import Draft202012Validator as Validator

    if not Validator(Validator.META_SCHEMA).is_valid(schema):
        return None
    properties: dict[str, Any] = {}
    for part in (*(part for union in _UNIONS for part in schema.get(union, ())), schema):
        properties |= part.get("properties", {}) if isinstance(part, dict) else {}
    if not all(re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", name) for name in properties):
        return None
    kept = {key: value for key, value in schema.items() if key not in (*_UNIONS, "not", "enum", "$schema")}
    return dict(_with_items(kept | {"type": "object", "properties": properties}))


def _with_items(node: Any) -> Any:
    """OpenAI refuses an array that does not say what it holds."""
    if isinstance(node, list):
        return [_with_items(each) for each in node]
    if not isinstance(node, dict):
        return node
    inner = {key: _with_items(value) for key, value in node.items()}
    return {"items": {}, **inner} if node.get("type") == "array" else inner
