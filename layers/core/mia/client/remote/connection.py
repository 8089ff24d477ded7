"""Requests to a server: retried when that may help, and with its problems raised as Mia's errors."""

import json
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from typing import IO, Any, NamedTuple, TypeVar
from urllib.parse import quote

import httpx2
from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from mia.client.shapes import Identity, Page, Problem
from mia.errors import Changed, Forbidden, InvalidInput, MiaError, NotFound, Unavailable

ATTEMPTS = 5
FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 60
_RETRYABLE = (429, 502, 503, 504)
_ERRORS = {
    400: InvalidInput,
    403: Forbidden,
    404: NotFound,
    409: Changed,
    413: InvalidInput,
    422: InvalidInput,
}

M = TypeVar("M", bound=BaseModel)


class Labels(NamedTuple):
    """What an error calls the address and the key."""

    url: str
    key: str


_VARIABLES = Labels("MIA_URL", "MIA_API_KEY")


class Connection:
    def __init__(
        self,
        url: str,
        key: str,
        notify: Callable[[str], None] = lambda text: None,
        labels: Labels = _VARIABLES,
    ) -> None:
        if not (key.isascii() and key.isprintable()):
            raise InvalidInput(f"{labels.key} holds a character that no key has. Copy it again.")
        self.url = url
        self._notify = notify
        self._labels = labels
        try:
            # Redirects are not followed, so the key goes to this address only.
            self._http = httpx2.Client(
                base_url=url,
                headers={"Authorization": f"Bearer {key}"},
                timeout=httpx2.Timeout(35, connect=5),
            )
        except httpx2.InvalidURL as error:
            raise InvalidInput(f"{labels.url} is not a valid address. {error}") from error
        if self._http.base_url.scheme not in ("http", "https"):
            raise InvalidInput(f"{labels.url} must begin with http:// or https://")

    @cached_property
    def identity(self) -> Identity:
        return self.read(Identity, "/me")

    def expect(self, space: str | None, user: str | None = None) -> None:
        """Name this space and user in every request from now on. Fails if the key is not for them."""
        given = {name: value for name, value in (("space", space), ("user", user)) if value is not None}
        for name, value in given.items():
            self._http.headers[f"Mia-{name.title()}"] = quote(value, errors="surrogatepass")
        for name, value in given.items():
            # The first release ignores the headers, and would use the key's own space.
            if value.strip() != (actual := getattr(self.identity, name)):
                raise InvalidInput(f"This key is for the {name} {actual}, not {value}.")

    def read(self, shape: type[M], path: str, **query: object) -> M:
        return self._parse(shape, self.send("GET", path, query=query))

    def read_all(self, shape: type[Page[M]], path: str, **query: object) -> Iterator[M]:
        cursor = None
        while True:
            page = self.read(shape, path, **query, cursor=cursor)
            yield from page.items
            if (cursor := page.next) is None:
                return

    def write(self, shape: type[M], method: str, path: str, body: object = None, **options: Any) -> M:
        return self._parse(shape, self.send(method, path, body, **options))

    def send(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        query: Mapping[str, Any] = {},
        headers: Mapping[str, str] = {},
    ) -> httpx2.Response:
        """Every attempt carries the same idempotency key, so a write whose answer was lost happens once."""
        writing = {"Idempotency-Key": secrets.token_hex(16), "Content-Type": "application/json"}
        try:
            request = self._http.build_request(
                method,
                path,
                params={name: value for name, value in query.items() if value is not None},
                headers={**({} if method == "GET" else writing), **headers},
                content=None if body is None else encode(body),
            )
        except (UnicodeEncodeError, httpx2.InvalidURL) as error:
            raise InvalidInput("An argument is not valid text, or is too long to send.") from error
        for attempt in range(ATTEMPTS - 1):
            pause = FIRST_PAUSE * 2**attempt
            try:
                return self._send_once(request)
            except _Busy as busy:
                pause = busy.seconds or pause
                if pause > 2:
                    self._notify(f"The server is busy; trying again in {pause:.0f} s.")
            time.sleep(pause)
        return self._send_once(request)

    @contextmanager
    def streaming(self, method: str, url: str, file: IO[bytes] | None = None) -> Iterator[httpx2.Response]:
        """Stream a large file. An absolute URL is presigned, so the API key is not sent to it."""
        request = self._http.build_request(method, url, content=file)
        if not url.startswith("/"):
            for name in ("Authorization", "Mia-Space", "Mia-User"):
                request.headers.pop(name, None)
        try:
            with closing(self._http.send(request, stream=True)) as response:
                if not response.is_success:
                    raise MiaError(
                        f"{request.url.host} refused the file: HTTP {response.status_code}. Try again."
                    )
                yield response
        except httpx2.RequestError as error:
            raise Unavailable(
                f"The connection to {request.url.host} broke: {type(error).__name__}. Try again."
            ) from error

    def close(self) -> None:
        self._http.close()

    def _send_once(self, request: httpx2.Request) -> httpx2.Response:
        try:
            response = self._http.send(request)
        except httpx2.RequestError as error:
            reason = str(error).rstrip(".") or type(error).__name__
            raise _Busy(
                f"Can't reach {self.url}: {reason}. Check {self._labels.url}, and that the server runs."
            ) from error
        if response.is_success:
            return response
        status = response.status_code
        try:
            detail = Problem.model_validate_json(response.content).detail
        except ValidationError:
            detail = f"{self.url} answered with HTTP {status}" + (
                ". Try again later."
                if status in _RETRYABLE or status == 500
                else f", and not as Mia. Check {self._labels.url}."
            )
        if status in _RETRYABLE:
            raise _Busy(detail, response.headers.get("Retry-After", ""))
        raise _ERRORS.get(status, MiaError)(f"{self._labels.key}: {detail}" if status == 401 else detail)

    def _parse(self, shape: type[M], response: httpx2.Response) -> M:
        try:
            return shape.model_validate_json(response.content)
        except ValidationError as error:
            raise MiaError(
                f"{self.url} sent an answer that this Mia can't read."
                f" Check {self._labels.url}, and both versions."
            ) from error


class _Busy(Unavailable):
    def __init__(self, detail: str, retry_after: str = "") -> None:
        super().__init__(detail)
        self.seconds = min(int(retry_after), _LONGEST_PAUSE) if retry_after.isdecimal() else 0


def path_to(resource: str, id: str) -> str:
    # Dots too, since the client would read ".." as a step up.
    return f"/{resource}/{quote(id, safe='', errors='replace').replace('.', '%2E')}"


def encode(body: object) -> bytes:
    return json.dumps(to_jsonable_python(body), ensure_ascii=False).encode()
