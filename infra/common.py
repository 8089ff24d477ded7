"""What several constructs need."""

from aws_cdk import Acknowledgment, RemovalPolicy, Stack, Validations
from aws_cdk import aws_iam as iam
from aws_cdk import aws_logs as logs
from constructs import Construct

from infra.config import Config
from infra.expressions import flatten


def log_group(scope: Construct, id: str, config: Config, name: str | None = None) -> logs.LogGroup:
    """The log group is deleted with the stack, since it holds no user data."""
    group = logs.LogGroup(scope, id, log_group_name=name, removal_policy=RemovalPolicy.DESTROY)
    resource = group.node.default_child
    assert isinstance(resource, logs.CfnLogGroup)
    resource.retention_in_days = config.log_days
    return group


def allow(role: iam.Role, actions: list[str], *resources: str, wildcard: str | None = None) -> None:
    """`wildcard` is the reason for a `*` among the resources. cdk-nag refuses one without."""
    role.add_to_policy(iam.PolicyStatement(actions=actions, resources=list(resources)))
    for resource in resources:
        if wildcard and "*" in resource:
            acknowledge(role, f"IAM5[Resource::{flatten(Stack.of(role).resolve(resource))}]", wildcard)


def acknowledge(scope: Construct, rule: str, reason: str) -> None:
    """Accept a finding of cdk-nag."""
    Validations.of(scope).acknowledge(Acknowledgment(id=f"AwsSolutions-{rule}", reason=reason))
