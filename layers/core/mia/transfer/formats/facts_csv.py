"""Facts as a table, with the columns subject, attribute and value."""

import csv
import hashlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mia.errors import InvalidInput
from mia.transfer.importing.fields import AnyTime, Record, field_name, located
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportedFact, ImportOptions, Item
from mia.transfer.importing.lines import read_lines
from mia.transfer.importing.speech import is_me
from mia.transfer.importing.times import day_order

_DELIMITERS = ",;\t|"
_TITLE_LINES = 50
_REQUIRED = ("subject", "attribute", "value")
_TIMES = ("stated_at", "valid_from", "valid_until")
_ALIASES = {
    **dict.fromkeys(("date", "at", "time", "timestamp"), "stated_at"),
    **dict.fromkeys(("from", "since"), "valid_from"),
    **dict.fromkeys(("until", "valid_to"), "valid_until"),
    **{"entity": "subject", "predicate": "attribute", "property": "attribute", "object": "value"},
}
_NOT_GIVEN = ("n/a", "na", "#n/a", "null", "none", "nan", "-", "–", "—")


class _Row(Record):
    subject: str
    attribute: str
    value: str
    many: bool | None = None
    stated_at: AnyTime | None = None
    valid_from: AnyTime | None = None
    valid_until: AnyTime | None = None


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    if options.day_first is None:
        shown = {day_order(cells.get(name, "")) for _, cells in _rows(file) for name in _TIMES} - {None}
        options = options.model_copy(update={"day_first": shown.pop() if len(shown) == 1 else None})
    repeats: Counter[bytes] = Counter()
    for number, cells in _rows(file):
        with located(f"{file.source}, line {number}"):
            row = _Row.model_validate(cells, context=options)
            if options.me and is_me(options, row.subject):
                row.subject = options.user
            # The file's date is left out, or saving it again would state every row anew.
            content = hashlib.sha256(row.model_dump_json().encode()).digest()[:12]
            repeats[content] += 1
            row.stated_at = row.stated_at or file.modified
            yield ImportedFact(id=f"{content.hex()}-{repeats[content]}", **dict(row))


def _rows(file: SourceFile) -> Iterator[tuple[int, dict[str, str]]]:
    """Each with the line that it begins on."""
    header_line, delimiter, columns = _header(file)
    lines = (line for _, line in islice(read_lines(file), header_line, None))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = header_line + reader.line_num + 1
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            raise InvalidInput(
                f"{file.source}, line {number}: a quotation mark is out of place or never closed ({error})."
            ) from error
        if any(cells[len(columns) :]):
            raise InvalidInput(
                f"{file.source}, line {number}: it has more cells than the header."
                f" Put a value that holds {delimiter!r} in quotation marks."
            )
        if any(cells) and _columns(cells)[: len(columns)] != columns:
            named = zip(columns, cells, strict=False)
            yield number, {name: cell for name, cell in named if _is_given(name, cell)}


def _header(file: SourceFile) -> tuple[int, str, list[str]]:
    for number, line in islice(read_lines(file), _TITLE_LINES):
        for delimiter in _DELIMITERS:
            columns = _columns(next(csv.reader([line[:100_000]], delimiter=delimiter), []))
            if set(columns).issuperset(_REQUIRED):
                if twice := [name for name in _Row.model_fields if columns.count(name) > 1]:
                    raise InvalidInput(f"{file.source}, line {number}: two columns are named {twice[0]}.")
                while not columns[-1]:
                    columns.pop()
                return number, delimiter, columns
    raise InvalidInput(
        f"{file.source}: no header in its first {_TITLE_LINES} lines names subject, attribute and value."
    )


def _columns(cells: list[str]) -> list[str]:
    names = [field_name(cell) for cell in cells]
    return [name if _ALIASES.get(name) in names else _ALIASES.get(name, name) for name in names]


def _is_given(column: str, cell: str) -> bool:
    return column in _REQUIRED or cell.lower() not in _NOT_GIVEN
