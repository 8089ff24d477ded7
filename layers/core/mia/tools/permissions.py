"""Which of the owner's and the MCP servers' tools may run, and which only with the user's approval."""

from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase

from mia.errors import InvalidInput
from mia.tools.tool import Tool

SETTING = "MIA_TOOL_PERMISSIONS"


class Permissions:
    """From "send_email=ask, crm__*=deny". The first pattern that matches a tool's name counts."""

    def __init__(self, setting: str) -> None:
        self.rules: dict[str, str] = {}
        for rule in filter(None, map(str.strip, setting.split(","))):
            pattern, _, permission = map(str.strip, rule.partition("="))
            if not pattern or permission not in ("allow", "ask", "deny"):
                raise InvalidInput(f"{SETTING}: “{rule}” is not NAME=allow, NAME=ask or NAME=deny.")
            self.rules.setdefault(pattern, permission)

    def of(self, name: str) -> str | None:
        return next((each for pattern, each in self.rules.items() if fnmatchcase(name, pattern)), None)

    def applied(self, tools: Mapping[str, Tool]) -> dict[str, Tool]:
        chosen = ((each, None if each.built_in else self.of(name)) for name, each in tools.items())
        return {
            each.name: replace(each, asks=permission == "ask") if permission else each
            for each, permission in chosen
            if permission != "deny"
        }

    def check_names(self, tools: Mapping[str, Tool], has_servers: bool) -> None:
        """A misspelled name would leave a tool allowed. A server's tools are known only in a turn."""
        own = [name for name, each in tools.items() if not each.built_in]
        for pattern in self.rules:
            is_a_servers = has_servers and ("__" in pattern or "*" in pattern)
            if not (is_a_servers or pattern == "*" or any(fnmatchcase(name, pattern) for name in own)):
                raise InvalidInput(
                    f"{SETTING}: {pattern} is none of your own tools ({', '.join(own) or 'there are none'})."
                    " An MCP server's tool is named SERVER__TOOL."
                )
