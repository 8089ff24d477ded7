"""OAuth clients. A client's id holds its registration, signed, so registering stores nothing."""

from mcp.server.auth.provider import RegistrationError
from mcp.shared.auth import OAuthClientInformationFull
from pydantic import AnyUrl, TypeAdapter

from mia.access.signing import Signer

SCOPES = ["read", "write"]
_LONGEST_ID = 1500
"""It travels in addresses, and API Gateway allows a request's line and headers 10 KB."""
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_BROWSERS_OWN = ("about", "blob", "data", "file", "filesystem", "ftp", "javascript", "vbscript", "ws", "wss")
_REGISTRATION = TypeAdapter(tuple[str, str, list[str], str | None])


class Client(OAuthClientInformationFull):
    def validate_scope(self, requested_scope: str | None) -> list[str] | None:
        """Scopes that Mia lacks, such as `offline_access`, are ignored, as RFC 6749 allows."""
        return [each for each in SCOPES if each in (requested_scope or "").split()] or None

    def validate_redirect_uri(self, redirect_uri: AnyUrl | None) -> AnyUrl:
        """A program on the user's machine listens on whatever port is free (RFC 8252, 7.3)."""
        is_local = redirect_uri and redirect_uri.scheme == "http" and redirect_uri.host in _LOOPBACK
        if redirect_uri and is_local and _but_port(redirect_uri) in map(_but_port, self.redirect_uris or ()):
            return redirect_uri
        return super().validate_redirect_uri(redirect_uri)


def register(signer: Signer, info: OAuthClientInformationFull) -> None:
    """Gives `info` the id and the secret that the SDK then sends to the client."""
    uris = info.redirect_uris or []
    if not (uris and all(map(_is_safe, uris))):
        raise RegistrationError(
            "invalid_redirect_uri",
            "A redirect must be https, http on loopback or an application's own scheme,"
            " with no fragment and no user's name.",
        )
    name = " ".join("".join(each if each.isprintable() else " " for each in info.client_name or "").split())
    # The random part keeps anyone from getting a client's secret by registering its twin.
    fields = (info.client_id[:8], name[:80], list(map(str, uris)), info.token_endpoint_auth_method)
    info.client_id = signer.sign("client", _REGISTRATION.dump_json(fields))
    if len(info.client_id) > _LONGEST_ID:
        raise RegistrationError("invalid_redirect_uri", "The redirects are too many or too long.")
    info.client_secret = info.client_secret and signer.digest("client secret", info.client_id)
    info.scope = " ".join(SCOPES)


def registered(signer: Signer, id: str) -> Client | None:
    if not (content := signer.verify("client", id)):
        return None
    _, name, uris, method = _REGISTRATION.validate_json(content)
    return Client.model_validate(
        {
            "client_id": id,
            "client_name": name or "An unnamed application",
            "client_secret": None if method == "none" else signer.digest("client secret", id),
            "redirect_uris": uris,
            "token_endpoint_auth_method": method,
        }
    )


def _is_safe(uri: AnyUrl) -> bool:
    if uri.fragment is not None or uri.username or uri.password:
        return False
    return uri.host in _LOOPBACK if uri.scheme == "http" else uri.scheme not in _BROWSERS_OWN


def _but_port(uri: AnyUrl) -> tuple[str | None, ...]:
    return uri.scheme, uri.username, uri.password, uri.host, uri.path, uri.query, uri.fragment
