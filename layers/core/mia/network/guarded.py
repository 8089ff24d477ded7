"""One request, to an address that was checked, within a time limit.

This uses `http.client` on a socket of our own, because the larger clients look the name up themselves
and limit the time of each read, not of the whole exchange.
"""

import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, partial
from http.client import HTTPConnection, HTTPException, HTTPResponse
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit, urlunsplit

from mia.errors import MiaError
from mia.llm.retry import retry_after
from mia.network.addresses import Address, Network, refusal

TIMEOUT = 15.0

Guard = Callable[[Address], str | None]
"""Says why an address may not be reached, if so."""


class Unreachable(MiaError):
    """No answer came. The message holds nothing that the destination sent, and none of its URL's path."""


class PostResult(NamedTuple):
    status: int
    retry_after: float


def post(url: str, allowed: Sequence[Network], headers: Mapping[str, str], body: bytes) -> PostResult:
    """The answer's body is never read. Plain http goes only to `allowed` networks."""
    with exchange(
        "POST",
        url,
        partial(refusal, allowed=allowed, encrypted=url.lower().startswith("https:")),
        headers,
        body,
    ) as answer:
        return PostResult(answer.status, retry_after({"retry-after": answer.getheader("Retry-After", "0")}))


@contextmanager
def exchange(
    method: str, url: str, refuses: Guard, headers: Mapping[str, str], body: bytes | None = None
) -> Iterator[HTTPResponse]:
    """No redirect is followed, and no proxy is used."""
    parts, deadline = urlsplit(url), time.monotonic() + TIMEOUT
    host, encrypted = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if encrypted else 80)
    target = urlunsplit(("", "", parts.path or "/", parts.query, ""))
    try:
        with (
            _connect(_permitted(host, refuses), port, deadline) as plain,
            _cut_off(plain, deadline),
            closing(HTTPConnection(host, port)) as connection,
        ):
            connection.sock = _tls().wrap_socket(plain, server_hostname=host) if encrypted else plain
            connection.request(method, target, body, {"Host": parts.netloc, **headers})
            with connection.getresponse() as answer:
                yield answer
    except TimeoutError as error:
        raise Unreachable(f"It did not answer within {TIMEOUT:g} s.") from error
    except OSError as error:
        raise Unreachable(f"The connection failed: {error.strerror or type(error).__name__}") from error
    except HTTPException as error:
        raise Unreachable(f"Its answer was not HTTP, or too large: {type(error).__name__}") from error


def resolve(host: str) -> list[Address]:
    return [ip_address(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def _permitted(host: str, refuses: Guard) -> list[Address]:
    pool = ThreadPoolExecutor(1)  # a lookup has no time limit of its own
    lookup = pool.submit(resolve, host)
    pool.shutdown(wait=False)
    refusals = {each: refuses(each) for each in lookup.result(TIMEOUT)}
    if all(refusals.values()):
        raise Unreachable(f"Nothing was sent: {next(iter(refusals.values()), 'its name has no address.')}")
    return [address for address, reason in refusals.items() if not reason]


def _connect(addresses: Sequence[Address], port: int, deadline: float) -> socket.socket:
    """To the first that answers. Each gets a share of the time, so that a dead one leaves some."""
    address, *others = addresses
    try:
        with ExitStack() as unless_connected:
            plain = socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET)
            unless_connected.enter_context(plain)
            plain.settimeout(max(deadline - time.monotonic(), 0.001) / len(addresses))
            plain.connect((str(address), port))
            unless_connected.pop_all()
    except OSError:
        if others:
            return _connect(others, port, deadline)
        raise
    plain.settimeout(TIMEOUT)
    return plain


@contextmanager
def _cut_off(plain: socket.socket, deadline: float) -> Iterator[None]:
    """End the connection at the deadline, however slowly its bytes come."""
    is_late = threading.Event()

    def cut() -> None:
        is_late.set()
        with suppress(OSError):  # it has just closed
            handle.shutdown(socket.SHUT_RDWR)

    with plain.dup() as handle:  # TLS takes the original over
        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if is_late.is_set():
                raise TimeoutError


@cache
def _tls() -> ssl.SSLContext:
    import httpx2

    return httpx2.create_ssl_context()
