"""The official SDKs behind one shape: JSON in, JSON out, and failures as `RetryableError` or `ModelError`.

Each is imported at first use, since that takes seconds.
"""

import json
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from mia.llm.endpoint import Endpoint
from mia.llm.retry import RetryableError
from mia.llm.types import ModelError

Json = dict[str, Any]

_TIMED_OUT = "did not answer in time"
_UNREACHABLE = "can't be reached"
_NO_REGION = "Amazon Bedrock needs a region. Set AWS_REGION."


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
    def send(self, resource: str, body: Json, timeout: float) -> Json:
        """One attempt at the SDK's `resource`, such as "chat.completions"."""

    def _create(self, errors: Any, resource: str, body: Json, timeout: float) -> Json:
        """The anthropic and openai packages are built alike, down to the names of their `errors`."""
        create = attrgetter(resource)(self.connect()).with_raw_response.create
        try:
            return self._parse(
                create(model=self.endpoint.model, **body, timeout=timeout).http_response.content
            )
        except errors.APIStatusError as error:
            # Not chained, since the SDK's message may quote the key.
            raise self.endpoint.refusal(error.status_code, error.body, error.response.headers) from None
        except errors.APITimeoutError as error:
            raise RetryableError(_TIMED_OUT) from error
        except errors.APIConnectionError as error:
            raise RetryableError(_UNREACHABLE) from error

    def _parse(self, content: bytes) -> Json:
        try:
            answer = json.loads(content)
        except ValueError as error:
            raise self.endpoint.unreadable() from error
        if not isinstance(answer, dict):
            raise self.endpoint.unreadable()
        if failure := answer.get("error"):  # gateways and the Responses API report some faults under a 200
            code = failure.get("code") if isinstance(failure, dict) else None
            named = {"server_error": 500, "rate_limit_exceeded": 429}.get(str(code), 400)
            raise self.endpoint.refusal(code if isinstance(code, int) else named, failure, {})
        return answer


class AnthropicClient(Client):
    def _build(self) -> Any:
        from anthropic import Anthropic

        endpoint = self.endpoint
        return Anthropic(api_key=endpoint.key, base_url=endpoint.url, max_retries=0, open_telemetry=False)

    def send(self, resource: str, body: Json, timeout: float) -> Json:
        import anthropic

        return self._create(anthropic, resource, body, timeout)


class BedrockClaudeClient(AnthropicClient):
    def _build(self) -> Any:
        from anthropic import AnthropicBedrock

        with _aws_setup():
            try:
                return AnthropicBedrock(base_url=self.endpoint.url, max_retries=0, open_telemetry=False)
            except ValueError as error:
                raise ModelError(_NO_REGION) from error

    def send(self, resource: str, body: Json, timeout: float) -> Json:
        with _aws_setup():
            try:
                return super().send(resource, body, timeout)
            except RuntimeError as error:  # how the SDK reports that it found nothing to sign with
                if "credentials" not in str(error):
                    raise
                raise ModelError("Amazon Bedrock needs AWS credentials. Check AWS_PROFILE.") from error


class OpenAIClient(Client):
    def _build(self) -> Any:
        from openai import OpenAI

        # A stand-in key keeps the SDK from reading OPENAI_API_KEY for a server that needs none.
        key = self.endpoint.key or "none"
        client = OpenAI(api_key=key, base_url=self.endpoint.url, max_retries=0)
        if self.endpoint.provider == "openai":
            return client
        # The SDK also reads these from OPENAI_* variables, and they must not be sent to another provider.
        client.organization = client.project = client.admin_api_key = None
        client._custom_headers = {}
        return client

    def send(self, resource: str, body: Json, timeout: float) -> Json:
        import openai

        return self._create(openai, resource, body, timeout)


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
            return session.client("bedrock-runtime", endpoint_url=self.endpoint.url, config=config)

    def send(self, resource: str, body: Json, timeout: float) -> Json:
        from botocore import exceptions

        invoke = getattr(self.connect(), resource)
        with _aws_setup():
            try:
                return self._parse(invoke(modelId=self.endpoint.model, body=json.dumps(body))["body"].read())
            except exceptions.ClientError as error:
                http = error.response["ResponseMetadata"]
                cause = error.response.get("Error")
                raise self.endpoint.refusal(http["HTTPStatusCode"], cause, http["HTTPHeaders"]) from error
            except exceptions.ReadTimeoutError as error:
                raise RetryableError(_TIMED_OUT) from error
            except (exceptions.ConnectionError, exceptions.HTTPClientError) as error:
                raise RetryableError(_UNREACHABLE) from error


@contextmanager
def _aws_setup() -> Iterator[None]:
    from botocore.exceptions import BotoCoreError, ClientError

    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise ModelError(f"Amazon Bedrock can't be used: {error}. Check AWS_PROFILE.") from error
