"""Whether a text holds the words that a model says it does. It is the same test in every language."""

import re

from mia.language.terms import fold


def find(words: str, text: str) -> tuple[int, int] | None:
    """The last place where the words stand whole, whatever their case, spacing and quotation marks."""
    words = words.strip(' \n"“”.!。')
    pattern = r"\s+".join(map(re.escape, words.split()))
    pattern = re.sub('["“”]', '["“”]', re.sub("['’]", "['’]", pattern))
    before = r"(?<![a-z\d])(?<!\d[.,])" if re.match(r"[A-Za-z\d]", words) else ""
    after = r"(?![a-z\d])(?![.,]\d)" if re.search(r"[A-Za-z\d]$", words) else ""
    places = [found.span() for found in re.finditer(before + pattern + after, text, re.IGNORECASE)]
    return places[-1] if words and places else None


def letters(text: str) -> str:
    """The text's letters and digits alone, since a model that quotes a reply drops the Markdown."""
    return "".join(filter(str.isalnum, fold(text)))
