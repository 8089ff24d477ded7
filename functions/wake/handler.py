import json
import os
from functools import cache
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.common.telemetry import count, entry_point
from mia.cloud.waking import VARIABLE, Waker, WakeUp
from mia.stores.jobs import Lane


@cache
def waker() -> Waker:
    return Waker(os.environ["MIA_TABLE"], json.loads(os.environ[VARIABLE]))


@entry_point
def handler(event: dict[str, Any], context: LambdaContext) -> None:
    if "Records" not in event:
        waker().sweep()
        return
    wake_ups = [each for record in event["Records"] if (each := WakeUp.for_item(record["dynamodb"]["Keys"]))]
    waker().wake(wake_ups)
    if parked := sum(each.lane is Lane.PARKED for each in wake_ups):
        count("ParkedJobs", parked)
