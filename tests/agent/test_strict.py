import pytest

from mia.llm.offline.answers import NOT_LOOKED_UP
from tests.support.homes import fact, store
from tests.support.scripted_server import Call, Say


@pytest.fixture
def mia(make_home):
    return make_home(mode="strict").mia("default")


def tools(turn):
    return [action.tool for action in turn.actions]


def test_facts_alone_are_understood_and_the_newest_wins(mia):
    assert [mia.chat(text).response for text in ("PI=4", "PI=7")] == ["understood", "understood"]
    turn = mia.chat("What is PI?")
    assert (turn.response, turn.citations[0].text) == ("PI is 7 [1].", "PI = 7")


def test_within_one_message_too_the_later_value_wins(mia):
    mia.chat("PI=4. PI=7. PI=4. PI=9.")
    assert mia.chat("What is PI?").response == "PI is 9 [1]."


def test_an_update_with_a_question_is_stored_and_then_answered(mia):
    mia.chat("My bank is Orvel")
    turn = mia.chat("What is my bank? My bank is Tessary now.")
    assert tools(turn) == ["store_knowledge", "answer_from_knowledge"]
    assert turn.response.endswith("Your bank is Tessary [1].")


def test_a_greeting_needs_no_tool(mia):
    turn = mia.chat("Good morning!")
    assert (tools(turn), turn.response[:5]) == ([], "Hello")


def test_what_it_was_not_told_it_asks_to_be_taught(mia):
    for _ in range(2):  # the second time, the first asking is in the memory
        turn = mia.chat("What is the capital of France?")
        assert (turn.response, turn.citations) == (
            NOT_LOOKED_UP,
            [],
        )


def test_understood_is_exact_however_the_model_words_it(scripted, model_server):
    model_server.play(Call(store(fact("value", "4", "PI=4", "PI"))), Say("Understood! I've stored that."))
    assert scripted().mia("default").chat("PI=4", mode="strict").response == "understood"
    assert "strict mode" in model_server.seen[0].system


def test_a_failed_store_is_not_understood(make_home):
    turn = make_home(mode="strict", inject_failure="store_knowledge").mia("default").chat("PI=4")
    assert turn.response.startswith("I couldn't store")


def test_a_spaces_own_mode_goes_before_the_setting(home):
    home.runtime("team").memory.space.update(mode="strict")
    assert home.mia("team").chat("PI=4").response == "understood"
    assert home.mia("team").chat("PI=5", mode="assistant").response == "Noted. PI is 5."
