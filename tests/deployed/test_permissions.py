"""`aws_site` refuses each call that a role does not allow. This holds the roles to what is used."""

from datetime import timedelta
from fnmatch import fnmatchcase

from mia import clock
from tests.deployed.scenarios import banking, forgetting_in_slack, locker
from tests.support.cloud import permissions
from tests.support.cloud.sites import in_slack
from tests.support.homes import fact, passing_judge, store, verdict
from tests.support.mcp_clients import at_site
from tests.support.script import Call, Say
from tests.support.waiting import eventually

# Lambda makes these calls itself, in the function's name.
BY_LAMBDA = (
    *("logs:", "xray:"),
    *("sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"),
    *("dynamodb:DescribeStream", "dynamodb:GetRecords", "dynamodb:GetShardIterator", "dynamodb:ListStreams"),
)
DELETING = {"s3:DeleteObject", "s3:DeleteObjectVersion", "s3:ListBucketVersions"}
# What a port needs comes whole, though a function may use part of it only on rare paths.
PORTS = (
    {f"dynamodb:{each}" for each in ("BatchGetItem", "Query", "PutItem", "DeleteItem", "ConditionCheckItem")},
    {"s3:GetObject", "s3:ListBucket"},
    DELETING,
    {"states:StartExecution"},
)
FOR_RARE_PATHS = {
    *((name, action) for name in ("tools", "mcp") for action in DELETING),  # for a note erased meanwhile
    *(("chat", action) for action in DELETING),  # for a note that is added to an erasure
}


def is_used(grant, needs):
    action, needed = grant[0], {action for action, _ in needs}
    if action.startswith("bedrock:"):  # each model must be called, by either action: a few can't stream
        return any(fnmatchcase(resource, grant[1]) for _, resource in needs)
    if action.startswith(BY_LAMBDA) or any(action in port and port & needed for port in PORTS):
        return True
    return any(permissions.allows({grant}, need) for need in needs)


def test_no_role_allows_more_than_its_function_uses(aws_site):
    client, model, stack = aws_site.client(), aws_site.model, aws_site.stack
    banking(client)
    locker(client)
    (bank,) = client.get("/facts")["items"]
    # A value that was worked out has both the turn and its extraction call the judge.
    answers = {
        "Judgement": verdict(unstored=True),
        "Extraction": {"facts": [fact("salary", "185000", "185k")]},
    }
    model.structured = lambda seen: answers.get(seen.schema, {"answers": [{"fact": 1, "said": "yes"}]})
    model.play(Call(store(fact("location", "New York", "NYC"))), Say("Noted."))
    client.chat("I live in NYC and make 185k")
    client.settle(unaided=True)
    model.structured = lambda seen: {"answer": "yes"} if seen.schema == "Agreement" else passing_judge(seen)
    model.play(Call(("forget", {"subject": "me", "attribute": "bank"})), Say("Please confirm."))
    client.chat("Forget my bank")
    client.chat("By all means, be rid of it")  # the judge reads this
    assert client.send("GET", f"/facts/{bank['id']}").status_code == 404
    model.play(Say("All is calm."))
    soon = (clock.now() + timedelta(seconds=5)).isoformat()
    client.post("/reminders", text="How is the sea?", at=soon, ask=True, conversation_id="sea")
    eventually(lambda: client.get("/reminders")["items"][0]["last_delivery"])
    eventually(lambda: len(client.get("/conversations/sea/messages")["items"]) == 2)
    assert client.send("POST", "/search/wake").status_code == 204
    model.play(Say("Tides"))
    client.post("/v1/chat/completions", model="mia-tasks", messages=[{"role": "user", "content": "A title"}])
    client.post("/notes", title="Tides", content="High at noon")
    client.post(
        "/messages", messages=[{"conversation_id": "log", "speaker": "ilse", "text": "My cat is Pim"}]
    )
    assert client.found("tides")
    with at_site(client) as mia:
        mia.call("write_note", title="Gales", content="West")
        mia.call("answer_from_knowledge", question="Gales")
    client.settle()
    assert client.send("DELETE", "/memory").status_code == 200
    client.settle()
    with in_slack(aws_site) as slack:
        forgetting_in_slack(aws_site, slack, slack.member("Runa Vale"), "Quillet")
    stack.invoke("wake", {})

    unused = {
        (function, grant[0])
        for function in stack.synthesized.functions
        for grant in permissions.grants(stack.synthesized, function)
        if not is_used(grant, stack.used[function])
    }
    assert unused - FOR_RARE_PATHS == set()


def test_a_call_beyond_a_role_is_noticed(aws_site, default_stack):
    stack = aws_site.stack
    (bucket,) = stack.synthesized.resources("S3::Bucket")
    write = ("s3:PutObject", f"<{bucket}.Arn>/spaces/a/notes/b.md")
    index = ("aoss:WriteDocument", "index/mia-test/mia-test")

    assert permissions.allows(permissions.grants(stack.synthesized, "tools"), write)
    assert not permissions.allows(permissions.grants(stack.synthesized, "extract"), write)
    assert permissions.allows(permissions.collection_grants(default_stack, "index"), index)
    assert not permissions.allows(permissions.collection_grants(default_stack, "api"), index)
    assert permissions.collection_grants(default_stack, "wake") == set()
