"""Which addresses a delivery may go to."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from mia.errors import InvalidInput

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_HOLDING_IPV4 = [ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96")]
_GLOBAL_UNICAST = ip_network("2000::/3")
# Tunnels and special ranges that `is_global` lets through in some versions of Python.
_SPECIAL = [
    ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]


def refusal(address: Address, allowed: Sequence[Network], *, encrypted: bool) -> str | None:
    """Why nothing may be sent to this address, if so."""
    if any(address in each for each in _HOLDING_IPV4):
        address = IPv4Address(address.packed[-4:])
    if any(address in each for each in allowed):
        return None
    if not _is_public(address):
        return f"{address} is not a public address, and --allow does not cover it."
    return None if encrypted else f"{address} takes https, since --allow does not cover it."


def check_url(url: str, allowed: Sequence[Network]) -> None:
    """Refuse what is wrong on its face. A name is looked up, and judged, at each delivery."""
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        is_sound = parts.scheme in ("http", "https") and host.encode("idna") and parts.port != 0
    except ValueError:
        is_sound = False
    if not (is_sound and re.fullmatch("[!-~]{1,2000}", url)):
        raise InvalidInput("A destination is an http or https URL of up to 2,000 ASCII characters.")
    if "@" in parts.netloc:
        raise InvalidInput(
            "A destination's URL can't hold a user or a password. The signature vouches for Mia."
        )
    try:
        reason = refusal(ip_address(host), allowed, encrypted=parts.scheme == "https")
    except ValueError:
        is_open = parts.scheme == "http" and not allowed
        reason = "Use https, or name the destination's network with --allow." if is_open else None
    if reason:
        raise InvalidInput(reason)


def _is_public(address: Address) -> bool:
    is_unicast = address in _GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return is_unicast and address.is_global and not any(address in each for each in _SPECIAL)
