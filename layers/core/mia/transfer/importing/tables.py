"""Tables as Markdown, with each value in its column."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise, repeat
from typing import NamedTuple

from mia.errors import InvalidInput
from mia.memory.documents.records import MAX_DOCUMENT
from mia.transfer.importing.documents import TOO_LONG, joined

Row = Sequence[str]

TITLE_LINES = 50
_MAX_COLUMNS = 2**14


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


def unmerged(rows: Iterable[Sequence[Cell]]) -> Iterator[list[str]]:
    """A merged cell's text stands in each place that it covers. One that fills its row is a heading."""
    above: dict[int, tuple[str, int]] = {}  # by column, the text and the row before which it ends
    length = 0
    for number, cells in enumerate(rows):
        placed, column = dict(above), 0
        for text, width, height in cells:
            while column in above:
                column += 1
            width = width if len(cells) > 1 or above else 1
            placed |= dict.fromkeys(range(column, column + width), (text, number + height))
            if (column := column + width) > _MAX_COLUMNS:
                raise InvalidInput(f"one of its tables has more than {_MAX_COLUMNS:,} columns.")
        row = [placed[each][0] if each in placed else "" for each in range(max(placed, default=-1) + 1)]
        if (length := length + _length(row)) > MAX_DOCUMENT:
            raise InvalidInput(TOO_LONG)
        yield row
        above = {place: cell for place, cell in placed.items() if cell[1] > number + 1}


def table(rows: Iterable[Row]) -> str:
    """The first full row is the header. Empty rows and columns go."""
    kept = [row for row in _bounded(rows) if any(row)]
    start = header_index(kept)
    titles, body = [" ".join(filter(None, row)) for row in kept[:start]], kept[start:]
    columns = sorted({place for row in body for place, cell in enumerate(row) if cell})
    if len(body) > 2 and _has_two_header_rows(body):
        groups: Iterator[str] = accumulate(chain(body[0], repeat("")), lambda last, cell: cell or last)
        pairs = zip(groups, body[1], strict=False)
        body[:2] = [[" ".join(dict.fromkeys(filter(None, pair))) for pair in pairs]]

    def line(row: Row) -> str:
        cells = (row[place].replace("|", "\\|") if place < len(row) else "" for place in columns)
        return f"| {' | '.join(cells)} |"

    lines = chain(map(line, body[:1]), ["|" + " --- |" * len(columns)] if body else [], map(line, body[1:]))
    return joined([*titles, joined(lines, "\n")])


def sheet(rows: Iterable[Row]) -> str:
    """A sheet may hold several tables: after figures and an empty row, a row of words begins the next."""
    tables: list[list[Row]] = [[]]
    after_a_gap = False
    for row in _bounded(rows):
        if any(row):
            if after_a_gap and len(tables[-1]) > 1 and _has_figures(tables[-1][-1]) and not _has_figures(row):
                tables.append([])
            tables[-1].append(row)
        after_a_gap = not any(row)
    is_a_header_alone = (
        len(tables[0]) == 1 and sum(map(bool, tables[0][0])) > 1 and not _has_figures(tables[0][0])
    )
    return "" if is_a_header_alone else joined(map(table, tables))


def header_index(rows: Sequence[Row]) -> int:
    """Rows above the header, such as a title, fill half of the columns at most, from the left."""
    filled = [[place for place, cell in enumerate(row) if cell] for row in rows[:TITLE_LINES]]
    widest = max(filled, key=len, default=[])
    is_title = (not each or (2 * len(each) <= len(widest) and each == widest[: len(each)]) for each in filled)
    return next((number for number, answer in enumerate(is_title) if not answer), 0)


def _bounded(rows: Iterable[Row]) -> Iterator[list[str]]:
    """With each cell on one line."""
    length = 0
    for row in rows:
        if any(row) and (length := length + _length(row)) > MAX_DOCUMENT:
            raise InvalidInput(TOO_LONG)
        yield [" ".join(cell.split()) for cell in row]


def _length(row: Row) -> int:
    return sum(map(len, row)) + len(" | ") * len(row)


def _has_two_header_rows(rows: Sequence[Row]) -> bool:
    """Whether the first row names groups of columns, each in all its cells or only in the first."""
    groups, names = rows[0], rows[1]
    is_grouped = len({*groups} - {""}) < sum(map(bool, names)) and any(
        one and other in (one, "") for one, other in pairwise([*groups, ""][: len(names)])
    )
    return (
        is_grouped
        and all(names[1:])
        and len(groups) <= len(names)
        and not _has_figures(names)
        and _has_figures(rows[2])
    )


def _has_figures(row: Row) -> bool:
    return any(cell.lstrip("$€£¥-(")[:1].isdigit() for cell in row)
