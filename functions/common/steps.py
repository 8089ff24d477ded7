"""What a state machine's tasks send: the turn's reference, and the name of their goal."""

from typing import Any

from aws_lambda_powertools import Tracer

from functions.common.home import home
from functions.common.telemetry import Handler, count, entry_point, logger
from mia.agent.plan import END, TurnRef
from mia.agent.runtime import Runtime
from mia.agent.steps import run_goal
from mia.agent.turn.state import TurnState
from mia.agent.turn.view import view

# Patched libraries would add S3 keys, which are the titles of notes, and error messages to the trace.
tracer = Tracer(auto_patch=False)


def task_entry_point(handle: Handler) -> Handler:
    """Only tasks load X-Ray's SDK, to mark their traces with the turn. Lambda traces the others itself."""
    traced: Handler = tracer.capture_lambda_handler(entry_point(handle), capture_response=False)
    return traced


def read_task(event: dict[str, Any]) -> tuple[Runtime, TurnRef]:
    ref = TurnRef.model_validate(event["ref"] | {"goal": event["goal"]})
    logger.append_keys(space=ref.space, turn=ref.turn, goal=ref.goal, step=ref.step)
    tracer.put_annotation("turn", ref.turn)
    return home().runtime(ref.space), ref


def step(event: dict[str, Any]) -> dict[str, Any]:
    runtime, ref = read_task(event)
    following = run_goal(runtime, ref)
    if following.goal == END:
        report_end(runtime, ref)
    return following.model_dump()


def report_end(runtime: Runtime, ref: TurnRef) -> None:
    turn = view(TurnState.load(runtime.memory, ref.turn))
    logger.info("The turn has ended", status=turn.status, steps=turn.steps)
    count("Turns")
    count("FailedTurns", int(turn.status == "failed"))
    count("InputTokens", turn.usage.input_tokens)
    count("OutputTokens", turn.usage.output_tokens)
