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

from mia.errors import InvalidInput, explain
from mia.stores.records import Time
from mia.transfer.importing.items import ImportOptions, Unanswered
from mia.transfer.importing.lines import clean
from mia.transfer.importing.times import read_time


@lru_cache(1024)
def field_name(name: str) -> str:
    """ "Valid From", "valid-from" and "validFrom" are all valid_from."""
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)).strip("_").lower()


def _time(value: object, info: ValidationInfo) -> datetime:
    try:
        return read_time(value, info.context.day_first if isinstance(info.context, ImportOptions) else None)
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
    except Unanswered:
        raise
    except ValidationError as error:
        raise InvalidInput(f"{place}: {explain(error)[:500]}") from error
    except InvalidInput as error:
        raise InvalidInput(f"{place}: {error}") from error
