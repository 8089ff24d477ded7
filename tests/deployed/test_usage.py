"""What a turn uses of each service. benchmarks/cost.py prices it."""

import json
from collections import Counter
from math import ceil

import pytest

from mia.language.terms import estimate_tokens
from mia.stores.jobs import Lane
from tests.deployed.scenarios import banking
from tests.support.cloud.stack import entered
from tests.support.homes import verdict
from tests.support.waiting import eventually


class Chatter:
    """Sends nothing but its messages, so that the test's own looking is not counted."""

    def __init__(self, client):
        self.site, self._client = client.site, client
        self._jobs = client.site.home.runtime(client.space).memory.jobs

    def chat(self, message):
        turn = self._client.post("/chat", message=message, conversation_id="talk")
        self.site.stack.history(turn["id"])
        return turn

    def settle(self):
        for watch in self._jobs.all(Lane.TURN):
            self._jobs.move(watch, Lane.TURN)  # in place of waiting half a minute for it
        eventually(
            lambda: not any(self._jobs.first(lane, 1) for lane in Lane if lane is not Lane.MAINTENANCE)
        )


def size(item):
    return sum(len(name) + len(str(*value.values()).encode()) for name, value in item.items())


def table_units(call):
    """By DynamoDB's rules. A delete or a check is taken to meet an item under 1 KB."""
    answer = json.loads(call.answer or "{}")
    if call.operation == "Query":
        return {"read units": max(1, ceil(sum(map(size, answer.get("Items", []))) / 4096))}
    if call.operation == "BatchGetItem":
        (asked,), (items,) = call.json["RequestItems"].values(), answer["Responses"].values()
        return {"read units": len(asked["Keys"]) + sum((size(item) - 1) // 4096 for item in items)}
    writes = [write for item in call.json.get("TransactItems", []) for write in item.values()]
    units = 0
    for write in writes or [call.json]:
        item = write.get("Item") or write["Key"]
        in_the_due_index = Lane.of(item["pk"]["S"].partition("#")[2]) is not None
        units += ceil(size(item) / 1024) * (2 if writes else 1) + in_the_due_index
    return {"write units": units}


def used(call):
    match call.service:
        case "dynamodb" if call.answer:  # one may still be under way, or have been sent again
            return table_units(call)
        case "s3":
            return {"file writes" if call.method == "PUT" else "file reads": 1}
        case "sqs":
            return {"wake-ups": len(call.json["Entries"]), "stream batches": 1}
        case "search":
            return {"search requests": 1}
        case "bedrock" if "inputText" in call.json:
            return {"embedding calls": 1, "embedded tokens": estimate_tokens(call.json["inputText"])}
        case "bedrock" if "haiku" in call.path:
            return {"judge calls": 1, "judge's input tokens": estimate_tokens(call.body.decode())}
        case "bedrock":
            return {"model calls": 1, "input tokens": estimate_tokens(call.body.decode())}
    return {}


@pytest.mark.soak
def test_what_a_turn_uses(aws_site, record_property):
    aws_site.model.structured = lambda seen: verdict()  # each turn stores all that it is told
    banking(Chatter(aws_site.client()))  # so that nothing is counted that happens once for a process
    client, first_call = aws_site.client(), len(aws_site.relay.calls)

    turns = banking(Chatter(client))

    total = sum(map(Counter, map(used, aws_site.relay.calls[first_call:])), Counter())
    for turn in turns:
        events = aws_site.stack.history(turn["id"])
        total["transitions"] += len(entered(events)) + 2  # its start and its end count too
        total["steps"] += sum(event["type"] == "TaskStateEntered" for event in events)
    record_property("usage", {name: count / len(turns) for name, count in total.items()})
    assert total["model calls"] + total["judge calls"] <= 3 * len(
        turns
    )  # a call for tools, a reply and a verdict
    assert total["transitions"] <= 20 * len(turns)
