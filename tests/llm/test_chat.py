import subprocess
import sys

import pytest

from mia.llm.types import Message, Reasoning, Schema, Text, ToolCall, ToolResult
from tests.llm.helpers import EVERY_API, LOOKUP, NOVA, answers, asking, connect, said
from tests.support.scripted_server import Call, Raw, Say

every_api = pytest.mark.parametrize("name", EVERY_API)
TWO_CALLS = Call(("lookup", {"word": "tea"}), ("lookup", {"word": "çay"}), text="Looking.")


def completion(finish="stop", **message):
    return Raw({"choices": [{"message": message, "finish_reason": finish}]})


@every_api
def test_a_plain_answer_comes_with_its_usage(server, name):
    server.play(Say("Hi there"))
    reply = connect(server, name).complete(asking())
    assert (reply.message.text, reply.stop, reply.usage.model_calls) == ("Hi there", "done", 1)
    assert reply.usage.input_tokens > 0 < reply.usage.output_tokens
    assert (server.seen[0].system, server.seen[0].last_user) == ("Be brief.", "Hello")


@every_api
def test_a_tool_loop_survives_storage_between_its_steps(server, name):
    model, history = connect(server, name), [said("Hello")]
    server.play(TWO_CALLS, Call(("lookup", {})), Say("Done"))
    while (message := model.complete(asking(*history, tools=[LOOKUP])).message).calls:
        history += [Message.model_validate_json(message.model_dump_json()), answers(message)]
    assert message.text == "Done"
    assert server.seen[1].results == ["found {'word': 'tea'}", "found {'word': 'çay'}"]
    assert server.seen[2].results == ["found {}"]
    assert server.seen[2].tools == ["lookup"]


@pytest.mark.parametrize(
    ("name", "sealed"), [("bedrock", "signature"), ("openai:gpt-6-astra", "encrypted_content")]
)
def test_reasoning_is_replayed_throughout_a_loop(server, name, sealed):
    model, history = connect(server, name), [said("Hello")]
    server.responder = lambda _: TWO_CALLS
    for _ in range(3):
        message = model.complete(asking(*history, tools=[LOOKUP])).message
        history += [message, answers(message)]
    assert str(server.seen[-1].body).count(f"'{sealed}':") == 2


@pytest.mark.parametrize("change", [{"system": "Be long."}, {"tools": []}, {"opening": "Edited"}])
def test_thinking_is_dropped_once_its_prefix_has_changed(server, change):
    model = connect(server, "anthropic")
    server.play(TWO_CALLS, Say("Done"))
    message = model.complete(asking(tools=[LOOKUP])).message
    options = {"tools": [LOOKUP], **change}
    model.complete(asking(said(options.pop("opening", "Hello")), message, answers(message), **options))
    assert any(isinstance(part, Reasoning) for part in message.parts)
    assert "signature" not in str(server.seen[1].body)


@pytest.mark.sampled
@every_api
def test_a_conversation_can_come_from_every_other_provider(server, name):
    history = [said("Hello")]
    server.responder = lambda _: TWO_CALLS
    for speaker in (*EVERY_API, name):
        message = connect(server, speaker).complete(asking(*history, tools=[LOOKUP])).message
        history += [message, answers(message, Text(text="Go on"))]
    assert server.seen[-1].text.count("found") == 2 * len(EVERY_API)
    assert (len(server.seen[-1].results), server.seen[-1].last_user) == (2, "Go on")


@pytest.mark.parametrize("name", [name for name in EVERY_API if name != NOVA])
@pytest.mark.parametrize("tools", [[], [Schema("clock", "Takes no arguments.", {})]])
def test_history_may_hold_calls_to_tools_not_on_offer(server, name, tools):
    call = Message(role="assistant", parts=[ToolCall(id="1", name="made.up name")])
    server.play(Say("Done"))
    connect(server, name).complete(asking(said("Hello"), call, answers(call), tools=tools))
    assert (server.seen[0].tools, server.seen[0].results) == ([tool.name for tool in tools], ["found {}"])


@every_api
def test_a_ragged_history_is_mended(server, name):
    call = Message(role="assistant", parts=[Text(text=" "), ToolCall(id="same", name="lookup")])
    failed = Message(
        role="user", parts=[Text(text="Well?"), ToolResult(call_id="same", content="", is_error=True)]
    )
    history = [said("Welcome", "assistant"), said("One"), said("", "assistant"), said("Two")]
    server.play(Say("Done"))
    connect(server, name).complete(
        asking(*history, call, answers(call), call, failed, system="", tools=[LOOKUP])
    )
    assert "One\n\nTwo" in server.seen[0].text
    assert server.seen[0].results in (["(empty)"], ["Error: (empty)"])


@every_api
@pytest.mark.parametrize("stop", ["truncated", "refused"])
def test_an_unfinished_reply_holds_no_calls(server, name, stop):
    server.play(Call(("lookup", {}), text="Part", stop=stop))
    reply = connect(server, name).complete(asking(tools=[LOOKUP]))
    assert (reply.stop, reply.message.parts) == (stop, [Text(text="Part")])


@every_api
def test_an_empty_reply_can_be_followed_up(server, name):
    model = connect(server, name)
    server.play(Say(""), Say("Sorry"))
    empty = model.complete(asking()).message
    assert empty.text == ""
    assert model.complete(asking(said("Hello"), empty, said("Anyone?"))).message.text == "Sorry"


@pytest.mark.parametrize("name", ["mistral", "openai:gpt-6-astra"])
@pytest.mark.parametrize("arguments", ['{"word": "te', "[1]", '{"word": NaN}', r'{"word": "\ud83d"}'])
def test_malformed_arguments_are_reported_and_not_sent_back(server, name, arguments):
    model = connect(server, name)
    server.play(Call(("lookup", arguments)), Say("Sorry"))
    message = model.complete(asking(tools=[LOOKUP])).message
    assert (message.calls[0].malformed, message.calls[0].arguments) == (arguments, {})
    model.complete(asking(said("Hello"), message, answers(message), tools=[LOOKUP]))
    assert "'arguments': '{}'" in str(server.seen[1].body)


@pytest.mark.parametrize(
    ("reason", "text", "stop"),
    [
        ("stop_sequence", "First", "done"),
        ("model_context_window_exceeded", "First", "truncated"),
        ("not_invented_yet", "First", "truncated"),
        ("pause_turn", "Second", "done"),
        ("schema_enforcement_failed", "Second", "done"),
    ],
)
def test_claudes_rarer_stop_reasons(server, reason, text, stop):
    server.play(Raw({"content": [{"type": "text", "text": "First"}], "stop_reason": reason}), Say("Second"))
    reply = connect(server, "anthropic").complete(asking())
    assert (reply.message.text, reply.stop) == (text, stop)


def test_calls_from_a_careless_server_get_ids_of_their_own(server):
    calls = [
        {"function": {"name": "lookup", "arguments": {"word": "tea"}}},
        {"id": "0", "function": {"name": "lookup", "arguments": ""}},
        {"id": "0", "function": {"name": "lookup"}},
    ]
    server.play(completion(tool_calls=calls))
    made = connect(server, "compatible").complete(asking(tools=[LOOKUP])).message.calls
    assert len({call.id for call in made if call.id and not call.malformed}) == 3
    assert [call.arguments for call in made] == [{"word": "tea"}, {}, {}]


@pytest.mark.parametrize(
    "content", ["<think>Hmm\n</think>\n\nYes", [{"type": "thinking"}, {"type": "text", "text": "Yes"}]]
)
def test_thinking_is_kept_out_of_the_answer(server, content):
    server.play(completion(content=content))
    assert connect(server, "compatible").complete(asking()).message.text == "Yes"


def test_openais_refusals_are_told_from_answers(server):
    refusal = {"type": "message", "content": [{"type": "refusal", "refusal": "No"}]}
    server.play(completion(refusal="No"), Raw({"status": "completed", "output": [refusal]}))
    replies = [connect(server, name).complete(asking()) for name in ("openai", "openai:gpt-6-astra")]
    assert [(reply.stop, reply.message.text) for reply in replies] == [("refused", "No")] * 2


@pytest.mark.parametrize("name", ["anthropic", "bedrock"])
def test_claude_caches_the_system_prompt_and_the_conversation(server, name):
    server.play(Say("Hi"))
    usage = connect(server, name).complete(asking(tools=[LOOKUP])).usage
    assert "cache_control" in server.seen[0].body["messages"][-1]["content"][-1]
    assert 0 < usage.cache_read_tokens < usage.input_tokens


@pytest.mark.parametrize(
    ("model", "route"),
    [
        *((model, "completions") for model in ("gpt-4.1", "gpt-6-luna", "gpt-5.6-terra")),
        *((model, "responses") for model in ("gpt-5.4", "gpt-6.2-sol", "gpt-7", "gpt-10-nova")),
    ],
)
def test_each_openai_family_gets_an_api_that_takes_its_tools(server, model, route):
    server.play(Say("Hi"))
    connect(server, f"openai:{model}").complete(asking(tools=[LOOKUP]))
    assert server.seen[0].path.endswith(route)
    assert server.seen[0].body.get("store") is (False if route == "responses" else None)


@pytest.mark.parametrize("name", ["mistral", "compatible"])
def test_nothing_meant_for_openai_reaches_another_server(server, name, monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(variable, "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer private\nX-Gateway: private")
    server.play(Say("Hi"))
    connect(server, name).complete(asking())
    assert "private" not in str(server.seen[0].headers)


@pytest.mark.slow
def test_making_models_imports_nothing_heavy():
    script = """
import sys
from mia.llm.embeddings import embedder
from mia.llm.providers import chat_model
from mia.settings import Settings
for name in ("local:all-MiniLM-L6-v2", "bedrock:cohere.embed-v4:0", "openai:small"):
    embedder(Settings(embeddings=name, openai_api_key="key"))
for name in ("bedrock:claude-sonnet-5-5", "openai:gpt-6-luna"):
    chat_model(Settings(openai_api_key="key"), name)
print({"anthropic", "openai", "boto3", "fastembed", "numpy"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
