"""The tool that reads a web page. The model can't make up an address, and so can't send text out in one."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from mia import clock
from mia.errors import InvalidInput
from mia.language.passages import passages, shorten
from mia.memory.documents.records import SPEAKER
from mia.memory.recall.hits import Evidence
from mia.settings import Settings
from mia.tools.tool import Outcome, Tool, TurnContext, tool

if TYPE_CHECKING:
    from mia.network.pages import Download

PageReader = Callable[["Download"], tuple[str, list[str]]]
"""Gives a page's text, and what was left out of it. The file formats are built on this package."""

_PASSAGES_A_PART = 24


def read_page_tool(settings: Settings, text_of: PageReader) -> Tool | None:
    if not settings.read_pages:
        return None

    @tool
    def read_page(url: str, context: TurnContext, part: Annotated[int, Field(ge=1)] = 1) -> Outcome:
        """Read a web page whose address the user gave or a search returned."""
        from mia.network.guarded import Unreachable
        from mia.network.pages import download

        if not _was_given(url, context):
            raise InvalidInput(
                "Only an address that the user gave, or a search returned, can be read, unchanged."
            )
        try:
            page = download(url if "://" in url else f"https://{url}", settings.page_networks)
        except Unreachable as error:
            raise InvalidInput(f"The page can't be read. {error}") from error
        text, left_out = text_of(page)
        pieces = passages(text)
        parts = -(-len(pieces) // _PASSAGES_A_PART)
        if part > parts:
            raise InvalidInput(f"The page has {parts} parts.")
        title = shorten(text.strip().partition("\n")[0].strip("# "), 100)
        evidence = []
        for piece in pieces[(part - 1) * _PASSAGES_A_PART : part * _PASSAGES_A_PART]:
            id = context.memory.space.digest(page.url, piece, length=16)
            evidence.append(
                Evidence(
                    id=id,
                    ref=f"page/{id}",
                    kind="page",
                    text=piece,
                    title=title,
                    url=page.url,
                    at=clock.now(),
                )
            )
        read = "Read the whole page." if parts == 1 else f"Read only part {part} of {parts} of the page."
        return Outcome(text=read, evidence=evidence, data={"left out": left_out} if left_out else {})

    return read_page


def _was_given(url: str, context: TurnContext) -> bool:
    """In a message of the conversation's users, in a fact that a person stated, or as a found page's own."""
    hits = context.seen.values()
    texts = [
        *context.said,
        *(hit.url for hit in hits if hit.kind == "page" and hit.url),
        *(hit.value for hit in hits if hit.value and hit.speaker != SPEAKER),
    ]
    bare = re.sub(r"^https?://", "", url).partition("#")[0].rstrip("/")
    whole = re.compile(
        rf"(?<![A-Za-z0-9.@-]){re.escape(bare)}/?(?![A-Za-z0-9_/%=&-]|[.:?][A-Za-z0-9])", re.IGNORECASE
    )
    return bool(bare) and any(map(whole.search, texts))
