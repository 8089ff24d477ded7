"""Secrets, and the `v1` signatures of Standard Webhooks."""

import base64
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress

from standardwebhooks import Webhook, WebhookVerificationError

from mia import clock
from mia.errors import InvalidInput, MiaError

TOLERANCE = 300
"""Seconds by which a request's timestamp may differ from our clock. The library allows no other."""
_PREFIX = "whsec_"


class BadSignature(MiaError):
    """The request is not shown to come from a registered source."""


def new_secret() -> str:
    return _PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def checked_secret(secret: str) -> str:
    """Validate a secret that the other side made. The library would skip characters outside base64."""
    text = secret.removeprefix(_PREFIX)
    try:
        size = len(base64.b64decode(text + "=" * (-len(text) % 4), validate=True))
    except ValueError:
        size = 0
    if not (secret.startswith(_PREFIX) and 24 <= size <= 64):
        raise InvalidInput(f"A secret is {_PREFIX} followed by 24 to 64 bytes in base64.")
    return secret


def signed_headers(valid_secrets: Iterable[str], id: str, body: bytes) -> dict[str, str]:
    now = clock.now()
    signatures = " ".join(Webhook(secret).sign(id, now, body) for secret in valid_secrets)
    return _headers(id, str(int(now.timestamp())), signatures)


def verify(valid_secrets: Iterable[str], id: str, timestamp: str, signatures: str, body: bytes) -> None:
    """With no secret, as for a source that is not registered, nothing passes."""
    if not (id and timestamp and signatures):
        raise BadSignature("Send the headers webhook-id, webhook-timestamp and webhook-signature.")
    if not re.fullmatch("[!-~]{1,255}", id):
        raise BadSignature("webhook-id is 1 to 255 printable ASCII characters, without spaces.")
    if not re.fullmatch("[0-9]{1,12}", timestamp):
        raise BadSignature("webhook-timestamp is a whole number of seconds since 1970.")
    if abs(clock.now().timestamp() - int(timestamp)) > TOLERANCE:
        raise BadSignature(f"webhook-timestamp is more than {TOLERANCE} seconds from this server's clock.")
    for secret in valid_secrets:
        with suppress(WebhookVerificationError):
            Webhook(secret).verify(body, _headers(id, timestamp, signatures), json_parse=False)
            return
    raise BadSignature("No signature matches, or there is no such source.")


def _headers(id: str, timestamp: str, signatures: str) -> dict[str, str]:
    return {"webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signatures}
