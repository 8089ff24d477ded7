"""Fetches a web page, checking the address of each redirect too."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import urljoin

from pydantic import HttpUrl, ValidationError

from mia.errors import InvalidInput
from mia.network.addresses import Address, Network, refusal
from mia.network.guarded import Unreachable, exchange

MAX_BYTES = 5_000_000
_REDIRECTS = 5
_HEADERS = {"User-Agent": "Mia", "Accept": "text/html, text/*;q=0.9, */*;q=0.5"}


class Download(NamedTuple):
    url: str
    """Where the redirects ended."""
    media_type: str
    charset: str | None
    content: bytes


def download(url: str, allowed: Sequence[Network]) -> Download:
    for _ in range(_REDIRECTS + 1):
        url = _normalised(url)
        with exchange("GET", url, partial(_refusal, allowed), _HEADERS) as answer:
            if answer.status in range(300, 400) and (location := answer.getheader("Location")):
                url = urljoin(url, location)
                continue
            if answer.status != 200:
                raise InvalidInput(f"The page can't be read: its server answered with HTTP {answer.status}.")
            content = answer.read(MAX_BYTES + 1)
            if len(content) > MAX_BYTES:
                raise InvalidInput(f"The page is larger than {MAX_BYTES:,} bytes.")
            if answer.length:
                raise Unreachable("The page broke off.")
            return Download(
                url, answer.headers.get_content_type(), answer.headers.get_content_charset(), content
            )
    raise InvalidInput(f"The page redirects more than {_REDIRECTS} times.")


def _normalised(url: str) -> str:
    """In ASCII, as a browser would send it."""
    try:
        parsed = HttpUrl(url)
    except ValidationError as error:
        raise InvalidInput("Only an http or https address can be read.") from error
    if parsed.username or parsed.password:
        raise InvalidInput("An address with a user or a password in it is not read.")
    return str(parsed)


def _refusal(allowed: Sequence[Network], address: Address) -> str | None:
    is_refused = refusal(address, allowed, encrypted=True)  # a page holds nothing of Mia's, so http will do
    return is_refused and "it is on a private network that MIA_PAGE_NETWORKS does not name."
