"""Between Slack's markup and plain text. What goes out is escaped, so that it can ping no one."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

SECTION = 3000
"""Slack's limit for a block's text."""
SECTIONS_A_MESSAGE = 4

_FENCE = "```"
_ROOM = SECTION - 2 * len(f"{_FENCE}\n")
_LINK = re.compile(r"<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>")
_ADDRESS = re.compile(r"""(https?://[^\s<>|`*"]*[\w/=])""")
_CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
_PIECE = re.compile(r"[^\n]{0,400}(?:\n|\Z)|[^\n]{1,400} |[^\n]{1,400}")
"""A line, or as much of one as still fits a section when every character is escaped."""
_MARKDOWN = (
    (r"(?m)^( *)[-*+] ", r"\1• "),
    (r"(?m)^#{1,6} ++\**+([^\n]*[^\n*])\**$", r"*\1*"),
    (r"\*\*([^*\n]+)\*\*", r"*\1*"),
    (r"~~([^~\n]+)~~", r"~\1~"),
    # The address stays in view, since the words might misname it.
    (r"\[([^\[\]\n]+)\]\((https?://[^\s()]+)\)", r"\1 (\2)"),
)


def plain(text: str, name_of: Callable[[str], str]) -> str:
    """What a person wrote, as they saw it."""

    def spelled(link: re.Match[str]) -> str:
        kind, target, label = link.groups()
        if kind == "@":
            return name_of(target)
        if kind:
            return f"{'#' if kind == '#' else '@'}{(label or target).lstrip('@')}"
        return f"{label} ({target})" if label and label not in target else label or target

    return _LINK.sub(spelled, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def from_markdown(text: str) -> str:
    """Slack's mrkdwn is not Markdown, which is what models write."""
    parts = _CODE.split(text)
    for pattern, replacement in _MARKDOWN:
        parts[::2] = [re.sub(pattern, replacement, prose) for prose in parts[::2]]
    return re.sub(r"(?m)^```[\w+#-]+$", _FENCE, "".join(parts))


def messages(text: str, footnotes: str = "", *, links: bool = True) -> list[dict[str, Any]]:
    """Both are unescaped mrkdwn. The footnotes come last, in small print."""
    texts = [("section", each) for each in _sections(text, links)] + [
        ("context", each) for each in _sections(footnotes, links)
    ]
    groups = (texts[start : start + SECTIONS_A_MESSAGE] for start in range(0, len(texts), SECTIONS_A_MESSAGE))
    return [{"text": group[0][1], "blocks": [_block(*each) for each in group]} for group in groups]


def buttons(turn_id: str, **labels: str) -> dict[str, Any]:
    """`labels` is by action."""
    elements = [
        {
            "type": "button",
            "action_id": action,
            "value": turn_id,
            "text": {"type": "plain_text", "text": label},
        }
        for action, label in labels.items()
    ]
    return {"type": "actions", "elements": elements}


def has_link(message: dict[str, Any]) -> bool:
    return "<http" in str(message)


def _block(kind: str, text: str) -> dict[str, Any]:
    # Unless it is verbatim, Slack makes a mention of a bare @here or @name.
    element = {"type": "mrkdwn", "text": text, "verbatim": True}
    return {"type": kind, "text": element} if kind == "section" else {"type": kind, "elements": [element]}


def _sections(text: str, links: bool) -> Iterator[str]:
    """A code block that is cut is closed, and opened again."""
    section = ""
    for piece in (_escaped(each, links) for each in _PIECE.findall(text)):
        if _length(section + piece) > _ROOM:
            in_code = section.count(_FENCE) % 2
            if section.strip():
                yield section.rstrip() + f"\n{_FENCE}" * in_code
            section = f"{_FENCE}\n" * in_code
        section += piece
    if section.strip():
        yield section.rstrip()


def _escaped(text: str, links: bool) -> str:
    """Verbatim text has no links but those that are marked."""
    parts = [html.escape(each, quote=False) for each in (_ADDRESS.split(text) if links else [text])]
    parts[1::2] = [f"<{address}>" for address in parts[1::2]]
    return "".join(parts)


def _length(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2
