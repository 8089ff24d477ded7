"""Brings files into a memory: `read` turns a path into items, and `store` keeps a batch of them.

`text_of` gives one file's text and stores nothing. A format is a module in `transfer/formats`.
"""

from mia.transfer.importing.items import ImportedFact, ImportOptions, Item, LeftOut, Skipped
from mia.transfer.importing.reading import read, text_of
from mia.transfer.importing.storing import ImportCounts, batches, store

__all__ = [
    "ImportCounts",
    "ImportOptions",
    "ImportedFact",
    "Item",
    "LeftOut",
    "Skipped",
    "batches",
    "read",
    "store",
    "text_of",
]
