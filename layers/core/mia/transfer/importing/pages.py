"""A downloaded page's text, by the reader of its format."""

from contextlib import suppress
from mimetypes import guess_extension

from mia.errors import InvalidInput
from mia.network.pages import Download
from mia.transfer.importing.reading import FileText, text_of


def page_text(page: Download) -> FileText:
    is_text = page.media_type.startswith("text/") or page.media_type.endswith(("json", "xml"))
    extension = (
        ".html" if "html" in page.media_type else ".txt" if is_text else guess_extension(page.media_type)
    )
    if not extension:
        raise InvalidInput(f"The page is {page.media_type[:60]}, which Mia can't read.")
    content = page.content
    if is_text and page.charset:
        with suppress(LookupError, UnicodeError):  # the mark tells the reader that the header has decided
            content = content.decode(page.charset).lstrip("\ufeff").encode("utf-8-sig")
    return text_of(f"page{extension}", content)
