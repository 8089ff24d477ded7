"""A client's request for access, which the browser carries to the consent page, and the user's answer."""

from datetime import timedelta
from typing import Literal
from urllib.parse import urlencode, urlsplit

from pydantic import BaseModel

from mia import clock
from mia.access.grants import Grants
from mia.access.keys import ApiKey, CodeTerms
from mia.access.signing import Signer
from mia.errors import InvalidInput, NotFound
from mia.stores.ports import SCRATCH_PREFIX, Stores
from mia.stores.records import Time

LIFETIME = timedelta(minutes=30)
"""Long enough to go and get a key to sign in with."""

ClientScope = Literal["read", "write"]


class AccessRequest(BaseModel):
    client_id: str
    client_name: str
    scope: ClientScope
    state: str | None
    terms: CodeTerms
    expires: Time

    @property
    def destination(self) -> str:
        """Where the code will go. Unlike its name, a client can't make this up."""
        parts = urlsplit(self.terms.redirect_uri)
        return parts.netloc if parts.scheme in ("http", "https") else f"{parts.scheme}://{parts.netloc}"

    def most_for(self, key: ApiKey) -> ClientScope:
        return self.scope if key.allows(self.scope) else "read"


class Consent:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._signer = Signer(stores)

    def sign(self, request: AccessRequest) -> str:
        return self._signer.sign("consent", request.model_dump_json().encode())

    def read(self, signed: str) -> AccessRequest:
        content = self._signer.verify("consent", signed)
        if not content or (request := AccessRequest.model_validate_json(content)).expires <= clock.now():
            raise NotFound("This request has expired or is incomplete. Connect again from the application.")
        return request

    def answer(self, signed: str, key: ApiKey, scope: ClientScope | None) -> str:
        """Grant `scope` in the key's space, or with None refuse. Returns where to send the browser."""
        request = self.read(signed)
        if scope is None:
            outcome = {"error": "access_denied"}
        elif key.space.startswith(SCRATCH_PREFIX):
            raise InvalidInput("A scratch key can't connect a client.")
        elif scope not in ("read", request.most_for(key)):
            raise InvalidInput(f"scope: {scope} is more than the client asked for, or than your key allows")
        else:
            grants = Grants(self._stores)
            code = grants.create(key, scope, request.client_id, request.client_name, request.terms)
            outcome = {"code": code}
        query = urlencode(outcome if request.state is None else outcome | {"state": request.state})
        uri = request.terms.redirect_uri
        return f"{uri}{'&' if '?' in uri else '?'}{query}"
