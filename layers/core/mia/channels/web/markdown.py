"""Markdown as a tree of harmless elements, so that a page shows it without ever parsing HTML."""

import re
from functools import cache
from typing import TYPE_CHECKING

from pydantic import BaseModel

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_DEEPEST = 24
_SAFE_LINK = re.compile("https?://|mailto:", re.IGNORECASE)
_TASK = re.compile(r"\[([ xX])\] +")


class Element(BaseModel):
    tag: str
    attributes: dict[str, str] = {}
    children: list["Element | str"] = []


def parse(text: str) -> Element:
    root = Element(tag="div", children=[])
    _add(_parser().parse(text), [root])
    return root


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without references, "[1]: …" stays a citation. HTML is text like any other.
    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("reference")


def _add(tokens: list["Token"], open: list[Element]) -> None:
    for place, token in enumerate(tokens):
        parent = open[-1]
        if token.nesting == 1:
            element = None if token.hidden or len(open) > _DEEPEST else _opened(token)
            parent.children += [element] if element else []
            open.append(element or parent)
        elif token.nesting == -1:
            open.pop()
        elif token.type == "inline":
            if place > 1 and tokens[place - 2].type == "list_item_open":
                parent.children += _take_tick_box(token)
            _add(token.children or [], open)
        elif leaf := _leaf(token):
            parent.children.append(leaf)


def _take_tick_box(item: "Token") -> list[Element]:
    """Takes the mark of a task off the start of a list item's text."""
    first = item.children[0] if item.children else None
    # The source must have it too, or the brackets were escaped.
    if not (first and _TASK.match(item.content) and (task := _TASK.match(first.content))):
        return []
    first.content = first.content[task.end() :]
    return [Element(tag="input", attributes={} if task[1] == " " else {"checked": ""})]


def _opened(token: "Token") -> Element | None:
    """None where only the content is to be shown."""
    attributes = {name: str(value) for name, value in token.attrs.items() if name in ("href", "start")}
    if alignment := token.attrs.get("style"):
        attributes["align"] = str(alignment).removeprefix("text-align:")
    if token.tag == "a" and not _SAFE_LINK.match(attributes["href"]):
        return None
    return Element(tag=token.tag, attributes=attributes, children=[])


def _leaf(token: "Token") -> Element | str:
    match token.type:
        case "code_inline":
            return Element(tag="code", children=[token.content])
        case "fence" | "code_block":
            return Element(tag="pre", children=[Element(tag="code", children=[token.content])])
        case "softbreak" | "hardbreak" | "hr":
            return Element(tag=token.tag)
        case "image":
            # Loading it would tell another host whatever its address holds.
            return f"[image: {token.content}]" if token.content else "[image]"
    return token.content
