"""A provider's address and key, and what its failures mean for the person who set them."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from mia.llm.retry import RetryableError, retry_after
from mia.llm.types import ModelError
from mia.settings import Settings, variable_name

_PROVIDERS = {
    "anthropic": ("Anthropic", "anthropic_base_url", "anthropic_api_key"),
    "bedrock": ("Amazon Bedrock", "bedrock_base_url", None),
    "openai": ("OpenAI", "openai_base_url", "openai_api_key"),
    "mistral": ("Mistral", "mistral_base_url", "mistral_api_key"),
    "compatible": ("The server at MIA_BASE_URL", "base_url", "compatible_api_key"),
}


class Refusal(ModelError):
    """The provider found fault with the request itself. `cause` is in its own words."""

    def __init__(self, message: str, cause: str = ""):
        super().__init__(message)
        self.cause = cause


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    label: str
    url: str | None
    key: str | None = field(repr=False)
    model_setting: str
    url_setting: str
    key_setting: str

    @classmethod
    def of(cls, settings: Settings, name: str, model_setting: str) -> "Endpoint":
        provider, _, model = name.partition(":")
        if provider not in _PROVIDERS or not model:
            raise ModelError(f"{name} is not PROVIDER:NAME with a known provider. Check {model_setting}.")
        label, url_field, key_field = _PROVIDERS[provider]
        url, url_setting = getattr(settings, url_field), variable_name(url_field)
        secret = getattr(settings, key_field) if key_field else None
        key = secret.get_secret_value().strip() if secret else None
        key_setting = variable_name(key_field) if key_field else "your AWS credentials"
        # Given no address or key, the SDKs would fall back on OpenAI's or on whatever they can find.
        if provider == "compatible" and not url:
            raise ModelError(f"{name} needs {url_setting}.")
        if provider not in ("compatible", "bedrock") and not key:
            raise ModelError(f"{name} needs {key_setting}.")
        if key and not (key.isascii() and key.isprintable()):
            raise ModelError(f"{key_setting} holds a character that no key has. Copy it again.")
        return cls(provider, model, label, url, key, model_setting, url_setting, key_setting)

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def origin(self) -> str:
        """Identifies the model whose reasoning may be replayed. Two compatible servers may share a name."""
        if self.provider != "compatible":
            return self.name
        return f"{self.name}@{hashlib.sha256(str(self.url).encode()).hexdigest()[:12]}"

    def refusal(self, status: int, body: object, headers: Any) -> RetryableError | ModelError:
        """What an HTTP error means."""
        if status == 402 or "insufficient_quota" in str(body):
            return ModelError(f"{self.label} says that the account behind {self.key_setting} has no credit.")
        if status == 429:
            return RetryableError("is limiting the rate of requests", retry_after(headers))
        if status in (408, 409, 424) or status >= 500:  # 424 is how Bedrock reports its model's own failure
            return RetryableError(f"is overloaded or down (HTTP {status})", retry_after(headers))
        if status == 401:  # the provider's own words quote part of the key
            return ModelError(f"{self.label} did not accept the credentials. Check {self.key_setting}.")
        advice = f"Check {self.model_setting}"
        if status == 403:
            advice += f", and that it may be used with {self.key_setting}"
        elif status in (404, 405):
            advice += f" and {self.url_setting}"
        cause = self._cause(body) or f"HTTP {status}"
        return Refusal(f"{self.label} refused the request for {self.model}: {cause}. {advice}.", cause)

    def unreadable(self) -> ModelError:
        return ModelError(f"{self.label} sent an answer that Mia can't read. Check {self.url_setting}.")

    def _cause(self, body: object) -> str:
        """Only the message: the other fields of an error may echo the user's text."""
        while isinstance(body, dict | list) and body:
            fields = ("error", "message", "Message", "detail", "msg")
            body = body[0] if isinstance(body, list) else next(filter(None, map(body.get, fields)), None)
        if not isinstance(body, str) or body.lstrip().startswith("<"):
            return ""
        hidden = body.replace(self.key, "[key]") if self.key else body
        return " ".join(hidden.split())[:300].rstrip(".")
