"""Does the background work that a queue's wake-ups point to."""

import time
from functools import partial
from typing import Any

from aws_lambda_powertools.utilities.batch import BatchProcessor, EventType, process_partial_response
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord
from aws_lambda_powertools.utilities.typing import LambdaContext

import mia.background.runner  # noqa: F401 - every call needs it, and a starting function has more CPU
from functions.common.home import home
from functions.common.telemetry import logger, without_text
from mia.cloud.waking import WakeUp

_SECONDS = 60
"""No job starts after this long, so that the current job can finish. The sweeper wakes the rest."""


def work(event: dict[str, Any], context: LambdaContext) -> Any:
    """Answers with the wake-ups that failed, which SQS delivers again."""
    drain = partial(_drain, until=time.monotonic() + _SECONDS)
    processor = BatchProcessor(EventType.SQS, raise_on_entire_batch_failure=False)
    return process_partial_response(event, drain, processor, context)


def _drain(record: SQSRecord, until: float) -> None:
    try:
        space, lane, _ = WakeUp.parse(record.body)
        logger.append_keys(space=space, lane=lane)
        background = home().background(space)
        while time.monotonic() < until and (records := background.work_when_gathered(lane)):
            logger.info("Worked", records=records)
    except Exception as error:  # noqa: BLE001 - the processor would report it without logging it
        raise without_text(error) from None
