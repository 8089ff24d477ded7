"""The `forget` tool proposes, and only the user's next message erases."""

import pytest

from tests.erasure.helpers import history, said, texts
from tests.support.scripted_server import Call, Say

NICKNAME = ("forget", {"subject": "Tove", "attribute": "nickname"})


@pytest.fixture
def asked(mia):
    mia.chat("Tove's nickname is Zorblet")
    return mia.chat("Forget that Tove's nickname is Zorblet", conversation_id="c")


def test_yes_erases_the_fact_and_the_turn_that_asked(home_stores, mia, asked, settle, holding):
    assert "Nothing is erased yet" in asked.response
    assert "- Tove, nickname: Zorblet\n- message from user: “" in asked.response
    assert history(mia) == {"Zorblet": True}

    turn = mia.chat("Yes, please.", conversation_id="c")
    settle()

    assert turn.response.startswith("Erased 1 fact, 2 messages and 2 turns.")
    assert (turn.status, turn.usage.model_calls) == ("completed", 0)
    assert holding("Zorblet") == []


@pytest.mark.sampled
@pytest.mark.parametrize(
    "answer", ["no", "yes?", "Yes, but not yet", "yesterday", "don't do it", "ok", "yeah right"]
)
def test_anything_else_lets_the_proposal_lapse(mia, asked, answer):
    mia.chat(answer, conversation_id="c")
    mia.chat("yes", conversation_id="c")
    assert history(mia) == {"Zorblet": True}


@pytest.mark.sampled
@pytest.mark.parametrize("answer", ["Yes, that is correct.", "yup", "ya", "yep go on", "yes pls"])
def test_a_yes_may_be_loosely_worded(mia, asked, answer):
    mia.chat(answer, conversation_id="c")
    assert history(mia) == {}


def test_a_yes_from_someone_else_or_somewhere_else_erases_nothing(home, mia, asked):
    mia.chat("yes", conversation_id="other")
    home.mia("default", "Bram").chat("yes", conversation_id="c")
    assert history(mia) == {"Zorblet": True}


@pytest.mark.parametrize(
    "words", ["Forget my bank", "please delete that my bank is Orvel.", "Forget about me"]
)
def test_the_offline_model_proposes(mia, words):
    mia.chat("My bank is Orvel")
    assert "- user, bank: Orvel\n" in mia.chat(words).response


def test_an_unknown_fact_is_not_proposed(mia):
    assert mia.chat("Forget my bank").response.startswith("I have no such fact.")


def test_the_model_cannot_confirm_or_hide_the_question(scripted, model_server):
    mia = scripted.mia("default")
    mia.add_fact("Tove", "nickname", "Zorblet")
    model_server.responder = lambda seen: Say("yes")
    model_server.play(Call(NICKNAME), Call(NICKNAME))
    turn = mia.chat("Tidy up", conversation_id="c")
    assert turn.response.count("- Tove, nickname: Zorblet") == 1
    assert history(mia) == {"Zorblet": True}

    calls = len(model_server.seen)
    mia.chat("yes", conversation_id="c")
    assert (history(mia), len(model_server.seen)) == ({}, calls)


@pytest.mark.slow
def test_all_adds_the_mentions_and_asks_again(mia, memory, holding):
    mia.add_fact("Tove", "nickname", "Zorblet")
    mia.add_messages([said("1", "Hello. Zorblet is a band.", conversation="music")])
    memory.notes.write("Gigs", "See Zorblet", author="Bram", key="k")
    question = mia.chat("Forget Tove's nickname", conversation_id="c").response
    assert "to add them:\n\n- message from Ilse: “Zorblet is a band.”\n- the whole note Gigs" in question

    again = mia.chat("All, please", conversation_id="c").response
    assert "the whole note Gigs" in again
    assert "to add them" not in again
    assert history(mia) == {"Zorblet": True}

    assert mia.chat("yes", conversation_id="c").response == "Erased 1 fact, 1 message and 1 note."
    assert (texts(memory, "music"), holding("Zorblet")) == (["Hello."], [])


@pytest.mark.slow
def test_a_yes_takes_no_more_than_was_shown(mia, asked, holding):
    mia.add_messages([said("1", "Tove hates being called Zorblet", conversation="other")])
    again = mia.chat("yes", conversation_id="c").response
    assert again.startswith("That has changed")
    assert "Tove hates being called Zorblet" in again
    mia.chat("yes", conversation_id="c")
    assert holding("Zorblet") == []


def test_a_declined_preview_is_a_copy_that_later_erasures_reach(mia, holding):
    mia.add_fact("Tove", "nickname", "Zorblet")
    mia.add_messages([said("1", "Zorblet plays the quillhorn", conversation="music")])
    assert "quillhorn" in mia.chat("Forget Tove's nickname", conversation_id="c").response
    mia.forget_conversation("music")
    assert holding("quillhorn") == []
