"""Failures whose message is written for the person who will read it."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)


class MiaError(Exception):
    """Something failed, and the message says what."""


class InvalidInput(MiaError):
    """The caller's input or settings are wrong; repeating the call can't help."""


class Changed(InvalidInput):
    """Someone else has changed the thing since the caller read it."""


class Forbidden(MiaError):
    """The thing is someone else's to change, or the key does not allow it."""


class NotFound(MiaError):
    """The space holds no such thing."""


class Erased(NotFound):
    """The write would bring back something that has been erased."""


class Unavailable(MiaError):
    """A service is down, asleep or throttled; the same call may work later."""


class AllowanceSpent(Unavailable):
    """The daily token allowance is used up. Background work retries later, as after an outage."""

    def __init__(self, whose: str, limit: int, remedy: str) -> None:
        super().__init__(
            f"{whose} has used its daily allowance of {limit:,} tokens. It is renewed at midnight UTC,"
            f" and the owner can raise it ({remedy})."
        )


def checked(model: type[M], **fields: Any) -> M:
    try:
        return model(**fields)
    except ValidationError as error:
        raise InvalidInput(explain(error)) from error


def explain(error: ValidationError) -> str:
    """Name each field at fault, without echoing the input, which may be huge or secret."""
    problems = []
    for problem in error.errors():
        field = ".".join(map(str, problem["loc"]))
        cause = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{field}: {cause}" if field else cause)
    return "; ".join(problems)
