"""A record's fields as people and programs spell them, and errors that say where."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ValidationError, ValidationInfo, model_validator

from mia.errors import InvalidInput
from mia.stores.records import Time
from mia.transfer.importing.items import ImportOptions, Unanswered
from mia.transfer.importing.lines import clean
from mia.transfer.importing.times import read_time

_PROBLEMS = {
    "missing": "is missing",
    "string_too_short": "is empty",
    "string_too_long": "is longer than {max_length:,} characters",
    "string_type": "must be text",
    "string_unicode": "holds half of a character",
    "bool_parsing": "must be yes or no",
    "literal_error": "must be {expected}",
    "list_type": "must be a list",
    **dict.fromkeys(("model_type", "dict_type"), "must be an object with named fields"),
}


@lru_cache(1024)
def field_name(name: str) -> str:
    """ "Valid From", "valid-from" and "validFrom" are all valid_from."""
    name = normalize("NFKC", name)
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).strip("_").lower()


def _time(value: object, info: ValidationInfo) -> datetime:
    try:
        return read_time(value, info.context.day_first if isinstance(info.context, ImportOptions) else None)
    except Unanswered:
        raise
    except InvalidInput as error:
        raise ValueError(str(error)) from error


AnyTime = Annotated[Time, BeforeValidator(_time)]
Word = Annotated[str, BeforeValidator(lambda value: normalize("NFKC", str(value)).strip(" .").lower())]


class Record(BaseModel, coerce_numbers_to_str=True):
    """Its fields may be in any letter case, and an empty one counts as missing."""

    @model_validator(mode="before")
    @classmethod
    def _tidied(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {field_name(name): _value(value) for name, value in fields.items() if value not in (None, "")}


def _value(value: object) -> object:
    return clean(str(value)) if isinstance(value, str | Decimal) else value


@contextmanager
def located(place: str) -> Iterator[None]:
    try:
        yield
    except (ValidationError, InvalidInput) as error:
        raise error_at(place, error) from error


def error_at(place: str, error: ValidationError | InvalidInput) -> InvalidInput:
    if isinstance(error, Unanswered):
        return Unanswered(f"{place}: {error}", error.option)
    return InvalidInput(f"{place}: {_plainly(error)[:500] if isinstance(error, ValidationError) else error}")


def _plainly(error: ValidationError) -> str:
    sentences = []
    for problem in error.errors():
        field = f"“{'.'.join(map(str, problem['loc']))}”" if problem["loc"] else "it"
        if wording := _PROBLEMS.get(problem["type"]):
            sentences.append(f"{field} {wording.format(**problem.get('ctx', {}))}")
        else:
            cause = problem["msg"].removeprefix("Value error, ")
            lead = f"{field} " if cause.startswith(("is ", "must ")) else f"in {field}, "
            sentences.append(lead + cause if problem["loc"] else cause)
    return "; ".join(each.rstrip(".") for each in sentences) + "."
