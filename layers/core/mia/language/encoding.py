"""Text from the bytes that people's editors save."""

import math

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# The first release reads UTF-16 without a mark, which shows by the place of a zero in the first two bytes.
_UNMARKED = {0: ["utf_16_be", "utf_32"], 1: ["utf_16_le"]}


def encoding_of(content: bytes) -> str:
    """The first that fits. The library's statistics are off, since they garble short notes such as "ok ✓"."""
    best = from_bytes(
        content,
        cp_isolation=_UNMARKED.get(content[:2].find(0), _ENCODINGS),
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        language_threshold=1,
        preemptive_behaviour=False,
    ).best()
    return best.encoding.replace("utf_8", "utf_8_sig") if best else "cp1252"


def decode(content: bytes) -> str:
    return content.decode(encoding_of(content), errors="replace")
