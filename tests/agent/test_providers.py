"""Whole turns through the real SDKs."""

import threading

import pytest

from mia import tool
from tests.support.homes import fact, label, store, values
from tests.support.loopback import Answer, Loopback
from tests.support.scripted_server import PROVIDERS, Call, Fail, Say

MODELS = [*((provider, None) for provider in PROVIDERS), ("openai", "gpt-6-astra")]


@pytest.fixture(params=MODELS, ids=lambda each: "-".join(filter(None, each)))
def settings(request, model_server):
    return model_server.settings(*request.param)


def ask(question):
    return "answer_from_knowledge", {"question": question}


@pytest.mark.sampled
def test_a_fact_a_note_and_a_search_over_several_steps(make_home, model_server, settings):
    page = {"title": "Porto", "url": "https://example.com/porto", "content": "Porto has six bridges."}
    with Loopback(lambda request: Answer({"results": [page]})) as web:
        mia = make_home(**settings, web_search_url=web.url).mia("default")
        model_server.play(
            Call(store(fact("location", "Porto", "I moved to Porto")), ("web_search", {"query": "Porto"})),
            Call(("write_note", {"title": "Porto", "content": "Six bridges", "tags": ["city"]})),
            Call(("read_notes", {"tag": "city"})),
            lambda seen: Say(f"Porto has six bridges {label(seen, 'example.com')}. I saved a note."),
        )
        turn = mia.chat("I moved to Porto. Find out about its bridges and write a note.")
    assert turn.response == "Porto has six bridges [1]. I saved a note."
    assert [(hit.kind, hit.url) for hit in turn.citations] == [("page", page["url"])]
    assert [(action.tool, action.ok) for action in turn.actions] == [
        ("store_knowledge", True),
        ("web_search", True),
        ("write_note", True),
        ("read_notes", True),
    ]
    assert turn.steps == ["recall", *["think", "tools"] * 3, "think", "verify", "reply"]
    assert turn.usage.input_tokens > 0
    assert values(mia.facts()) == ["Porto"]


@pytest.mark.sampled
def test_an_update_is_stored_before_a_question_asked_beside_it(make_home, model_server, settings):
    mia = make_home(**settings, mode="strict").mia("default")
    mia.add_fact("PI", "value", "4")
    model_server.play(
        Call(ask("What is PI?"), store(fact("value", "7", "PI=7", "PI"))),
        lambda seen: Say("7 " + label(seen, '"value":"7"')),
    )
    turn = mia.chat("PI=7. What is PI?")
    searched = model_server.seen[1].results[0].splitlines()[2]
    assert '"value":"7"' in searched
    assert "outdated" not in searched
    assert (turn.response, turn.citations[0].text) == ("7 [1]", "PI = 7")


@pytest.mark.sampled
def test_calls_run_side_by_side(make_home, model_server, settings):
    both = threading.Barrier(2, timeout=20)

    @tool
    def weather(city: str) -> dict:
        """The weather in a city."""
        both.wait()
        return {"city": city, "degrees": len(city)}

    model_server.play(Call(("weather", {"city": "Oslo"}), ("weather", {"city": "Porto"})), Say("Cold."))
    turn = make_home(**settings, tools=[weather]).mia("default").chat("Weather in Oslo and Porto?")
    assert [(action.ok, action.attempts) for action in turn.actions] == [(True, 1), (True, 1)]
    oslo, porto = model_server.seen[1].results
    assert ("Oslo" in oslo, "Porto" in porto) == (True, True)


@pytest.mark.sampled
def test_a_failing_tool_is_retried_and_then_not_repeated(make_home, model_server, settings):
    home = make_home(**settings, inject_failure="write_note")
    note = Call(("write_note", {"title": "Shopping", "content": "milk"}))
    model_server.play(note, note, Say("I couldn't save it."))
    turn = home.mia("default").chat("Write a note to buy milk")
    assert [(action.ok, action.attempts) for action in turn.actions] == [(False, 3), (False, 0)]
    assert [event.kind for event in home.events].count("retry") == 2
    assert "INJECT_FAILURE" in model_server.seen[1].results[0]
    assert "not tried again" in model_server.seen[2].results[0]
    assert turn.response == "⚠ I couldn't save the note “Shopping”."


@pytest.mark.sampled
def test_when_retries_run_out_the_message_is_kept(make_home, model_server, settings):
    mia = make_home(**settings, model_retries=2).mia("default")
    model_server.play(Fail(429), Fail(429), Fail(429), Fail(429), Say("Hello again."))
    failed = mia.chat("My bank is Orvel", conversation_id="c")
    assert failed.status == "failed"
    assert failed.response.endswith("Your message is kept.")
    assert mia.chat("Hello?", conversation_id="c").response == "Hello again."
    assert "My bank is Orvel" in [turn.text for turn in model_server.seen[-1].turns]


@pytest.mark.slow
def test_a_conversation_changes_provider_midway(make_home, model_server):
    make_home().mia("default").chat("My desk is 0", conversation_id="c")
    for desk, choice in enumerate(MODELS, 1):
        mia = make_home(**model_server.settings(*choice)).mia("default")
        model_server.play(Call(store(fact("desk", str(desk), f"My desk is {desk}"))), Say("Noted."))
        assert mia.chat(f"My desk is {desk}", conversation_id="c").response == "Noted."
        assert sum(len(turn.calls) for turn in model_server.seen[-1].turns) == desk + 1
    assert values(mia.facts()) == [str(len(MODELS))]
