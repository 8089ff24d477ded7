"""Another program's metadata, which may be any JSON."""

import json

from pydantic import TypeAdapter, ValidationError

from mia.memory.metadata import MAX_KEYS, Metadata
from mia.transfer.importing.files import SourceFile

_METADATA: TypeAdapter[Metadata] = TypeAdapter(Metadata)


def fitting_metadata(given: object, file: SourceFile) -> Metadata:
    """The keys that Mia can keep. The others are counted as left out, and don't stop the import."""
    entries = given.items() if isinstance(given, dict) else [("", given)] if given else []
    kept: Metadata = {}
    for key, value in ((key, value) for key, value in entries if value is not None):
        try:
            if len(kept) < MAX_KEYS:
                # A streamed file's numbers are decimals.
                kept = _METADATA.validate_python(kept | {key: json.loads(json.dumps(value, default=float))})
        except (ValidationError, RecursionError):
            pass
        file.left_out["keys of metadata that are nested or too large"] += key not in kept
    return kept
