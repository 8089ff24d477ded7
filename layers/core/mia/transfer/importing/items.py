"""What a reader is told, and what it yields."""

from typing import Self

from pydantic import BaseModel, model_validator

from mia.errors import InvalidInput
from mia.memory.conversations.messages import NewMessage
from mia.memory.documents.records import NewDocument
from mia.memory.facts.records import NewFact
from mia.stores.records import Name


class ImportOptions(BaseModel, frozen=True):
    user: Name = "user"
    """The importer, whose own messages get this speaker."""
    me: Name | None = None
    """Who the importer is in a file that names several people."""
    day_first: bool | None = None
    """How to read 01/02/2024. With None, such a date is refused."""


class Unanswered(InvalidInput):
    """The import needs an option that was not given, so passing over the file would not help."""


class ImportedFact(NewFact):
    id: Name
    """The same whenever this row is imported."""

    @model_validator(mode="after")
    def _can_be_asserted(self) -> Self:
        if self.valid_from and self.valid_until and self.valid_until <= self.valid_from:
            raise ValueError("valid_until must be later than valid_from")
        return self


class Skipped(BaseModel):
    """Something that was not imported, which the user must be told."""

    source: str
    reason: str

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}"


Item = NewMessage | ImportedFact | NewDocument | Skipped
