from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from functions.common.steps import read_task, task_entry_point
from mia.agent.steps import run_branch


@task_entry_point
def handler(event: dict[str, Any], context: LambdaContext) -> None:
    runtime, ref = read_task(event)
    run_branch(runtime, ref, event["branch"])
