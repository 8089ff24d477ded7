"""The records of a JSON file, one at a time, however large the file is."""

import re
from collections.abc import Iterator
from typing import Any

import ijson

from mia.errors import InvalidInput
from mia.transfer.importing.fields import field_name
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.lines import open_text

MAX_DEPTH = 200
MAX_RECORD = 100_000_000
MAX_VALUE = 20_000_000
_CHUNK = 2**18
_LISTS = ("results", "conversations", "memories", "messages")
_OF_AN_ESCAPE = "\\u0123456789abcdefABCDEF"
_SURROGATE = re.compile(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)")


def records(file: SourceFile) -> Iterator[Any]:
    """The items of the file's list, which an object may wrap. Any other object is the one record."""
    builder = ijson.ObjectBuilder()
    listed: list[Any] | None = None
    size = 0
    for length, events in _events(file):
        size += length
        for event, value in events:
            builder.event(event, value)
            if len(builder.containers) > MAX_DEPTH:
                raise InvalidInput(f"{file.source}: it is nested more than {MAX_DEPTH} levels deep.")
            if listed is None and event == "start_array" and _has_begun_the_list(builder):
                listed = builder.containers[-1]
            elif listed and builder.containers[-1] is listed:
                size = 0
                yield listed.pop()
            elif listed is None and not builder.containers:
                yield builder.value
            elif not builder.containers and isinstance(builder.value, dict):
                for name, other in builder.value.items():
                    if isinstance(other, list):
                        file.left_out[f"items under “{name}”"] = len(other)
        if size > MAX_RECORD:
            raise InvalidInput(f"{file.source}: one record has more than {MAX_RECORD:,} characters.")


def _has_begun_the_list(builder: ijson.ObjectBuilder) -> bool:
    depth = len(builder.containers)
    return depth == 1 or (depth == 2 and field_name(builder.key) in _LISTS)


def _events(
    file: SourceFile, *, by_line_from: int | None = None
) -> Iterator[tuple[int, list[tuple[str, Any]]]]:
    """For each piece of the file, its length and what the parser made of it."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events)
    line, last_line, unparsed = 1, 1, 0
    try:
        for chunk in _chunks(file):
            closely = by_line_from is not None and line >= by_line_from
            for piece in re.findall(r".*\n|.+", chunk) if closely else [chunk]:
                last_line = line + piece.count("\n", 0, -1)
                parser.send(piece.encode())
                line += piece.count("\n")
                unparsed = 0 if events else unparsed + len(piece)
                if unparsed > MAX_VALUE:
                    raise _too_long(file)
                yield len(piece), events
                events.clear()
        line = last_line
        parser.close()
        yield 0, events
    except ijson.JSONError as error:
        if line < last_line and by_line_from is None:
            # The parser counts no lines, so the piece at fault is read again, a line at a time.
            for _ in _events(file, by_line_from=line):
                pass
        detail = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
        cause = detail.splitlines()[0].rpartition("error: ")[2].rstrip(".")
        cause = "it is empty or cut short" if "EOF" in cause or "Incomplete" in cause else cause
        raise InvalidInput(f"{file.source}, line {line}: this is not valid JSON ({cause}).") from error


def _chunks(file: SourceFile) -> Iterator[str]:
    """The file's text in chunks, with lone surrogates replaced, since the parser garbles them."""
    rest = ""
    with open_text(file) as text:
        while more := text.read(_CHUNK):
            chunk = (rest + more).rstrip(_OF_AN_ESCAPE)
            rest = (rest + more)[len(chunk) :]
            if len(rest) > MAX_VALUE:
                raise _too_long(file)
            if chunk:
                yield _SURROGATE.sub(lambda found: "\ufffd" if found[1] else found[0], chunk)
    if rest:
        yield rest


def _too_long(file: SourceFile) -> InvalidInput:
    return InvalidInput(f"{file.source}: one value has more than {MAX_VALUE:,} characters.")
