"""CSV and its kin: facts if it has their columns, and otherwise a document."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mia.errors import InvalidInput
from mia.transfer.formats import facts_table
from mia.transfer.importing.documents import TOO_LONG, from_file
from mia.transfer.importing.fields import error_at
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.lines import read_lines
from mia.transfer.importing.tables import TITLE_LINES, header_index, sheet

_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\x1f"
_SAMPLE = 100_000


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    start = [line[:_SAMPLE] for _, line in islice(read_lines(file), TITLE_LINES)]
    declared = re.fullmatch(r'(?i)"?sep=(.)"?\s*', start[0]) if start else None
    headers = (
        (number, delimiter)
        for number, line in enumerate(start)
        for delimiter in _DELIMITERS
        if facts_table.is_header(next(csv.reader([line], delimiter=delimiter), []))
    )
    if options.facts and (found := next(headers, None)):
        above, delimiter = found
        titles = start[bool(declared) : above]
        file.left_out["lines above the header"] = sum(bool(re.search(r"\w", each)) for each in titles)
        yield from facts_table.facts(file, options, lambda: _fitting(_rows(file, delimiter, above), 0))
    else:
        yield from _document(file, declared[1] if declared else _delimiter(start), bool(declared))


def _document(file: SourceFile, delimiter: str, skip: int) -> Iterator[Item]:
    first = [cells for _, cells in islice(_rows(file, delimiter, skip), TITLE_LINES)]
    if not first:
        return
    header = header_index(first)
    try:
        text = sheet(cells for _, cells in _fitting(_rows(file, delimiter, skip), header, padded=True))
    except InvalidInput as error:
        raise (error_at(file.source, error) if str(error) == TOO_LONG else error) from None
    if text:
        yield from_file(file, text, file.path.stem)
        yield from facts_table.near_miss(file.source, first[header])


def _delimiter(lines: list[str]) -> str:
    """The one that gives the most rows the same number of cells."""

    def score(delimiter: str) -> tuple[int, int]:
        widths = [len(row) for row in csv.reader(lines, delimiter=delimiter) if "".join(row).strip()]
        rows, width = max(((n, width) for width, n in Counter(widths).items() if width > 1), default=(0, 0))
        return (rows, width) if 2 * rows > len(widths) or (rows > 1 and widths[-1] == width) else (0, 0)

    try:
        return max(_ONE_COLUMN + _DELIMITERS, key=score)
    except csv.Error:
        return ","  # reading it whole names the line


def _rows(file: SourceFile, delimiter: str, skip: int) -> facts_table.Rows:
    lines = (line for _, line in islice(read_lines(file), skip, None))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        place = f"{file.source}, line {skip + reader.line_num + 1}"
        try:
            yield place, [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            raise InvalidInput(
                f"{place}: a quotation mark is out of place or never closed ({error})."
            ) from error


def _fitting(rows: facts_table.Rows, header: int, *, padded: bool = False) -> facts_table.Rows:
    """Refuses a row whose values may have shifted. With `padded`, the last columns need no names."""
    yield from islice(rows, header)
    place, names = next(rows)
    yield place, names
    width = len(names) if padded else max(number for number, name in enumerate(names, 1) if name)
    for place, cells in rows:
        if any(cells[width:]):
            raise InvalidInput(
                f"{place}: it has more cells than the header."
                " Put a value that holds the separator in quotation marks."
            )
        yield place, cells
