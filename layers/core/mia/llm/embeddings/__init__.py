"""Embedding models, in this process or at a provider."""

from collections.abc import Callable

from mia.llm.embeddings.hosted import hosted_embedder
from mia.llm.embeddings.local import LocalEmbedder
from mia.llm.types import Embedder
from mia.settings import Settings


def embedder(settings: Settings, notify: Callable[[str], None] | None = None) -> Embedder | None:
    """The embedder that MIA_EMBEDDINGS names. It loads at first use, and tells `notify` of a download."""
    provider, _, model = settings.embeddings.partition(":")
    if provider == "none":
        return None
    if provider == "local":
        return LocalEmbedder(model, settings.model_cache, notify)
    return hosted_embedder(settings)
