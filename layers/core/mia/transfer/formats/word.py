"""Word's .docx, through mammoth.

mammoth takes some fifty times a file's XML in memory, so it gets a few pages at a time. What it would
drop or miscount (equations, list numbers, headers, some text boxes) is made plain text first.
"""

import re
import zipfile
from collections.abc import Iterator
from copy import deepcopy
from io import BytesIO

import mammoth
from lxml import etree

from mia.errors import InvalidInput
from mia.transfer.formats.markup import markdown, parsed
from mia.transfer.formats.office import (
    SAFE,
    Element,
    Package,
    attribute,
    equation,
    is_on,
    name,
    opened,
    relations_of,
)
from mia.transfer.formats.word_lists import Numbering
from mia.transfer.importing.documents import joined
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item

MAX_BLOCK = 300_000
"""XML elements in one paragraph or row, with the tables inside it."""
_BATCH = 20_000
_HEADINGS = {"title": 1, **{f"heading {level}": min(level, 6) for level in range(1, 10)}}
_AROUND_TEXT = {"r", "p", "tc", "tr", "tbl", "hyperlink", "sdt", "sdtContent", "del", "moveFrom"}
_DRAWN = {"blip": "pictures", "imagedata": "pictures", "chart": "charts", "relIds": "diagrams"}


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    with opened(file, "Word", ".docx") as package:
        document = package.document(joined(_Reader(package).texts()))
    yield document


class _Reader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._left_out = package.file.left_out
        self._numbering = Numbering(package.root("word/numbering.xml"))
        styles = package.root("word/styles.xml").iterfind("{*}style")
        self._styles = {attribute(each, "styleId"): each for each in styles}
        self._notes: dict[tuple[str, str], int] = {}

    def texts(self) -> Iterator[str]:
        names = sorted(self._package.archive.namelist())
        main = next(iter(self._package.parts("", "officeDocument")), "word/document.xml")
        for part in (main, *(each for each in ("word/footnotes.xml", "word/endnotes.xml") if each in names)):
            yield from self._converted(part)
        # A letter has its address here. Each paragraph comes once, and a page number never.
        margins = (each for each in names if re.fullmatch(r"word/(header|footer)\d*\.xml", each))
        blocks = (block for part in margins for text in self._converted(part) for block in text.split("\n\n"))
        yield from (block for block in dict.fromkeys(blocks) if not block.strip().isdigit())

    def _converted(self, part: str) -> Iterator[str]:
        batch, size = [], 0
        for block in self._blocks(part):
            batch.append(block)
            if (size := size + _size(block)) > _BATCH:
                yield self._markdown(part, batch)
                batch, size = [], 0
        if batch:
            yield self._markdown(part, batch)

    def _blocks(self, part: str) -> Iterator[Element]:
        """Paragraphs and tables. A long table comes in pieces, each with its first row."""
        rows: list[Element] = []
        size = 0
        with self._package.archive.open(part) as stream:
            for _, element in etree.iterparse(stream, tag=("{*}p", "{*}tr", "{*}tbl", "{*}altChunk"), **SAFE):
                if next(element.iterancestors("{*}p", "{*}tr"), None) is not None:
                    continue
                if (elements := _size(element)) > MAX_BLOCK and name(element) != "tbl":
                    raise InvalidInput("one of its paragraphs or rows is too large. Split it.")
                if name(element) == "tr":
                    if size > _BATCH and (element.find(".//{*}vMerge") is None or size > MAX_BLOCK):
                        yield _new(element, "tbl", deepcopy(rows[0]), *rows[1:])
                        rows, size = rows[:1], 0
                    rows.append(deepcopy(element))
                    size += elements
                elif name(element) == "tbl":
                    yield _new(element, "tbl", *rows)
                    rows, size = [], 0
                else:
                    yield self._with_note_label(element)
                element.clear(keep_tail=True)

    def _with_note_label(self, paragraph: Element) -> Element:
        note, copy = paragraph.getparent(), deepcopy(paragraph)
        if name(note) in ("footnote", "endnote") and note[0] is paragraph and not attribute(note, "type"):
            copy.insert(0, _run(copy, f"{self._note_mark(note)}: "))
        return copy

    def _note_mark(self, note: Element) -> str:
        key = name(note).removesuffix("Reference"), attribute(note, "id")
        return f"[^{self._notes.setdefault(key, len(self._notes) + 1)}]"

    def _markdown(self, part: str, blocks: list[Element]) -> str:
        body = _new(blocks[0], "body", *blocks)
        self._remove_unseen(body)
        self._replace_drawings(body)
        self._spell_out(body)
        _simplify(body)
        copy, archive = BytesIO(), self._package.archive
        with zipfile.ZipFile(copy, "w") as small:
            small.writestr("word/document.xml", etree.tostring(_new(body, "document", body)))
            if relations_of(part) in archive.NameToInfo and body.find(".//{*}hyperlink") is not None:
                small.writestr(relations_of("word/document.xml"), archive.read(relations_of(part)))
        return markdown(parsed(mammoth.convert_to_html(copy).value), self._left_out)

    def _remove_unseen(self, body: Element) -> None:
        for each in body.findall(".//{*}AlternateContent[{*}Fallback]/{*}Choice"):
            each.getparent().remove(each)
        etree.strip_tags(body, "{*}AlternateContent", "{*}Choice", "{*}Fallback")
        self._left_out["tracked deletions"] += len(body.findall(".//{*}del[{*}r]"))
        self._left_out["comments"] += len(body.findall(".//{*}commentReference"))
        self._left_out["embedded files"] += len(body.findall(".//{*}altChunk"))
        for each in [*body.findall(".//{*}del[{*}r]"), *body.findall(".//{*}moveFrom[{*}r]")]:
            each.getparent().remove(each)
        for run in list(body.iter("{*}r")):
            if (style := self._styles.get(attribute(run, path="{*}rPr/{*}rStyle"))) is not None:
                run.find("{*}rPr").extend(map(deepcopy, style.iterfind("{*}rPr/*")))
            if is_on(run, "{*}rPr/{*}vanish"):
                self._left_out["hidden texts"] += run.find("{*}t") is not None
                run.getparent().remove(run)

    def _replace_drawings(self, body: Element) -> None:
        """A text box follows its paragraph, and a picture leaves its description."""
        for drawing in reversed(list(body.iter("{*}drawing", "{*}pict", "{*}object"))):
            paragraph = next(drawing.iterancestors("{*}p"))
            for block in reversed(drawing.findall(".//{*}txbxContent/*")):
                paragraph.addnext(block)
            kinds = [_DRAWN[name(each)] for each in drawing.iter() if name(each) in _DRAWN]
            self._left_out.update(["embedded files"] if name(drawing) == "object" else kinds)
            words = attribute(drawing, "descr", ".//{*}docPr") or attribute(
                drawing, "string", ".//{*}textpath"
            )
            drawing.getparent().replace(drawing, _new(body, "t", text=f" ({words}) " if words else " "))

    def _spell_out(self, body: Element) -> None:
        for each in list(body.iter("{*}oMath")):
            each.getparent().replace(each, _run(body, f" {equation(each)} "))
        for each in list(body.iter("{*}footnoteReference", "{*}endnoteReference")):
            each.getparent().addnext(_run(body, self._note_mark(each)))
            each.getparent().remove(each)
        for paragraph in body.iter("{*}p"):
            styles = self._style_chain(attribute(paragraph, path="{*}pPr/{*}pStyle"))
            list_id, level = (
                next(filter(None, (attribute(each, path=path) for each in (paragraph, *styles))), "")
                for path in ("{*}pPr/{*}numPr/{*}numId", "{*}pPr/{*}numPr/{*}ilvl")
            )
            is_deleted = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
            label = "" if is_deleted else self._numbering.next_label(list_id, int(level or 0))
            if label and paragraph.find(".//{*}t") is not None:
                paragraph.insert(0, _run(body, f"{label} "))
            # A style's id is in the author's language, and its name in English.
            if styles and (heading := _HEADINGS.get(attribute(styles[0], path="{*}name").lower())):
                paragraph.find("{*}pPr/{*}pStyle").set(_tag(body, "val"), f"Heading{heading}")

    def _style_chain(self, id: str) -> list[Element]:
        found: dict[str, Element] = {}
        while id in self._styles and id not in found:
            found[id] = self._styles[id]
            id = attribute(found[id], path="{*}basedOn")
        return list(found.values())


def _simplify(body: Element) -> None:
    """Leave only what mammoth knows. It passes over any other element, with the text inside."""
    etree.strip_elements(body, "{*}bookmarkStart", "{*}commentReference", "{*}numPr")
    for text in body.iter("{*}t"):
        for outer in text.iterancestors():
            if outer is not body and name(outer) not in _AROUND_TEXT:
                outer.tag = _tag(body, "smartTag")
    for each in list(body.iter("{*}br", "{*}cr", "{*}ptab")):
        each.getparent().replace(each, _new(body, "br"))  # a page break parts words too
    for properties in body.findall(".//{*}rPr[{*}dstrike]"):
        if is_on(properties, "{*}dstrike"):
            properties.insert(0, _new(body, "strike"))
    for gap in body.findall(".//{*}trPr/{*}gridBefore"):
        for _ in range(min(int(attribute(gap)), 63)):
            gap.getparent().addnext(_new(body, "tc"))
    body.append(_new(body, "p"))  # takes the text of a last paragraph whose mark was deleted


def _size(element: Element) -> int:
    return int(element.xpath("count(.//*)")) + 1


def _tag(like: Element, local: str) -> str:
    return f"{{{etree.QName(like).namespace}}}{local}"


def _new(like: Element, local: str, *children: Element, text: str | None = None) -> Element:
    element = etree.Element(_tag(like, local))
    element.text = text
    element.extend(children)
    return element


def _run(like: Element, text: str) -> Element:
    return _new(like, "r", _new(like, "t", text=text))
