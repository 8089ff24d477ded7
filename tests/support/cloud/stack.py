"""The synthesized stack on ministack, with every call of its functions held against their roles."""

import copy
import io
import json
import zipfile
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial

import boto3

from tests.support import slack
from tests.support.cloud import permissions
from tests.support.cloud.synthesis import synthesize
from tests.support.loopback import Answer
from tests.support.waiting import eventually

OWNER = "owner"
_NEW_ACCOUNT = 10
"""Its quota of functions. It gives each queue two workers, and so spares the emulator cold starts."""
SECRET = {
    "LOCKER_CODE": "quince-4471",
    "MIA_SLACK_BOT_TOKEN": slack.BOT_TOKEN,
    "MIA_SLACK_SIGNING_SECRET": slack.SIGNING_SECRET,
}


class DeployedStack:
    def __init__(self, url, relay, bundle, serverless, domain):
        self.url, self.relay, self._bundle = url, relay, bundle
        self._serverless, self._domain = serverless, domain
        self._session = boto3.Session()
        self.client = cache(partial(self._session.client, endpoint_url=url))
        self._templates, self._uploaded = {}, set()
        self.used = defaultdict(set)
        """For each function, the (action, resource) pairs that its calls have needed."""
        self.denied = []
        self.outputs = {}
        self._logical_ids = {}

    def deploy(self, config, only=()):
        """Creates the stack, or updates it. Functions that `only` leaves out keep their first settings."""
        cloudformation, s3 = self.client("cloudformation"), self.client("s3")
        account = self.client("sts").get_caller_identity()["Account"]
        bucket = f"cdk-hnb659fds-assets-{account}-{self._session.region_name}"
        if not self.outputs:
            self._bootstrap(bucket, config.secret)
        if (recipe := config.model_dump_json()) not in self._templates:
            self._templates[recipe] = synthesize(
                config, self._bundle, list(SECRET), nag=False, concurrency=_NEW_ACCOUNT
            )
        self.config, self.synthesized = config, self._templates[recipe]
        for key in self.synthesized.assets.keys() - self._uploaded:
            folder = self.synthesized.assets[key]
            files = [] if folder == self._bundle.libraries.resolve() else folder.rglob("*")
            s3.put_object(Bucket=bucket, Key=key, Body=_zipped(folder, files))
            self._uploaded.add(key)
        s3.put_object(Bucket=bucket, Key="template.json", Body=json.dumps(self._through_relay(only)))
        send = cloudformation.update_stack if self.outputs else cloudformation.create_stack
        template = f"{self.url}/{bucket}/template.json"
        send(StackName=config.name, TemplateURL=template, Capabilities=["CAPABILITY_IAM"])

        def finished():
            (stack,) = cloudformation.describe_stacks(StackName=config.name)["Stacks"]
            return None if stack["StackStatus"].endswith("IN_PROGRESS") else stack

        stack = eventually(finished)
        events = cloudformation.describe_stack_events(StackName=config.name)["StackEvents"]
        failures = [each.get("ResourceStatusReason") for each in events if "FAILED" in each["ResourceStatus"]]
        assert stack["StackStatus"] in ("CREATE_COMPLETE", "UPDATE_COMPLETE"), failures
        self.outputs = {each["OutputKey"]: each["OutputValue"] for each in stack["Outputs"]}
        resources = cloudformation.describe_stack_resources(StackName=config.name)["StackResources"]
        self._logical_ids = {
            each["PhysicalResourceId"].rpartition("/")[2]: each["LogicalResourceId"] for each in resources
        }
        if self._authorize not in self.relay.interceptors:
            self.relay.interceptors.append(self._authorize)

    def invoke(self, function, event):
        name = f"{self.config.name}-{function}"
        response = self.client("lambda").invoke(FunctionName=name, Payload=json.dumps(event))
        answer = json.load(response["Payload"])
        assert "FunctionError" not in response, answer
        return answer

    def history(self, turn_id):
        """The events of the turn's execution, once it has ended."""
        endings = ("ExecutionSucceeded", "ExecutionFailed")
        eventually(lambda: self._events(turn_id)[-1]["type"] in endings)
        return self._events(turn_id)

    def await_state(self, turn_id, name):
        eventually(lambda: name in entered(self._events(turn_id)))

    def logs(self):
        logs = self.client("logs")
        pages = (
            page
            for group in logs.describe_log_groups()["logGroups"]
            for page in logs.get_paginator("filter_log_events").paginate(logGroupName=group["logGroupName"])
        )
        return "\n".join(event["message"] for page in pages for event in page["events"])

    def _events(self, turn_id):
        machine = json.loads(self.outputs["Deployment"])["machine_prefix"] + "assistant"
        arn = f"{machine.replace(':stateMachine:', ':execution:')}:{turn_id}"
        return self.client("stepfunctions").get_execution_history(executionArn=arn, maxResults=1000)["events"]

    def _bootstrap(self, bucket, secret):
        region = {"LocationConstraint": self._session.region_name}
        self.client("s3").create_bucket(Bucket=bucket, CreateBucketConfiguration=region)
        self.client("ssm").put_parameter(Name="/cdk-bootstrap/hnb659fds/version", Value="30", Type="String")
        self.client("secretsmanager").create_secret(Name=secret, SecretString=json.dumps(SECRET))

    def _through_relay(self, only):
        """The template, changed only in where each function's calls go and its libraries are."""
        synthesized = replace(self.synthesized, template=copy.deepcopy(self.synthesized.template))
        first = next(iter(self._templates.values()))
        for name, function in synthesized.functions.items():
            source = first.functions[name] if only and name not in only else function
            variables = json.dumps(source["Environment"]["Variables"]).replace(f"/{OWNER}/", f"/{name}/")
            function["Environment"]["Variables"] = json.loads(variables) | {
                "AWS_ENDPOINT_URL": self.relay.url(name, "aws"),
                # Read in place, or ministack would unpack its 160 MB for every cold start.
                "PYTHONPATH": str(self._bundle.libraries / "python"),
                "POWERTOOLS_TRACE_DISABLED": "true",  # there is no X-Ray daemon to send to
            }
        return synthesized.template

    def _authorize(self, call):
        function = call.caller
        # Only a server outside AWS is asked for its plugins.
        if function not in self.synthesized.functions or call.path.startswith("/_cat/plugins"):
            return None
        if call.server == "search":  # as a collection and as a domain would
            collection, domain = self._serverless, self._domain
            checks = [
                (
                    permissions.collection_grants(collection, function),
                    permissions.collection_need(call, collection),
                ),
                (permissions.grants(domain, function), permissions.domain_need(call, domain)),
            ]
        else:
            granted = permissions.grants(self.synthesized, function)
            checks = [(granted, need) for need in permissions.needs(call, self._logical_ids)]
        self.used[function] |= {need for _, need in checks}
        if missing := [
            (function, *need) for granted, need in checks if not permissions.allows(granted, need)
        ]:
            self.denied += missing
            return Answer({"__type": "AccessDeniedException", "message": f"Not allowed: {missing}"}, 403)
        return None


def entered(events):
    """The names of the states that an execution went through."""
    return [each["stateEnteredEventDetails"]["name"] for each in events if "stateEnteredEventDetails" in each]


def _zipped(folder, files):
    """With the fixed file times that the CDK gives."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in filter(lambda path: path.is_file(), files):
            archive.writestr(zipfile.ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes())
    return content.getvalue()
