"""API keys. Each opens one space for one user, or every space with a prefix. Only its hash is stored."""

import hashlib
import hmac
import re
import secrets
from datetime import datetime
from typing import Literal, get_args

from pydantic import BaseModel, ValidationError

from mia import clock
from mia.errors import InvalidInput, MiaError, NotFound, explain
from mia.stores.ports import SYSTEM_SPACE, Stores, Table, check_space
from mia.stores.records import Collection, Name, Stored, Time, delete_all

Scope = Literal["read", "write", "admin"]
"""Each scope includes the scopes before it."""
Kind = Literal["api", "link", "browser", "oauth"]
"""A sign-in link opens nothing itself. It is exchanged for a browser's key. OAuth's opens `/mcp` alone."""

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
    prefix: str | None = None
    """It opens every space whose name begins so, for any user. `space` is then the prefix and a star."""
    client: str | None = None
    """The name that an OAuth client gives itself."""
    granted_by: str | None = None
    """The id of the key with which a user let that client in."""

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= clock.now()

    def opens(self, space: str) -> bool:
        return space.startswith(self.prefix) if self.prefix else space == self.space

    def space_for(self, user_id: str) -> str:
        """A prefix key's space for an end user. Only a digest begins with _, so no two ids share one."""
        name = f"{self.prefix}{user_id}"
        is_plain = re.fullmatch("[a-z0-9][a-z0-9_-]*", user_id) and len(name) <= 64
        return name if is_plain else f"{self.prefix}_{hashed(user_id)[:32]}"

    def allows(self, scope: Scope) -> bool:
        return get_args(Scope).index(scope) <= get_args(Scope).index(self.scope)


class CodeTerms(BaseModel):
    """What an OAuth client must show again to exchange its code."""

    challenge: str
    redirect_uri: str
    names_redirect: bool


class Grant(BaseModel):
    """The rest of an OAuth key. The code and the refresh tokens are hashed."""

    client_id: str
    scope: Scope
    """What the user allowed. An access token may have less."""
    terms: CodeTerms
    code: str
    refresh: str = ""
    spent_refresh: str = ""
    access_expires: Time


class KeyRecord(BaseModel):
    key: ApiKey
    hash: str
    requests: int = 0
    """The requests granted in the minute of the key's last use. Stored here to be deleted with the key."""
    grant: Grant | None = None


class RequestCount(BaseModel):
    minute: Time
    requests: int = 0


KEYS = Collection("keys", KeyRecord)
NEWER_KEYS = Collection("newer-keys", KeyRecord)
"""The kinds that the first release would fail on, or take for ordinary keys."""
SPACE_REQUESTS = Collection("key-requests", RequestCount)
"""A prefix key's count in each space, under the key's id and the space's name."""


def collection_of(key: ApiKey) -> Collection[KeyRecord]:
    return NEWER_KEYS if key.prefix or key.kind == "oauth" else KEYS


def stored_key(table: Table, id: str) -> Stored[KeyRecord] | None:
    return KEYS.get(table, id) or NEWER_KEYS.get(table, id)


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
        return self._store(new_key(id or secrets.token_hex(6), space, user, scope, expires=expires))

    def create_for_prefix(self, prefix: str, user: str, scope: Scope = "write") -> tuple[str, ApiKey]:
        """`user` is for the requests that name none."""
        if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,62}", prefix):
            raise InvalidInput(
                "A prefix is the start of a space's name, such as app-: 1 to 63 of a-z, 0-9, _ and -,"
                " the first a letter or a digit."
            )
        key = new_key(secrets.token_hex(6), prefix, user, scope)
        return self._store(key.model_copy(update={"space": f"{prefix}*", "prefix": prefix}))

    def _store(self, key: ApiKey) -> tuple[str, ApiKey]:
        secret = new_secret(key.id)
        self._table.write([collection_of(key).put(key.id, KeyRecord(key=key, hash=hashed(secret)))])
        return secret, key

    def authenticate(self, secret: str) -> ApiKey:
        """Nothing is cached, so revoking a key takes effect everywhere at once."""
        id = id_in(secret)
        stored = stored_key(self._table, id) if id else None
        if stored is None or not hmac.compare_digest(stored.record.hash, hashed(secret)):
            raise UnknownKey
        grant = stored.record.grant
        if stored.record.key.expired or (grant and grant.access_expires <= clock.now()):
            raise UnknownKey
        return stored.record.key

    def list(self, space: str | None = None) -> list[ApiKey]:
        keys = (stored.record.key for each in (KEYS, NEWER_KEYS) for stored in each.scan(self._table))
        return sorted((key for key in keys if space is None or key.opens(space)), key=lambda key: key.created)

    def find(self, id_or_secret: str) -> ApiKey:
        parts = _SECRET.fullmatch(id_or_secret) or re.fullmatch(f"({_ID})", id_or_secret)
        stored = stored_key(self._table, parts[1]) if parts else None
        if stored is None:
            raise NotFound("There is no such key. `mia keys list` shows the ids.")
        return stored.record.key

    def revoke(self, id: str) -> None:
        self._table.write([KEYS.delete(id), NEWER_KEYS.delete(id)])
        for counts in SPACE_REQUESTS.pages(self._table, f"{id}/"):
            delete_all(self._table, (SPACE_REQUESTS.key(each.id) for each in counts))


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


def id_in(secret: str) -> str | None:
    parts = _SECRET.fullmatch(secret)
    return parts[1] if parts else None


def hashed(secret: str) -> str:
    # 192 random bits need no salt and no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
