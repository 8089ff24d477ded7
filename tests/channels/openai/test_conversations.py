"""What is stored, and what the model is shown, as a client resends its chat."""

import threading
from concurrent.futures import ThreadPoolExecutor

import openai
import pytest
from fastapi.testclient import TestClient

from mia.memory.conversations.messages import MESSAGES
from tests.support.api import client_for
from tests.support.homes import fact, store
from tests.support.openai_clients import FrontEnd, ask, sdk_for
from tests.support.script import Call, Fail, Say


def stored(home):
    """The user's messages in each conversation that is kept."""
    found = {}
    for _, each, _ in MESSAGES.scan(home.runtime("team").memory.table):
        if each.role == "user" and not (each.superseded or each.temporary):
            found.setdefault(each.conversation_id, []).append(each.text)
    return sorted(found.values())


def history(model_server):
    return [turn.text for turn in [each for each in model_server.seen if not each.schema][-1].turns[:-1]]


@pytest.mark.slow
def test_a_resent_chat_is_one_conversation(home, chat, model_server):
    first = chat.say("one")
    second = chat.say("two")
    chat.say("two")
    assert stored(home) == [["one", "two", "two"]]
    assert history(model_server) == ["one", first.partition("\n")[0], "two", second.partition("\n")[0]]


@pytest.mark.slow
def test_the_last_message_is_regenerated_or_edited_in_place(home, chat, model_server):
    replies = [chat.say("one"), chat.edit(0), chat.say("two"), chat.edit(1), chat.edit(1, "deux")]
    assert len(set(replies)) == 5
    chat.say("three")
    assert stored(home) == [["one", "deux", "three"]]
    assert history(model_server) == ["one", "Reply 2.", "deux", "Reply 5."]


@pytest.mark.slow
def test_after_an_older_edit_the_model_sees_only_the_client_s_branch(home, chat, model_server):
    for text in ("one", "two", "three"):
        chat.say(text)
    chat.edit(1, "deux")
    assert history(model_server) == ["one", "Reply 1."]
    chat.say("trois")
    assert history(model_server) == ["one", "Reply 1.", "deux", "Reply 4."]
    assert stored(home) == [["one", "two", "three", "deux", "trois"]]


@pytest.mark.slow
def test_regenerating_an_older_reply_stores_nothing(home, chat, model_server):
    for text in ("Hello", "I live in Oslo", "I live in Porto"):
        chat.say(text)
    assert chat.edit(1).startswith("Reply 4.")
    assert history(model_server) == ["Hello", "Reply 1."]
    assert stored(home) == [["Hello", "I live in Oslo", "I live in Porto"]]


@pytest.mark.slow
def test_the_same_opening_words_begin_another_chat_once_something_else_was_said(
    home, sdk, model_server, advance
):
    one, other = FrontEnd(sdk), FrontEnd(sdk)
    one.say("Tell a joke")
    ask(sdk, "Hello")
    other.say("Tell a joke")
    one.say("Explain it")
    assert history(model_server) == ["Tell a joke", "Reply 1."]
    ask(sdk, "I ran today")
    advance(86_400)
    ask(sdk, "I ran today")
    assert stored(home).count(["I ran today"]) == 2


def test_history_that_mia_never_saw_is_shown_and_not_stored(home, sdk, model_server):
    front_end = FrontEnd(sdk)
    front_end.messages = [
        {"role": "user", "content": "I live in Paris"},
        {"role": "assistant", "content": "Paris"},
    ]
    front_end.say("one")
    front_end.say("two")
    assert history(model_server) == ["I live in Paris", "Paris", "one", "Reply 1."]
    assert stored(home) == [["one", "two"]]


@pytest.mark.slow
def test_a_client_that_sends_only_the_end_of_its_chat_stays_in_one_conversation(home, sdk):
    front_end = FrontEnd(sdk)
    for number in range(6):
        front_end.messages = front_end.messages[-6:]
        front_end.say(str(number))
    assert stored(home) == [list("012345")]


@pytest.mark.slow
def test_a_yes_confirms_an_erasure_and_resent_history_does_not_undo_it(home, chat, model_server):
    mia = home.mia("team", "ilse")
    model_server.play(Call(store(fact("bank", "Zyxquorn", "My bank is Zyxquorn"))), Say("Noted."))
    model_server.play(Call(("forget", {"subject": "me", "attribute": "bank"})), Say("Please confirm."))
    chat.say("My bank is Zyxquorn")
    assert "Zyxquorn" in chat.say("Forget my bank")
    assert chat.say("yes").startswith("Erased")
    chat.say("Thanks")
    assert "Zyxquorn" not in model_server.seen[-1].text
    chat.messages = chat.messages[:2]
    if chat.headers:  # without a chat's id, its first message is a new statement
        chat.edit(0)
    mia.catch_up()
    assert (mia.facts(), "Zyxquorn" in str(stored(home))) == ([], False)


@pytest.mark.slow
def test_a_failed_turn_is_an_error_and_trying_again_stores_nothing_twice(home, sdk, model_server):
    for stream in (False, True):
        model_server.play(Fail(401))
        with pytest.raises(openai.APIError, match="refused the request"):
            ask(sdk, "one", stream=stream)
    assert ask(sdk, "one").startswith("Reply")
    assert stored(home) == [["one"]]


@pytest.mark.parametrize("stream", [False, True])
def test_behind_a_gateway_a_slow_turn_is_collected_by_the_next_attempt(make_home, model_server, stream):
    home, finish = make_home(**model_server.settings("compatible"), chat_wait=0.05), threading.Event()
    model_server.play(lambda seen: finish.wait(30) and Say("At last."))
    direct = client_for(home)

    async def gateway(scope, receive, send):
        await direct.app(scope | {"aws.event": {}}, receive, send)

    sdk = sdk_for(TestClient(gateway, headers=direct.headers))
    for _ in range(2):
        with pytest.raises(openai.InternalServerError, match="still working") as slow:
            ask(sdk, "one", stream=stream)
    assert (slow.value.status_code, slow.value.response.headers["Retry-After"]) == (503, "1")
    finish.set()
    assert ask(sdk_for(direct), "one", stream=stream).startswith("At last.")
    assert (len(model_server.seen), stored(home)) == (1, [["one"]])


def test_two_requests_at_once_with_other_instructions_each_get_their_answer(home, sdk, model_server):
    began, both = threading.Event(), threading.Barrier(2, timeout=30)

    def translate(seen):
        began.set()
        both.wait()
        return Say(seen.system.split()[-1])

    def into(language):
        return ask(sdk, {"role": "system", "content": f"Answer in {language}"}, "Hello").partition("\n")[0]

    model_server.responder = translate
    with ThreadPoolExecutor() as pool:
        first = pool.submit(into, "French")
        assert began.wait(30)
        assert (into("Polish"), first.result()) == ("Polish", "French")
    assert stored(home) == [["Hello"]]


@pytest.mark.slow
def test_a_chat_that_repeats_itself_or_another_loses_no_message(home, chat, model_server):
    model_server.responder = lambda seen: Say("Noted.")
    said = ["Oslo", "Porto"] * 3 + ["next"] * 4
    for text in said:
        chat.say(text)
    other = FrontEnd(chat.sdk)
    for text in said[:2]:
        other.say(text)
    assert stored(home) == [said[:2], said]
