"""Embeddings computed in this process by fastembed, with a model that is downloaded once."""

import logging
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from mia.errors import Unavailable
from mia.llm.embeddings.vectors import clipped, unit_vector
from mia.llm.types import ModelError

if TYPE_CHECKING:
    from fastembed import TextEmbedding

MINILM = "all-MiniLM-L6-v2"
COOLDOWN_SECONDS = 300
HUB_SECONDS = 5
_TOKENIZER_FILES = ["tokenizer.json", "tokenizer_config.json"]
_OPTIONAL_FILES = ["config.json", "special_tokens_map.json"]
_registry_lock = threading.Lock()


class LocalEmbedder:
    def __init__(self, model: str, cache: Path, notify: Callable[[str], None] | None = None):
        self._model = model
        self._cache = cache
        self._notify = notify
        self._lock = threading.Lock()
        self._loaded: TextEmbedding | None = None
        self._failure = ""
        self._failed_at = 0.0

    @property
    def name(self) -> str:
        return f"local:{self._model}"

    def embed(self, texts: Sequence[str], *, query: bool = False) -> list[bytes]:
        if not texts:
            return []
        model = self._ready()
        # A batch is padded to its longest text, so like lengths go together.
        distinct = sorted(set(map(clipped, texts)), key=len)
        rows = model.query_embed(distinct) if query else model.passage_embed(distinct, batch_size=16)
        vectors = dict(zip(distinct, map(unit_vector, rows), strict=True))
        return [vectors[clipped(text)] for text in texts]

    def _ready(self) -> "TextEmbedding":
        with self._lock:
            if self._loaded is None:
                if self._failure and monotonic() - self._failed_at < COOLDOWN_SECONDS:
                    raise Unavailable(self._failure)
                try:
                    self._loaded = self._load()
                except Unavailable as error:
                    self._failure, self._failed_at = str(error), monotonic()
                    raise
            return self._loaded

    def _load(self) -> "TextEmbedding":
        for switch in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
            os.environ.setdefault(switch, "1")
        try:
            from fastembed import TextEmbedding
        except ImportError as error:
            raise Unavailable(f"Local embeddings can't run here ({error}). Check MIA_EMBEDDINGS.") from error

        description = _describe(self._model)
        folder = self._fetch(description)
        try:
            return TextEmbedding(description["model"], str(self._cache), specific_model_path=str(folder))
        except Exception as error:  # onnxruntime and tokenizers raise nothing more specific
            advice = f"Delete {folder.parents[1]} to download it again."
            raise Unavailable(f"The embedding model could not be loaded. {advice}") from error

    def _fetch(self, description: dict[str, Any]) -> Path:
        """Download the model here, since fastembed logs, draws progress bars and takes 12 s to give up."""
        import httpx2
        from huggingface_hub import HfApi
        from huggingface_hub.errors import LocalEntryNotFoundError
        from huggingface_hub.utils.tqdm import disable_progress_bars

        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        hub, repository = HfApi(endpoint=os.environ.get("HF_ENDPOINT")), description["sources"]["hf"]
        needed = [description["model_file"], *description["additional_files"], *_TOKENIZER_FILES]
        wanted: dict[str, Any] = {"cache_dir": self._cache, "allow_patterns": needed + _OPTIONAL_FILES}
        try:
            with suppress(LocalEntryNotFoundError):
                folder = Path(hub.snapshot_download(repository, local_files_only=True, **wanted))
                if all((folder / file).exists() for file in needed):
                    return folder
            hub.model_info(
                repository, timeout=HUB_SECONDS
            )  # the download's own first request never times out
            if self._notify:
                self._notify(
                    f"Downloading the embedding model ({description['size_in_GB'] * 1000:.0f} MB, once)"
                )
            with disable_progress_bars():
                return Path(hub.snapshot_download(repository, **wanted))
        except (OSError, RuntimeError, ValueError, httpx2.HTTPError) as error:
            raise Unavailable(
                f"The embedding model {repository} could not be downloaded ({type(error).__name__}). "
                "Check the network and MIA_MODEL_CACHE, or set MIA_EMBEDDINGS=none."
            ) from error


def _describe(model: str) -> dict[str, Any]:
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    def find(name: str) -> dict[str, Any] | None:
        known = TextEmbedding.list_supported_models()
        return next((each for each in known if each["model"].lower() == name.lower()), None)

    with _registry_lock:  # fastembed's registry is global, and refuses a name twice
        if not find(MINILM):
            TextEmbedding.add_custom_model(
                MINILM,
                pooling=PoolingType.MEAN,
                normalization=True,
                sources=ModelSource(hf=f"Xenova/{MINILM}"),
                dim=384,
                size_in_gb=0.09,
            )
    if description := find(model):
        return description
    raise ModelError(f"fastembed has no model called {model}. Check MIA_EMBEDDINGS.")
