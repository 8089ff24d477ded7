"""The numbers that Word shows before paragraphs. The file holds only the rules for counting them."""

import re
from collections import defaultdict

from mia.transfer.formats.office import Element, attribute
from mia.transfer.importing.marks import numeral

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Numbering:
    def __init__(self, root: Element) -> None:
        self._lists = {attribute(each, "numId"): each for each in root.iterfind("{*}num")}
        self._rules = {attribute(each, "abstractNumId"): each for each in root.iterfind("{*}abstractNum")}
        self._by_style = {attribute(each, path="{*}styleLink"): id for id, each in self._rules.items()}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, list_id: str, level: int) -> str:
        """Lists that share their rules count on from each other, unless one sets a new start."""
        if list_id not in self._lists:
            return "" if list_id in ("", "0") else "-"
        own = self._lists[list_id]
        rules_id = attribute(own, path="{*}abstractNumId")
        if rules_id in self._rules and (style := attribute(self._rules[rules_id], path="{*}numStyleLink")):
            rules_id = self._by_style.get(style, rules_id)
        shared = self._rules[rules_id].findall("{*}lvl") if rules_id in self._rules else []
        levels = {int(attribute(each, "ilvl") or 0): each for each in (*shared, *own.iter("{*}lvl"))}
        if level not in levels or attribute(levels[level], path="{*}numFmt") == "bullet":
            return "-"

        def start(depth: int) -> int:
            return int(attribute(levels[depth], path="{*}start") or 1) if depth in levels else 1

        counts = self._counts[rules_id]
        counts[level] = counts[level] + 1 if level in counts else start(level)
        if (list_id, level) not in self._begun:
            self._begun.add((list_id, level))
            for each in own.iterfind("{*}lvlOverride/{*}startOverride"):
                if attribute(each.getparent(), "ilvl") == str(level):
                    counts[level] = int(attribute(each))
        for deeper in [each for each in counts if each > level]:
            del counts[deeper]

        def shown(place: re.Match[str]) -> str:
            depth = int(place[1]) - 1
            style = attribute(levels[depth], path="{*}numFmt") if depth in levels else ""
            number = counts.setdefault(depth, start(depth))
            return "" if style == "none" else numeral(number, _STYLES.get(style, "1"))

        return re.sub(r"%(\d)", shown, attribute(levels[level], path="{*}lvlText"))
