"""A file that was attached to a ChatGPT chat. The export calls it file-….dat, and lists its real name."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from mia.transfer.formats.registry import UNKNOWN_KIND, reader_for
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item, Skipped
from mia.transfer.importing.json_stream import records


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    listing = file.beside("conversation_asset_file_names.json")
    name = _names(listing).get(file.path.name) if listing else None
    named = replace(file, source=f"{file.source}/{name.rpartition('/')[2][-200:]}") if name else file
    # What someone attaches is not their own word, so it gives neither facts nor messages.
    reader = None if named.name.endswith((".dat", "json", ".jsonl")) else reader_for(named)
    if reader:
        yield from reader(named, options.model_copy(update={"facts": False}))
    else:
        yield Skipped(source=named.source, reason=UNKNOWN_KIND)


@lru_cache(1)
def _names(listing: SourceFile) -> dict[str, str]:
    names = next(records(listing), None)
    return {key: str(name) for key, name in names.items()} if isinstance(names, dict) else {}
