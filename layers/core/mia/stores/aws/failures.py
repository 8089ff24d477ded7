"""Turns botocore's failures into Mia's, and paces the retries that botocore leaves to its caller."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

from botocore import exceptions
from botocore.exceptions import BotoCoreError, ClientError

from mia.errors import MiaError, Unavailable

_ATTEMPTS = 7
_FIRST_PAUSE = 0.025
_NETWORK_FAILURES = (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.IncompleteReadError)
_TRANSIENT_CODES = {
    "ProvisionedThroughputExceededException",
    "RequestLimitExceeded",
    "RequestTimeout",
    "SlowDown",
    "ThrottlingException",
    "TransactionInProgressException",
}


@contextmanager
def translated(resource: str) -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0)
        transient = is_transient(status) or code(error) in _TRANSIENT_CODES
        raise (Unavailable if transient else MiaError)(f"Can't use {resource}: {error}") from error
    except _NETWORK_FAILURES as error:
        # The error's message contains the URL, and so the name of a user's file.
        raise Unavailable(f"Can't reach {resource}: {type(error).__name__}") from error
    except BotoCoreError as error:
        raise MiaError(f"Can't use {resource}: {error}") from error


def is_transient(status: int) -> bool:
    return status in (408, 429) or status >= 500


def code(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")


def was_resent(error: ClientError) -> bool:
    """Whether botocore had sent the request before. If so, that one may have been applied."""
    return error.response.get("ResponseMetadata", {}).get("RetryAttempts", 0) > 0


def attempts() -> Iterator[None]:
    """Yields once per attempt, with jittered exponential backoff between them: 1.6 s at most in all."""
    yield
    for retry in range(_ATTEMPTS - 1):
        time.sleep(random.uniform(0, _FIRST_PAUSE * 2**retry))
        yield
