"""How a browser gets its key, and gives it up."""

from typing import Annotated

from fastapi import Request
from pydantic import BaseModel, Field

from mia.access import Keys
from mia.access.sign_in import SignIn
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader
from mia.stores.records import Time

router = json_router("sign-in")


class SignInBody(BaseModel, extra="forbid"):
    token: Annotated[str, Field(max_length=200, description="What follows `#sign-in=` in the link.")]


class BrowserKey(BaseModel):
    key: str
    expires: Time | None


@router.post("/sign-in")
def sign_in(request: Request, body: SignInBody) -> BrowserKey:
    """Exchange the token of a link from `mia keys link` for a key. It works once."""
    secret, key = SignIn(request.app.state.home.stores).exchange(body.token)
    return BrowserKey(key=secret, expires=key.expires)


@router.post("/sign-out", status_code=204)
def sign_out(caller: Reader) -> None:
    """Revoke the caller's key, if it came from a link. Any other may be in use elsewhere, and stays."""
    if caller.key.kind == "browser":
        Keys(caller.home.stores).revoke(caller.key.id)
