"""HTML, as the text that a browser shows."""

import codecs
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from mia.errors import InvalidInput
from mia.memory.documents.records import MAX_DOCUMENT
from mia.transfer.importing.documents import TOO_LONG, check_size, from_file
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.lines import open_text

_UNSEEN = {"script", "style", "template", "noscript", "svg", "nav", "iframe", "select"}
_EMPTY = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_BLOCKS = {
    "p",
    "div",
    "section",
    "article",
    "header",
    "footer",
    "blockquote",
    "table",
    "ul",
    "ol",
    "dl",
    "hr",
}
_OPENINGS = {
    **dict.fromkeys(_BLOCKS, "\n\n"),
    **dict.fromkeys(("br", "tr", "dt", "dd", "figcaption"), "\n"),
    **{f"h{level}": f"\n\n{'#' * level} " for level in range(1, 7)},
    **{"li": "\n- ", "td": " | ", "th": " | ", "pre": "\n\n```\n"},
}
_CLOSINGS = {**dict.fromkeys((*_BLOCKS, *(f"h{n}" for n in range(1, 7))), "\n\n"), "pre": "\n```\n\n"}
# These need no end tag. A hidden one is taken to end early, so that no visible text is ever lost.
_ENDED_BY = {
    "p": {*_BLOCKS, *_OPENINGS, "main", "aside", "form", "figure"} - {"br"},
    "li": {"li", "ul", "ol"},
    **dict.fromkeys(("dt", "dd"), frozenset({"dt", "dd", "dl"})),
    **dict.fromkeys(("td", "th"), frozenset({"td", "th", "tr", "table"})),
    "tr": {"tr", "table"},
    **dict.fromkeys(("thead", "tbody", "tfoot"), frozenset({"thead", "tbody", "tfoot", "table"})),
}
_DATES = ("article:modified_time", "last-modified", "dcterms.modified", "article:published_time", "date")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.length = 0
        self.title = ""
        self.meta: dict[str, str | None] = {}
        self._unseen: list[str] = []
        self._within = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        self._end_implied(tag)
        if self._unseen:
            self._unseen += [tag] * (tag == self._unseen[0])
        elif tag in _UNSEEN or _is_hidden(tag, given):
            self._unseen = [tag]
        elif tag == "meta":
            name = given.get("name") or given.get("property") or given.get("http-equiv") or ""
            self.meta[name.lower()] = given.get("content")
        else:
            self._within = tag if tag in ("title", "pre") else self._within
            self._add(_OPENINGS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._end_implied(tag)
        if not self._unseen:
            self._within = "" if tag == self._within else self._within
            self._add(_CLOSINGS.get(tag, ""))
        elif tag == self._unseen[0]:
            self._unseen.pop()

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._within == "title":
            self.title += data
        elif self._within == "pre":
            self._add(data)
        else:
            words = re.sub(r"\s+", " ", data)
            self._add(words.lstrip() if not self.pieces or self.pieces[-1][-1].isspace() else words)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """A browser passes over any "<![…>", where some versions of this parser fail."""
        end = self.rawdata.find(">", i)
        return end + 1 if end >= 0 else -1

    def _end_implied(self, tag: str) -> None:
        if self._unseen and tag in _ENDED_BY.get(self._unseen[0], ()):
            self._unseen = []

    def _add(self, text: str) -> None:
        if text:
            self.pieces.append(text)
            self.length += len(text)


def _is_hidden(tag: str, attributes: dict[str, str | None]) -> bool:
    """A page that hides its whole body shows it by a script."""
    unstyled = re.search(r"(?i)(?:^|[;\s])display\s*:\s*none", attributes.get("style") or "")
    return ("hidden" in attributes or bool(unstyled)) and tag not in (*_EMPTY, "html", "body")


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    check_size(file)
    page = _Page()
    with open_text(file, _declared(file)) as stream:
        while chunk := stream.read(2**22):
            page.feed(chunk)
            if page.length > MAX_DOCUMENT:
                raise InvalidInput(f"{file.source}: {TOO_LONG}")
    page.close()
    text = re.sub(r"(?m)^ \| ", "| ", "".join(page.pieces).replace("  | ", " | "))
    yield from_file(file, text, page.title, map(page.meta.get, _DATES))


def _declared(file: SourceFile) -> str | None:
    """The page's declared charset, except Unicode and Western ones, which pages often declare wrongly."""
    with file.open() as stream:
        start = stream.read(4096)
    found = re.search(rb"(?i)<meta[^>]+charset\s*=\s*[\"']?([\w-]+)", start)
    if not found or start.startswith(codecs.BOM_UTF8):
        return None
    try:
        name = codecs.lookup(found[1].decode()).name
        "a".encode(name)  # some codecs are not for text
    except LookupError:
        return None
    return None if name.startswith("utf") or name in ("ascii", "cp1252", "iso8859-1") else name
