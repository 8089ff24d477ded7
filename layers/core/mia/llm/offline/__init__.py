"""The model that needs no key, and the English patterns that it shares with the extraction fallback."""

from mia.llm.offline.model import NAME, NOTICE, OfflineModel

__all__ = ["NAME", "NOTICE", "OfflineModel"]
