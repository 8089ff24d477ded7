"""What a caller hands to one turn beside the message. Nothing is learned from it, and compaction drops it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from mia.language.passages import passages, shorten
from mia.llm import types as llm
from mia.memory.recall.hits import Evidence

MAX_ATTACHED_BYTES = 80_000
"""The frozen prompt holds the text twice, and must fit in one record."""
_BYTES_A_LABEL = 200
_LONGEST_NAME = 60


Line = tuple[Literal["user", "assistant"], str]


class Attachment(BaseModel):
    name: str
    text: str

    @property
    def size(self) -> int:
        return len(self.model_dump_json().replace("<", "\\u003c").encode()) + _BYTES_A_LABEL


class Supplied(BaseModel):
    history: list[Line] | None = None
    """Shown to the model in place of the stored conversation."""
    attachments: list[Attachment] = []

    def messages(self) -> list[llm.Message]:
        return [llm.Message(role=role, parts=[llm.Text(text=text)]) for role, text in self.history or ()]

    def evidence(self, turn_id: str, at: datetime) -> list[Evidence]:
        """In passages, so that the turn keeps only those that its reply cites."""
        pieces = ((each.name, text) for each in self.attachments for text in passages(each.text))
        return [
            Evidence(
                id=f"{turn_id}-{number}",
                ref=f"tool/{turn_id}-{number}",
                kind="tool",
                title=shorten(name, _LONGEST_NAME) or "attached file",
                text=text,
                at=at,
            )
            for number, (name, text) in enumerate(pieces)
        ]
