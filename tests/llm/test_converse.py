"""Bedrock's models other than Claude. The tests that every model passes are beside these."""

import json

import pytest

from mia.llm.providers.converse import Converse
from mia.llm.providers.quirks import quirks_of
from mia.llm.types import Message, Schema, Text
from tests.llm.helpers import LOOKUP, NOVA, answers, asking, connect, said
from tests.llm.test_structured import FINDINGS, FOUND, Tree
from tests.support.homes import fact, passing_judge, store, values
from tests.support.scripted_server import Call, Fail, Say

LLAMA = "bedrock:us.meta.llama4-maverick-17b-instruct-v1:0"
GPT_OSS = "bedrock:openai.gpt-oss-120b-1:0"
ARN = "bedrock:arn:aws:bedrock:eu-west-1:111122223333:"
TWO_CALLS = Call(("lookup", {"word": "tea"}), ("lookup", {}), text="Looking.")


@pytest.mark.parametrize(
    ("name", "api"),
    [
        (NOVA, "converse"),
        (f"{ARN}inference-profile/eu.amazon.nova-pro-v1:0", "converse"),
        (f"{ARN}inference-profile/eu.anthropic.claude-sonnet-5-5", "messages"),
        (f"{ARN}application-inference-profile/a1b2c3", "messages"),
    ],
)
def test_the_api_follows_from_the_name(name, api):
    assert quirks_of(name).api == api


@pytest.mark.parametrize("name", [NOVA, LLAMA, GPT_OSS, "bedrock:mistral.mistral-large-3-675b-instruct"])
def test_a_tool_loop_takes_words_beside_its_results(server, name):
    model = connect(server, name)
    server.play(TWO_CALLS, Say("Done"))
    message = model.complete(asking(tools=[LOOKUP])).message
    stored = Message.model_validate_json(message.model_dump_json())
    model.complete(asking(said("Hello"), stored, answers(stored, Text(text="Go on")), tools=[LOOKUP]))
    assert (server.seen[1].results, server.seen[1].last_user) == (
        ["found {'word': 'tea'}", "found {}"],
        "Go on",
    )
    assert ("'signature': 'signed'" in str(server.seen[1].body)) == (name == GPT_OSS)


def test_with_no_tools_on_offer_earlier_calls_are_told_in_words(server):
    model = connect(server, NOVA)
    server.play(TWO_CALLS, Say("Done"))
    message = model.complete(asking(tools=[LOOKUP])).message
    model.complete(asking(said("Hello"), message, answers(message)))
    assert (server.seen[1].tools, "found {'word': 'tea'}" in server.seen[1].text) == ([], True)


def test_nova_gets_schemas_with_no_references(server):
    server.play(Say("<thinking>Which one?</thinking> Neither"))
    tools = [FINDINGS, Schema("tree", "", Tree.model_json_schema())]
    assert connect(server, NOVA).complete(asking(tools=tools)).message.text == "Neither"
    findings, tree = (
        tool["toolSpec"]["inputSchema"]["json"] for tool in server.seen[0].body["toolConfig"]["tools"]
    )
    assert findings["properties"]["certainty"]["enum"] == ["sure", "unsure"]
    assert tree["properties"]["branches"]["items"] == {}


def test_a_model_that_cannot_be_made_to_call_a_tool_is_shown_the_schema(server):
    server.responder = lambda _: Say(json.dumps(FOUND))
    model = connect(server, LLAMA)
    assert [json.loads(model.complete(asking(output=FINDINGS)).message.text) for _ in range(2)] == [FOUND] * 2
    assert (len(server.rejected), "How sure you are." in server.seen[0].system) == (1, True)


def test_the_output_limit_is_learnt_from_the_refusal(server):
    refusal = Fail(
        400, message="The maximum tokens you requested exceeds the model limit of 4096. Try again."
    )
    server.play(refusal, Say("Hi"))
    connect(server, LLAMA).complete(asking())
    assert [seen.body["inferenceConfig"]["maxTokens"] for seen in server.seen] == [8192, 4095]


def test_a_model_that_refuses_its_own_reasoning_is_spared_it(server):
    model = connect(server, GPT_OSS)
    server.play(
        Say("Draft"), Fail(400, message="User messages cannot contain reasoning content"), Say("Done")
    )
    model.complete(asking(said("Hello"), model.complete(asking()).message, said("Again")))
    assert ["reasoningContent" in str(seen.body) for seen in server.seen] == [False, True, False]


def test_sealed_reasoning_survives_storage():
    wire = Converse("origin", quirks_of(NOVA))
    stream = wire.accumulator()
    for delta in ({"redactedContent": b"\xff"}, {"redactedContent": b"\x00"}):
        stream.add({"contentBlockDelta": {"contentBlockIndex": 0, "delta": {"reasoningContent": delta}}})
    stream.add({"messageStop": {"stopReason": "end_turn"}})
    stored = Message.model_validate_json(wire.read(stream.answer(), {}).message.model_dump_json())
    sent = wire.write(asking(stored))["messages"][0]["content"][0]
    assert sent == {"reasoningContent": {"redactedContent": b"\xff\x00"}}


def test_a_whole_turn_runs_and_is_judged_without_claude(make_home, model_server):
    mia = make_home(**model_server.settings(*NOVA.split(":", 1)), judge_model=NOVA).mia("default")
    model_server.play(Call(store(fact("bank", "Orvel", "My bank is Orvel"))), Say("Noted."))
    model_server.structured = passing_judge
    turn = mia.chat("My bank is Orvel")
    assert (turn.response, values(mia.facts()), model_server.rejected) == ("Noted.", ["Orvel"], [])
    assert "Judgement" in [seen.schema for seen in model_server.seen]
