"""A fact as a model, or a pattern, proposes it."""

from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from mia.errors import explain


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


_OR_NONE = WrapValidator(_or_none)


class Proposal(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    subject: str = Field(description='"me", "my sister" or a name. Reuse a known one.')
    attribute: str = Field(description="Short, in English. Reuse a known one.")
    value: str
    quote: str = Field(description="The exact words of the message that it comes from.")
    replaces: Annotated[str | None, _OR_NONE] = Field(
        default=None, description="The id of the fact that it replaces or ends."
    )
    many: Annotated[bool | None, _OR_NONE] = Field(
        default=None, description="true adds to the attribute's values, false replaces them."
    )
    retract: bool = Field(default=False, description="The value is wrong or has ended.")
    pin: Annotated[bool | None, _OR_NONE] = Field(
        default=None, description="It must never be missed, as an allergy."
    )
    since: Annotated[str | None, _OR_NONE] = Field(default=None, description="ISO date, if said.")
    until: Annotated[str | None, _OR_NONE] = Field(
        default=None, description='ISO date, if said; "now" if it is past.'
    )


class Malformed(NamedTuple):
    """Replaces a proposal that doesn't fit its schema, so that the others in the list still count."""

    fields: dict[str, Any]
    reason: str


def _or_malformed(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError as error:
        return Malformed(value if isinstance(value, dict) else {"value": value}, explain(error))


P = TypeVar("P", bound=Proposal)
OrMalformed = Annotated[P, WrapValidator(_or_malformed)]
