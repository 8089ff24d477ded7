"""Checks that every word and figure of the documents in a folder is in their passages, or named as left out.

    python -m benchmarks.imports FOLDER

The words come from each file's raw XML or text, by none of the importer's code. A word counts as often as
it occurs, and a change of look (struck out, raised) ends a word, so figures that run together are missed.
"""

import argparse
import re
import sys
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from benchmarks.report import show
from mia.errors import InvalidInput
from mia.memory.documents.records import NewDocument
from mia.memory.documents.text import cut
from mia.transfer import importing

Texts = Iterator[tuple[str, str]]
"""Each with what the importer would call it, if it left it out."""

_PARTS = (
    r"word/(document|footnotes|endnotes|comments)\.xml|xl/(worksheets/sheet|comments.*)\d+\.xml"
    r"|ppt/(slides/slide|notesSlides/notesSlide|charts/chart|diagrams/data)\d+\.xml"
)
_NAMED = {"del": "tracked deletions", "comment": "comments", "script": "scripts", "noscript": "scripts"}
_NAMED |= {"nav": "menus", "svg": "pictures", "select": "unchosen options"}
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "code", "tt", "var", "kbd", "samp", "font", "small"}


class Result(NamedTuple):
    words: int
    left_out: int
    missing: Counter[str]


def check(path: Path) -> Result:
    items = list(importing.read(path, importing.ImportOptions(facts=False)))
    documents = [each for each in items if isinstance(each, NewDocument)]
    passages = (text for each in documents for _, text in cut(each.text))
    kept = _words(" ".join([*passages, *(f"{each.title} {each.at}" for each in documents)]))
    named = {kind for each in items if isinstance(each, importing.LeftOut) for kind in each.counts}
    shown, excused = Counter[str](), Counter[str]()
    for text, kind in _SOURCES[path.suffix.lower()](path):
        (excused if kind in named else shown).update(_words(text))
    return Result(shown.total() + excused.total(), excused.total(), shown - kept)


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFC", text.replace("\xad", ""))))


def _plain(path: Path) -> Texts:
    yield re.sub(r"(?m)^(title|date|updated):", "", path.read_text(errors="replace")), ""


def _office(path: Path) -> Texts:
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        shared = "xl/sharedStrings.xml"
        strings = list(ElementTree.fromstring(archive.read(shared))) if shared in names else []
        for name in (each for each in names if re.fullmatch(_PARTS, each)):
            yield from _within(ElementTree.fromstring(archive.read(name)), strings, "")


def _within(element: Element, strings: list[Element], kind: str) -> Texts:
    name = element.tag.rpartition("}")[2]
    kind = _NAMED.get(name, kind)
    if name == "c" and element.get("t") == "s":
        element = strings[int(element.findtext("{*}v", "0"))]
    elif name in ("t", "delText", "v"):
        yield element.text or "", kind
    text, look = "", ""
    for child in element:
        if child.tag.endswith("}Fallback") or child.get("type") == "slidenum":
            continue
        if child.tag.endswith("}r") and child.find("{*}t") is not None:
            before, look = (
                look,
                str(re.findall(r"strike|vertAlign|baseline=\"[^0]", _source(child, "{*}rPr"))),
            )
            pieces = (each.text or " " for each in child if not each.tag.endswith("Pr"))
            text += " " * (look != before) + "".join(pieces)
        elif inner := list(_within(child, strings, kind)):
            text += " "
            yield from inner
        else:
            text += " " * bool(re.search(r"}(br|r)$", child.tag))
    if text:
        yield text, kind


def _source(element: Element, path: str) -> str:
    return "".join(ElementTree.tostring(each, "unicode") for each in element.iterfind(path))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[str, list[str]] = {}
        self._open: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_data("" if tag in _INLINE else " ")
        self._open += [tag] * (tag in _NAMED.keys() - {"del"} or tag == "style")

    def handle_endtag(self, tag: str) -> None:
        self.handle_data("" if tag in _INLINE else " ")
        self._open = self._open[:-1] if self._open[-1:] == [tag] else self._open

    def handle_data(self, data: str) -> None:
        if "style" not in self._open:
            self.texts.setdefault(_NAMED[self._open[0]] if self._open else "", []).append(data)


def _html(path: Path) -> Texts:
    page = _Page()
    page.feed(path.read_text(errors="replace"))
    return (("".join(pieces), kind) for kind, pieces in page.texts.items())


_SOURCES = {
    **dict.fromkeys((".docx", ".xlsx", ".pptx"), _office),
    **dict.fromkeys((".md", ".txt", ".csv", ".tsv"), _plain),
    **dict.fromkeys((".html", ".htm"), _html),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder, rows, faults = parser.parse_args().folder, {}, []
    for path in sorted(each for each in folder.rglob("*") if each.suffix.lower() in _SOURCES):
        try:
            words, left_out, missing = check(path)
        except InvalidInput as error:
            faults.append(str(error))
            continue
        rows[str(path.relative_to(folder))] = {
            "words": words,
            "left out": left_out,
            "missing": missing.total(),
        }
        faults += [f"{path}: {' '.join(list(missing)[:20])}"] * bool(missing)
    total = {column: sum(row[column] for row in rows.values()) for column in ("words", "left out", "missing")}
    show(rows | {"all": total}, None)
    sys.exit("\n".join(faults) or (None if rows else f"{folder} holds no document."))


if __name__ == "__main__":
    main()
