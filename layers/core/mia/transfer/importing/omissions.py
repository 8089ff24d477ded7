"""All that an import passed over, in a few lines however much it was."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from mia.language.passages import shorten
from mia.transfer.importing.items import Item, LeftOut, Skipped

_NAMED = 5
_KINDS = 20


@dataclass
class Omissions:
    skipped: list[Skipped] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    others: int = 0
    """How many items were neither."""

    def noting(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Skipped):
                self.skipped.append(item)
            elif isinstance(item, LeftOut):
                self.left_out.append(item)
            else:
                self.others += 1
            yield item

    def lines(self) -> list[str]:
        """One for each reason to skip, and one for all the parts of files."""
        sources = defaultdict(list)
        for each in self.skipped:
            sources[each.reason].append(each.source)
        lines = [f"{_named(names)}: {reason}" for reason, names in sources.items()]
        counts: Counter[str] = Counter()
        for parts in self.left_out:
            counts.update(parts.counts)
        if counts:
            kinds = [_counted(number, plural) for plural, number in counts.most_common()]
            lines.append(
                f"Left out of {_named([each.source for each in self.left_out])}: {_listed(kinds, _KINDS)}."
            )
        return lines


def _named(sources: list[str]) -> str:
    if len(sources) == 1:
        return sources[0]
    return _listed([each.rpartition("/")[2] for each in sources], _NAMED)


def _listed(names: list[str], most: int) -> str:
    listed = ", ".join(shorten(each, 100) for each in names[:most])
    return f"{listed} and {len(names) - most:,} more" if len(names) > most else listed


def _counted(number: int, plural: str) -> str:
    return f"{number:,} " + (re.sub(r"s\b", "", plural, count=1) if number == 1 else plural)
