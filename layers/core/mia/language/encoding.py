"""Text from the bytes that people's editors save.

Fixed rules, since detection garbles short notes: charset-normalizer reads UTF-8 "ok ✓" as Windows-1252.
"""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def wide_encoding(start: bytes) -> str | None:
    """The encoding of a file that begins so, if it is UTF-16 or UTF-32."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark; failing those, Windows-1252."""
    try:
        return content.decode(wide_encoding(content) or "utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
