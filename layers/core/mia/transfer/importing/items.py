"""What a reader is told, and what it yields."""

from typing import Literal, Self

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
    facts: bool = True
    """With False, a table of facts is a document like any other table."""


class Unanswered(InvalidInput):
    """The import needs an option that was not given, so passing over the file would not help.

    Each channel has its own way to give it, which the message therefore leaves out.
    """

    def __init__(self, message: str, option: Literal["me", "day_first"]) -> None:
        super().__init__(message)
        self.option = option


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


class LeftOut(BaseModel):
    """The parts of a file that were not imported with the rest of it."""

    source: str
    counts: dict[str, int]
    """By a plural that ends in s, such as "pictures" or "cells in the column “notes”"."""


Item = NewMessage | ImportedFact | NewDocument | Skipped | LeftOut
