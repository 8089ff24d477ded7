"""Every setting, from the environment, `.env` or what `mia setup` saved. `.env.example` explains each."""

import os
import re
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from platformdirs import user_cache_path, user_config_path, user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from mia.errors import InvalidInput
from mia.prompts import Mode as Mode

SearchEngine = Literal["tavily", "brave", "searxng"]

CHAT_PROVIDERS = ("anthropic", "openai", "bedrock", "mistral", "compatible")
DEFAULT_MODELS = {
    "anthropic": "claude-sonnet-5-5",
    "openai": "gpt-6.1-terra",
    "mistral": "mistral-large-latest",
}
_SMALL_MODELS = {"anthropic": "claude-haiku-5-5", "openai": "gpt-6-luna", "mistral": "mistral-small-latest"}
_NO_MODELS: dict[str, Any] = {"model": "offline", "judge_model": "off", "embeddings": "none"}


def _web_address(value: str) -> str:
    if not value.startswith(("http://", "https://")):
        raise ValueError("must begin with http:// or https://")
    return value.rstrip("/")


def _by_commas(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Address = Annotated[str, AfterValidator(_web_address)]
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]


def _named(variable: str, default: Any = None) -> Any:
    """A setting whose usual name has no MIA_ prefix."""
    return Field(default, validation_alias=variable)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MIA_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        populate_by_name=True,
        allow_inf_nan=False,
    )

    home: UserPath = Field(default_factory=lambda: user_data_path("mia", appauthor=False))
    model_cache: UserPath = Field(default_factory=lambda: user_cache_path("mia", appauthor=False) / "models")
    user: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)] = "user"
    mode: Mode = "assistant"
    prompts: UserPath | None = None
    tools: UserPath | None = None
    mcp_servers: str = Field("", repr=False)
    tool_permissions: str = ""
    approval_seconds: float = Field(3600, gt=0, le=30 * 86400)
    drafts: bool = True
    inject_failure: str = _named("INJECT_FAILURE", "")

    model: str = ""
    embeddings: str = "local:all-MiniLM-L6-v2"
    base_url: Address | None = None
    compatible_api_key: SecretStr | None = None
    anthropic_api_key: SecretStr | None = _named("ANTHROPIC_API_KEY")
    anthropic_base_url: Address | None = _named("ANTHROPIC_BASE_URL")
    openai_api_key: SecretStr | None = _named("OPENAI_API_KEY")
    openai_base_url: Address | None = _named("OPENAI_BASE_URL")
    mistral_api_key: SecretStr | None = _named("MISTRAL_API_KEY")
    mistral_base_url: Address = _named("MISTRAL_BASE_URL", "https://api.mistral.ai/v1")
    bedrock_base_url: Address | None = _named("AWS_ENDPOINT_URL_BEDROCK_RUNTIME")

    model_effort: Literal["low", "medium", "high", "xhigh", "max"] = "medium"

    judge_model: str = ""
    judge_sample: float = Field(1, ge=0, le=1)

    model_retries: int = Field(4, ge=0)
    model_retry_delay: float = Field(1, ge=0)
    model_retry_max_delay: float = Field(20, ge=0)
    model_timeout: float = Field(60, gt=0)
    model_concurrency: int = Field(4, ge=1)
    max_output_tokens: int = Field(8192, ge=1)

    read_pages: bool = True
    page_networks: Annotated[list[IPv4Network | IPv6Network], NoDecode, BeforeValidator(_by_commas)] = []
    web_search: SearchEngine | None = None
    web_search_url: Address | None = None
    tavily_api_key: SecretStr | None = _named("TAVILY_API_KEY")
    brave_api_key: SecretStr | None = _named("BRAVE_API_KEY")

    daily_tokens: int | None = Field(None, ge=0)
    space_daily_tokens: int | None = Field(None, ge=0)

    turn_steps: int = Field(8, ge=1, le=100)
    turn_tool_calls: int = Field(24, ge=1)
    turn_tokens: int = Field(150_000, ge=1)
    turn_seconds: float = Field(120, gt=0)
    research_rounds: int = Field(5, ge=1, le=50)
    tool_retry_delay: float = Field(0.3, ge=0)
    failed_call_cooldown: float = Field(120, ge=0)

    recall_k: int = Field(10, ge=1, le=100)
    keyword_weight: float = Field(0.6, ge=0)
    vector_weight: float = Field(0.4, ge=0)
    index_wait: float = Field(3, gt=0)
    memory_tokens: int = Field(4000, ge=0, le=20_000)
    attachment_tokens: int = Field(12_000, ge=0, le=20_000)
    history_tokens: int = Field(4000, ge=0, le=20_000)

    slack_signing_secret: SecretStr | None = None
    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    slack_api_url: Address = "https://slack.com/api"

    url: Address | None = None
    api_key: SecretStr | None = None
    chat_wait: float = Field(20, ge=0, le=25)
    rate_limit: int = Field(1200, ge=1)

    @property
    def judge(self) -> str | None:
        """The judge's model: the one that is named, or else the provider's small, fast one."""
        if self.judge_model:
            return None if self.judge_model == "off" else self.judge_model
        provider = self.model.partition(":")[0]
        if provider in _SMALL_MODELS:
            return f"{provider}:{_SMALL_MODELS[provider]}"
        # Keep the inference profile's region, which the owner may have chosen for data residency.
        if profile := re.match(r"bedrock:[\w-]+\.anthropic\.", self.model):
            return profile[0] + _SMALL_MODELS["anthropic"]
        return None if provider == "offline" else self.model

    @field_validator("mode", "web_search", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("model")
    @classmethod
    def _known_model(cls, value: str) -> str:
        return value and _choice(value, "offline", *CHAT_PROVIDERS)

    @field_validator("judge_model")
    @classmethod
    def _known_judge(cls, value: str) -> str:
        return value and _choice(value, "off", *CHAT_PROVIDERS)

    @field_validator("embeddings")
    @classmethod
    def _known_embeddings(cls, value: str) -> str:
        return _choice(value, "none", "local", "bedrock", "openai", "mistral", "compatible")

    @field_validator("prompts", "tools")
    @classmethod
    def _exists(cls, path: Path | None) -> Path | None:
        if path and not path.exists():
            raise ValueError(f"{path} does not exist")
        return path

    @model_validator(mode="after")
    def _complete(self) -> Self:
        keyed = [provider for provider in DEFAULT_MODELS if getattr(self, f"{provider}_api_key")]
        self.model = self.model or (f"{keyed[0]}:{DEFAULT_MODELS[keyed[0]]}" if keyed else "offline")
        for field in ("model", "judge_model", "embeddings"):
            variable, value = variable_name(field), getattr(self, field)
            provider = value.partition(":")[0]
            if provider in DEFAULT_MODELS and provider not in keyed:
                raise ValueError(f"{variable}={value} needs {provider.upper()}_API_KEY")
            if provider == "compatible" and not self.base_url:
                raise ValueError(f"{variable}={value} needs MIA_BASE_URL")
        needs: dict[SearchEngine, tuple[str, object]] = {
            "tavily": ("TAVILY_API_KEY", self.tavily_api_key),
            "brave": ("BRAVE_API_KEY", self.brave_api_key),
            "searxng": ("MIA_WEB_SEARCH_URL", self.web_search_url),
        }
        if self.web_search is None:
            self.web_search = next((name for name in needs if needs[name][1]), None)
        elif not needs[self.web_search][1]:
            raise ValueError(f"MIA_WEB_SEARCH={self.web_search} needs {needs[self.web_search][0]}")
        if self.keyword_weight + self.vector_weight == 0:
            raise ValueError("MIA_KEYWORD_WEIGHT and MIA_VECTOR_WEIGHT can't both be 0")
        return self


def _choice(value: str, plain: str, *providers: str) -> str:
    provider, _, name = value.partition(":")
    if value != plain and not (provider in providers and name):
        raise ValueError(f"must be {', '.join(f'{each}:NAME' for each in providers)} or {plain}")
    return value


def variable_name(field: str) -> str:
    """The environment variable behind a field of `Settings`."""
    return str(Settings.model_fields[field].validation_alias or f"MIA_{field.upper()}")


def saved_settings_path() -> Path:
    """Not in MIA_HOME, which may differ by folder, and whose backups should hold no key."""
    named = os.environ.get("MIA_SAVED_SETTINGS")
    return Path(named).expanduser() if named else user_config_path("mia", appauthor=False) / "settings.env"


def _read(overrides: dict[str, Any]) -> Settings:
    path = saved_settings_path()
    if "_env_file" in overrides or not path.is_file():
        return Settings(**overrides)
    settings = Settings(_env_file=(path, ".env"), **overrides)
    address = (dotenv_values(path, encoding="utf-8-sig").get("MIA_BASE_URL") or "").rstrip("/")
    if address and address != settings.base_url:  # the saved key is for the saved server alone
        settings.compatible_api_key = Settings(**overrides | _NO_MODELS).compatible_api_key
    return settings


def load_settings(**overrides: Any) -> Settings:
    """Read the settings, or raise `InvalidInput` with the name of each variable at fault."""
    try:
        return _read(overrides)
    except UnicodeDecodeError as error:
        files = f".env, or {saved_settings_path()}," if saved_settings_path().exists() else ".env"
        raise InvalidInput(f"The file {files} is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise InvalidInput(f"Can't read {error.filename}: {error.strerror}.") from error
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            field = str(problem["loc"][0]) if problem["loc"] else ""
            name = variable_name(field) if field in Settings.model_fields else field
            cause = problem["msg"].removeprefix("Value error, ")
            problems.append(f"{name}: {cause}" if name else cause)
        raise InvalidInput("; ".join(problems)) from None
