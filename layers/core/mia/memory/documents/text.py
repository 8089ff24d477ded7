"""A document's text: cut into passages, and read as sentences."""

import re
from collections.abc import Iterator

from mia.language.passages import PASSAGE_BYTES, passages, shorten

_CODE = r"^(?P<fence>```|~~~).*?(?:^(?P=fence)|\Z)"
_CODE_OR_HEADING = re.compile(rf"{_CODE}|^#{{1,6}} +(?P<heading>[^\n]+)", re.MULTILINE | re.DOTALL)
_TABLE = re.compile(r"(?m)^(?P<header>(?=.*\|).+)\n(?=.*\|)(?=.*-)[ :|-]+$(?:\n(?=.*\|).+)*")
_LONGEST_HEADER = 2000
_MARKS = re.compile(
    r"\[\^\d+\]:? ?|\[(?=[^][]*\]\()|\]\([^()\s]*\)|~~ (?=\d)|~~|\^"
    r"|(?m:^\w{1,4}[.)] |(?:(?<![ |])|(?<=[\].:)] ))[ |]++$)"
)
_ITEM = r"[ \t]*(?:[-*+•>]|\d{1,3}[.)]) "
_OPEN_LINE = re.compile(rf"(?m)^(?P<line>.+)(?<![.!?:|])\n(?![^\S\n]*\n|{_ITEM}|\|)(?=(?P<next>.*))")
_RUNS_ON = re.compile(r"[a-z\d]{3}[.!?] [A-Z]")
_WIDE, _NARROW = 50, 25
_PART_END = re.compile(r"(?<![.!?])[.!?]++(?:\s|$)|[\n\u3002\uff01\uff1f]")


def cut(text: str) -> Iterator[tuple[str, str]]:
    """Each passage with its section. None crosses a heading, so an edit leaves the other sections alone."""
    for heading, section in _sections(text):
        start = end = 0
        under = heading
        for piece, header in _pieces(section):
            found = section.index(piece, end)
            if end:
                yield under, section[start:found]
                start = found
            end, under = found + len(piece), f"{heading}\n{header}".strip()
        yield under, section[start:]


def _pieces(section: str) -> Iterator[tuple[str, str]]:
    """Each with the header that it lacks. A long table is cut between its rows."""
    start = 0
    for table in _TABLE.finditer(section):
        if len(table[0].encode()) > PASSAGE_BYTES // 2 and len(section[:1000].encode()) > PASSAGE_BYTES:
            lead = passages(section[start : table.start()])
            if lead and len(lead[-1].encode()) < PASSAGE_BYTES // 4:  # a heading stays with its table
                start = section.rindex(lead.pop(), start, table.start())
            else:
                start = table.start()
            yield from ((each, "") for each in lead)
            header = shorten(f"| {table['header'].strip().lstrip('| ')}", _LONGEST_HEADER)
            rows = (each for lines in _whole_lines(section[start : table.end()]) for each in passages(lines))
            yield from ((each, header if number else "") for number, each in enumerate(rows))
            start = table.end()
    yield from ((each, "") for each in passages(section[start:]))


def _whole_lines(text: str) -> Iterator[str]:
    """As many at a time as a passage holds."""
    lines = ""
    for line in text.splitlines(keepends=True):
        if lines and len((lines + line).encode()) > PASSAGE_BYTES:
            yield lines
            lines = ""
        lines += line
    yield lines


def prose(passage: str) -> str:
    """Without code, headings and marks, and with wrapped lines joined."""
    text = _OPEN_LINE.sub(_unwrapped, re.sub(r"\n[ \t]+", "\n", _CODE_OR_HEADING.sub("", passage)))
    return re.sub(rf"(?m)^{_ITEM}|\*\*|`", "", text).strip()


def comparable_parts(passage: str) -> list[str]:
    """Sentences without wrapping, markup or case. Their digests are stored, so this must not change."""
    text = "\n".join([prose(passage), *(found[0] for found in _CODE_OR_HEADING.finditer(passage))])
    return [" ".join(words) for each in _PART_END.split(text) if (words := each.casefold().split())]


def unmarked(sentence: str) -> str:
    """As the first release read it from a file: with no links, list numbers or marks on figures."""
    return _MARKS.sub("", sentence)


def _unwrapped(found: re.Match[str]) -> str:
    """Join a wrapped line to the next. A short line keeps its break, unless its text clearly runs on."""
    line, following = found["line"], found["next"]
    goes_on = _RUNS_ON.search(line) or (following[:1].islower() and not re.search("[=:]", following))
    return f"{line} " if len(line) >= (_NARROW if goes_on else _WIDE) else found[0]


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Each section with its heading. A heading with nothing under it joins the next section."""
    start, body, heading = 0, 0, ""
    for found in _CODE_OR_HEADING.finditer(text):
        if found["heading"]:
            if text[body : found.start()].strip():
                yield heading, text[start : found.start()]
                start = found.start()
            body, heading = found.end(), shorten(found["heading"].strip("# \t\r"), 200)
    yield heading, text[start:]
