"""The official client against the routes."""

import threading
from urllib.parse import quote

import openai
import pytest
from openai.types.chat import ChatCompletion, ChatCompletionChunk

from mia.access import Keys
from mia.channels.http import create_app
from mia.channels.openai import routes
from tests.support.api import client_for, ok, prefix_client, serving
from tests.support.homes import label
from tests.support.openai_clients import ask, sdk_for, user
from tests.support.script import Say
from tests.support.waiting import eventually


@pytest.mark.slow
def test_a_completion_has_openai_s_shape_and_mia_s_sources(home, api, sdk, model_server):
    home.mia("team", "ilse").add_fact("me", "bank", "Orvel ![x](//example.test/a.png)")
    model_server.responder = lambda seen: Say(f"It is Orvel {label(seen, 'Orvel')}.")
    parts = [{"type": "text", "text": "Which is"}, {"type": "text", "text": "my bank?"}]
    messages = [{"role": "developer", "content": "Be brief."}, user(parts)]
    raw = sdk.chat.completions.with_raw_response.create(
        model=sdk.models.list().data[0].id, messages=messages, temperature=1, tools=[], metadata={"app": "a"}
    )
    completion = ChatCompletion.model_validate_json(raw.text)
    text = completion.choices[0].message.content
    assert text.startswith(
        "It is Orvel [1].\n\n---\n\n- [1] you, bank: Orvel !\\[x\\](//example.test/a.png) (fact"
    )
    assert [hit["kind"] for hit in completion.mia["citations"]] == ["fact"]
    assert completion.usage.total_tokens > 0
    assert "Be brief." in model_server.seen[0].system
    message = ok(api.get(f"/messages/{completion.mia['id']}"))
    assert (message["text"], message["metadata"]) == ("Which is\nmy bank?", {"app": "a"})

    options = {"model": "mia", "messages": messages, "stream_options": {"include_usage": True}}
    chunks = [
        ChatCompletionChunk.model_validate(each.to_dict())
        for each in sdk.chat.completions.create(**options, stream=True)
    ]
    assert "".join(each.choices[0].delta.content or "" for each in chunks[:-1]) == text
    assert (chunks[-2].choices[0].finish_reason, chunks[-1].choices) == ("stop", [])
    assert chunks[-1].usage.total_tokens > 0
    with sdk.chat.completions.stream(**options) as stream:
        assert stream.get_final_completion().choices[0].message.content == text
    cut = sdk.chat.completions.create(model="mia", messages=messages, max_tokens=2).choices[0]
    assert (cut.message.content, cut.finish_reason) == ("It is Or", "length")


def test_a_stream_holds_no_draft_that_was_rejected(sdk, model_server):
    model_server.play(Say("It is Quill [E9]."), Say("I don't know."))
    assert ask(sdk, "Which is my bank?", stream=True).startswith("I don't know.")


@pytest.mark.slow
def test_a_stream_is_kept_alive_and_closing_it_stops_the_turn(home, model_server, monkeypatch):
    monkeypatch.setattr(routes, "_KEEP_ALIVE_SECONDS", 0.02)
    finish, memory = threading.Event(), home.runtime("team").memory
    model_server.play(lambda seen: finish.wait(30) and Say("An essay."))
    key, _ = Keys(home.stores).create("team", "ilse")
    with serving(create_app(home)) as url, openai.OpenAI(base_url=f"{url}/v1", api_key=key) as sdk:
        create = sdk.chat.completions.with_streaming_response.create
        with create(model="mia", messages=[user("Write")], stream=True) as response:
            assert ": working" in response.iter_lines()
        ((_, conversation),) = memory.messages.conversations(1)
        eventually(lambda: home.mia("team").turn(conversation.last_turn).stopped)
        finish.set()


TOOL = {"type": "function", "function": {"name": "f"}}
CALL = {"role": "assistant", "tool_calls": [{"id": "1", **TOOL}]}


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("options", "param", "cause"),
    [
        ({"tools": [TOOL]}, "tools", "its own tools"),
        ({"tool_choice": "required"}, "tool_choice", "its own tools"),
        ({"n": 2}, "n", "one answer"),
        ({"response_format": {"type": "json_object"}}, "response_format", "plain text"),
        ({"stop": ["\n"]}, "stop", "whole reply"),
        ({"extra_body": {"user_id": "a"}}, "user_id", "not a parameter"),
        (
            {"messages": [user([{"type": "image_url", "image_url": {"url": "x"}}])]},
            "messages.0.content",
            "image_url",
        ),
        ({"messages": [user("a"), CALL, user("b")]}, "messages.1.tool_calls", "its own tools"),
        (
            {"messages": [user("a"), {"role": "assistant", "content": "b"}]},
            "messages",
            "must end with a user's",
        ),
        ({"messages": [user(" ")]}, "messages", "1 to 80,000"),
        ({"messages": [{"role": "system", "content": "x" * 20_001}, user("a")]}, "messages", "20,000"),
        (
            {"messages": [user(f"Attached document(s):\n```md{'x' * 80_000}\n\n```\na")]},
            "messages",
            "mia import",
        ),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(api, sdk, options, param, cause):
    with pytest.raises(openai.BadRequestError, match=cause) as refusal:
        sdk.chat.completions.create(**{"model": "mia", "messages": [user("a")]} | options)
    assert (refusal.value.param, refusal.value.type) == (param, "invalid_request_error")
    assert ok(api.get("/conversations"))["items"] == []


@pytest.mark.slow
def test_the_largest_attachment_fits_in_a_turn(sdk):
    for filler in ('"', "word "):
        size = 79_000 // len(filler.replace('"', '\\"'))
        assert ask(sdk, f"Attached document(s):\n```md{filler * size}\n\n```\n{filler}").startswith("Reply")


def test_other_errors_have_openai_s_shape(home, api, sdk):
    with pytest.raises(openai.NotFoundError, match="mia-strict") as error:
        ask(sdk, "a", model="gpt-6-luna")
    assert error.value.code == "model_not_found"
    with pytest.raises(openai.AuthenticationError) as error:
        sdk_for(api, "wrong").models.list()
    assert error.value.code == "invalid_api_key"
    with pytest.raises(openai.PermissionDeniedError, match="scope write"):
        ask(sdk_for(client_for(home, scope="read")), "a")
    with pytest.raises(openai.NotFoundError, match="no such route"):
        sdk.embeddings.create(model="mia", input="a")


@pytest.mark.slow
def test_with_a_prefix_key_the_front_end_s_user_id_chooses_the_memory(home, sdk):
    app = prefix_client(home)
    ids = ["ana", "Ana", "ana@example.test", "x" * 70]
    assert sdk_for(app).models.retrieve("mia").id == "mia"
    for id in ids:
        ask(sdk_for(app), "Hello", user=id)
    ask(sdk_for(app), "Again", user="ignored", extra_headers={"X-OpenWebUI-User-Id": "ana"})
    ask(sdk_for(app), "Hello", user="Zoë", extra_headers={"Mia-Space": "app-team"})
    speakers = {
        name: [
            each["started_by"] for each in ok(app.get("/conversations", headers={"Mia-Space": name}))["items"]
        ]
        for name in (each["name"] for each in ok(app.get("/spaces"))["items"])
    }
    assert (speakers.pop("app-ana"), speakers.pop("app-team")) == (["ana", "ana"], ["Zoë"])
    assert sorted(speakers.values()) == [[id] for id in ids[1:]]
    # No one can name the space that stands for another's id.
    ask(sdk_for(app), "Hello", user=next(iter(speakers)).removeprefix("app-"))
    assert len(ok(app.get("/spaces"))["items"]) == 6
    with pytest.raises(openai.BadRequestError, match="user: this key"):
        ask(sdk_for(app), "Hello", user="")
    ask(sdk, "Hello", user="ana")  # an ordinary key has its own user
    assert [each.speaker for each in home.mia("team").search("Hello").items] == ["ilse"]


@pytest.mark.parametrize(("field", "id"), [("user", "Zoë+1@Example.test"), ("safety_identifier", "ana")])
def test_the_id_that_a_user_chats_by_also_erases_them(home, field, id):
    app = prefix_client(home, "admin")
    for each in (id, id.swapcase()):
        ask(sdk_for(app), "Hello", **{field: each})
    assert ok(app.delete("/memory", headers={"Mia-User": quote(id)}))["removed"]["turns"] == 1
    left = [ok(app.get("/conversations", headers={"Mia-User": quote(each)})) for each in (id, id.swapcase())]
    assert [len(each["items"]) for each in left] == [0, 1]
