"""The authorization server for `/mcp`: the SDK's handlers, on Mia's grants."""

import re
from dataclasses import dataclass
from functools import cached_property, partial
from urllib.parse import parse_qs, urlsplit

from anyio.to_thread import run_sync
from mcp.server.auth.handlers.authorize import AuthorizationHandler
from mcp.server.auth.handlers.metadata import MetadataHandler, ProtectedResourceMetadataHandler
from mcp.server.auth.handlers.register import RegistrationHandler
from mcp.server.auth.handlers.revoke import RevocationHandler
from mcp.server.auth.handlers.token import TokenErrorResponse, TokenHandler
from mcp.server.auth.middleware.client_auth import ClientAuthenticator
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    AuthorizeError,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    TokenError,
)
from mcp.server.auth.settings import ClientRegistrationOptions
from mcp.shared.auth import OAuthClientInformationFull, OAuthMetadata, OAuthToken, ProtectedResourceMetadata
from pydantic import AnyUrl, ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from mia import clock
from mia.access import Scope, consent
from mia.access.consent import AccessRequest, Consent
from mia.access.grants import ACCESS_LIFETIME, Grants, InvalidGrant
from mia.access.keys import CodeTerms
from mia.access.signing import Signer
from mia.channels.mcp.clients import SCOPES, register, registered
from mia.errors import InvalidInput
from mia.stores.ports import Stores

_METHODS = ["none", "client_secret_post", "client_secret_basic"]
_LONGEST_STATE = 2000
_CONSENT_PAGE = "/#consent="


@dataclass
class AuthorizationServer:
    """For one request, since its address is the one by which the client came."""

    request: Request

    async def describe(self) -> Response:
        paths = {
            "authorization": "authorize",
            "token": "token",
            "registration": "register",
            "revocation": "revoke",
        }
        metadata = {
            "issuer": self._origin,
            **{f"{name}_endpoint": f"{self._origin}/oauth/{path}" for name, path in paths.items()},
            "scopes_supported": SCOPES,
            "grant_types_supported": ["authorization_code", "refresh_token"],
            "token_endpoint_auth_methods_supported": _METHODS,
            "revocation_endpoint_auth_methods_supported": _METHODS,
            "code_challenge_methods_supported": ["S256"],
        }
        return await MetadataHandler(OAuthMetadata.model_validate(metadata)).handle(self.request)

    async def describe_resource(self) -> Response:
        metadata = ProtectedResourceMetadata.model_validate(
            {
                "resource": f"{self._origin}/mcp",
                "authorization_servers": [self._origin],
                "scopes_supported": SCOPES,
                "resource_name": "Mia",
            }
        )
        return await ProtectedResourceMetadataHandler(metadata).handle(self.request)

    async def register(self) -> Response:
        options = ClientRegistrationOptions(enabled=True)
        return await RegistrationHandler(self._provider, options).handle(self.request)

    async def authorize(self) -> Response:
        """Errors are shown, not sent on. Anyone may register, and would have a redirect to any site."""
        response = await AuthorizationHandler(self._provider).handle(self.request)
        location = response.headers.get("Location", _CONSENT_PAGE)
        if location.startswith(_CONSENT_PAGE):
            return response
        sent = parse_qs(urlsplit(location).query)
        return JSONResponse({name: sent[name][-1] for name in ("error", "error_description")}, 400)

    async def token(self) -> Response:
        handler = TokenHandler(self._provider, ClientAuthenticator(self._provider))
        # The SDK reads `resource`, but doesn't pass it on.
        if refusal := self._provider.refusal_of((await self.request.form()).get("resource")):
            refused: Response = handler.response(
                TokenErrorResponse(error="invalid_target", error_description=refusal)
            )
            return refused
        response: Response = await handler.handle(self.request)
        return response

    async def revoke(self) -> Response:
        return await RevocationHandler(self._provider, ClientAuthenticator(self._provider)).handle(
            self.request
        )

    @cached_property
    def _origin(self) -> str:
        try:
            return str(AnyUrl(str(self.request.base_url))).rstrip("/")
        except ValidationError as error:
            raise InvalidInput("The Host header is not a server's name.") from error

    @cached_property
    def _provider(self) -> "_Provider":
        return _Provider(self.request.app.state.home.stores, self._origin)


class _Provider(OAuthAuthorizationServerProvider[AuthorizationCode, RefreshToken, AccessToken]):
    def __init__(self, stores: Stores, origin: str) -> None:
        self._origin = origin
        self._signer, self._grants, self._consent = Signer(stores), Grants(stores), Consent(stores)

    def refusal_of(self, resource: object) -> str | None:
        """Why no token is issued for this resource, if so. Clients name the endpoint or the whole server."""
        ours = f"{self._origin}/mcp"
        is_ours = not resource or str(resource).rstrip("/").lower() in (ours, self._origin)
        return None if is_ours else f"This server issues tokens for {ours} alone."

    async def register_client(self, client_info: OAuthClientInformationFull) -> None:
        await run_sync(register, self._signer, client_info)

    async def get_client(self, client_id: str) -> OAuthClientInformationFull | None:
        return await run_sync(registered, self._signer, client_id)

    async def authorize(self, client: OAuthClientInformationFull, params: AuthorizationParams) -> str:
        if refusal := self.refusal_of(params.resource):
            raise AuthorizeError("invalid_target", refusal)
        if not re.fullmatch("[A-Za-z0-9_-]{43}", params.code_challenge):
            raise AuthorizeError("invalid_request", "code_challenge must be a SHA-256 digest, in base64url.")
        if len((params.state or "").encode()) > _LONGEST_STATE:
            raise AuthorizeError("invalid_request", f"state may have {_LONGEST_STATE:,} bytes at most.")
        request = AccessRequest(
            client_id=client.client_id,
            client_name=client.client_name or "",
            scope="read" if params.scopes == ["read"] else "write",
            state=params.state,
            terms=CodeTerms(
                challenge=params.code_challenge,
                redirect_uri=str(params.redirect_uri),
                names_redirect=params.redirect_uri_provided_explicitly,
            ),
            expires=clock.now() + consent.LIFETIME,
        )
        return _CONSENT_PAGE + await run_sync(self._consent.sign, request)

    async def load_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: str
    ) -> AuthorizationCode | None:
        if not (grant := await run_sync(self._grants.find, authorization_code)):
            return None
        return AuthorizationCode(
            code=authorization_code,
            scopes=_listed(grant.scope),
            expires_at=float("inf"),  # `find` has checked
            client_id=grant.client_id,
            code_challenge=grant.terms.challenge,
            redirect_uri=AnyUrl(grant.terms.redirect_uri),
            redirect_uri_provided_explicitly=grant.terms.names_redirect,
        )

    async def exchange_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: AuthorizationCode
    ) -> OAuthToken:
        return await self._exchange(authorization_code.code, is_code=True)

    async def load_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: str
    ) -> RefreshToken | None:
        if not (grant := await run_sync(self._grants.find, refresh_token)):
            return None
        return RefreshToken(token=refresh_token, client_id=grant.client_id, scopes=_listed(grant.scope))

    async def exchange_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        return await self._exchange(
            refresh_token.token, is_code=False, scope=None if "write" in scopes else "read"
        )

    async def load_access_token(self, token: str) -> AccessToken | None:
        """Only to revoke it. `/mcp` checks a token as it does any key."""
        if not (grant := await run_sync(self._grants.find, token)):
            return None
        return AccessToken(token=token, client_id=grant.client_id, scopes=_listed(grant.scope))

    async def revoke_token(self, token: AccessToken | RefreshToken) -> None:
        await run_sync(self._grants.revoke, token.token)

    async def _exchange(self, secret: str, *, is_code: bool, scope: Scope | None = None) -> OAuthToken:
        try:
            tokens = await run_sync(partial(self._grants.exchange, secret, is_code=is_code, scope=scope))
        except InvalidGrant as error:
            raise TokenError("invalid_grant", str(error)) from None
        return OAuthToken(
            access_token=tokens.access,
            refresh_token=tokens.refresh,
            expires_in=ACCESS_LIFETIME.seconds,
            scope=" ".join(_listed(tokens.scope)),
        )


def _listed(scope: Scope) -> list[str]:
    return SCOPES[: SCOPES.index(scope) + 1]
