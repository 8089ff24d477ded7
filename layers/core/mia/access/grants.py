"""What a user has granted an OAuth client. A grant is a key, whose secret is its current access token."""

import hmac
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from mia import clock
from mia.access.keys import (
    NEWER_KEYS,
    ApiKey,
    CodeTerms,
    Grant,
    KeyRecord,
    Scope,
    hashed,
    id_in,
    new_key,
    new_secret,
)
from mia.errors import InvalidInput, MiaError
from mia.stores.ports import SYSTEM_SPACE, Conflict, Stores
from mia.stores.records import Stored, retry_on_conflict

CODE_LIFETIME = timedelta(minutes=5)
ACCESS_LIFETIME = timedelta(hours=1)
REFRESH_LIFETIME = timedelta(days=90)
MOST_GRANTS = 50
"""For one user of one space."""
_GRACE = timedelta(minutes=1)
"""A spent refresh token that comes back this soon is a client's own retry, and no sign of theft."""


class InvalidGrant(MiaError):
    """The code or refresh token can't be exchanged."""


class Tokens(NamedTuple):
    access: str
    refresh: str
    scope: Scope


class Grants:
    def __init__(self, stores: Stores) -> None:
        self._table = stores.table(SYSTEM_SPACE)

    def create(self, by: ApiKey, scope: Scope, client_id: str, client_name: str, terms: CodeTerms) -> str:
        """The authorization code."""
        self._make_room(by)
        id, now = secrets.token_hex(6), clock.now()
        key = new_key(id, by.space, by.user, scope, kind="oauth", expires=now + CODE_LIFETIME)
        key.client, key.granted_by, code = client_name, by.id, new_secret(id)
        grant = Grant(client_id=client_id, scope=scope, terms=terms, code=hashed(code), access_expires=now)
        self._table.write([NEWER_KEYS.put(id, KeyRecord(key=key, hash="", grant=grant))])
        return code

    def find(self, secret: str) -> Grant | None:
        """The live grant whose code or token this is, or was last."""
        found = self._find(secret)
        return found.record.grant if found else None

    def exchange(self, secret: str, *, is_code: bool, scope: Scope | None = None) -> Tokens:
        """Spend a code or a refresh token. One that comes back may have been stolen, and ends the grant."""

        def attempt() -> Tokens:
            found, digest, now = self._find(secret), hashed(secret), clock.now()
            if not (found and (grant := found.record.grant)):
                raise InvalidGrant("This grant has expired or was revoked. Sign in again.")
            id, record, version = found
            if digest not in ((grant.code,) if is_code else (grant.refresh, grant.spent_refresh)):
                raise InvalidGrant(f"This is not {'a code' if is_code else 'a refresh token'}.")
            if grant.refresh and digest != grant.refresh:
                if is_code or now > grant.access_expires - ACCESS_LIFETIME + _GRACE:
                    self.revoke(secret)
                raise InvalidGrant("This was used already. Sign in again.")
            tokens = Tokens(new_secret(id), new_secret(id), scope or grant.scope)
            grant.spent_refresh, grant.refresh = grant.refresh, hashed(tokens.refresh)
            grant.access_expires, record.hash = now + ACCESS_LIFETIME, hashed(tokens.access)
            record.key.scope, record.key.expires = tokens.scope, now + REFRESH_LIFETIME
            self._table.write([NEWER_KEYS.put(id, record, version)])
            return tokens

        return retry_on_conflict(attempt)

    def revoke(self, secret: str) -> None:
        if found := self._find(secret):
            self._table.write([NEWER_KEYS.delete(found.id)])

    def _find(self, secret: str) -> Stored[KeyRecord] | None:
        id = id_in(secret)
        found = NEWER_KEYS.get(self._table, id) if id else None
        if not (found and (grant := found.record.grant)) or found.record.key.expired:
            return None
        digests = (found.record.hash, grant.code, grant.refresh, grant.spent_refresh)
        return found if any(hmac.compare_digest(each, hashed(secret)) for each in digests) else None

    def _make_room(self, by: ApiKey) -> None:
        held = 0
        for id, record, version in list(NEWER_KEYS.scan(self._table)):
            if record.grant and record.key.expired:
                with suppress(Conflict):
                    self._table.write([NEWER_KEYS.delete(id, version)])
            elif record.grant and (record.key.space, record.key.user) == (by.space, by.user):
                held += 1
        if held >= MOST_GRANTS:
            raise InvalidInput(
                f"{by.user} has connected {held} clients to this space, which is the most."
                " `mia keys list` shows them, and `mia keys revoke` ends one."
            )
