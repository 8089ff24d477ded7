"""Rewords a query about a speaker as that speaker would put it.

People say "I" of themselves, and their name is mostly said by others, in greeting. So a name draws the
query's vector towards small talk. The space's record lists its speakers, which spares a search a read.
"""

import re
from collections.abc import Iterable

from mia.language.terms import fold
from mia.memory.spaces.space import Space

_WORD = re.compile(r"(?P<name>[^\W\d_]{2,})(?P<owns>['’]s\b)?")
_REPEATED = re.compile(r"\bI (I|my)\b")


def note_speakers(space: Space, names: Iterable[str]) -> None:
    digests = {_digest(space, word["name"]) for name in set(names) for word in _WORD.finditer(name)}
    if not digests.issubset(space.record.speakers):
        space.add_speakers(sorted(digests))


def in_first_person(space: Space, query: str) -> str:
    """ "Ilse's bike" becomes "my bike", if Ilse has spoken in the space."""

    def reworded(word: re.Match[str]) -> str:
        if word["name"][0].isupper() and _digest(space, word["name"]) in space.record.speakers:
            return "my" if word["owns"] else "I"
        return word[0]

    return _REPEATED.sub(r"\1", _WORD.sub(reworded, query))


def _digest(space: Space, name: str) -> str:
    return space.digest("speaker", fold(name), length=8)
