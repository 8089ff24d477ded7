"""OAuth for MCP clients that can't be given a key. The SDK's handlers read the requests, and answer."""

from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field

from mia.access.consent import ClientScope, Consent
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import RESOURCE_METADATA, Reader

if TYPE_CHECKING:
    from mia.channels.mcp.oauth import AuthorizationServer
else:
    AuthorizationServer = Any

_MOST_BYTES = 20_000
_FORM = "application/x-www-form-urlencoded"

# Not a `json_router`: OAuth has a server ignore the parameters that it doesn't know.
router = APIRouter(tags=["oauth"])
consent_router = json_router("oauth")


def _server(request: Request) -> AuthorizationServer:
    from mia.channels.mcp.oauth import AuthorizationServer  # the SDK takes seconds to import

    request.state.body_limit = _MOST_BYTES
    return AuthorizationServer(request)


Server = Annotated[AuthorizationServer, Depends(_server)]


def _body(media_type: str, names: str, **more: object) -> dict[str, Any]:
    """For the OpenAPI document."""
    properties = {name: {"type": "string"} for name in names.split()} | more
    return {
        "requestBody": {"content": {media_type: {"schema": {"type": "object", "properties": properties}}}}
    }


@router.get(RESOURCE_METADATA)
@router.get(RESOURCE_METADATA.removesuffix("/mcp"), include_in_schema=False)
async def describe_resource(server: Server) -> Response:
    """RFC 9728."""
    return await server.describe_resource()


@router.get("/.well-known/oauth-authorization-server")
async def describe_authorization_server(server: Server) -> Response:
    """RFC 8414."""
    return await server.describe()


@router.post(
    "/oauth/register",
    status_code=201,
    openapi_extra=_body(
        "application/json",
        "client_name scope",
        token_endpoint_auth_method={"enum": ["none", "client_secret_post", "client_secret_basic"]},
        redirect_uris={"type": "array", "items": {"type": "string", "format": "uri"}},
    ),
)
async def register_client(server: Server) -> Response:
    """RFC 7591. It takes no key, and stores nothing."""
    return await server.register()


_AUTHORIZE = "client_id redirect_uri response_type code_challenge code_challenge_method state scope resource"


@router.get(
    "/oauth/authorize",
    status_code=302,
    openapi_extra={
        "parameters": [
            {"name": name, "in": "query", "schema": {"type": "string"}} for name in _AUTHORIZE.split()
        ]
    },
)
async def authorize_client(server: Server) -> Response:
    """Sends the browser to the web app's consent page."""
    return await server.authorize()


@router.post(
    "/oauth/token",
    openapi_extra=_body(
        _FORM,
        "grant_type client_id client_secret code code_verifier redirect_uri refresh_token scope resource",
    ),
)
async def issue_tokens(server: Server) -> Response:
    """Exchange a code or a refresh token. Each works once."""
    return await server.token()


@router.post("/oauth/revoke", openapi_extra=_body(_FORM, "token token_type_hint client_id client_secret"))
async def revoke_token(server: Server) -> Response:
    """RFC 7009. Either token ends the whole grant."""
    return await server.revoke()


class ConsentQuestion(BaseModel):
    client: Annotated[str, Field(description="The name that it gives itself.")]
    destination: Annotated[str, Field(description="The host or application that will get the access.")]
    space: str
    user: str
    scope: Annotated[ClientScope, Field(description="The most that the caller can grant it.")]


class ConsentAnswer(BaseModel, extra="forbid"):
    request: str
    scope: Annotated[ClientScope | None, Field(description="What to grant. Null refuses.")]


class Onward(BaseModel):
    url: str


@consent_router.get("/oauth/consent")
def read_consent(
    caller: Reader, request: Annotated[str, Query(description="What follows `#consent=` in the address.")]
) -> ConsentQuestion:
    asked, key = Consent(caller.home.stores).read(request), caller.key
    return ConsentQuestion(
        client=asked.client_name,
        destination=asked.destination,
        space=key.space,
        user=key.user,
        scope=asked.most_for(key),
    )


@consent_router.post("/oauth/consent")
def answer_consent(caller: Reader, body: ConsentAnswer) -> Onward:
    """Let the client use the caller's space as the caller, or refuse. The browser goes on to `url`."""
    return Onward(url=Consent(caller.home.stores).answer(body.request, caller.key, body.scope))
