"""HTML, as the text that a browser shows."""

import codecs
import re
from collections.abc import Iterator

from mia.errors import InvalidInput
from mia.transfer.formats.markup import markdown, parsed
from mia.transfer.importing.documents import check_size, from_file
from mia.transfer.importing.fields import located
from mia.transfer.importing.files import SourceFile
from mia.transfer.importing.items import ImportOptions, Item
from mia.transfer.importing.lines import clean, open_text

# A page is held in memory whole.
MAX_BYTES = 100_000_000
MAX_TAGS = 300_000
_DATES = ("article:modified_time", "last-modified", "dcterms.modified", "article:published_time", "date")


def read(file: SourceFile, options: ImportOptions) -> Iterator[Item]:
    check_size(file, MAX_BYTES)
    with open_text(file, _declared(file)) as stream:
        html = clean(stream.read())
    with located(file.source):
        if html.count("<") - html.count("</") > MAX_TAGS:
            raise InvalidInput(f"it has more than {MAX_TAGS:,} elements. Split it.")
        page = parsed(html)
        title = next((each.get_text() for each in page.find_all("title") if not each.find_parent("svg")), "")
        meta = {
            str(each.get("name") or each.get("property") or each.get("http-equiv")).lower(): each.get(
                "content"
            )
            for each in page.find_all("meta")
        }
        try:
            text = markdown(page, file.left_out)
        except RecursionError as error:
            raise InvalidInput("its elements are nested too deeply.") from error
    yield from_file(file, text, title, map(meta.get, _DATES))


def _declared(file: SourceFile) -> str | None:
    """The page's declared charset, except Unicode and Western ones, which pages often declare wrongly."""
    with file.open() as stream:
        start = stream.read(4096)
    found = re.search(rb"(?i)<meta[^>]+charset\s*=\s*[\"']?([\w-]+)", start)
    if not found or start.startswith(codecs.BOM_UTF8):
        return None
    try:
        name = codecs.lookup(found[1].decode()).name
        "a".encode(name)  # some codecs are not for text
    except LookupError:
        return None
    return None if name.startswith("utf") or name in ("ascii", "cp1252", "iso8859-1") else name
