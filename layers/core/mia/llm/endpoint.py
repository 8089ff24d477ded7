"""A provider's address and key, and what its failures mean for the person who set them."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import Any

from mia.errors import MiaError
from mia.llm.retry import RetryableError, retry_after
from mia.llm.types import ModelError, QuotaSpent
from mia.settings import Settings, variable_name

_PROVIDERS = {
    "anthropic": ("Anthropic", "anthropic_base_url", "anthropic_api_key"),
    "bedrock": ("Amazon Bedrock", "bedrock_base_url", None),
    "openai": ("OpenAI", "openai_base_url", "openai_api_key"),
    "mistral": ("Mistral", "mistral_base_url", "mistral_api_key"),
    "compatible": ("The server at MIA_BASE_URL", "base_url", "compatible_api_key"),
}
# The statuses that the providers' names for errors stand for. The first match wins.
_STATUSES = {
    r"rate.?limit|throttl": 429,
    r"authentication": 401,
    r"invalid|validation|permission|not.?found|too.?large|context|policy|filter": 400,
    r"server|overloaded|api_error|unavailable|timeout|stream.?error": 500,
}
_SHORT_KEY = 8
_PER_DAY = re.compile(r"per.?day|daily", re.IGNORECASE)
_PER_MINUTE = re.compile(r"per.?(min|sec)", re.IGNORECASE)
_CANNOT_STREAM = re.compile(
    r"(cannot use|not support|unsupported).*\bstream|\bstream\w* (is )?(not (supp|impl)|unsupported)",
    re.IGNORECASE,
)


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

    def refusal(self, status: int, body: object, headers: Any) -> RetryableError | MiaError:
        """What an HTTP error means."""
        cause = self._cause(body)
        if status == 402 or "insufficient_quota" in str(body):
            return ModelError(f"{self.label} says that the account behind {self.key_setting} has no credit.")
        if status == 429:
            return self._rate_limit(cause, str(body), retry_after(headers))
        # 424 is how Bedrock reports its model's own failure. Older llama.cpp refuses to stream with a 500.
        if status in (408, 409, 424) or (status >= 500 and not _CANNOT_STREAM.search(cause)):
            return RetryableError(f"is overloaded or down (HTTP {status})", retry_after(headers))
        if status == 401:  # the provider's own words quote part of the key
            return ModelError(f"{self.label} did not accept the credentials. Check {self.key_setting}.")
        advice = f"Check {self.model_setting}"
        if status == 403:
            advice += f", and that it may be used with {self.key_setting}"
        elif status in (404, 405):
            advice += f" and {self.url_setting}"
        cause = cause or f"HTTP {status}"
        return Refusal(f"{self.label} refused the request for {self.model}: {cause}. {advice}.", cause)

    def failure(self, error: object, midway: bool) -> RetryableError | MiaError:
        """What an error under a 200 means. One of no known kind is worth a retry if the answer had begun."""
        if isinstance(error, dict) and isinstance(error.get("error"), dict):
            error = error["error"]
        fields = error if isinstance(error, dict) else {}
        names = " ".join(str(fields.get(name)) for name in ("code", "Code", "type"))
        if number := re.match(r"[45]\d\d\b", names):
            return self.refusal(int(number[0]), error, {})
        known = (status for kind, status in _STATUSES.items() if re.search(kind, names, re.IGNORECASE))
        return self.refusal(next(known, 500 if midway else 400), error, {})

    def unreadable(self) -> ModelError:
        return ModelError(f"{self.label} sent an answer that Mia can't read. Check {self.url_setting}.")

    def _rate_limit(self, cause: str, body: str, wait: float) -> RetryableError | QuotaSpent:
        """A daily quota that is a rolling window comes with a time to wait, which may be short."""
        if _PER_DAY.search(body) and not _PER_MINUTE.search(body) and not wait:
            return QuotaSpent(
                f'{self.label} has no daily quota left for {self.model}. It says: "{cause or "HTTP 429"}."'
                f" Wait until it is renewed, have it raised, or change {self.model_setting}."
            )
        return RetryableError("is limiting the rate of requests", wait, cause)

    def _cause(self, body: object) -> str:
        """Only the message and the field at fault: the rest of an error may echo the user's text."""
        place = ""
        while isinstance(body, dict | list) and body:
            if isinstance(body, dict) and isinstance(body.get("loc"), list):  # from FastAPI's validation
                place = ".".join(map(str, body["loc"])) + ": "
            fields = ("error", "message", "Message", "detail", "msg")
            body = body[0] if isinstance(body, list) else next(filter(None, map(body.get, fields)), None)
        if not isinstance(body, str) or body.lstrip().startswith("<"):
            return ""
        return " ".join((place + self._without_key(body)).split())[:300].rstrip(".")

    def _without_key(self, text: str) -> str:
        """A short key, such as the stand-in "x" for a local server, also occurs inside other words."""
        if not self.key:
            return text
        if len(self.key) < _SHORT_KEY:
            return re.sub(rf"(?<!\w){re.escape(self.key)}(?!\w)", "[key]", text)
        return text.replace(self.key, "[key]")
