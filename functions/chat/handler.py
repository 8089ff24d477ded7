from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.common.steps import read_task, report_end, step
from functions.common.telemetry import Unavailable, entry_point
from mia.agent.turn.ending import abandon

_REASONS = {
    Unavailable.__name__: "unavailable",
    "Sandbox.Timedout": "interrupted",
    "States.Timeout": "interrupted",
}


@entry_point
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any] | None:
    if "error" not in event:
        return step(event)
    runtime, ref = read_task(event)
    abandon(runtime.memory, ref.turn, _REASONS.get(event["error"], "went_wrong"))
    report_end(runtime, ref)
    return None
