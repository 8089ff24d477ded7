"""Data to standard output, notices to standard error, and people's text as text."""

import json
import re
import sys
from collections.abc import Sequence

from pydantic_core import to_jsonable_python
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mia.language.passages import shorten
from mia.memory.recall.hits import Hit

console = Console(markup=False, highlight=False, emoji=False)
errors = Console(markup=False, highlight=False, emoji=False, stderr=True)

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without the codes that would move the cursor or restyle the terminal."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str, length: int = 300) -> str:
    return shorten(" ".join(printable(text).split()), length)


def show_json(data: object) -> None:
    print(json.dumps(to_jsonable_python(data), indent=2))


def show_notice(text: str, style: str = "yellow") -> None:
    errors.print(Text(printable(text), style), soft_wrap=True)


def show_error(error: Exception) -> None:
    show_notice(f"mia: {error}", "red")


def show_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Into a pipe, each row is one line of tab-separated cells."""
    cells = [[one_line(cell, 2000) for cell in row] for row in rows]
    if not sys.stdout.isatty():
        print("\n".join("\t".join(row) for row in [columns, *cells]))
        return
    table = Table(box=None, header_style="bold", pad_edge=False)
    for column in columns:
        table.add_column(column, overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    console.print(table)


def source_line(hit: Hit) -> str:
    """What a hit says, and where it comes from."""
    said = hit.sources[-1].quote if hit.sources else None
    place = hit.url or hit.source
    kind = f"{hit.kind} in {hit.space}" if hit.space else hit.kind
    origin = ", ".join(filter(None, [kind, hit.title, place, hit.speaker, f"{hit.at:%Y-%m-%d}"]))
    line = f"{one_line(hit.text)} ({one_line(origin)}{f': “{one_line(said)}”' if said else ''})"
    return f"{line} [outdated]" if hit.outdated else line


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
