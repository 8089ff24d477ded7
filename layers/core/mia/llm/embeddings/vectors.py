"""Texts as embedding models accept them, and vectors as the index stores them."""

import math
import struct
from collections.abc import Collection

LONGEST_TEXT = 8000
"""In UTF-8 bytes. No token is shorter than a byte, so this fits the usual limit of 8,192 tokens."""


def clipped(text: str, size: int = LONGEST_TEXT) -> str:
    """The text cut to `size` bytes. It is never empty, since providers refuse empty texts."""
    return text.strip()[:size].encode(errors="replace")[:size].decode(errors="ignore") or "."


def unit_vector(values: Collection[float]) -> bytes:
    length = math.hypot(*values)
    if not 0 < length < math.inf:
        raise ValueError("An embedding must be a list of finite numbers, not all zero.")
    return struct.pack(f"<{len(values)}f", *(float(each) / length for each in values))


def cosine(one: bytes, other: bytes) -> float:
    """The cosine similarity of two unit vectors."""
    return sum(a * b for a, b in zip(memoryview(one).cast("f"), memoryview(other).cast("f"), strict=True))
