"""Browser sign-in by a link with a single-use token, so that a copy of a used link is worthless."""

import hmac
import re
import secrets
from datetime import timedelta

from mia import clock
from mia.access.keys import KEYS, ApiKey, KeyRecord, Scope, hashed, new_key, new_secret
from mia.errors import NotFound
from mia.stores.ports import SYSTEM_SPACE, Stores
from mia.stores.records import retry_on_conflict

LINK_LIFETIME = timedelta(minutes=15)
KEY_LIFETIME = timedelta(days=30)

_TOKEN = re.compile("([0-9a-f]{12})[0-9a-f]{48}")


class SignIn:
    """Links are stored with the API keys, so that they are listed, revoked and erased in the same way."""

    def __init__(self, stores: Stores) -> None:
        self._table = stores.table(SYSTEM_SPACE)

    def link(self, url: str, space: str, user: str, scope: Scope, *, issuer: str | None = None) -> str:
        """Make a sign-in link. It replaces any link by the same `issuer` for this space and user."""
        id = hashed(repr((issuer, space, user)))[:12] if issuer else secrets.token_hex(6)
        link = new_key(id, space, user, scope, kind="link", expires=clock.now() + LINK_LIFETIME)
        token = id + secrets.token_hex(24)
        self._remove_expired()
        self._table.write([KEYS.put(id, KeyRecord(key=link, hash=hashed(token)))])
        # A browser sends no fragment to a server, so no log on the way sees it.
        return f"{url.rstrip('/')}/#sign-in={token}"

    def exchange(self, token: str) -> tuple[str, ApiKey]:
        """The secret of a new key, and that key."""
        return retry_on_conflict(lambda: self._exchange(token))

    def _exchange(self, token: str) -> tuple[str, ApiKey]:
        parts = _TOKEN.fullmatch(token)
        stored = KEYS.get(self._table, parts[1]) if parts else None
        if (
            not (stored and hmac.compare_digest(stored.record.hash, hashed(token)))
            or stored.record.key.expired
        ):
            raise NotFound(
                "This sign-in link was used already, or has expired. `mia keys link` makes another."
            )
        link, id = stored.record.key, hashed(stored.id)[:12]
        key = new_key(
            id, link.space, link.user, link.scope, kind="browser", expires=clock.now() + KEY_LIFETIME
        )
        secret = new_secret(id)
        spend = KEYS.delete(link.id, stored.version)
        self._table.write([spend, KEYS.put(id, KeyRecord(key=key, hash=hashed(secret)))])
        return secret, key

    def _remove_expired(self) -> None:
        def attempt() -> None:
            for id, record, version in list(KEYS.scan(self._table)):
                if record.key.kind != "api" and record.key.expired:
                    self._table.write([KEYS.delete(id, version)])

        retry_on_conflict(attempt)
