"""The synthesized templates."""

import json
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

import pytest

from infra.config import Config
from infra.expressions import flatten
from mia.agent.plans import PLANS
from mia.stores.jobs import Lane
from tests.support.cloud.permissions import grants
from tests.support.cloud.synthesis import synthesize

pytestmark = pytest.mark.slow

NAMES = ("api", "mcp", "slack", "chat", "tools", "verify", "extract", "index", "deliver", "wake")
RESTORED = "arn:aws:dynamodb:eu-west-1:111122223333:table/restored"
PROFILE = "arn:aws:bedrock:eu-west-1:111122223333:inference-profile/eu.cohere.embed-v4:0"
# The CDK has each function and state machine depend on its role's policy, and on the role as well.
REDUNDANT_DEPENDS_ON = "W3005"


@pytest.fixture(scope="module")
def other_stack(bundle):
    """Another stage, with every option that the default leaves out."""
    config = Config(
        stage="other",
        alarm_email="ilse@example.com",
        monthly_budget=75,
        secret="mia/other",
        settings={
            "MIA_JUDGE_MODEL": "bedrock:eu.anthropic.claude-haiku-5-5",
            "MIA_EMBEDDINGS": f"bedrock:{PROFILE}",
        },
        search={
            "kind": "existing",
            "endpoint": "https://abc.aoss.eu-west-1.on.aws",
            "arn": "arn:aws:aoss:eu-west-1:111122223333:collection/abc",
            "collection": "mine",
        },
        data={"table_stream": f"{RESTORED}/stream/2026-01-01T00:00:00.000", "bucket": "kept"},
    )
    return synthesize(config, bundle, ["OPENAI_API_KEY"])


@pytest.mark.parametrize("name", ["default_stack", "domain_stack", "other_stack"])
def test_cfn_lint_and_cdk_nag_find_nothing(name, request):
    from cfnlint.api import ManualArgs, lint

    stack = request.getfixturevalue(name)
    options = ManualArgs(regions=["eu-west-1"], ignore_checks=[REDUNDANT_DEPENDS_ON])
    assert list(map(str, lint(json.dumps(stack.template), config=options))) == []
    assert stack.findings == []


def test_a_budget_and_the_alarms_reach_the_owner(default_stack, other_stack):
    (budget,) = other_stack.properties("Budgets::Budget")
    assert budget["Budget"]["BudgetLimit"] == {"Amount": 75, "Unit": "USD"}
    addresses = [each["Subscribers"][0]["Address"] for each in budget["NotificationsWithSubscribers"]]
    addresses += [each["Endpoint"] for each in other_stack.properties("SNS::Subscription")]
    assert addresses == ["ilse@example.com"] * 4
    assert default_stack.properties("Budgets::Budget") == []
    assert "AllowanceRefusals" in [
        each.get("MetricName") for each in default_stack.properties("CloudWatch::Alarm")
    ]


def test_each_function_is_on_arm_with_a_role_of_its_own(default_stack):
    functions = default_stack.functions
    assert functions.keys() == set(NAMES)
    assert all(each["Architectures"] == ["arm64"] for each in functions.values())
    assert len({flatten(each["Role"]) for each in functions.values()}) == len(NAMES)
    assert not any("ManagedPolicyArns" in role for role in default_stack.properties("IAM::Role"))
    for name in NAMES:
        assert not any("*" in action for action, _ in grants(default_stack, name))
        anywhere = {action for action, resource in grants(default_stack, name) if resource == "*"}
        assert anywhere <= {"xray:PutTraceSegments", "xray:PutTelemetryRecords", "dynamodb:ListStreams"}


def test_the_data_is_encrypted_recoverable_and_kept(default_stack):
    (table,) = default_stack.resources("DynamoDB::Table").values()
    (bucket,) = default_stack.resources("S3::Bucket").values()
    assert table["DeletionPolicy"] == bucket["DeletionPolicy"] == "RetainExceptOnCreate"
    assert table["Properties"]["SSESpecification"] == {"SSEEnabled": True}
    assert table["Properties"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]
    assert table["Properties"]["StreamSpecification"] == {"StreamViewType": "KEYS_ONLY"}
    assert bucket["Properties"]["VersioningConfiguration"] == {"Status": "Enabled"}
    assert "BucketEncryption" in bucket["Properties"]
    assert all(each["SqsManagedSseEnabled"] for each in default_stack.properties("SQS::Queue"))
    assert {each["RetentionInDays"] for each in default_stack.properties("Logs::LogGroup")} == {30}


def test_nothing_in_the_default_runs_while_idle(default_stack):
    services = {each["Type"].split("::")[1] for each in default_stack.template["Resources"].values()}
    on_demand = "ApiGatewayV2 CloudWatch DynamoDB Events IAM Lambda Logs S3 SNS SQS StepFunctions"
    assert services == {*on_demand.split(), "OpenSearchServerless"}
    assert default_stack.properties("DynamoDB::Table")[0]["BillingMode"] == "PAY_PER_REQUEST"
    (group,) = default_stack.properties("OpenSearchServerless::CollectionGroup")
    limits = group["CapacityLimits"]
    assert group["Generation"] == "NEXTGEN"
    assert limits["MinIndexingCapacityInOcu"] == limits["MinSearchCapacityInOcu"] == 0
    (schedule,) = default_stack.properties("Events::Rule")
    assert [flatten(each["Arn"]).startswith("<FunctionsWake") for each in schedule["Targets"]] == [True]
    assert not any(action.startswith("aoss:") for action, _ in grants(default_stack, "wake"))


def test_the_api_is_throttled_and_every_alarm_tells_someone(other_stack):
    (stage,) = other_stack.properties("ApiGatewayV2::Stage")
    assert stage["DefaultRouteSettings"] == {"ThrottlingRateLimit": 50, "ThrottlingBurstLimit": 100}
    (topic,) = other_stack.resources("SNS::Topic")
    assert {flatten(*each["AlarmActions"]) for each in other_stack.properties("CloudWatch::Alarm")} == {
        f"<{topic}>"
    }
    assert other_stack.properties("SNS::Subscription")[0]["Endpoint"] == "ilse@example.com"


def test_every_plan_has_a_machine_and_every_lane_is_heard(default_stack):
    machines = default_stack.properties("StepFunctions::StateMachine")
    assert {each["StateMachineName"] for each in machines} == {f"mia-test-{name}" for name in PLANS}
    mappings = default_stack.properties("Lambda::EventSourceMapping")
    (pattern,) = (
        each["FilterCriteria"]["Filters"][0]["Pattern"] for each in mappings if "FilterCriteria" in each
    )
    assert [lane for lane in Lane if f'"#{lane.collection.name}"' not in pattern] == []


def test_two_stages_share_no_name(default_stack, bundle):
    def names(stack):
        return {
            (each["Type"], flatten(value))
            for each in stack.template["Resources"].values()
            for key, value in each.get("Properties", {}).items()
            if key.endswith("Name") and key not in ("PolicyName", "MetricName", "StageName")
            if not flatten(value).startswith("<")
        }

    assert ("AWS::OpenSearchServerless::Collection", "mia-test") in names(default_stack)
    assert names(default_stack) & names(synthesize(Config(stage="second"), bundle)) == set()


def test_a_restored_table_is_used_in_place_of_a_new_one(other_stack):
    assert other_stack.resources("DynamoDB::Table") == other_stack.resources("S3::Bucket") == {}
    assert ("dynamodb:PutItem", RESTORED) in grants(other_stack, "chat")
    assert '"table":"restored"' in flatten(other_stack.template["Outputs"]["Deployment"]["Value"])


def test_the_judge_may_be_called_only_for_replies_facts_approvals_and_titles(other_stack):
    callers = [
        name for name in NAMES if any("haiku" in resource for _, resource in grants(other_stack, name))
    ]
    assert sorted(callers) == ["api", "chat", "extract", "tools", "verify"]


def test_a_models_caller_may_use_its_profile_the_model_anywhere_and_the_default_project(other_stack):
    assert {each for action, each in grants(other_stack, "index") if action == "bedrock:InvokeModel"} == {
        PROFILE,
        "arn:<AWS::Partition>:bedrock:*::foundation-model/cohere.embed-v4:0",
        "arn:<AWS::Partition>:bedrock:<AWS::Region>:<AWS::AccountId>:project/default",
    }


def test_whoever_deletes_files_has_both_actions_that_s3_asks_for(default_stack):
    actions = {action for action, _ in grants(default_stack, "chat") if action.startswith("s3:Delete")}
    assert actions == {"s3:DeleteObject", "s3:DeleteObjectVersion"}


def test_the_layers_ship_bytecode_and_prompts_but_no_local_model(bundle):
    assert (bundle.core / "python/mia/prompts/system/assistant.md").exists()
    assert not list(bundle.libraries.glob("python/onnx*")) + list(bundle.libraries.glob("python/fastembed*"))
    sources = [
        file for folder in (bundle.libraries, bundle.core, bundle.code) for file in folder.rglob("*.py")
    ]
    headers = {Path(cache_from_source(file)).read_bytes()[:8] for file in sources}
    assert headers == {MAGIC_NUMBER + b"\x01\0\0\0"}  # valid whatever the file's time
