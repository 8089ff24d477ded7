"""Compiles a plan into the Amazon States Language. The state is a `TurnRef` throughout."""

from collections.abc import Mapping
from typing import Any

from mia.agent.loop import PARALLEL_CALLS
from mia.agent.plan import END, FanOut, Goal, Plan

State = dict[str, Any]

EXECUTION_SECONDS = 1800
"""A second of waiting for an earlier turn adds 9 events to a history that holds 25,000."""

_ABANDON = "abandon the turn"
_BACKOFF = {"IntervalSeconds": 1, "BackoffRate": 2, "MaxDelaySeconds": 10, "JitterStrategy": "FULL"}
_RETRY = [
    # The function has not run, so trying again costs nothing.
    {
        "ErrorEquals": [
            f"Lambda.{name}Exception" for name in ("TooManyRequests", "Service", "AWSLambda", "SdkClient")
        ],
        "MaxAttempts": 8,
        **_BACKOFF,
    },
    # Any step may run twice. Other errors are faults, which would only pay for the model again.
    {
        "ErrorEquals": [
            "Unavailable",
            "Lambda.Unknown",
            "Lambda.ClientExecutionTimeoutException",
            "Sandbox.Timedout",
        ],
        "MaxAttempts": 3,
        **_BACKOFF,
    },
]
_CATCH = [{"ErrorEquals": ["States.ALL"], "ResultPath": "$.failure", "Next": _ABANDON}]


def compile_plan(plan: Plan, functions: Mapping[str, str], step_seconds: int) -> dict[str, Any]:
    """`functions` gives the ARN for each name that a goal may have as its `function`."""

    def task(function: str, goal: str, parameters: dict[str, str]) -> State:
        return {
            "Type": "Task",
            "Resource": functions[function],
            "Parameters": {"goal": goal, **parameters},
            "TimeoutSeconds": step_seconds,
            "Retry": _RETRY,
        }

    states: dict[str, State] = {}
    for goal in plan.goals:
        if isinstance(goal, FanOut):
            branch = task(goal.function, goal.name, {"ref.$": "$.ref", "branch.$": "$.branch"})
            states[goal.name] = _fan_out(goal, branch)
        else:
            states |= _goal(goal, task(goal.function, goal.name, {"ref.$": "$"}))
    # If this task fails too, the turn's watchdog ends the turn once it is overdue.
    abandon = task("chat", END, {"ref.$": "$", "error.$": "$.failure.Error"})
    states[_ABANDON] = abandon | {"ResultPath": None, "Next": "failed"}
    states["failed"] = {"Type": "Fail", "Error": "TurnAbandoned"}
    states[END] = {"Type": "Succeed"}
    return {"StartAt": plan.start, "TimeoutSeconds": EXECUTION_SECONDS, "States": states}


def _goal(goal: Goal, task: State) -> dict[str, State]:
    choose, wait = f"after {goal.name}", f"wait to {goal.name}"
    choices = [
        {"Variable": "$.wait", "NumericGreaterThan": 0, "Next": wait},
        *({"Variable": "$.goal", "StringEquals": name, "Next": name} for name in goal.then if name != END),
    ]
    return {
        goal.name: task | {"Catch": _CATCH, "Next": choose},
        choose: {"Type": "Choice", "Choices": choices, "Default": END},
        wait: {"Type": "Wait", "SecondsPath": "$.wait", "Next": goal.name},
    }


def _fan_out(goal: FanOut, task: State) -> State:
    branch = task | {"End": True}
    selector = {"ref.$": "$.ref", "branch.$": "$$.Map.Item.Value"}
    wave = _map("$.wave", selector, PARALLEL_CALLS, f"{goal.name} branch", branch) | {"End": True}
    waves = _map("$.waves", {"ref.$": "$", "wave.$": "$$.Map.Item.Value"}, 1, f"{goal.name} wave", wave)
    return waves | {"ResultPath": None, "Catch": _CATCH, "Next": goal.then[0]}


def _map(items: str, selector: dict[str, str], at_once: int, name: str, state: State) -> State:
    return {
        "Type": "Map",
        "ItemsPath": items,
        "ItemSelector": selector,
        "MaxConcurrency": at_once,
        "ItemProcessor": {"ProcessorConfig": {"Mode": "INLINE"}, "StartAt": name, "States": {name: state}},
    }
