"""Who is calling. A route takes a `Reader`, a `Writer` or an `Admin`, and reaches a space only through it."""

import hashlib
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from urllib.parse import quote, unquote_to_bytes

from fastapi import Depends, Header, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import TypeAdapter

from mia.access import ApiKey, Keys, Scope, UnknownKey
from mia.agent.runtime import Runtime
from mia.channels.http.bodies import read_json
from mia.erasure.waiting import wait_until_open
from mia.errors import InvalidInput
from mia.factory import Home
from mia.memory.memory import Memory
from mia.memory.spaces import idempotency
from mia.memory.spaces.idempotency import Result
from mia.service import Mia
from mia.stores.ports import check_space
from mia.stores.records import Name

RESOURCE_METADATA = "/.well-known/oauth-protected-resource/mcp"

_bearer = HTTPBearer(auto_error=False, scheme_name="key", description="From `mia keys create`.")
_NAME: TypeAdapter[str] = TypeAdapter(Name)


@dataclass
class Caller:
    home: Home
    key: ApiKey
    """Its `space` and `user` are this request's, also for a prefix key."""

    @cached_property
    def runtime(self) -> Runtime:
        """Waits for a wipe of the space to end, so a route that reports on one must not use it."""
        return wait_until_open(self.home.runtime(self.key.space))

    @property
    def memory(self) -> Memory:
        return self.runtime.memory

    @property
    def mia(self) -> Mia:
        return Mia(self.runtime, self.key.user)

    def require(self, scope: Scope) -> None:
        if not self.key.allows(scope):
            raise HTTPException(403, f"This takes a key with the scope {scope}, not {self.key.scope}.")


@dataclass
class WritingCaller(Caller):
    idempotency_key: str | None
    target: str
    body: bytes

    @cached_property
    def write_key(self) -> str:
        """The seed for the ids of new records. A repeated request has the same seed.

        A different request has another, since it may reuse an expired idempotency key.
        """
        if self.idempotency_key is None:
            return secrets.token_hex(16)
        return self.memory.space.digest("write", self.key.user, self.idempotency_key, self._request)

    def once(self, write: Callable[[], Result]) -> Result:
        """Write, unless this request has been carried out before. Return an id or a count, never text."""
        if self.idempotency_key is None:
            return write()
        return idempotency.once(self.memory.space, self.key.user, self.idempotency_key, self._request, write)

    @cached_property
    def _request(self) -> list[str]:
        return [self.target, _digest(self.body)]


def _digest(body: bytes) -> str:
    """The same for JSON that differs only in its spacing or in the order of its fields."""
    try:
        canonical = json.dumps(read_json(body), sort_keys=True).encode()
    except HTTPException:
        canonical = body
    return hashlib.sha256(canonical).hexdigest()


def _key(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> ApiKey:
    is_mcp = request.scope["path"] == "/mcp"
    # An MCP client begins OAuth from this.
    hint = [f'resource_metadata="{str(request.base_url).rstrip("/")}{RESOURCE_METADATA}"'] if is_mcp else []
    if bearer is None:
        raise _unauthorized("Send a key, in the header Authorization: Bearer KEY.", hint)
    try:
        key = request.state.key = Keys(request.app.state.home.stores).authenticate(bearer.credentials)
    except UnknownKey as error:
        raise _unauthorized(str(error), ['error="invalid_token"', *hint]) from error
    if key.kind == "oauth" and not is_mcp:
        raise HTTPException(403, "An OAuth token opens /mcp alone. The other routes take an API key.")
    return key


def _unauthorized(detail: str, challenge: list[str]) -> HTTPException:
    return HTTPException(401, detail, {"WWW-Authenticate": f"Bearer {', '.join(challenge)}".strip()})


_Key = Annotated[ApiKey, Depends(_key)]
_SpaceHeader = Annotated[
    str | None, Header(alias="Mia-Space", description="The space to use. By default, that of Mia-User.")
]
_UserHeader = Annotated[
    str | None, Header(alias="Mia-User", description="Who “I” is, for a prefix key. Percent-encoded.")
]


def _any_key(request: Request, key: _Key, mia_space: _SpaceHeader = None) -> ApiKey:
    if mia_space is not None:
        _space(key, [mia_space])
    request.app.state.rate_limit.admit(key.id)
    return key


AnyKey = Annotated[ApiKey, Depends(_any_key)]
"""For a route that is about no one space."""


def _caller(
    request: Request, key: _Key, mia_space: _SpaceHeader = None, mia_user: _UserHeader = None
) -> Caller:
    names = [each for each in (request.path_params.get("space"), mia_space) if each is not None]
    user = _user(key, mia_user)
    if key.prefix and not names and mia_user is not None:
        names = [key.space_for(_decoded(mia_user))]
    key = key.model_copy(update={"space": _space(key, names), "user": user})
    request.app.state.rate_limit.admit(key.id, key.space if key.prefix else None)
    return Caller(request.app.state.home, key)


def _space(key: ApiKey, names: list[str]) -> str:
    if closed := [name for name in names if not key.opens(name)]:
        raise HTTPException(403, f"This key is for the space {key.space}, not {closed[0][:64]}.")
    if not key.prefix:
        return key.space
    if not names:
        raise InvalidInput(
            f"This key opens every space that begins with {key.prefix}. Name one in the header Mia-Space,"
            " or its user in Mia-User. Commands take --space, and mia.connect takes space= or user=."
        )
    if names[0] != names[-1]:
        raise InvalidInput("The path and Mia-Space name different spaces.")
    check_space(names[0])
    return names[0]


def _user(key: ApiKey, header: str | None) -> str:
    if header is None:
        return key.user
    try:
        user = _NAME.validate_python(_decoded(header))
    except ValueError as error:
        raise InvalidInput("Mia-User: must be 1 to 200 characters, as percent-encoded UTF-8") from error
    if not key.prefix and user != key.user:
        raise HTTPException(403, f"This key is for the user {key.user}, not {user}.")
    return user


def _decoded(header: str) -> str:
    return unquote_to_bytes(header.encode("latin-1")).decode()


Reader = Annotated[Caller, Depends(_caller)]


_IdempotencyHeader = Annotated[
    str | None,
    Header(alias="Idempotency-Key", min_length=1, max_length=255, description="Makes a retry harmless."),
]


async def _writer(
    request: Request, caller: Reader, idempotency_key: _IdempotencyHeader = None
) -> WritingCaller:
    caller.require("write")
    target = f"{request.method} {request.scope['path']}?{request.query_params}"
    return WritingCaller(caller.home, caller.key, idempotency_key, target, await request.body())


Writer = Annotated[WritingCaller, Depends(_writer)]


async def _end_user(
    request: Request,
    key: _Key,
    mia_space: _SpaceHeader = None,
    mia_user: _UserHeader = None,
    idempotency_key: _IdempotencyHeader = None,
    id: Annotated[str, Header(alias="X-OpenWebUI-User-Id")] = "",
) -> WritingCaller:
    if key.prefix and not id and await request.body():
        body = await request.json()
        # OpenAI is replacing the first field with the second.
        ids = [body.get("user"), body.get("safety_identifier")] if isinstance(body, dict) else []
        id = next((each for each in ids if each and isinstance(each, str)), "")
    if key.prefix and not id and mia_space is None and mia_user is None:
        raise InvalidInput(
            "user: this key opens a memory for each user. Say whose: in this field, in the header"
            " X-OpenWebUI-User-Id, or in Mia-Space."
        )
    if key.prefix and id:
        mia_space = key.space_for(id) if mia_space is None else mia_space
        mia_user = quote(id) if mia_user is None else mia_user
    caller = await run_in_threadpool(_caller, request, key, mia_space, mia_user)
    return await _writer(request, caller, idempotency_key)


EndUser = Annotated[WritingCaller, Depends(_end_user)]
"""A `Writer` for whom a chat front end's own user id may stand in for `Mia-Space` and `Mia-User`."""


async def _admin(caller: Reader) -> None:
    caller.require("admin")


async def _admin_writer(_: Annotated[None, Depends(_admin)], caller: Writer) -> WritingCaller:
    return caller


Admin = Annotated[WritingCaller, Depends(_admin_writer)]
