"""What Word, Excel and PowerPoint files share: each is a zip of XML parts."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from lxml import etree

from mia.errors import InvalidInput
from mia.transfer.importing.documents import MAX_BYTES, check_size, from_file
from mia.transfer.importing.fields import error_at
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import Item

Element = Any
"""lxml's, which has no type annotations."""

MAX_PART = 50_000_000
"""For the parts that are held in memory whole."""
SAFE = {"resolve_entities": False, "remove_comments": True, "remove_pis": True}
_STREAMED = re.compile(r"word/document\d*\.xml|xl/worksheets/[^/]+")
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


class Relation(NamedTuple):
    kind: str
    target: str


@dataclass
class Package:
    file: SourceFile
    stream: IO[bytes]
    archive: zipfile.ZipFile

    def root(self, part: str) -> Element:
        """An empty element if there is no such part."""
        if part not in self.archive.NameToInfo:
            return etree.Element("missing")
        return etree.fromstring(self.archive.read(part), etree.XMLParser(**SAFE))

    def related(self, part: str) -> dict[str, Relation]:
        """By id, the parts and addresses that this part refers to."""
        found = {}
        for each in self.root(relations_of(part)):
            target = each.get("Target", "")
            if each.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target)).lstrip("/")
            found[each.get("Id")] = Relation(each.get("Type", "").rpartition("/")[2], target)
        return found

    def parts(self, part: str, kind: str) -> list[str]:
        return [each.target for each in self.related(part).values() if each.kind == kind]

    def document(self, text: str, default_title: str | None = None) -> Item:
        about = {name(each): each.text for each in self.root("docProps/core.xml")}
        return from_file(self.file, text, about.get("title") or default_title, [about.get("modified")])


@contextmanager
def opened(file: SourceFile, program: str, extension: str) -> Iterator[Package]:
    check_size(file)
    with file.seekable() as stream:
        try:
            if stream.read(4) == _OLD_OR_LOCKED:
                raise InvalidInput(f"it has a password or {program}'s old format. Save it as {extension}.")
            with zipfile.ZipFile(stream) as archive:
                _check_parts(archive)
                yield Package(file, stream, archive)
        except InvalidInput as error:
            raise (error if str(error).startswith(file.source) else error_at(file.source, error)) from None
        except Exception as error:  # a damaged file makes the libraries raise errors of every kind
            raise InvalidInput(
                f"{file.source}: this is no {program} file, or it is damaged or nested too deeply."
                f" Save it as {extension}."
            ) from error


def _check_parts(archive: zipfile.ZipFile) -> None:
    parts = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
    if sum(each.file_size for each in parts) > MAX_BYTES:
        raise InvalidInput(f"it unpacks to more than {MAX_BYTES // 10**6} MB. Split it.")
    for each in parts:
        if each.file_size > MAX_PART and not _STREAMED.fullmatch(each.filename):
            raise InvalidInput(f"its part {each.filename} is larger than {MAX_PART // 10**6} MB. Split it.")


def relations_of(part: str) -> str:
    folder, file_name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file_name}.rels")


def name(element: Element) -> str:
    """Without the namespace, which differs between the format's two editions."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, key: str = "val", path: str = ".") -> str:
    """Of the element at `path`, and empty if either is missing."""
    found = element.find(path)
    given = {} if found is None else found.attrib
    return next((value for each, value in given.items() if each.rpartition("}")[2] == key), "")


def is_on(element: Element, path: str) -> bool:
    return element.find(path) is not None and attribute(element, "val", path) not in ("0", "false", "off")


def equation(element: Element) -> str:
    """On one line, as a programmer would write it."""
    kind = name(element)
    if kind == "t":
        return str(element.text or "")
    pieces = [(name(each), equation(each)) for each in element if not name(each).endswith("Pr")]
    texts, parts = [text for _, text in pieces], dict(pieces)
    match kind:
        case "f":
            return f"({parts.get('num', '')})/({parts.get('den', '')})"
        case "sup" | "sub" | "lim" | "deg":
            return f"{'^' if kind in ('sup', 'deg') else '_'}({''.join(texts)})" if any(texts) else ""
        case "rad":
            return f"√{parts.get('deg', '')}({parts.get('e', '')})"
        case "nary":
            return (attribute(element, path="{*}naryPr/{*}chr") or "∫") + "".join(texts)
        case "d":
            opening, closing = (attribute(element, path=f"{{*}}dPr/{{*}}{end}Chr") for end in ("beg", "end"))
            return f"{opening or '('}{', '.join(texts)}{closing or ')'}"
        case "acc":
            return "".join(texts) + (attribute(element, path="{*}accPr/{*}chr") or "\u0302")
        case "del":
            return ""
    return {"m": "; ", "eqArr": "; ", "mr": ", ", "func": " "}.get(kind, "").join(texts)
