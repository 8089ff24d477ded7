from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.common.steps import read_task, report_end, step, task_entry_point
from functions.common.telemetry import Unavailable
from mia.agent.turn.ending import abandon

_REASONS = {
    Unavailable.__name__: "unavailable",
    "Sandbox.Timedout": "interrupted",
    "States.Timeout": "interrupted",
}


@task_entry_point
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any] | None:
    if "error" not in event:
        return step(event)
    runtime, ref = read_task(event)
    abandon(runtime.memory, ref.turn, _REASONS.get(event["error"], "went_wrong"))
    report_end(runtime, ref)
    return None
