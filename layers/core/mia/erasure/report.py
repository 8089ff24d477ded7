"""What an erasure says that it would remove, or has."""

import hashlib
from collections.abc import Sequence
from typing import Literal, Self, get_args

from pydantic import BaseModel, Field

from mia.language.passages import shorten

Status = Literal["preview", "running", "unreadable", "gone"]

_LINE = 300
_KINDS = {
    "details": "only the quotations under a reply",
    "version": "earlier text of a note",
    "title": "name of a conversation",
}


class Removed(BaseModel):
    facts: int = 0
    """Earlier values included."""
    messages: int = 0
    """Whole, or some of their sentences. So too for passages and turns."""
    notes: int = 0
    versions: int = 0
    """Earlier texts of a note that stays."""
    documents: int = 0
    passages: int = 0
    """Of a document that stays."""
    turns: int = 0
    """Whose reply loses words."""
    keys: int = 0
    reminders: int = Field(default=0, exclude_if=lambda count: not count)

    def __add__(self, other: "Removed") -> "Removed":
        return Removed(**{name: count + getattr(other, name) for name, count in self})

    def __bool__(self) -> bool:
        return any(count for _, count in self)

    def __str__(self) -> str:
        parts = [f"{count:,} {name[:-1] if count == 1 else name}" for name, count in self if count]
        return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "nothing"


class PreviewItem(BaseModel):
    """Something that goes, in its own words."""

    kind: Literal[
        "fact", "message", "reply", "details", "passage", "note", "version", "document", "reminder", "title"
    ]
    """`details` are the quotations and calls under a reply that stays, and a `version` is a note's."""
    ref: str
    text: str
    """Empty for a reply in another space, which is not the caller's to read."""
    whole: bool = True
    """False if the rest of its text stays."""
    speaker: str | None = None
    """Who said or wrote it; for a reply, whom it answered."""
    title: str | None = None
    space: str | None = None
    """Where it is not the caller's."""

    def __str__(self) -> str:
        kind = _KINDS.get(self.kind)
        whose = self.speaker and f"{'to' if self.kind in ('reply', 'details') else 'by'} {self.speaker}"
        where = self.space and f"in the space {self.space}"
        about = [
            None if self.whole else "part of a",
            kind or self.kind,
            self.title and f"“{self.title}”",
            whose,
            where,
        ]
        return ": ".join(filter(None, [" ".join(filter(None, about)), self.words]))

    @property
    def words(self) -> str:
        return shorten(" ".join(self.text.split()), _LINE)


class Mention(BaseModel):
    """What holds an erased value but stays, as it may be about something else."""

    kind: Literal["fact", "note", "document", "reminder", "conversation"]
    id: str
    item: PreviewItem | None = None
    """What would go. To add it, give its `ref` in `also`."""


class Erasure(BaseModel):
    status: Status
    """While it is `running` its records are hidden. Once `unreadable`, only copies are left to clear."""
    removed: Removed = Removed()
    items: list[PreviewItem] = []
    """In a preview, what would go."""
    shown: str | None = None
    """Names a preview. An erasure that is given it takes no more and no less."""
    still_mentioned_in: list[Mention] = []
    notices: list[str] = []

    @classmethod
    def of(cls, parts: Sequence["Erasure"]) -> Self:
        """Several as one, which has come as far as the slowest."""
        names = "".join(each.shown or "" for each in parts)
        return cls(
            status=min((each.status for each in parts), key=get_args(Status).index, default="gone"),
            removed=sum((each.removed for each in parts), Removed()),
            items=[item for each in parts for item in each.items],
            shown=hashlib.sha256(names.encode()).hexdigest()[:12] if names else None,
            still_mentioned_in=[mention for each in parts for mention in each.still_mentioned_in],
            notices=list(dict.fromkeys(notice for each in parts for notice in each.notices)),
        )

    def after(self, preview: "Erasure") -> Self:
        """With what its preview said would stay."""
        notices = [*preview.notices, *self.notices] if preview.shown else self.notices
        removed = preview.removed if preview.shown else self.removed
        kept = {"removed": removed, "still_mentioned_in": preview.still_mentioned_in, "notices": notices}
        return self.model_copy(update=kept)

    @property
    def mentions(self) -> list[PreviewItem]:
        return [each.item for each in self.still_mentioned_in if each.item]

    def __str__(self) -> str:
        """It holds no one's words."""
        lead = {
            "preview": f"This would erase {self.removed}.",
            "running": f"Erasing {self.removed or 'it'} has begun, and goes on in the background.",
            "unreadable": f"Erased {self.removed}. The search index and storage are still being cleared.",
            "gone": f"Erased {self.removed}.",
        }[self.status]
        places = len(self.still_mentioned_in) if self.status != "preview" else 0
        kept = [f"The same words stay in {places} other place{'s' * (places > 1)}."] if places else []
        return " ".join([lead, *kept, *self.notices])
