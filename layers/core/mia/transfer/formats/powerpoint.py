"""PowerPoint decks: each slide's text, tables, charts and notes.

Read from the XML, since python-pptx holds all of a deck's pictures and films in memory and needs Pillow,
and tells nothing of struck-out or raised text.
"""

from collections.abc import Iterator

from mia.errors import InvalidInput
from mia.transfer.formats.office import Element, Package, attribute, equation, name, opened
from mia.transfer.importing import marks
from mia.transfer.importing.documents import joined
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.tables import Cell, table, unmerged

_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PLACEHOLDER = "{*}nvSpPr/{*}nvPr/{*}ph"


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    with opened(file, "PowerPoint", ".pptx") as package:
        [main] = package.parts("", "officeDocument")
        root, related = package.root(main), package.related(main)
        if name(root) != "presentation":
            raise InvalidInput("this is no PowerPoint file.")
        # A slide has a number named id, and a relation named id too.
        ids = (value for each in root.iterfind("{*}sldIdLst/*") for key, value in each.items() if key != "id")
        slides = (_Slide(package, related[id].target).text(number) for number, id in enumerate(ids, 1))
        document = package.document(joined(slides), file.path.stem)
    yield document


class _Slide:
    def __init__(self, package: Package, part: str) -> None:
        self._package = package
        self._left_out = package.file.left_out
        self._root = package.root(part)
        self._related = package.related(part)

    def text(self, number: int) -> str:
        if self._root.get("show") in ("0", "false"):
            self._left_out["hidden slides"] += 1
            return ""
        titles = (each for each in self._root.iter("{*}sp") if _role(each) in ("title", "ctrTitle"))
        title = ""
        if (shape := next(titles, None)) is not None:
            title = " ".join(self._paragraphs(shape).split())
            shape.getparent().remove(shape)
        blocks = list(self._shapes(self._root))
        for kind, target in self._related.values():
            if kind == "comments":
                self._left_out["comments"] += len(self._package.root(target).findall("{*}cm"))
            elif kind == "notesSlide":
                notes = _Slide(self._package, target)
                blocks += [f"Notes: {each}" for each in notes._shapes(notes._root) if each]
        heading = f"# Slide {number}: {title}" if title else f"# Slide {number}"
        return joined([heading, *blocks]) if title or any(blocks) else ""

    def _shapes(self, within: Element) -> Iterator[str]:
        for shape in within:
            kind = name(shape)
            if attribute(shape, "hidden", "*/{*}cNvPr") in ("1", "true") and kind in ("sp", "grpSp", "pic"):
                self._left_out["hidden shapes"] += 1
            elif kind == "sp":
                yield "" if _role(shape) == "sldNum" else self._paragraphs(shape)
            elif kind == "pic":
                self._left_out["pictures"] += 1
                if words := attribute(shape, "descr", "*/{*}cNvPr"):
                    yield f"({words})"
            elif kind == "graphicFrame":
                yield self._framed(shape)
            else:
                yield from self._shapes(shape[:1] if kind == "AlternateContent" else shape)

    def _framed(self, frame: Element) -> str:
        if (grid := frame.find(".//{*}tbl")) is not None:
            return table(unmerged(self._cells(row) for row in grid.iterfind("{*}tr")))
        if chart := self._related.get(attribute(frame, "id", ".//{*}chart")):
            if text := self._chart(self._package.root(chart.target)):
                return text
        elif diagram := self._related.get(attribute(frame, "dm", ".//{*}relIds")):
            return self._paragraphs(self._package.root(diagram.target))
        self._left_out["charts" if chart else "embedded files"] += 1
        return ""

    def _cells(self, row: Element) -> list[Cell]:
        return [
            Cell(self._paragraphs(each), min(int(each.get("gridSpan", 1)), 1000), int(each.get("rowSpan", 1)))
            for each in row.iterfind("{*}tc")
            if not {each.get("hMerge"), each.get("vMerge")} & {"1", "true"}
        ]

    def _chart(self, chart: Element) -> str:
        """Its titles, and a table with a row for each value."""
        rows = []
        for series in chart.iter("{*}ser"):
            label = " ".join(each.text or "" for each in series.iterfind("{*}tx//{*}v"))
            categories = _points(series, "cat") or _points(series, "xVal")
            values = _points(series, "val") or _points(series, "yVal")
            rows += [[label, categories.get(index, ""), value] for index, value in values.items()]
        return (
            joined([self._paragraphs(chart), table([["Series", "Category", "Value"], *rows])]) if rows else ""
        )

    def _paragraphs(self, within: Element) -> str:
        lines, counts = [], dict[int, int]()
        for paragraph in within.iter("{*}p"):
            if not (text := marks.spaced("".join(map(self._run, paragraph))).strip()):
                continue
            level = int(attribute(paragraph, "lvl", "{*}pPr") or 0)
            style = attribute(paragraph, "type", "{*}pPr/{*}buAutoNum")
            counts = {depth: n for depth, n in counts.items() if depth < level or (style and depth == level)}
            if style:
                start = int(attribute(paragraph, "startAt", "{*}pPr/{*}buAutoNum") or 1)
                counts[level] = counts.get(level, start - 1) + 1
                text = f"{marks.numeral(counts[level], _STYLES.get(style[:7], '1'))}. {text}"
            lines.append("  " * min(level, 8) + text)
        return "\n".join(lines)

    def _run(self, run: Element) -> str:
        if name(run) not in ("r", "fld"):
            return (
                "\n" if name(run) == "br" else "".join(f" {equation(each)} " for each in run.iter("{*}oMath"))
            )
        text: str = run.findtext("{*}t") or ""
        if (offset := attribute(run, "baseline", "{*}rPr")).strip("0%"):
            text = marks.lowered(text) if offset.startswith("-") else marks.raised(text)
        if attribute(run, "strike", "{*}rPr") not in ("", "noStrike"):
            text = marks.struck(text)
        link = self._related.get(attribute(run, "id", "{*}rPr/{*}hlinkClick"))
        return marks.linked(text, link.target) if link and link.kind == "hyperlink" else text


def _role(shape: Element) -> str:
    return attribute(shape, "type", _PLACEHOLDER)


def _points(series: Element, part: str) -> dict[str, str]:
    points: dict[str, str] = {}
    for each in series.iterfind(f"{{*}}{part}//{{*}}pt"):  # a category may have several levels
        points[each.get("idx")] = f"{each.findtext('{*}v') or ''} {points.get(each.get('idx'), '')}".strip()
    return points
