"""Who said a message, and messages too long for one record."""

from collections.abc import Collection, Iterator
from datetime import datetime

from mia.language.names import value_key
from mia.memory.conversations.messages import MAX_TEXT, NewMessage
from mia.transfer.importing.items import ImportOptions, Unanswered

NOBODY = "nobody"


def is_me(options: ImportOptions, *names: str | None) -> bool:
    return value_key(options.me or options.user).lstrip("@") in (value_key(each) for each in names if each)


def require_me(options: ImportOptions, source: str, found: bool, names: Collection[str]) -> None:
    """Messages keep their speaker for good, so this can't be left to a second import."""
    if not found and names and value_key(options.me or "") != NOBODY:
        listed = ", ".join(sorted(names)[:10]) + (", …" if len(names) > 10 else "")
        raise Unanswered(
            f"{source}: none of its people is {options.me or options.user!r} ({listed})."
            f" Say which is you, or “{NOBODY}”.",
            "me",
        )


def said(
    id: str, conversation: str, speaker: str, text: str, at: datetime, *, by_person: bool
) -> Iterator[NewMessage]:
    """Nothing for an empty text, and several messages for a very long one."""
    for number, start in enumerate(range(0, len(text), MAX_TEXT), 1):
        if piece := text[start : start + MAX_TEXT].strip():
            yield NewMessage(
                id=id if number == 1 else f"{id}+{number}",
                conversation_id=conversation,
                speaker=speaker,
                role="user" if by_person else "assistant",
                text=piece,
                at=at,
            )
