"""Markdown, for a client that has no parser or would not trust one."""

from typing import Annotated

from pydantic import BaseModel, Field

from mia.channels.http.bodies import json_router
from mia.channels.http.callers import Reader
from mia.channels.web.markdown import Element, parse
from mia.client.shapes import Page
from mia.errors import InvalidInput

_MOST_CHARACTERS = 100_000

router = json_router("markdown")


class MarkdownBody(BaseModel, extra="forbid"):
    texts: Annotated[list[str], Field(max_length=100)]


@router.post("/markdown", response_model_exclude_defaults=True)
def parse_markdown(caller: Reader, body: MarkdownBody) -> Page[Element]:
    """A tree for each text. HTML and images become text, and only web and mail addresses are links."""
    if sum(map(len, body.texts)) > _MOST_CHARACTERS:
        raise InvalidInput(f"texts: may have {_MOST_CHARACTERS:,} characters in all")
    return Page(items=[parse(text) for text in body.texts], next=None)
