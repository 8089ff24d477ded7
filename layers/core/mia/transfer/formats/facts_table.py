"""Facts as a table or a sheet, with the columns subject, attribute and value."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from mia.errors import InvalidInput
from mia.transfer.importing.fields import AnyTime, Record, field_name, located
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportedFact, ImportOptions, Item, Skipped
from mia.transfer.importing.speech import is_me
from mia.transfer.importing.times import day_order

Rows = Iterator[tuple[str, list[str]]]
"""Each with its place, as an error names it."""

_REQUIRED = ("subject", "attribute", "value")
_TIMES = ("stated_at", "valid_from", "valid_until")
_ALIASES = {
    **dict.fromkeys(("date", "at", "time", "timestamp"), "stated_at"),
    **dict.fromkeys(("from", "since"), "valid_from"),
    **dict.fromkeys(("until", "valid_to"), "valid_until"),
    **{"entity": "subject", "predicate": "attribute", "property": "attribute", "object": "value"},
}
_NOT_GIVEN = ("n/a", "na", "#n/a", "null", "none", "nan", "-", "–", "—")
_ERRORS = ("#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!")
_HALF_WIDTH = {0x3000: " ", **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}}


class _Row(Record):
    subject: str
    attribute: str
    value: str
    many: bool | None = None
    stated_at: AnyTime | None = None
    valid_from: AnyTime | None = None
    valid_until: AnyTime | None = None


def is_header(cells: Sequence[str]) -> bool:
    return set(_columns(cells)).issuperset(_REQUIRED)


def near_miss(source: str, header: Sequence[str]) -> Iterator[Item]:
    """Says why a table that was probably meant to give facts gave none."""
    missing = set(_REQUIRED).difference(map(field_name, header))
    if len(missing) == 1:
        reason = f"it is a document and gives no facts, since no column is named {missing.pop()}."
        yield Skipped(source=source, reason=reason)


def facts(file: SourceFile, options: ImportOptions, rows: Callable[[], Rows]) -> Iterator[Item]:
    """`rows` begin with the header. They are read twice, since any date may settle the order of all."""
    if options.day_first is None:
        shown = {day_order(cells.get(name, "")) for _, cells in _named(rows()) for name in _TIMES} - {None}
        options = options.model_copy(update={"day_first": shown.pop() if len(shown) == 1 else None})
    repeats: Counter[bytes] = Counter()
    for place, cells in _named(rows()):
        others = (name for name in cells if name not in _Row.model_fields)
        file.left_out.update(f"cells in the column “{name}”" if name else "stray cells" for name in others)
        with located(place):
            row = _Row.model_validate(cells, context=options)
            if row.value in _ERRORS:
                raise InvalidInput(f"the value is a formula's error, {row.value}.")
            if options.me and is_me(options, row.subject):
                row.subject = options.user
            # The file's date is left out, or saving it again would state every row anew.
            content = hashlib.sha256(row.model_dump_json().encode()).digest()[:12]
            repeats[content] += 1
            row.stated_at = row.stated_at or file.modified
            yield ImportedFact(id=f"{content.hex()}-{repeats[content]}", **dict(row))


def _named(rows: Rows) -> Iterator[tuple[str, dict[str, str]]]:
    place, header = next(rows)
    columns = _columns(header)
    if twice := [name for name in _Row.model_fields if columns.count(name) > 1]:
        raise InvalidInput(f"{place}: two columns are named {twice[0]}.")
    for place, cells in rows:
        if any(cells) and not is_header(cells):
            named = zip([*columns, *[""] * len(cells)], map(_half_width, cells), strict=False)
            yield place, {name: cell for name, cell in named if cell and _is_given(name, cell)}


def _columns(cells: Sequence[str]) -> list[str]:
    names = [field_name(cell) for cell in cells]
    return [name if _ALIASES.get(name) in names else _ALIASES.get(name, name) for name in names]


def _half_width(cell: str) -> str:
    """An East Asian keyboard types "ｍｅ" for "me". Among its own script, such characters are meant."""
    narrow = cell.translate(_HALF_WIDTH)
    return narrow if max(narrow, default="") < "\u2e80" else cell


def _is_given(column: str, cell: str) -> bool:
    return column in _REQUIRED or cell.lower() not in _NOT_GIVEN
