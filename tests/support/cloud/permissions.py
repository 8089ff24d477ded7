"""What a call needs of IAM, and whether a template's role grants it. No emulator checks this.

A resource is written as cdk-nag writes it: `<LogicalId.Arn>/spaces/*`.
"""

import json
import re
from fnmatch import fnmatchcase
from functools import cache
from urllib.parse import parse_qs, unquote, urlsplit

from infra.expressions import flatten

_ARN = "arn:<AWS::Partition>:{}:<AWS::Region>:<AWS::AccountId>:{}"
_TRANSACTED = {"Put": "PutItem", "Delete": "DeleteItem", "ConditionCheck": "ConditionCheckItem"}


@cache
def grants(stack, function):
    """Each (action, resource) of the function's role."""
    role = {"Ref": stack.functions[function]["Role"]["Fn::GetAtt"][0]}
    return {
        (action, flatten(resource))
        for policy in stack.properties("IAM::Policy")
        if role in policy["Roles"]
        for statement in policy["PolicyDocument"]["Statement"]
        for action in _listed(statement["Action"])
        for resource in _listed(statement["Resource"])
    }


@cache
def collection_grants(stack, function):
    """Each (permission, index) that the collection's own policy gives the function."""
    role = flatten(stack.functions[function]["Role"])
    reaches = any(action == "aoss:APIAccessAll" for action, _ in grants(stack, function))
    (policy,) = stack.properties("OpenSearchServerless::AccessPolicy")
    return {
        (permission, resource)
        for statement in json.loads(flatten(policy["Policy"]))
        if reaches and role in statement["Principal"]
        for rule in statement["Rules"]
        for permission in rule["Permission"]
        for resource in rule["Resource"]
    }


def allows(granted, need):
    return any(action == need[0] and fnmatchcase(need[1], resource) for action, resource in granted)


def needs(call, logical_ids):
    """Each (action, resource) that AWS checks for a call. `logical_ids` maps physical names to them."""

    def arn(name):
        return f"<{logical_ids[name]}.Arn>"

    match call.service, call.operation:
        case "dynamodb", "BatchGetItem":
            return {("dynamodb:BatchGetItem", arn(table)) for table in call.json["RequestItems"]}
        case "dynamodb", "TransactWriteItems":
            actions = [each for item in call.json["TransactItems"] for each in item.items()]
            return {(f"dynamodb:{_TRANSACTED[kind]}", arn(write["TableName"])) for kind, write in actions}
        case "dynamodb", operation:
            index = f"/index/{call.json['IndexName']}" if "IndexName" in call.json else ""
            return {(f"dynamodb:{operation}", arn(call.json["TableName"]) + index)}
        case "sqs", operation:
            return {(f"sqs:{operation.removesuffix('Batch')}", arn(call.json["QueueUrl"].rpartition("/")[2]))}
        case "states", operation:
            name = call.json["stateMachineArn"].rpartition(":")[2]
            return {(f"states:{operation}", _ARN.format("states", f"stateMachine:{name}"))}
        case "secretsmanager", operation:
            secret = _ARN.format("secretsmanager", f"secret:{call.json['SecretId']}-AbC123")
            return {(f"secretsmanager:{operation}", secret)}
        case "s3", _:
            return _s3_needs(call, arn)
        case "slack", _:
            return set()
        case "bedrock", _:
            action = "bedrock:InvokeModel" + ("WithResponseStream" if call.path.endswith("stream") else "")
            return {(action, each) for each in _model_arns(unquote(call.path.split("/")[2]))}
    raise NotImplementedError(f"Say here what {call.service} {call.method} {call.operation} needs of IAM")


def domain_need(call, stack):
    (domain,) = stack.resources("OpenSearchService::Domain")
    return f"es:ESHttp{call.method.title()}", f"<{domain}.Arn>{urlsplit(call.path).path}"


def collection_need(call, stack):
    (collection,) = stack.properties("OpenSearchServerless::Collection")
    index, _, route = urlsplit(call.path).path.removeprefix("/").partition("/")
    permission = {
        ("POST", "_msearch"): "ReadDocument",
        ("POST", "_mget"): "ReadDocument",
        ("POST", "_bulk"): "WriteDocument",
        ("PUT", ""): "CreateIndex",
        ("PUT", "_mapping"): "UpdateIndex",
    }.get((call.method, route), f"whatever {call.method} {route} takes")
    return f"aoss:{permission}", f"index/{collection['Name']}/{index}"


def _s3_needs(call, arn):
    address = urlsplit(call.path)
    bucket, _, key = unquote(address.path).removeprefix("/").partition("/")
    query = parse_qs(address.query, keep_blank_values=True)
    if "delete" in query:
        keys = re.findall(r"<Key>(.*?)</Key>", call.body.decode())
        actions = ("s3:DeleteObject", "s3:DeleteObjectVersion")
        return {(action, f"{arn(bucket)}/{each}") for action in actions for each in keys}
    if not key:
        return {("s3:ListBucketVersions" if "versions" in query else "s3:ListBucket", arn(bucket))}
    action = {"GET": "GetObject", "HEAD": "GetObject", "PUT": "PutObject", "DELETE": "DeleteObject"}
    return {(f"s3:{action[call.method]}", f"{arn(bucket)}/{key}")}


def _model_arns(model):
    foundation = "arn:<AWS::Partition>:bedrock:{}::foundation-model/{}"
    project = _ARN.format("bedrock", "project/default")
    if not model.startswith("global."):
        return [project, foundation.format("<AWS::Region>", model)]
    name = model.removeprefix("global.")
    profile = _ARN.format("bedrock", f"inference-profile/{model}")
    return [project, profile, foundation.format("<AWS::Region>", name), foundation.format("", name)]


def _listed(value):
    return value if isinstance(value, list) else [value]
