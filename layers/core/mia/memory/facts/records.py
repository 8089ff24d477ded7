"""An assertion is one statement; a fact is a value, with the periods in which it held."""

import operator
from datetime import UTC, datetime
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, computed_field, model_validator

from mia import clock
from mia.language.names import attribute_key, value_key
from mia.memory.metadata import Metadata, SparseMetadata
from mia.stores.records import Name, Time

SUBJECT_LENGTH = 14
"""How much of a fact's id is its subject's."""
MAX_SOURCES = 20
GAP = "(erased)"
"""The placeholder value of an erased assertion, so that the values that it replaced stay ended."""
INSTRUCTION = "standing instruction"
"""The attribute of what a person wants of every reply."""
FOREVER = datetime.max.replace(tzinfo=UTC)
_TASTES = ("likes", "dislikes", "prefers")
PROFILE_FIELDS = {
    "name": "at most seven words, without digits or signs",
    "language": "at most seven words, without digits or signs",
    "location": "words, at most 100 characters",
    "role": "words, at most 100 characters",
    "time zone": "an IANA name, such as Europe/Lisbon, or an offset, such as UTC+2",
}


def is_instruction(attribute: str) -> bool:
    return attribute_key(attribute) == attribute_key(INSTRUCTION)


def is_taste(attribute: str) -> bool:
    key = attribute_key(attribute)
    return key in _TASTES or key.startswith(("favourite ", "preferred "))


def is_ordinary(attribute: str) -> bool:
    """Neither part of a profile nor an instruction. List keys hold this, so a change needs a migration."""
    return not (
        attribute_key(attribute) in PROFILE_FIELDS or is_taste(attribute) or is_instruction(attribute)
    )


def _number_as_text(value: object) -> object:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return str(value) if is_number and str(value) not in ("nan", "inf", "-inf") else value


Value = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2000),
    BeforeValidator(_number_as_text),
]


class NewFact(BaseModel):
    subject: Name
    attribute: Name
    value: Value
    many: bool | None = None
    stated_at: Time | None = None
    valid_from: Time | None = None
    valid_until: Time | None = None
    pinned: bool = Field(default=False, exclude_if=operator.not_)
    metadata: SparseMetadata = {}


class Source(BaseModel):
    id: str
    """The message's id, or that of the request which stated the fact directly."""
    speaker: str
    at: Time
    conversation_id: str | None = None
    quote: str | None = None
    row: bool = Field(default=False, exclude_if=lambda row: not row)
    """It is a row of an imported table."""


class Assertion(BaseModel):
    subject: Name
    attribute: Name
    value: Value
    retract: bool = False
    many: bool | None = None
    """True adds to the slot's values, False replaces them, and None keeps the slot's previous mode."""
    source: Source
    position: tuple[int, int] = (0, 0)
    """The source's arrival time and the offset within it, which order statements of the same time."""
    valid_from: Time | None = None
    valid_until: Time | None = None
    inferred: bool = False
    """A model worked the value out from the quote, which doesn't plainly state it."""
    pinned: bool = Field(default=False, exclude_if=operator.not_)
    """Storing it pins its fact."""
    metadata: SparseMetadata = {}

    @model_validator(mode="after")
    def _ends_after_it_begins(self) -> Self:
        if self.valid_from and self.valid_until and self.valid_until <= self.valid_from:
            raise ValueError("valid_until must be later than valid_from")
        return self

    @model_validator(mode="after")
    def _instructions_add_up(self) -> Self:
        if self.many is None and is_instruction(self.attribute):
            self.many = True
        return self

    @property
    def begins(self) -> datetime:
        return self.valid_from or self.source.at

    @property
    def is_about_the_past(self) -> bool:
        return self.valid_until is not None and self.valid_until <= self.source.at

    @property
    def is_a_gap(self) -> bool:
        return self.value == GAP and not self.source.speaker

    @property
    def is_a_plan(self) -> bool:
        return not self.retract and self.begins > self.source.at

    @property
    def takes_effect(self) -> datetime:
        """A retraction may give the value's end as either of its times."""
        return self.valid_from or (self.retract and self.valid_until) or self.source.at

    def calls_off(self, plan: "Assertion") -> bool:
        """Whether this retracts the plan's value after the plan was stated, and before it begins."""
        return (
            self.retract
            and plan.is_a_plan
            and (plan.source.at, plan.position) < (self.source.at, self.position)
            and self.source.at < plan.begins
            and self.takes_effect <= plan.begins
            and value_key(self.value) == value_key(plan.value)
        )


class Period(BaseModel):
    start: Time
    end: Time | None


class Fact(BaseModel):
    """One value of a slot, with every period in which it held."""

    id: str
    subject: str
    attribute: str
    value: str
    stated_at: Time
    valid_from: Time | None = None
    valid_until: Time | None = None
    inferred: bool = False
    """No one stated the value in so many words."""
    pinned: bool = False
    """It is in every prompt. Rows don't hold this: `pins.marked` sets it."""
    metadata: Metadata = {}
    """That of the latest statement that had any."""
    periods: list[Period]
    sources: list[Source]
    """The latest statements of it, oldest first. The ledger keeps them all."""
    space: str | None = Field(default=None, exclude_if=lambda space: space is None)
    """The shared space that it was read from."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def current(self) -> bool:
        return self.holds(clock.now())

    @property
    def ended(self) -> bool:
        """Whether the fact is neither current nor still to come."""
        now = clock.now()
        return all(period.end and period.end <= now for period in self.periods)

    @property
    def last_end(self) -> datetime | None:
        """The end of the fact's last period, or None if that period is open."""
        return self.periods[-1].end if self.periods else self.stated_at

    @property
    def sentence(self) -> str:
        if attribute_key(self.attribute) == "value":
            return f"{self.subject} = {self.value}"
        return f"{self.subject}, {self.attribute}: {self.value}"

    def holds(self, moment: datetime) -> bool:
        return any(period.start <= moment < (period.end or FOREVER) for period in self.periods)
