"""Which module reads which file."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module

from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item

Reader = Callable[[SourceFile, ImportOptions], Iterator[Item]]

FORMATS = {
    r".*\.(jsonl|ndjson)": "jsonl",
    r".*\.json": "json_files",
    r"file[-_].*\.dat": "chatgpt_attachment",
    r".*\.(csv|tsv)": "delimited",
    r".*\.(md|markdown|mdx|txt|text|rst)": "markdown",
    r".*\.(html?|xhtml)": "webpage",
    r".*\.docx?": "word",
    r".*\.xls[xm]?": "excel",
    r".*\.pptx?": "powerpoint",
    r".*\.pdf": "pdf",
}
"""By the file's name in lower case; the first match counts."""
UNKNOWN_KIND = "Mia doesn't read this kind of file."

_EXPORT_MARKS = ("conversations.json", "conversations-000.json", "channels.json")
_COMPANIONS = re.compile(
    r"chat\.html|(users?|org_users|user_settings|message_feedback|model_comparisons|shared_conversations"
    r"|export_manifest|channels|groups|dms|mpims|integration_logs|canvases|file_conversations"
    r"|conversation_asset_file_names)\.json"
)


def is_companion(file: SourceFile) -> bool:
    """An export's list of accounts or settings, or a second copy of its conversations."""
    return bool(_COMPANIONS.fullmatch(file.name)) and any(map(file.beside, _EXPORT_MARKS))


def reader_for(file: SourceFile) -> Reader | None:
    """A format's module, and so its parser, is loaded only when a file needs it."""
    module = next((module for name, module in FORMATS.items() if re.fullmatch(name, file.name, re.S)), None)
    return import_module(f"mia.transfer.formats.{module}").read if module else None
