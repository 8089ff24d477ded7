"""Who is calling. A route takes a `Reader`, a `Writer` or an `Admin`, and reaches a space only through it."""

import hashlib
import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import Depends, Header, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from mia.access import ApiKey, Keys, Scope
from mia.agent.runtime import Runtime
from mia.channels.http.bodies import read_json
from mia.erasure.waiting import wait_until_open
from mia.factory import Home
from mia.memory.memory import Memory
from mia.memory.spaces import idempotency
from mia.memory.spaces.idempotency import Result
from mia.service import Mia

_bearer = HTTPBearer(auto_error=False, scheme_name="key", description="From `mia keys create`.")


@dataclass
class Caller:
    home: Home
    key: ApiKey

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


def _caller(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Caller:
    if bearer is None:
        raise HTTPException(
            401, "Send a key, in the header Authorization: Bearer KEY.", {"WWW-Authenticate": "Bearer"}
        )
    home: Home = request.app.state.home
    key = request.state.key = Keys(home.stores).authenticate(bearer.credentials)
    request.app.state.rate_limit.admit(key.id)
    return Caller(home, key)


Reader = Annotated[Caller, Depends(_caller)]


async def _writer(
    request: Request,
    caller: Reader,
    idempotency_key: Annotated[
        str | None,
        Header(alias="Idempotency-Key", min_length=1, max_length=255, description="Makes a retry harmless."),
    ] = None,
) -> WritingCaller:
    caller.require("write")
    target = f"{request.method} {request.scope['path']}?{request.query_params}"
    return WritingCaller(caller.home, caller.key, idempotency_key, target, await request.body())


Writer = Annotated[WritingCaller, Depends(_writer)]


async def _admin(caller: Reader) -> None:
    caller.require("admin")


async def _admin_writer(_: Annotated[None, Depends(_admin)], caller: Writer) -> WritingCaller:
    return caller


Admin = Annotated[WritingCaller, Depends(_admin_writer)]
