"""Logs and metrics. They hold ids and error types only, since error messages may quote a user."""

import logging
import traceback
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

from aws_lambda_powertools import Logger, Metrics
from aws_lambda_powertools.utilities.typing import LambdaContext
from botocore.exceptions import ClientError

from mia import errors

Handler = Callable[[Any, LambdaContext], Any]


class Unavailable(Exception):  # Step Functions matches an error by its class's name
    """The same call may work later."""


class Failed(Exception):
    """The same call would fail again."""


def _hide_message(record: logging.LogRecord) -> bool:
    """Replace a logged exception by its type and stack, since its message may quote a user."""
    if error := record.exc_info and record.exc_info[1]:
        record.__dict__.update(error=kind(error), stack=traceback.format_tb(error.__traceback__))
    record.exc_info = record.exc_text = None
    return True


logger = Logger()
logger.registered_handler.addFilter(_hide_message)
metrics = Metrics()

for _library in map(logging.getLogger, ("mia", "mangum")):
    _library.addHandler(logger.registered_handler)
    _library.propagate = False
logging.getLogger("opensearch").disabled = True  # it logs the body of a failed request


def count(name: str, value: int = 1) -> None:
    metrics.add_metric(name, "Count", value)


def kind(error: BaseException) -> str:
    """Such as "MiaError from AccessDeniedException in PutItem"."""
    return " from ".join(map(_name, _causes(error)))


def without_text(error: Exception) -> Exception:
    """Logs the error, and gives one that is safe in an execution's history."""
    logger.error("Failed", exc_info=error)
    return (Unavailable if isinstance(error, errors.Unavailable) else Failed)(kind(error))


def entry_point(handle: Handler) -> Handler:
    @logger.inject_lambda_context(log_event=False, clear_state=True)
    @wraps(handle)
    def handler(event: Any, context: LambdaContext) -> Any:
        try:
            return handle(event, context)
        except Exception as error:  # noqa: BLE001 - raised below, where it is no longer the context
            failure = without_text(error)
        finally:
            if metrics.metric_set:
                metrics.flush_metrics()
        raise failure

    wrapped: Handler = handler
    return wrapped


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _name(error: BaseException) -> str:
    if isinstance(error, ClientError):
        return f"{error.response.get('Error', {}).get('Code')} in {error.operation_name}"
    return type(error).__name__
