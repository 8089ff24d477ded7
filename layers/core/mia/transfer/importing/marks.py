"""Marks for text that its look sets apart. Without them a struck-out 40 beside 25 would read as 4025."""

import re

# Whether a space is needed depends on the neighbours, which only `spaced` sees.
_END, _LOW = "\u2063", "\u2064"
_ORDINAL = re.compile(r"st|nd|rd|th|er|re|e|[oaºª®™]")


def struck(text: str) -> str:
    return re.sub(r"\S(?:.*\S)?", lambda line: f"{_END}~~{line[0]}~~{_END}", text)


def raised(text: str) -> str:
    words = text.strip()
    if not words or _ORDINAL.fullmatch(words):
        return text
    return text.replace(words, (f"^({words})" if re.search(r"[\s+]", words) else f"^{words}") + _END)


def lowered(text: str) -> str:
    """Marked only between digits, so that CO2 is still found."""
    return f"{_LOW}{text}{_LOW}"


def linked(text: str, address: str) -> str:
    words = text.strip()
    if not words or not address or address.lower().startswith(("#", "javascript:", "data:")):
        return text
    is_spelled_out = address.rstrip("/") in (
        scheme + words.rstrip("/") for scheme in ("", "http://", "https://", "mailto:", "tel:")
    )
    return text if is_spelled_out else text.replace(words, f"[{words}]({address})")


def spaced(text: str) -> str:
    """Finishes a text that was put together from marked pieces."""
    text = text.replace(f"~~{_END}{_END}~~", "").replace(_LOW * 2, "")
    text = re.sub(rf"(?<=\d){_LOW}(?=\d)", "_", text)
    text = re.sub(rf"(?<=[^\s(]){_END}(?=[\w$€£¥])|(?<=\w){_END}(?=~)", " ", text)
    return text.replace(_END, "").replace(_LOW, "")


def numeral(number: int, style: str) -> str:
    """An item's number in a list. The styles are HTML's: 1, a, A, i and I."""
    if style in ("a", "A") and 0 < number <= 260:
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    if style in ("i", "I") and 0 < number < 4000:
        roman = "m" * (number // 1000)
        for digit, (one, five, ten) in zip(
            f"{number % 1000:03}", map(list, ("cdm", "xlc", "ivx")), strict=True
        ):
            fives, ones = divmod(int(digit), 5)
            roman += one + (ten if fives else five) if ones == 4 else five * fives + one * ones
        return roman.upper() if style == "I" else roman
    return str(number)
