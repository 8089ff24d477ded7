"""HTML as Markdown, through markdownify, for web pages and Word files alike."""

import re
import warnings
from collections import Counter
from typing import Any

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import PreformattedString
from markdownify import MarkdownConverter

from mia.transfer.importing import marks
from mia.transfer.importing.tables import Cell, table, unmerged

_UNSEEN = {
    **dict.fromkeys(("script", "noscript"), "scripts"),
    **dict.fromkeys(("iframe", "object", "embed", "video", "audio"), "embedded files"),
    **{"svg": "pictures", "nav": "menus", "template": "hidden texts", "datalist": "hidden texts"},
}
_BLOCKS = {
    *("header", "footer", "main", "aside", "figure", "address", "details", "summary", "center", "dialog"),
    *("form", "fieldset", "legend", "textarea", "dl", "dt", "dd", "hgroup", "menu"),
}
_LOOKS = {
    "s": re.compile(r"(?i)text-decoration[\w-]{0,20}\s*:[^;]{0,200}line-through"),
    "sup": re.compile(r"(?i)vertical-align\s*:\s*super"),
    "sub": re.compile(r"(?i)vertical-align\s*:\s*sub"),
}
_HIDING = re.compile(r"(?i)(?:^|[;\s])display\s*:\s*none")
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_MAX_SPAN = 1000


def parsed(html: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        return BeautifulSoup(html, "lxml")


def markdown(page: BeautifulSoup, left_out: Counter[str]) -> str:
    """What a browser shows. Bold and italics get no marks, which would only come between words."""
    _prepare(page, left_out)
    converter = _Converter(
        heading_style="atx",
        strong_em_symbol="",
        escape_asterisks=False,
        escape_underscores=False,
        wrap=True,
        wrap_width=None,
    )
    return marks.spaced(converter.convert_soup(page))


def _prepare(page: BeautifulSoup, left_out: Counter[str]) -> None:
    classes = _styles_by_class(page)
    for each in [each for each in page.descendants if isinstance(each, PreformattedString)]:
        each.extract()
    for tag in page.find_all(True):
        if not tag.name:  # decomposed; asking `tag.decomposed` would search all that is inside it
            continue
        style = str(tag.get("style", ""))
        # A page that hides its whole body shows it by a script.
        is_hidden = (tag.has_attr("hidden") or _HIDING.search(style)) and tag.name not in ("html", "body")
        if tag.name in _UNSEEN or tag.name in ("style", "title") or is_hidden:
            if tag.name in _UNSEEN or (is_hidden and tag.get_text().strip()):
                left_out[_UNSEEN.get(tag.name, "hidden texts")] += 1
            tag.decompose()
            continue
        left_out["pictures"] += tag.name == "img"
        left_out["unchosen options"] += max(len(tag.find_all("option")) - 1, 0) if tag.name == "select" else 0
        style += "".join(classes.get(each, "") for each in tag.get_attribute_list("class"))
        looks = [look for look, pattern in _LOOKS.items() if style and pattern.search(style)]
        for look in looks:
            if look != tag.name and tag.name not in ("table", "tbody", "tr", "ol", "ul"):
                inner = page.new_tag(look)
                inner.extend(list(tag.contents))
                tag.append(inner)
        if tag.name == "span" and not looks and _begins_a_figure(tag):
            tag.insert(0, " ")
        if tag.name in _BLOCKS:
            tag.name = "div"
        elif tag.name == "ol":
            _number(tag)
        elif tag.name == "table" and _is_for_layout(tag):
            for part in [tag, *(each for row in _rows(tag) for each in (row, *_cells(row)))]:
                part.name = "div"


def _begins_a_figure(span: Tag) -> bool:
    """Neighbours of different classes are set apart by a style sheet, as in a row of a listing's figures."""
    before = span.previous_sibling
    if not isinstance(before, Tag) or before.name != "span" or before.get("class") == span.get("class"):
        return False
    touches = before.get_text()[-1:].isalnum() and span.get_text()[:1].isdigit()
    return touches and not span.find_parent(["pre", "code"])


def _styles_by_class(page: BeautifulSoup) -> dict[str, str]:
    """Word processors save a struck-out or raised text as a class."""
    rules = (rule.rpartition("{") for each in page.find_all("style") for rule in each.get_text().split("}"))
    return {
        found[1]: f";{style}"
        for selectors, _, style in rules
        if any(pattern.search(style) for pattern in _LOOKS.values())
        for selector in selectors.split(",")
        if (found := re.fullmatch(r"\w*\.([\w-]+)", selector.strip()))
    }


def _number(ordered: Tag) -> None:
    items, step = ordered.find_all("li", recursive=False), -1 if ordered.has_attr("reversed") else 1
    number = _integer(ordered, "start", len(items) if step < 0 else 1)
    for item in items:
        number = _integer(item, "value", number)
        item["data-label"] = f"{marks.numeral(number, str(ordered.get('type')))}."
        number += step


def _integer(tag: Tag, attribute: str, default: int) -> int:
    found = re.match(r"\s*-?\d{1,9}", str(tag.get(attribute, "")))
    return int(found[0]) if found else default


def _rows(within: Tag) -> list[Tag]:
    """A table's own rows, without those of the tables in its cells."""
    children = (each for each in within.find_all(True, recursive=False) if each.name != "table")
    return [row for each in children for row in ([each] if each.name == "tr" else _rows(each))]


def _cells(within: Tag) -> list[Tag]:
    children = (each for each in within.find_all(True, recursive=False) if each.name != "table")
    return [cell for each in children for cell in ([each] if each.name in ("td", "th") else _cells(each))]


def _is_for_layout(tag: Tag) -> bool:
    rows = _rows(tag)
    frames_a_page = sum(len(_cells(row)) > 1 for row in rows) <= 1 and tag.find(["table", *_HEADINGS])
    return bool(frames_a_page) or all(len(_cells(row)) < 2 for row in rows)


class _Converter(MarkdownConverter):
    """markdownify runs raised figures into their neighbours, and shifts the cells beside a merged one."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._cells: dict[int, str] = {}

    def convert_s(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if {"s", "del", "strike"} & parent_tags else marks.struck(text)

    convert_del = convert_strike = convert_s

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return marks.raised(text)

    def convert_sub(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return marks.lowered(text)

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        is_plain = "_noformat" in parent_tags or "\n" in text.strip()
        return text if is_plain else marks.linked(text, str(el.get("href", "")))

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f" ({el['alt']}) " if el.get("alt") else " "

    def convert_input(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        kind = str(el.get("type")).lower()
        if kind in ("checkbox", "radio"):
            return "☒ " if el.has_attr("checked") else "☐ "
        return "" if kind in ("hidden", "password") else f" {el.get('value', '')} "

    def convert_select(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        chosen = el.find_all("option", selected=True) or el.find_all("option", limit=1)
        return f" {', '.join(each.get_text().strip() for each in chosen)} "

    def convert_button(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f" {text} "

    def convert_math(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return str(el.get("alttext") or el.get_text(" ", strip=True))

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = " ".join(text.split())
        return f" {words} " if "_inline" in parent_tags or not words else f"\n\n{'#' * min(n, 6)} {words}\n\n"

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n{el.get('data-label', '-')} " + text.strip().replace("\n", "\n  ") + "\n"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not {"table", "tr"} <= parent_tags:
            return f" {text} "
        self._cells[id(el)] = marks.spaced(text)
        return ""

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"{text}\n" if text.strip() else ""

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """`text` is what stands outside the cells, such as the caption."""
        rows = unmerged([self._cell(each) for each in _cells(row)] for row in _rows(el))
        if "_inline" in parent_tags:
            return f" {text} {'; '.join(', '.join(map(str.strip, row)) for row in rows)} "
        return f"\n\n{text.strip()}\n\n{table(rows)}\n\n"

    def _cell(self, el: Tag) -> Cell:
        columns, rows = (min(max(_integer(el, span, 1), 1), _MAX_SPAN) for span in ("colspan", "rowspan"))
        return Cell(self._cells.pop(id(el), ""), columns, rows)
