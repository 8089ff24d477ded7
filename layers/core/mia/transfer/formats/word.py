"""Word's .docx. It is streamed from the XML, which reaches text boxes, tracked insertions and notes too."""

import re
import zipfile
from collections.abc import Iterator
from itertools import chain
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from mia.errors import InvalidInput
from mia.memory.documents.records import MAX_DOCUMENT
from mia.transfer.importing.documents import MAX_BYTES, TOO_LONG, check_size, from_file
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item

MAX_DEPTH = 200
_TEXT_PARTS = r"word/(document\d*|endnotes|footnotes)\.xml"
_HEADER_AND_FOOTER_PARTS = r"word/(header|footer)\d*\.xml"
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# What was deleted or moved away, a second copy of each drawing, and the formatting.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr"}
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    check_size(file)
    with file.seekable() as stream:
        if stream.read(4) == _OLD_OR_LOCKED or file.name.endswith(".doc"):
            raise InvalidInput(f"{file.source}: it has a password or Word's old format. Save it as .docx.")
        try:
            with zipfile.ZipFile(stream) as archive:
                text, about = _text(archive), _properties(archive)
        except (zipfile.BadZipFile, ElementTree.ParseError, RuntimeError) as error:
            raise InvalidInput(f"{file.source}: this is no Word file, or it is damaged.") from error
        except InvalidInput as error:
            raise InvalidInput(f"{file.source}: {error}") from error
    yield from_file(file, text, about.get("title"), [about.get("modified")])


def _text(archive: zipfile.ZipFile) -> str:
    parts = sorted(name for name in archive.namelist() if re.fullmatch(_TEXT_PARTS, name))
    if not parts:
        raise zipfile.BadZipFile
    headings, blocks, length = _heading_styles(archive), [], 0
    body = (block for part in parts for block in _blocks(archive, part, headings))
    for block in chain(body, _headers_and_footers(archive)):
        blocks.append(block)
        if (length := length + len(block)) > MAX_DOCUMENT:
            raise InvalidInput(TOO_LONG)
    return "".join(blocks)


def _headers_and_footers(archive: zipfile.ZipFile) -> Iterator[str]:
    """Headers and footers, where a letter has its address. Each line comes once, and a page number never."""
    seen = set()
    for part in sorted(name for name in archive.namelist() if re.fullmatch(_HEADER_AND_FOOTER_PARTS, name)):
        for block in _blocks(archive, part, {}):
            if block not in seen and not block.strip().isdigit():
                seen.add(block)
                yield block


def _blocks(archive: zipfile.ZipFile, part: str, headings: dict[str, int]) -> Iterator[str]:
    """Paragraphs and the rows of tables, as Markdown."""
    within: list[str] = []
    for event, element in _parse(archive, part):
        if event == "start":
            within.append(_name(element))
            if len(within) > MAX_DEPTH:
                raise InvalidInput(f"it is nested more than {MAX_DEPTH} levels deep.")
            continue
        name = within.pop()
        if name in ("p", "tr", "tbl") and "p" not in within and "tr" not in within:
            if name == "p":
                yield f"{_mark(element, headings)}{_words(element).strip()}\n\n"
            elif name == "tr":
                yield (
                    "".join(f"| {' '.join(_words(cell).split())} " for cell in element.findall("{*}tc"))
                    + "\n"
                )
            else:
                yield "\n"
            element.clear()


def _words(element: Element) -> str:
    name = _name(element)
    if name == "t":
        return element.text or ""
    hidden = name == "r" and _is_on(element.find("{*}rPr/{*}vanish"))
    inner = "" if hidden or name in _UNSEEN else "".join(map(_words, element))
    return f"\n{inner}\n" if name == "p" else _CHARACTERS.get(name, inner)


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _attribute(switch, "val") not in ("0", "false", "off")


def _mark(paragraph: Element, headings: dict[str, int]) -> str:
    if level := headings.get(_attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")):
        return "#" * level + " " if _words(paragraph).strip() else ""
    return "" if paragraph.find("{*}pPr/{*}numPr") is None else "- "


def _heading_styles(archive: zipfile.ZipFile) -> dict[str, int]:
    """A style's id is in the author's language, and its name in English."""
    levels = {"title": 1, **{f"heading {level}": level for level in range(1, 7)}}
    return {
        _attribute(style, "styleId"): levels.get(_attribute(style.find("{*}name"), "val").lower(), 0)
        for event, style in _parse(archive, "word/styles.xml")
        if event == "end" and _name(style) == "style"
    }


def _properties(archive: zipfile.ZipFile) -> dict[str, str | None]:
    return {_name(each): each.text for event, each in _parse(archive, "docProps/core.xml") if event == "end"}


def _parse(archive: zipfile.ZipFile, part: str) -> Iterator[tuple[str, Element]]:
    if part in archive.namelist():
        if archive.getinfo(part).file_size > MAX_BYTES:
            raise InvalidInput(f"it unpacks to more than {MAX_BYTES // 10**6} MB. Split it.")
        with archive.open(part) as stream:
            yield from ElementTree.iterparse(stream, ("start", "end"))


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attribute(element: Element | None, name: str) -> str:
    given = {} if element is None else element.attrib
    return next((value for key, value in given.items() if key.endswith(f"}}{name}")), "")
