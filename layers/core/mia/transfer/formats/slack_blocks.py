"""The text in a Slack message's blocks and attachments, in Slack's own markup."""

import html
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from mia.transfer.importing.lines import clean

_TEXTS = ("pretext", "title", "text", "value", "alt_text", "fields", "elements", "blocks", "message_blocks")
_INLINE = {
    "user": "<@{user_id}>",
    "channel": "<#{channel_id}>",
    "usergroup": "<!{usergroup_id}>",
    "broadcast": "<!{range}>",
    "emoji": ":{name}:",
}
_AROUND = {"rich_text_preformatted": "```{}```", "rich_text_quote": "> {}", "rich_text_section": "{}"}


def typed(blocks: list[Any]) -> str:
    """What a person typed, which a message's `text` usually repeats."""
    return clean("\n".join(_lines([each for each in blocks if _kind(each) == "rich_text"])))


def attached(blocks: list[Any], attachments: list[Any], *, besides: str) -> str:
    """An app's blocks, and as quotations what was forwarded or previewed."""
    others = _lines([each for each in blocks if _kind(each) != "rich_text"])
    lines = [line for line in others if line not in besides]
    for each in (each for each in attachments if isinstance(each, dict)):
        own = list(dict.fromkeys(_lines([each, each.get("footer")]))) or list(_lines(each.get("fallback")))
        text = ": ".join([*_lines(each.get("author_name")), "\n".join(own)]) if own else ""
        lines += (f"> {line}" for line in text.splitlines())
    return clean("\n".join(lines))


def _kind(block: object) -> str:
    return str(block.get("type")) if isinstance(block, dict) else ""


def _lines(node: Any) -> Iterator[str]:
    if isinstance(node, str) and node.strip():
        yield node
    elif isinstance(node, list):
        yield from (line for each in node for line in _lines(each))
    elif _kind(node) in _AROUND and isinstance(node.get("elements"), list):
        yield _AROUND[node["type"]].format("".join(map(_inline, node["elements"])))
    elif isinstance(node, dict) and "type" not in node and node.get("title") and node.get("value"):
        yield f"{node['title']}: {node['value']}"
    elif isinstance(node, dict):
        names = (name for name in (*_TEXTS, "message", "rows") if name != "value" or "type" not in node)
        yield from _lines([node.get(name) for name in names])


def _inline(element: Any) -> str:
    if not isinstance(element, dict):
        return ""
    text = html.escape(str(element.get("text", "")), quote=False)
    if _kind(element) == "link":
        return f"<{element.get('url')}|{text}>"
    if _kind(element) in _INLINE:
        return _INLINE[element["type"]].format_map(defaultdict(str, element))
    style = element["style"] if isinstance(element.get("style"), dict) else {}
    return f"~{text}~" if style.get("strike") else f"`{text}`" if style.get("code") else text
