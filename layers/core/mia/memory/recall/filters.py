"""Narrows a search. The index leaves out what it can, and each record that it finds is then checked."""

from datetime import timedelta
from typing import Self

from pydantic import BaseModel, model_validator

from mia.memory.conversations.messages import Messages
from mia.memory.metadata import Metadata, texts
from mia.memory.recall import tags
from mia.memory.recall.hits import Hit
from mia.stores.ports import Condition, Selector
from mia.stores.records import Name, Time


class Filter(BaseModel, extra="forbid"):
    """A hit must meet all that is given."""

    metadata: Metadata = {}
    """Each key must have that value, or one of a list's."""
    speaker: Name | None = None
    conversation_id: Name | None = None
    since: Time | None = None
    until: Time | None = None
    """Exclusive."""

    @model_validator(mode="after")
    def _can_match(self) -> Self:
        if self.since and self.until and self.until <= self.since:
            raise ValueError("until must be later than since")
        if [] in self.metadata.values():
            raise ValueError("an empty list in metadata would match nothing")
        return self

    def admits(self, hit: Hit) -> bool:
        held = hit.metadata or {}
        return (
            all(texts(value) & texts(held.get(key, [])) for key, value in self.metadata.items())
            and (not self.speaker or self.speaker.casefold() == (hit.speaker or "").casefold())
            and self.conversation_id in (None, hit.conversation_id)
            and (not self.since or self.since <= hit.at)
            and (not self.until or hit.at < self.until)
        )

    def conditions(self, messages: Messages) -> list[Condition]:
        """For the index of the space that has these messages. They may select more than `admits` does."""
        found = [
            [_tagged(tag) for tag in tags.metadata({key: value})] for key, value in self.metadata.items()
        ]
        # The first release tagged no fact or note with its origin, so only its record can tell.
        old_facts, old_notes = (Selector(kind, lacking=tags.HAS_ORIGIN) for kind in ("fact/", "note/"))
        if self.speaker:
            own = map(_tagged, (tags.speaker(self.speaker), tags.author(self.speaker)))
            found.append([*own, old_facts, old_notes])
        if self.conversation_id:
            in_it = Selector(f"message/{messages.key(self.conversation_id)}-")
            found.append([in_it, _tagged(tags.conversation(self.conversation_id)), old_facts])
        if self.since or self.until:
            found.append(
                [Selector(tags=tags.days(self.since, self.until and self.until - timedelta.resolution))]
            )
        return list(found)


def _tagged(tag: str) -> Selector:
    return Selector(tags=(tag, tag))


EVERYTHING = Filter()
