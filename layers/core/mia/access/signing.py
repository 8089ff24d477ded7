"""Values that a stranger may carry for the server, so that it need store nothing for them."""

import hmac
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cached_property

from pydantic import BaseModel

from mia.stores.ports import ABSENT, SYSTEM_SPACE, Stores
from mia.stores.records import Collection, retry_on_conflict

_ID = "key"


class SigningKey(BaseModel):
    secret: str
    """It opens no memory: whatever it signs, anyone could have asked the server to sign."""


SIGNING = Collection("signing", SigningKey, sharded=False)


class Signer:
    """A signature holds for one `purpose`."""

    def __init__(self, stores: Stores) -> None:
        self._table = stores.table(SYSTEM_SPACE)

    def sign(self, purpose: str, content: bytes) -> str:
        text = urlsafe_b64encode(content).decode().rstrip("=")
        return f"{text}.{self.digest(purpose, text)}"

    def verify(self, purpose: str, signed: str) -> bytes | None:
        text, _, signature = signed.partition(".")
        if signed.isascii() and hmac.compare_digest(signature, self.digest(purpose, text)):
            return urlsafe_b64decode(text + "==")
        return None

    def digest(self, purpose: str, text: str) -> str:
        return hmac.digest(self._secret, f"{purpose} {text}".encode(), "sha256").hex()[:32]

    @cached_property
    def _secret(self) -> bytes:
        def read_or_make() -> SigningKey:
            if stored := SIGNING.get(self._table, _ID):
                return stored.record
            key = SigningKey(secret=secrets.token_hex(32))
            self._table.write([SIGNING.put(_ID, key, ABSENT)])
            return key

        return retry_on_conflict(read_or_make).secret.encode()
