"""Brings files into a memory: `read` turns a path into items, and `store` keeps a batch of them.

A format is a module with a `read(file, options)`, and one line in `formats.FORMATS`.
"""

from mia.transfer.importing.items import ImportedFact, ImportOptions, Item, Skipped
from mia.transfer.importing.reading import read
from mia.transfer.importing.storing import ImportCounts, batches, store

__all__ = ["ImportCounts", "ImportOptions", "ImportedFact", "Item", "Skipped", "batches", "read", "store"]
