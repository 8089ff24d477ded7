"""Long text in pieces small enough for an embedding model to read to their end."""

import re

from mia.language import sentences

PASSAGE_BYTES = 900
_GAPS = re.compile(r"\n\s*\n"), re.compile(r"\s")


def passages(text: str) -> list[str]:
    pieces = []
    start = 0
    while start < len(text):
        # Measured in bytes, since scripts with longer characters also take more tokens for each.
        piece = text[start : start + PASSAGE_BYTES].encode()[:PASSAGE_BYTES].decode(errors="ignore")
        if start + len(piece) < len(text):
            piece = piece[: _last_break(piece)]
        pieces.append(piece.strip())
        start += len(piece)
    return [piece for piece in pieces if piece]


def _last_break(window: str) -> int:
    """Where to cut, in the window's second half: after a paragraph, or else a sentence, or else a word."""
    half = len(window) // 2
    paragraphs, words = ([found.end() for found in each.finditer(window, half)] for each in _GAPS)
    # A full stop that ends the window may be a decimal point.
    finished = [end for end in sentences.ends(window + "x") if end > half]
    return (paragraphs or finished or words or [len(window)])[-1]


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
