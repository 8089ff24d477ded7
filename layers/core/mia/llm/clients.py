"""The official SDKs behind one shape: JSON in, JSON out, and failures as `RetryableError` or `MiaError`.

Each is imported at first use, since that takes seconds.
"""

import json
import os
import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from operator import attrgetter
from typing import Any, ClassVar

from mia.llm.endpoint import Endpoint
from mia.llm.exchange import track_boto_requests, track_httpx_request
from mia.llm.retry import BROKE_OFF, TIMED_OUT, RetryableError
from mia.llm.types import ModelError

Json = dict[str, Any]

_UNREACHABLE = "can't be reached"
_NO_REGION = "Amazon Bedrock needs a region. Set AWS_REGION."


class WholeAnswer(Json):
    """An answer that came in one piece, in place of a stream's events."""


class Client(ABC):
    def __init__(self, endpoint: Endpoint):
        self.endpoint = endpoint
        self._lock = threading.Lock()
        self._sdk: Any = None

    def connect(self) -> Any:
        with self._lock:
            if self._sdk is None:
                self._sdk = self._build()
            return self._sdk

    @abstractmethod
    def _build(self) -> Any: ...

    @abstractmethod
    def events(self, resource: str, body: Json, timeout: float) -> Iterator[Json]:
        """One attempt at the SDK's `resource`, such as "chat.completions". `timeout` bounds each silence.

        Gives a stream's events if the body has `stream` and the server obeys, or else one `WholeAnswer`.
        """

    def send(self, resource: str, body: Json, timeout: float) -> Json:
        """One attempt that is not streamed."""
        [answer] = self.events(resource, body, timeout)
        return answer

    def _parse(self, content: bytes) -> WholeAnswer:
        try:
            answer = json.loads(content)
        except ValueError as error:
            raise self.endpoint.unreadable() from error
        if not isinstance(answer, dict):
            raise self.endpoint.unreadable()
        if failure := answer.get("error"):  # gateways and the Responses API report some faults under a 200
            raise self.endpoint.failure(failure, midway=False)
        return WholeAnswer(answer)


class _HttpxClient(Client):
    """The anthropic and openai packages are built alike, down to the names of their errors."""

    package: ClassVar[str]

    def _options(self) -> Json:
        http = import_module(self.package).DefaultHttpxClient(event_hooks={"request": [track_httpx_request]})
        weakref.finalize(self, http.close)
        return {"base_url": self.endpoint.url, "max_retries": 0, "http_client": http}

    def events(self, resource: str, body: Json, timeout: float) -> Iterator[Json]:
        import httpx2

        sdk = import_module(self.package)
        create = attrgetter(resource)(self.connect()).with_raw_response.create
        midway = False
        try:
            raw = create(model=self.endpoint.model, **body, timeout=timeout)
            with closing(raw.http_response) as response:
                if not (body.get("stream") and _is_stream(response)):
                    yield self._parse(response.read())
                    return
                for event in self._decoded(raw.parse(to=sdk.Stream[object])):
                    if event.get("type") in ("error", "response.failed"):  # the Responses API's own ways
                        raise self.endpoint.failure(event.get("response", {}).get("error") or event, midway)
                    midway = True
                    yield event
        except (sdk.APITimeoutError, httpx2.TimeoutException) as error:
            raise RetryableError(TIMED_OUT) from error
        except (sdk.APIConnectionError, httpx2.RequestError) as error:
            raise RetryableError(BROKE_OFF if midway else _UNREACHABLE) from error
        except sdk.APIError as error:
            # Not chained, since the SDK's message may quote the key.
            if isinstance(error, sdk.APIStatusError) and error.status_code != 200:
                raise self.endpoint.refusal(error.status_code, error.body, error.response.headers) from None
            raise self.endpoint.failure(error.body, midway) from None

    def _decoded(self, stream: Iterator[object]) -> Iterator[Json]:
        try:
            yield from (event for event in stream if isinstance(event, dict))
        except ValueError as error:  # a gateway may close an event that it has only half of
            raise RetryableError(BROKE_OFF) from error


class AnthropicClient(_HttpxClient):
    package = "anthropic"

    def _build(self) -> Any:
        from anthropic import Anthropic

        return Anthropic(api_key=self.endpoint.key, open_telemetry=False, **self._options())


class BedrockClaudeClient(AnthropicClient):
    def _build(self) -> Any:
        from anthropic import AnthropicBedrock

        with _aws_setup():
            try:
                return AnthropicBedrock(open_telemetry=False, **self._options())
            except ValueError as error:
                raise ModelError(_NO_REGION) from error

    def events(self, resource: str, body: Json, timeout: float) -> Iterator[Json]:
        from botocore.eventstream import ParserError

        with _aws_setup():
            try:
                yield from super().events(resource, body, timeout)
            except ParserError as error:
                raise RetryableError(BROKE_OFF) from error
            except RuntimeError as error:  # how the SDK reports that it found nothing to sign with
                if "credentials" not in str(error):
                    raise
                raise ModelError("Amazon Bedrock needs AWS credentials. Check AWS_PROFILE.") from error


class OpenAIClient(_HttpxClient):
    package = "openai"

    def _build(self) -> Any:
        from openai import OpenAI

        # A stand-in key keeps the SDK from reading OPENAI_API_KEY for a server that needs none.
        client = OpenAI(api_key=self.endpoint.key or "none", **self._options())
        if self.endpoint.provider == "openai":
            return client
        # The SDK also reads these from OPENAI_* variables, and they must not be sent to another provider.
        client.organization = client.project = client.admin_api_key = None
        client._custom_headers = {}
        return client


class BedrockRuntimeClient(Client):
    """For the models that the anthropic package doesn't speak to. boto3 fixes its timeout per client."""

    def __init__(self, endpoint: Endpoint, timeout: float):
        super().__init__(endpoint)
        self._timeout = timeout

    def _build(self) -> Any:
        import boto3
        from botocore.config import Config

        config = Config(
            connect_timeout=self._timeout, read_timeout=self._timeout, retries={"total_max_attempts": 1}
        )
        with _aws_setup():
            session = boto3.Session(region_name=os.environ.get("AWS_REGION"))
            if not session.region_name:
                raise ModelError(_NO_REGION)
            client = session.client("bedrock-runtime", endpoint_url=self.endpoint.url, config=config)
        track_boto_requests(client)
        return client

    def events(self, resource: str, body: Json, timeout: float) -> Iterator[Json]:
        from botocore import eventstream, exceptions
        from urllib3 import exceptions as transport  # botocore lets these through while it reads a stream

        with _aws_setup():
            try:
                yield from self._call(resource, dict(body))
            except exceptions.EventStreamError as error:
                raise self.endpoint.failure(error.response["Error"], midway=True) from error
            except exceptions.ClientError as error:
                http = error.response["ResponseMetadata"]
                cause = error.response.get("Error")
                raise self.endpoint.refusal(http["HTTPStatusCode"], cause, http["HTTPHeaders"]) from error
            except (exceptions.ReadTimeoutError, transport.ReadTimeoutError) as error:
                raise RetryableError(TIMED_OUT) from error
            except (exceptions.ConnectionError, exceptions.HTTPClientError) as error:
                raise RetryableError(_UNREACHABLE) from error
            except (transport.HTTPError, eventstream.ParserError) as error:
                raise RetryableError(BROKE_OFF) from error

    def _call(self, resource: str, body: Json) -> Iterator[Json]:
        client, model = self.connect(), self.endpoint.model
        if resource == "invoke_model":
            yield self._parse(client.invoke_model(modelId=model, body=json.dumps(body))["body"].read())
        elif body.pop("stream", False):
            with closing(client.converse_stream(modelId=model, **body)["stream"]) as stream:
                yield from stream
        else:
            yield WholeAnswer(client.converse(modelId=model, **body))


def _is_stream(response: Any) -> bool:
    """Some servers ignore `stream` and send JSON, and some send their events under another type."""
    kind = response.headers.get("content-type", "")
    if "event-stream" in kind or "eventstream" in kind:
        return True
    return bool(response.read().lstrip().startswith((b"data:", b"event:", b":")))


@contextmanager
def _aws_setup() -> Iterator[None]:
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise ModelError(f"Amazon Bedrock can't be used: {error}. Check AWS_PROFILE.") from error
