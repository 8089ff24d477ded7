"""A PDF strikes text out by drawing a line over it, so only their places tell that they belong together."""

from bisect import bisect
from collections.abc import Sequence
from typing import Any, NamedTuple

# These are shares of the font's size. An underline lies below the first, and a table's rule above the second.
_LOWEST, _HIGHEST = 0.15, 0.5
_SLACK = 0.3
_NARROW_DIGIT, _NARROW_LETTER, _WIDE_LETTER = 0.45, 0.35, 0.6
_THICKEST = 2
_MOST_AT_ONE_HEIGHT = 100
_PAINTING = (b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*")


class Run(NamedTuple):
    text: str
    size: float
    left: float
    height: float


class _Line(NamedTuple):
    height: float
    left: float
    right: float


def placed(x: float, y: float, matrix: Sequence[float]) -> tuple[float, float]:
    return x * matrix[0] + y * matrix[2] + matrix[4], x * matrix[1] + y * matrix[3] + matrix[5]


class Lines:
    """The thin, level shapes on a page."""

    def __init__(self) -> None:
        self._lines: list[_Line] = []
        self._path: list[list[tuple[float, float]]] = []

    def visit(self, operator: bytes, operands: list[Any], matrix: list[float], _: list[float]) -> None:
        if operator in _PAINTING:
            for points in self._path:
                xs, ys = zip(*points, strict=True)
                if max(ys) - min(ys) <= _THICKEST < max(xs) - min(xs):
                    self._lines.append(_Line((min(ys) + max(ys)) / 2, min(xs), max(xs)))
        if operator in (*_PAINTING, b"n"):
            self._path.clear()
        elif operator in (b"m", b"l", b"re"):
            match operator, [float(each) for each in operands if isinstance(each, int | float)]:
                case b"m", [x, y]:
                    self._path.append([placed(x, y, matrix)])
                case b"l", [x, y] if self._path:
                    self._path[-1].append(placed(x, y, matrix))
                case b"re", [x, y, width, height]:
                    self._path.append([placed(x, y, matrix), placed(x + width, y + height, matrix)])

    def struck(self, runs: Sequence[Run]) -> tuple[set[Run], int]:
        """The runs that are struck out whole, and how many lines strike out only a part of one.

        pypdf doesn't tell where a run ends, so its width is estimated.
        """
        self._lines.sort()
        crossings = [(run, line) for run in runs if run.text.strip() for line in self._level_with(run)]
        # A chart's grid crosses text too, but doesn't begin where the text does.
        strikes = {line for run, line in crossings if abs(line.left - run.left) <= _SLACK * run.size}
        whole = [(run, line) for run, line in crossings if line in strikes and _covers(line, run)]
        partial = {line for run, line in crossings if _lies_within(line, run)}
        return {run for run, _ in whole}, len(partial - {line for _, line in whole})

    def _level_with(self, run: Run) -> list[_Line]:
        low, high = (bisect(self._lines, (run.height + each * run.size,)) for each in (_LOWEST, _HIGHEST))
        return self._lines[low : min(high, low + _MOST_AT_ONE_HEIGHT)]


def _covers(line: _Line, run: Run) -> bool:
    least = sum(_NARROW_DIGIT if each.isdigit() else _NARROW_LETTER for each in run.text.strip())
    slack = _SLACK * run.size
    return line.left - slack <= run.left and run.left + least * run.size <= line.right + slack / 2


def _lies_within(line: _Line, run: Run) -> bool:
    most = _WIDE_LETTER * run.size * len(run.text.strip())
    return run.left - _SLACK * run.size <= line.left and line.right <= run.left + most
