"""An application's own labels on a message, a fact or a document. Search filters by them."""

import json
import math
from typing import Annotated

from pydantic import BeforeValidator, Field

MAX_KEYS = 16
MAX_KEY_LENGTH = 64
MAX_VALUES = 50
MAX_BYTES = 2000

Scalar = str | bool | int | float


def _checked(metadata: object) -> object:
    """By hand, since a union would answer one bad value with an error for each of its types."""
    if metadata is None or metadata == {}:
        return {}
    if not isinstance(metadata, dict):
        return metadata
    if len(metadata) > MAX_KEYS or sum(len(_listed(each)) for each in metadata.values()) > MAX_VALUES:
        raise ValueError(f"may have {MAX_KEYS} keys and {MAX_VALUES} values at most")
    for key, value in metadata.items():
        if not (isinstance(key, str) and 0 < len(key) <= MAX_KEY_LENGTH):
            raise ValueError(f"a key must be a text of 1 to {MAX_KEY_LENGTH} characters")
        if not all(map(_is_scalar, _listed(value))):
            raise ValueError(f"{key} must be a text, a number, true or false, or a list of these")
    encoded = json.dumps(metadata, ensure_ascii=False, separators=(",", ":")).encode()
    if len(encoded) > MAX_BYTES:
        raise ValueError(f"may have {MAX_BYTES:,} bytes at most, as JSON")
    return json.loads(encoded)


def _is_scalar(value: object) -> bool:
    return math.isfinite(value) if isinstance(value, float) else isinstance(value, Scalar)


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


Metadata = Annotated[dict[str, Scalar | list[Scalar]], BeforeValidator(_checked)]
SparseMetadata = Annotated[Metadata, Field(exclude_if=lambda metadata: not metadata)]
"""Left out of JSON when empty, so that ids derived from a record's JSON are those of the first release."""


def texts(value: Scalar | list[Scalar]) -> set[str]:
    """A key's values as they are compared. As text, 7, 7.0 and a command's "7" are the same."""
    whole = (int(each) if isinstance(each, float) and each.is_integer() else each for each in _listed(value))
    return {each if isinstance(each, str) else json.dumps(each) for each in whole}
