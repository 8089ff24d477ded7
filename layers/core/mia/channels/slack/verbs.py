"""What the words after `/mia` ask for."""

import re
from typing import Literal, NamedTuple

HELP = """\
`/mia QUESTION` asks me something, or tells me something to remember.
`/mia memory` lists the newest facts that I hold here, and `/mia memory WORDS` those with these words.
`/mia forget WORDS` finds facts, and `/mia forget ID` shows what would go with one, and how to confirm.
`/mia forget everything` erases this whole memory, if you are an admin.
In a direct message I use your private memory. In a channel I use the channel's, and answer for all to see."""


class Command(NamedTuple):
    verb: Literal["help", "memory", "forget", "ask"]
    words: str = ""


def parse(text: str) -> Command:
    first, words = [*re.split(r"\s+", text.strip(), maxsplit=1), ""][:2]
    match first.lower():
        case "" | "help" if not words:
            return Command("help")
        case "memory" | "facts":
            return Command("memory", words)
        case "forget":
            return Command("forget", words)
        case "ask" if words:
            return Command("ask", words)
    return Command("ask", text)
