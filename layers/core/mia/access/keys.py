"""API keys. Each opens one space for one user, and only its hash is stored."""

import hashlib
import hmac
import re
import secrets
from datetime import datetime
from typing import Literal, get_args

from pydantic import BaseModel, ValidationError

from mia import clock
from mia.errors import InvalidInput, MiaError, NotFound, explain
from mia.stores.ports import SYSTEM_SPACE, Stores, check_space
from mia.stores.records import Collection, Name, Time

Scope = Literal["read", "write", "admin"]
"""Each scope includes the scopes before it."""
Kind = Literal["api", "link", "browser"]
"""A sign-in link opens nothing itself. It is exchanged for a browser's key."""

_ID = "[0-9a-f]{12}"
_SECRET = re.compile(f"mia_({_ID})_[0-9a-f]{{48}}")


class UnknownKey(MiaError):
    def __init__(self) -> None:
        super().__init__("The key is wrong, revoked or expired. `mia keys create` makes a new one.")


class ApiKey(BaseModel):
    id: str
    space: str
    user: Name
    scope: Scope
    kind: Kind = "api"
    created: Time
    expires: Time | None = None
    last_used: Time | None = None
    """The latest minute in which it made a request."""

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= clock.now()

    def allows(self, scope: Scope) -> bool:
        return get_args(Scope).index(scope) <= get_args(Scope).index(self.scope)


class KeyRecord(BaseModel):
    key: ApiKey
    hash: str
    requests: int = 0
    """The requests granted in the minute of the key's last use. Stored here to be deleted with the key."""


KEYS = Collection("keys", KeyRecord)


class Keys:
    def __init__(self, stores: Stores) -> None:
        self._table = stores.table(SYSTEM_SPACE)

    def create(
        self,
        space: str,
        user: str,
        scope: Scope = "write",
        *,
        expires: datetime | None = None,
        id: str | None = None,
    ) -> tuple[str, ApiKey]:
        """The secret, which can't be had again, and its key. It replaces any key with the same `id`."""
        id = id or secrets.token_hex(6)
        key, secret = new_key(id, space, user, scope, expires=expires), new_secret(id)
        self._table.write([KEYS.put(id, KeyRecord(key=key, hash=hashed(secret)))])
        return secret, key

    def authenticate(self, secret: str) -> ApiKey:
        """Nothing is cached, so revoking a key takes effect everywhere at once."""
        parts = _SECRET.fullmatch(secret)
        stored = KEYS.get(self._table, parts[1]) if parts else None
        if stored is None or not hmac.compare_digest(stored.record.hash, hashed(secret)):
            raise UnknownKey
        if stored.record.key.expired:
            raise UnknownKey
        return stored.record.key

    def list(self, space: str | None = None) -> list[ApiKey]:
        keys = (stored.record.key for stored in KEYS.scan(self._table))
        return sorted((key for key in keys if space in (None, key.space)), key=lambda key: key.created)

    def find(self, id_or_secret: str) -> ApiKey:
        parts = _SECRET.fullmatch(id_or_secret) or re.fullmatch(f"({_ID})", id_or_secret)
        stored = KEYS.get(self._table, parts[1]) if parts else None
        if stored is None:
            raise NotFound("There is no such key. `mia keys list` shows the ids.")
        return stored.record.key

    def revoke(self, id: str) -> None:
        self._table.write([KEYS.delete(id)])


def new_key(
    id: str, space: str, user: str, scope: Scope, *, kind: Kind = "api", expires: datetime | None = None
) -> ApiKey:
    check_space(space)
    if space == SYSTEM_SPACE:
        raise InvalidInput(f"The name {space} is reserved.")
    try:
        return ApiKey(
            id=id, space=space, user=user, scope=scope, kind=kind, created=clock.now(), expires=expires
        )
    except ValidationError as error:
        raise InvalidInput(explain(error)) from error


def new_secret(id: str) -> str:
    return f"mia_{id}_{secrets.token_hex(24)}"


def hashed(secret: str) -> str:
    # 192 random bits need no salt and no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
