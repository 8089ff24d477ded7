"""The owner's list of servers, in the `mcpServers` JSON that other assistants read too."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from dotenv import dotenv_values
from pydantic import (
    AliasChoices,
    BaseModel,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from mia.errors import InvalidInput, explain

SETTING = "MIA_MCP_SERVERS"
NO_PROGRAMS_ON_AWS = "is a local program, which AWS can't run. Serve it over HTTP and give its url"

_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")
_SECRET_NAME = re.compile("auth|key|token|secret|pass|cookie|credential", re.IGNORECASE)
_SHORTEST_SECRET = 6  # hiding less would garble the text, and hide nothing


class Server(BaseModel, frozen=True, coerce_numbers_to_str=True):
    """Fields that only other clients know are ignored, so that one file can serve them all."""

    type: Literal["http", "streamable-http", "streamableHttp", "stdio"] | None = None
    url: str = Field("", repr=False)
    headers: dict[str, str] = Field({}, repr=False)
    command: str = ""
    args: list[str] = Field([], repr=False)
    env: dict[str, str] = Field({}, repr=False)
    cwd: str = ""
    allowed_tools: list[str] | None = Field(
        None, validation_alias=AliasChoices("allowedTools", "allowed_tools")
    )
    timeout: float = Field(30, gt=0, le=600)

    @model_validator(mode="after")
    def _one_transport(self) -> Self:
        if bool(self.url) == bool(self.command):
            raise ValueError("needs either a url or a command")
        if self.url and not self.url.startswith(("http://", "https://", "${")):
            raise ValueError("its url must begin with http:// or https://")
        return self

    def filled_in(self) -> Self:
        """Expand each ${VARIABLE}. This is done at each use, so a missing variable stops only this server."""
        values = self._variables()

        def fill(text: str) -> str:
            def value(match: re.Match[str]) -> str:
                if (found := values[match[1]] or match[2]) is None:
                    raise InvalidInput(f"needs the variable {match[1]}, which is not set")
                return found

            return _VARIABLE.sub(value, text)

        return self.model_copy(
            update={name: fill(getattr(self, name)) for name in ("url", "command", "cwd")}
            | {
                "args": [fill(each) for each in self.args],
                "env": {name: fill(value) for name, value in self.env.items()},
                "headers": {name: fill(value).strip() for name, value in self.headers.items()},
            }
        )

    def without_secrets(self, text: str, *, hide_all: bool = False) -> str:
        """Hide values named like credentials; with `hide_all`, every header, variable and URL parameter."""
        values = (value for name, value in self._given() if hide_all or _SECRET_NAME.search(name))
        # "Bearer abc" may come back as "abc".
        pieces = {piece for value in values for piece in (value, value.rpartition(" ")[2])}
        for piece in sorted(pieces, key=len, reverse=True):
            if len(piece) >= _SHORTEST_SECRET:
                text = text.replace(piece, "[hidden]")
        return text

    def _given(self) -> Iterator[tuple[str, str]]:
        filled = self.filled_in()
        yield from (*self._variables().items(), *filled.headers.items(), *filled.env.items())
        yield from parse_qsl(filled.url.partition("?")[2])
        yield from (("password", unquote(each)) for each in re.findall(r"^\w+://[^/:]*:([^/]*)@", filled.url))

    def _variables(self) -> dict[str, str]:
        names = {match[1] for match in _VARIABLE.finditer(self.model_dump_json())}
        known = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ} if names else {}
        return {name: known.get(name) or "" for name in names}


class _File(BaseModel):
    servers: dict[Annotated[str, StringConstraints(min_length=1, max_length=100)], Server] = Field(
        validation_alias="mcpServers"
    )

    @field_validator("servers", mode="before")
    @classmethod
    def _enabled(cls, servers: object) -> object:
        """A disabled entry goes unread: it may be one that only another client can use."""
        if not isinstance(servers, dict):
            return servers
        return {
            name: each
            for name, each in servers.items()
            if not (isinstance(each, dict) and each.get("disabled") in (True, "true"))
        }


def read_servers(setting: str) -> dict[str, Server]:
    """From the JSON itself, or the path of a file that holds it."""
    if not setting:
        return {}
    try:
        is_json = setting.lstrip().startswith("{")
        text = setting if is_json else Path(setting).expanduser().read_text(encoding="utf-8-sig")
        return _File.model_validate_json(text).servers
    except ValidationError as error:  # its own text would quote the credentials
        raise InvalidInput(f"{SETTING}: {explain(error)}") from None
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "It is not UTF-8 text"
        raise InvalidInput(f"{SETTING}: is neither JSON nor a file that can be read. {reason}.") from None


def deployable(setting: str) -> str:
    """The server list as JSON for a CloudFormation template. Refuses local programs and literal secrets."""
    servers = read_servers(setting)
    for name, server in servers.items():
        if server.command:
            raise InvalidInput(f"{SETTING}: {name} {NO_PROGRAMS_ON_AWS}.")
        url = urlsplit(server.url)
        values = [*server.headers.values(), *(value for _, value in parse_qsl(url.query))]
        for value in values + re.findall("([^:]*)@", url.netloc):
            variable = _VARIABLE.search(value)
            if variable is None or variable[2]:
                raise InvalidInput(
                    f"{SETTING}: a header or password of {name}, or its url's query, would show in the"
                    " template. Write ${A_NAME} in its place, and put A_NAME in the secret."
                )
    fields = {"url", "headers", "allowed_tools", "timeout"}
    kept = {name: each.model_dump(include=fields, exclude_defaults=True) for name, each in servers.items()}
    return json.dumps({"mcpServers": kept}, separators=(",", ":"))
