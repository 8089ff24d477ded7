from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

import mia.agent.verification.stages  # noqa: F401 - every call needs it, and a starting function has more CPU
from functions.common.steps import step, task_entry_point


@task_entry_point
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return step(event)
