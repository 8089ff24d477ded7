"""How a chat lists a reply's sources, as plain text."""

from pathlib import PureWindowsPath

from mia.language.passages import shorten
from mia.memory.recall.hits import Hit


def source_line(hit: Hit) -> str:
    # Only the file's name is shown, not the owner's folder. PureWindowsPath splits on both slashes.
    place = hit.url or (hit.source and PureWindowsPath(hit.source).name)
    speaker = hit.speaker or (hit.sources[-1].speaker if hit.sources else None)
    shared = hit.space and f"from {hit.space}"
    origin = [hit.kind, hit.title, place, speaker, f"{hit.at:%Y-%m-%d}", shared, hit.outdated and "outdated"]
    details = ", ".join(one_line(each, 300) for each in dict.fromkeys(origin) if each)
    return f"{one_line(hit.text, 200)} ({details})"


def one_line(text: str, length: int) -> str:
    return shorten(" ".join(text.split()), length)
