"""Retry and Catch, on moto, which tells errors apart by name. The real handlers run in this process."""

import json
from collections import Counter
from importlib import import_module
from types import SimpleNamespace

import pytest

from infra.compiler import compile_plan
from mia.agent.plan import END, FanOut, Goal, Plan
from mia.agent.plans import ASSISTANT
from mia.cloud.executions import Executions
from mia.errors import Unavailable
from mia.turns import ChatRequest, begin_turn
from tests.support.cloud.stack import entered
from tests.support.homes import fact, store
from tests.support.script import Call, Say
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

ARNS = {
    name: f"arn:aws:lambda:eu-west-1:123456789012:function:{name}" for name in ("chat", "tools", "verify")
}
CONTEXT = SimpleNamespace(function_name="f", memory_limit_in_mb=1, invoked_function_arn="", aws_request_id="")


class Crash(Exception):
    """An error of Lambda's own, by its name."""


class Machine:
    def __init__(self, states, home):
        self.states, self.home = states, home
        self.events = []
        self.before = lambda event: None
        # The backoff is the only thing changed.
        definition = json.dumps(compile_plan(ASSISTANT, ARNS, 150)).replace(
            '"BackoffRate": 2', '"BackoffRate": 1'
        )
        role = "arn:aws:iam::123456789012:role/machine"
        self.arn = states.create_state_machine(name="assistant", definition=definition, roleArn=role)[
            "stateMachineArn"
        ]

    def invoke(self, function_name, qualifier, body, headers, response_headers):
        event = json.loads(body)
        self.events.append(event)
        try:
            self.before(event)
            handler = import_module(f"functions.{function_name.rpartition(':')[2]}.handler").handler
            return json.dumps(handler(event, CONTEXT))
        except Exception as error:  # noqa: BLE001 - answered as Lambda answers it
            response_headers["x-amz-function-error"] = "Unhandled"
            name = str(error) if isinstance(error, Crash) else type(error).__name__
            return json.dumps({"errorType": name, "errorMessage": str(error)})

    def run(self, message="My bank is Orvel"):
        self.ref = begin_turn(self.home.runtime("default"), "ilse", ChatRequest(message=message))
        self.start()
        arn = f"{self.arn.replace(':stateMachine:', ':execution:')}:{self.ref.turn}"
        eventually(lambda: self.states.describe_execution(executionArn=arn)["status"] != "RUNNING")
        self.history = self.states.get_execution_history(executionArn=arn)["events"]
        return self.home.mia("default").turn(self.ref.turn)

    def start(self):
        Executions(self.arn.removesuffix("assistant")).start(self.ref)

    @property
    def runs(self):
        return Counter(event["goal"] for event in self.events)


@pytest.fixture
def machine(make_home, model_server, monkeypatch):
    import boto3
    from moto import mock_aws
    from moto.awslambda.models import LambdaBackend

    monkeypatch.setenv("POWERTOOLS_TRACE_DISABLED", "true")
    monkeypatch.setenv("POWERTOOLS_METRICS_NAMESPACE", "Mia/test")
    home = make_home(**model_server.settings("bedrock"), judge_model="off")
    monkeypatch.setattr("functions.common.steps.home", lambda: home)
    model_server.play(
        Call(store(fact("bank", "Orvel", "My bank is Orvel")), ("read_notes", {})), Say("Noted.")
    )
    with mock_aws(config={"stepfunctions": {"execute_state_machine": True}}):
        machine = Machine(boto3.client("stepfunctions"), home)
        monkeypatch.setattr(LambdaBackend, "invoke", machine.invoke)
        yield machine


def fail_in(monkeypatch, target, error, times):
    """Makes a function of the library raise, some number of times."""
    module, _, name = target.rpartition(".")
    real, left = getattr(import_module(module), name), iter(range(times))

    def failing(*arguments):
        if next(left, None) is not None:
            raise error
        return real(*arguments)

    monkeypatch.setattr(target, failing)


def test_waves_run_in_order_and_a_second_start_does_nothing(machine):
    turn = machine.run()
    machine.start()

    assert (turn.response, [each.ok for each in turn.actions]) == ("Noted.", [True, True])
    assert [event["branch"] for event in machine.events if event["goal"] == "tools"] == [0, 1]
    assert machine.history[-1]["type"] == "ExecutionSucceeded"
    assert len(machine.states.list_executions(stateMachineArn=machine.arn)["executions"]) == 1


def test_an_outage_is_retried(machine, monkeypatch):
    fail_in(monkeypatch, "functions.common.steps.run_goal", Unavailable("The table is too busy."), times=2)
    assert machine.run().status == "completed"
    assert machine.runs["recall"] == 3


@pytest.mark.parametrize(
    "name",
    [
        "Sandbox.Timedout",
        "Lambda.Unknown",
        "Lambda.TooManyRequestsException",
        "Lambda.ClientExecutionTimeoutException",
    ],
)
def test_a_failure_of_lambda_itself_is_retried(machine, name):
    def crash_once(event):
        if event["goal"] == "verify" and machine.runs["verify"] == 1:
            raise Crash(name)

    machine.before = crash_once
    assert machine.run().status == "completed"
    assert machine.runs["verify"] == 2


def test_an_outage_that_lasts_ends_the_turn(machine, monkeypatch):
    fail_in(monkeypatch, "functions.common.steps.run_goal", Unavailable("The table is too busy."), times=99)
    turn = machine.run()
    assert turn.status == "failed"
    assert turn.response.startswith("A service that I need is unavailable")
    assert machine.runs == {"recall": 4, END: 1}


@pytest.mark.parametrize("target", ["functions.common.steps.run_goal", "functions.tools.handler.run_branch"])
def test_a_fault_is_caught_at_once_and_quotes_no_one(machine, monkeypatch, caplog, target):
    fail_in(monkeypatch, target, KeyError("Orvel"), times=1)

    turn = machine.run()

    assert turn.status == "failed"
    assert turn.response.startswith("Something went wrong")
    assert max(machine.runs.values()) == 1
    assert entered(machine.history)[-2:] == ["abandon the turn", "failed"]
    history = json.dumps(machine.history, default=str)
    assert "KeyError" in history
    assert "Orvel" not in history


def test_any_plan_compiles_to_states_that_all_exist():
    def run(*arguments):
        raise AssertionError("compiling runs nothing")

    goals = (
        Goal("iterate", run, ("call", END)),
        FanOut("call", run, ("read",)),
        FanOut("read", run, ("iterate",)),
    )
    definition = compile_plan(Plan("research", goals), ARNS, 60)

    states = definition["States"]
    exits = [
        each
        for state in states.values()
        for each in (state, *state.get("Choices", ()), *state.get("Catch", ()))
    ]
    reached = {each[key] for each in exits for key in ("Next", "Default") if key in each}
    assert reached | {definition["StartAt"]} == states.keys()
    assert all(states[goal.name]["Catch"][0]["ErrorEquals"] == ["States.ALL"] for goal in goals)
