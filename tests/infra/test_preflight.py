"""`make deploy`, with AWS on moto and stand-ins for node and npx."""

import json
import os
import re

import boto3
import pytest
from botocore.client import BaseClient
from botocore.exceptions import ClientError
from botocore.validate import validate_parameters
from moto import mock_aws

from infra import __main__ as commands
from infra import bedrock
from infra.config import ROOT, Config, Domain
from infra.preflight import JUDGE_OUTPUTS, MODEL_OUTPUTS, Preflight
from infra.workers import workers_within
from mia.cloud.deployment import stack_outputs
from mia.errors import MiaError, NotFound
from tests.support.script import Fail, Say

SONNET, HAIKU = "anthropic.claude-sonnet-5-5", "anthropic.claude-haiku-5-5"
TITAN = "amazon.titan-embed-text-v2:0"


@pytest.fixture(autouse=True)
def account(tmp_path, monkeypatch):
    """A machine and an account that are ready. Gives what installs a program there."""

    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    install("node", "echo v22.1.0")
    install("npx", f'echo "$@" > {tmp_path}/npx-arguments')
    for name, value in {
        "PATH": str(tmp_path),
        "AWS_REGION": "eu-west-1",
        "AWS_DEFAULT_REGION": "eu-west-1",
        "AWS_CONFIG_FILE": os.devnull,
    }.items():
        monkeypatch.setenv(name, value)
    with mock_aws():
        boto3.client("ssm").put_parameter(Name="/cdk-bootstrap/hnb659fds/version", Value="30", Type="String")
        yield install


@pytest.fixture(autouse=True)
def answers(monkeypatch):
    """What AWS says to the calls that moto lacks, by operation or by model. A string is an error's code."""
    answers = {
        "GetAccountSettings": quota(1000),
        "DescribeType": {"Schema": json.dumps({"properties": {"Name": {}, "Generation": {}}})},
        **dict.fromkeys((SONNET, HAIKU, TITAN), availability()),
    }
    make_call = BaseClient._make_api_call

    def answer(client, operation, arguments):
        is_availability = operation == "GetFoundationModelAvailability"
        if not (is_availability or operation in answers):
            return make_call(client, operation, arguments)
        model = client.meta.service_model.operation_model(operation)
        validate_parameters(arguments, model.input_shape)
        given = answers[arguments["modelId"] if is_availability else operation]
        if isinstance(given, str):
            raise ClientError({"Error": {"Code": given}}, operation)
        validate_parameters(given, model.output_shape)
        return given

    monkeypatch.setattr(BaseClient, "_make_api_call", answer)
    return answers


def quota(functions):
    return {"AccountLimit": {"UnreservedConcurrentExecutions": functions}}


def availability(status="AVAILABLE", **more):
    return {
        "modelId": "any.model",
        "agreementAvailability": {"status": status},
        "authorizationStatus": "AUTHORIZED",
        "entitlementAvailability": "AVAILABLE",
        "regionAvailability": "AVAILABLE",
    } | more


@pytest.fixture
def config(model_server):
    model_server.responder = lambda seen: Say("OK")
    model_server.structured = lambda seen: {"ok": True}
    address = f"{model_server.url}/bedrock"
    return Config(stage="prod", settings={"AWS_ENDPOINT_URL_BEDROCK_RUNTIME": address})


def failures(config):
    lines = []
    passed = Preflight(config, lines.append).run()
    failed = [line for line in lines if line.startswith("FAILED")]
    assert passed == (not failed)
    return "\n".join(failed)


@pytest.mark.slow
def test_a_ready_account_passes_by_asking_each_model_for_its_real_schemas(config, model_server):
    assert failures(config) == ""
    asked = {("haiku" in each.path, each.schema) for each in model_server.seen}
    assert {schema for is_judge, schema in asked if is_judge} >= {None, "Judgement", "SecondReading"}
    assert {schema for is_judge, schema in asked if not is_judge} >= {None, "Extraction", "Review"}
    assert len(model_server.embedded) == 1


@pytest.mark.slow
def test_every_request_for_structured_output_has_its_schema_warmed():
    package = ROOT / "layers/core"
    asking = {
        ".".join(path.relative_to(package).with_suffix("").parts)
        for path in package.rglob("*.py")
        if re.search(r"Request\((?s:.*?)\boutput=(?!None)", path.read_text())
    }
    assert asking == {each.__module__ for each in (*MODEL_OUTPUTS, *JUDGE_OUTPUTS)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "answer", "remedy"),
    [
        (HAIKU, availability("PENDING"), "15 minutes"),
        (SONNET, availability("NOT_AVAILABLE"), "use-case form"),
        (TITAN, availability(authorizationStatus="NOT_AUTHORIZED"), "not authorized"),
    ],
)
def test_a_model_that_answers_for_now_but_is_not_the_accounts(config, answers, model, answer, remedy):
    answers[model] = answer
    (failure,) = failures(config).splitlines()
    assert (model in failure, remedy in failure) == (True, True)


@pytest.mark.slow
def test_what_the_caller_may_not_look_at_is_noted_and_stops_nothing(config, answers):
    answers.update(dict.fromkeys(("GetAccountSettings", "DescribeType", HAIKU), "AccessDeniedException"))
    answers[SONNET] = availability(regionAvailability="NOT_AVAILABLE")  # its profile runs it elsewhere
    lines = []
    assert Preflight(config, lines.append).run()
    noted = [line.split()[1] for line in lines if line.startswith("note")]
    assert noted == ["Lambda:", "Search:", "Subscriptions:"]


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["TypeNotFoundException", {"Schema": '{"properties": {"Name": {}}}'}])
def test_a_region_without_nextgen_takes_a_domain(config, answers, answer):
    answers["DescribeType"] = answer
    assert "eu-west-1 has no Serverless NextGen" in failures(config)
    assert failures(config.model_copy(update={"search": Domain(kind="domain")})) == ""


@pytest.mark.parametrize(("concurrency", "workers"), [(10, 8), (50, 23), (84, 42), (1000, 42)])
def test_the_workers_leave_room_in_the_accounts_concurrency(concurrency, workers):
    caps = workers_within(concurrency).values()
    assert (sum(caps), min(caps)) == (workers, 2)


@pytest.mark.parametrize(
    ("name", "model"),
    [
        (f"global.{SONNET}", SONNET),
        ("us-gov.meta.llama4-scout-v1:0", "meta.llama4-scout-v1:0"),
        ("us.deepseek.r1-v1:0", "deepseek.r1-v1:0"),
        ("deepseek.v3.2", "deepseek.v3.2"),
        ("moonshotai.kimi-k2.5", "moonshotai.kimi-k2.5"),
        (f"arn:aws:bedrock:eu-west-1::foundation-model/{TITAN}", TITAN),
        (f"arn:aws:bedrock:eu-west-1:111122223333:inference-profile/eu.{HAIKU}", HAIKU),
        ("arn:aws:bedrock:eu-west-1:111122223333:application-inference-profile/a1b2c3", None),
    ],
)
def test_the_model_behind_a_name(name, model):
    assert bedrock.foundation_model(name) == model


@pytest.mark.slow
def test_a_model_that_chats_but_refuses_structured_answers(config, model_server):
    model_server.structured = lambda seen: Fail(400, message="The grammar is too large")
    assert "need structured answers" in failures(config)


@pytest.mark.slow
def test_a_model_that_takes_its_schema_only_in_the_prompt_passes(config, model_server):
    model_server.structured = lambda seen: Fail(400, message="output_config.format: not permitted")
    assert failures(config) == ""


@pytest.mark.slow
def test_every_remedy_is_named_in_one_run(config, account, model_server):
    account("node", "echo v16.3.0")
    boto3.client("ssm").delete_parameter(Name="/cdk-bootstrap/hnb659fds/version")
    model_server.play(Fail(403, message="You don't have access to the model"))
    model_server.embedding_faults.append(Fail(403))

    node, bootstrap, model, embeddings = failures(config).splitlines()

    assert "Found v16.3.0" in node
    assert "`make bootstrap`" in bootstrap
    assert "use-case form" in model
    assert "MIA_EMBEDDINGS" in embeddings


def test_no_node_and_no_region(config, tmp_path, monkeypatch):
    (tmp_path / "node").unlink()
    monkeypatch.delenv("AWS_REGION")
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    node, region = failures(config).splitlines()
    assert "nodejs.org" in node
    assert "AWS_REGION" in region


def test_later_commands_look_in_the_region_that_was_deployed_to(monkeypatch):
    def no_stack(self, operation, arguments):
        raise ClientError({"Error": {"Code": "ValidationError"}}, operation)

    monkeypatch.setattr(BaseClient, "_make_api_call", no_stack)
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    with pytest.raises(NotFound, match="no stack mia-prod in eu-west-1"):
        stack_outputs("prod")


@pytest.mark.slow
def test_a_secret_that_the_functions_could_not_decrypt(config):
    boto3.client("secretsmanager").create_secret(Name="s", SecretString="{}", KmsKeyId="alias/mine")
    assert "--kms-key-id alias/aws/secretsmanager" in failures(config.model_copy(update={"secret": "s"}))


@pytest.mark.slow
def test_a_missing_secret(config):
    assert "create-secret --name mia/prod" in failures(config.model_copy(update={"secret": "mia/prod"}))


@pytest.mark.slow
def test_deploy_passes_on_no_key_and_says_how_to_get_the_first(
    config, answers, tmp_path, monkeypatch, capsys
):
    answers["GetAccountSettings"] = quota(10)
    monkeypatch.setattr(commands, "say", print)
    boto3.client("secretsmanager").create_secret(Name="s", SecretString='{"BRAVE_API_KEY": "hush"}')
    monkeypatch.setattr(commands, "load_config", lambda stage: config.model_copy(update={"secret": "s"}))
    monkeypatch.setattr(commands, "stack_outputs", lambda stage: {"Url": "https://mia.test"})

    commands.deploy("prod", ["--require-approval=never"])

    arguments = (tmp_path / "npx-arguments").read_text().split()
    assert arguments[2:] == [
        "deploy",
        "--context=stage=prod",
        "--context=secret-names=BRAVE_API_KEY",
        "--context=concurrency=10",
        "--require-approval=never",
    ]
    shown = capsys.readouterr()
    assert "MIA_URL=https://mia.test" in shown.out
    assert "mia keys create --stage prod" in shown.out
    assert "gets 8 in place of 42" in shown.out
    assert "hush" not in shown.out + shown.err


@pytest.mark.slow
def test_a_failed_check_deploys_nothing(config, account, tmp_path, monkeypatch):
    account("node", "echo v16.3.0")
    monkeypatch.setattr(commands, "load_config", lambda stage: config)
    with pytest.raises(MiaError, match="Nothing was deployed"):
        commands.deploy("prod", [])
    assert not (tmp_path / "npx-arguments").exists()
