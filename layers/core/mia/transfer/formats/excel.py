"""Excel workbooks, through openpyxl. A sheet in the facts' columns gives facts, and the rest a document."""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time, timedelta
from functools import partial
from itertools import islice, zip_longest
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from mia.errors import InvalidInput
from mia.transfer.formats import facts_table
from mia.transfer.formats.office import SAFE, Package, attribute, name, opened
from mia.transfer.importing import marks
from mia.transfer.importing.documents import joined
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.tables import TITLE_LINES, header_index, sheet

MAX_ROWS = 2**20
"""Excel's own limit."""
_LONGEST_FORMAT = 255  # as in Excel
_STRUCK = re.compile(r"~~.*?~~")
_LITERAL = re.compile(r'"([^"]*)"|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|\\(.)|([$€£¥ ])')
_DRAWN = {"pic": "pictures", "chart": "charts", "txBody": "labels of shapes"}

# openpyxl warns of each feature that it could not write back, and Mia writes nothing.
warnings.filterwarnings("ignore", module="openpyxl")


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    with opened(file, "Excel", ".xlsx") as package:
        book = openpyxl.load_workbook(
            package.stream, read_only=True, data_only=True, keep_links=False, rich_text=True
        )
        with closing(book):
            texts: list[str] = []
            for each in _sheets(package, book):
                first = list(islice(each.rows(), TITLE_LINES))
                above = next((n for n, cells in enumerate(first) if facts_table.is_header(cells)), None)
                if options.facts and above is not None:
                    file.left_out["lines above the header"] += sum(map(any, first[:above]))
                    yield from facts_table.facts(file, options, partial(each.fact_rows, above))
                    file.left_out["struck-out rows"] += len(each.struck_rows)
                elif text := sheet(each.rows()):
                    texts = [joined([*texts, f"# {each.title}", text])]
                    yield from facts_table.near_miss(each.place, first[header_index(first)])
                else:
                    file.left_out["sheets with only a header"] += any(map(any, first))
        if texts:
            yield package.document(texts[0], file.path.stem)


def _sheets(package: Package, book: Any) -> Iterator["_Sheet"]:
    [main] = package.parts("", "officeDocument")
    related = package.related(main)
    parts = {each.get("name"): related[attribute(each, "id")] for each in package.root(main).iter("{*}sheet")}
    package.file.left_out["charts"] += len(book.chartsheets)
    for each in book.worksheets:
        if each.sheet_state == "visible":
            yield _Sheet(package, each, parts[each.title].target)
        else:
            package.file.left_out[f"hidden sheets named “{each.title}”"] += 1


class _Sheet:
    def __init__(self, package: Package, cells: Any, part: str) -> None:
        self.title: str = cells.title
        self.place = f"{package.file.source}, sheet “{self.title}”"
        self.struck_rows: set[int] = set()
        self._cells = cells
        self._merged: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        self._links: dict[str, str] = {}
        self._rich: dict[str, CellRichText] = {}
        cells.reset_dimensions()  # some programs state them wrongly
        self._scan(package, part, package.file.left_out)

    def _scan(self, package: Package, part: str, left_out: Counter[str]) -> None:
        """For what openpyxl does not tell while it streams."""
        related = package.related(part)
        tags = ("{*}row", "{*}mergeCell", "{*}hyperlink")
        with package.archive.open(part) as stream:
            for _, element in etree.iterparse(stream, tag=tags, **SAFE):
                if name(element) == "mergeCell":
                    left, top, right, bottom = range_boundaries(element.get("ref"))
                    self._merged[top].append((left - 1, right, bottom))
                elif name(element) == "hyperlink" and (link := related.get(attribute(element, "id"))):
                    self._links[element.get("ref")] = link.target
                elif name(element) == "row":
                    if int(element.get("r", 0)) > MAX_ROWS:
                        raise InvalidInput(f"{self.place}: it has more than {MAX_ROWS:,} rows.")
                    formulas = (each for each in element.iterfind("{*}c[{*}f]") if each.get("t") != "str")
                    left_out["formulas with no saved result"] += sum(not c.findtext("{*}v") for c in formulas)
                    for each in element.iterfind("{*}c/{*}is[{*}r]"):
                        self._rich[each.getparent().get("r")] = CellRichText.from_tree(each)
                    element.clear(keep_tail=True)
        for kind, target in related.values():
            if kind == "comments":
                left_out["comments"] += len(package.root(target).findall(".//{*}comment"))
            elif kind == "drawing":
                left_out.update(
                    _DRAWN[name(each)] for each in package.root(target).iter() if name(each) in _DRAWN
                )

    def rows(self, *, links: bool = True) -> Iterator[list[str]]:
        """A merged cell's text stands in each place that it covers, unless it is alone in its row."""
        covering: list[tuple[int, int, int, str]] = []
        for number, row in enumerate(self._cells.iter_rows(), 1):
            cells = [self._text(each, links=links) for each in row]
            covering = [each for each in covering if each[2] >= number]
            for left, right, bottom in self._merged.get(number, ()):
                if text := "".join(cells[left : left + 1]):
                    is_heading = not covering and sum(map(bool, cells)) == 1
                    covering.append((left, left + 1 if is_heading else right, bottom, text))
            for left, right, _, text in covering:
                cells += [""] * (right - len(cells))
                cells[left:right] = [text] * (right - left)
            while cells and not cells[-1]:
                cells.pop()
            yield cells

    def fact_rows(self, above: int) -> facts_table.Rows:
        """What is struck out no longer holds."""
        header: list[str] = []
        for number, cells in islice(enumerate(self.rows(links=False), 1), above, None):
            header = header or cells
            standing = [_STRUCK.sub("", cell).strip() for cell in cells]
            left = (
                name
                for name, cell, rest in zip_longest(header, cells, standing)
                if name and (rest or not cell)
            )
            if facts_table.is_header(list(left)):
                yield f"{self.place}, row {number}", standing
            else:
                self.struck_rows.add(number)

    def _text(self, cell: Any, *, links: bool) -> str:
        if cell.value is None:
            return ""
        place = cell.coordinate if self._rich or self._links else ""
        value = self._rich.get(place, cell.value)
        if isinstance(value, CellRichText):
            # A first piece with no font of its own has the cell's.
            runs = ((each, cell.font) if isinstance(each, str) else (each.text, each.font) for each in value)
            text = "".join(_marked(*each) for each in runs)
        else:
            text = _marked(_shown(value, cell.number_format or ""), cell.font)
        text = unescape(text)  # such as _x000D_, for a line break
        return marks.spaced(marks.linked(text, self._links.get(place, "")) if links else text).strip()


def _marked(text: str, font: Any) -> str:
    if font.vertAlign in ("superscript", "subscript"):
        text = marks.raised(text) if font.vertAlign == "superscript" else marks.lowered(text)
    return marks.struck(text) if font.strike else text


def _shown(value: object, style: str) -> str:
    match value:
        case bool():
            return str(value).upper()
        case datetime():
            moment = value + timedelta(milliseconds=500)
            return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case time():
            return value.isoformat("seconds").removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case int() | float():
            return _figure(value, style.partition(";")[0][:_LONGEST_FORMAT])
    return str(value)


def _figure(value: float, style: str) -> str:
    """With the unit, percent sign and zeros that its format adds, but never rounded."""
    digits = _LITERAL.sub(lambda found: "\0" * len(found[0]), style)
    units = ["", ""]
    for found in _LITERAL.finditer(style):
        units[bool(re.search("[0#?]|General", digits[: found.start()]))] += "".join(found.groups(""))
    percent = "%" * ("%" in digits)
    # Each comma after the last digit shows it in thousands, to go with a unit such as "k" or "M".
    thousands = sum(map(len, re.findall(r"(?<=[0#?]),++(?![0#?])", digits)))
    shown = value * (100 if percent else 1) / 1000**thousands
    text = str(value) if isinstance(value, int) and not (percent or thousands) else f"{shown:.15g}"
    whole, _, decimals = text.partition(".")
    if "e" not in text and "E" not in digits:
        zeros = (each.count("0") for each in digits.partition(".")[::2])
        whole, decimals = whole.zfill(next(zeros)), decimals.ljust(next(zeros), "0")
    before, after = (each.strip("-()") for each in units)
    return f"{before}{whole}{'.' * bool(decimals)}{decimals}{percent}{after}".strip()
