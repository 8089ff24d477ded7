"""What the deployed stack does when one of its parts fails."""

import json
from datetime import timedelta

import pytest

from infra.__main__ import redrive
from mia import clock
from mia.agent.turn.records import TURNS
from mia.errors import NotFound
from mia.factory import deployed_home
from mia.stores.jobs import Lane
from tests.support.cloud.stack import entered
from tests.support.loopback import Answer
from tests.support.script import Say
from tests.support.waiting import eventually

DOWN = Answer({"__type": "ServiceUnavailable", "message": "down"}, 503)
REFUSED = Answer({"__type": "ValidationException", "message": "it quotes Zorblet"}, 400)


def failing(caller, service, answer):
    return lambda call: answer if (call.caller, call.service) == (caller, service) else None


def unstarted_turn(site, client):
    with site.intercepting(failing("api", "states", REFUSED)):
        response = client.send("POST", "/chat", {"message": "Hello"}, Prefer="respond-async")
    assert response.status_code == 202
    return response.json()


def hurry_the_watch(site, client):
    """In place of waiting half a minute for it."""
    for watch in _watches(site, client):
        site.home.runtime(client.space).memory.jobs.move(watch, Lane.TURN)


def _watches(site, client):
    return list(site.home.runtime(client.space).memory.jobs.all(Lane.TURN))


def test_a_turn_that_never_started_is_picked_up(aws_site):
    client = aws_site.client()
    aws_site.model.play(Say("Hello."))
    turn = unstarted_turn(aws_site, client)

    hurry_the_watch(aws_site, client)

    assert client.ended(turn)["response"] == "Hello."


def test_a_turn_whose_execution_is_gone_is_ended(aws_site):
    client = aws_site.client()
    turn = unstarted_turn(aws_site, client)
    table = aws_site.home.stores.table(client.space)
    long_ago = {"deadline": clock.now() - timedelta(hours=1)}
    table.write([TURNS.put(turn["id"], TURNS.get(table, turn["id"]).record.model_copy(update=long_ago))])

    hurry_the_watch(aws_site, client)

    ended = client.ended(turn)
    assert ended["status"] == "failed"
    assert ended["response"].startswith("I was interrupted")


def test_a_step_that_fails_ends_the_turn_honestly_and_quotes_no_one(aws_site):
    client = aws_site.client()
    aws_site.model.play(Say("A reply that was never checked."))

    with aws_site.intercepting(failing("verify", "dynamodb", REFUSED)):
        turn = client.chat("Hello")

    assert turn["status"] == "failed"
    assert turn["response"].startswith("Something went wrong")
    history = aws_site.stack.history(turn["id"])
    assert entered(history)[-2:] == ["abandon the turn", "failed"]
    seen_by_operators = aws_site.stack.logs() + json.dumps(history, default=str)
    assert "MiaError from ValidationException in BatchGetItem" in seen_by_operators
    assert "quotes Zorblet" not in json.dumps(history, default=str)


def test_recall_is_right_while_the_index_is_down_and_indexing_then_goes_on(aws_site):
    client = aws_site.client()
    with aws_site.intercepting(lambda call: DOWN if call.server == "search" else None):
        for desk in ("4", "9"):
            client.post("/facts", subject="ilse", attribute="desk", value=desk)
        eventually(lambda: client.backlog().get("index", {}).get("error"))
        found = client.post("/search", query="desk")
        assert found["degraded"]
        assert [(hit["text"][-1], hit["outdated"]) for hit in found["items"]] == [("9", False), ("4", True)]

    client.settle(unaided=True)  # woken by nothing but the delayed wake-up of its own retry
    eventually(lambda: not aws_site.is_merging(client.space))
    found = client.post("/search", query="desk")
    assert not found["degraded"]
    assert found["items"][0]["text"].endswith("9")


def test_the_sweeper_finds_work_whose_wake_up_was_lost(aws_site):
    client, calls = aws_site.client(), aws_site.relay.calls

    def lose(call):
        is_lost = call.service == "sqs" and client.space in call.body.decode()
        return Answer({"Successful": [], "Failed": []}) if is_lost else None

    with aws_site.intercepting(lose):
        client.post("/facts", subject="ilse", attribute="desk", value="4")
        eventually(lambda: any(lose(call) and call.answer for call in calls))
        assert "index" in client.backlog()

    def is_swept():
        aws_site.stack.invoke("wake", {})  # repeatedly, since a render waits for 2 s
        return not client.backlog()

    eventually(is_swept)
    assert aws_site.home.stores.files(client.space).get("learned_facts.md")


def test_dead_letters_are_redriven(aws_site, capsys):
    client, sqs = aws_site.client(), aws_site.stack.client("sqs")
    dead_letters, _ = json.loads(aws_site.stack.outputs["DeadLetters"])
    sqs.send_message(QueueUrl=dead_letters, MessageBody=f"{client.space}/index")
    first_call = len(aws_site.relay.calls)

    redrive(aws_site.stack.config.stage)

    assert capsys.readouterr().out == "Dead letters sent again: 1\n"
    assert "Messages" not in sqs.receive_message(QueueUrl=dead_letters)
    lane = f"{client.space}#pending/index".encode()
    eventually(
        lambda: any(
            call.caller == "index" and lane in call.body for call in aws_site.relay.calls[first_call:]
        )
    )


def test_the_health_check_touches_no_store(aws_site):
    # As the gateway would send it, since ministack answers /health itself.
    http = {"method": "GET", "path": "/health", "sourceIp": "127.0.0.1"}
    event = {"version": "2.0", "headers": {}, "requestContext": {"http": http}}
    first_call = len(aws_site.relay.calls)

    assert json.loads(aws_site.stack.invoke("api", event)["body"]) == {"status": "ok"}

    called = {call.service for call in aws_site.relay.calls[first_call:] if call.caller == "api"}
    assert called <= {"secretsmanager"}


def test_a_stage_that_is_not_deployed_is_named(aws_site):
    with pytest.raises(NotFound, match="no stack mia-dev in eu-west-1"):
        deployed_home("dev")
