"""Forgetting by chat what was kept only as a message."""

import pytest

from tests.erasure.helpers import history, texts
from tests.support.homes import label
from tests.support.scripted_server import Call, Say

DEBT = "zorblet owes me 40 bucks"


@pytest.mark.slow
def test_the_offline_model_erases_a_message_its_quotations_and_the_request(mia, memory, holding):
    for each in ("the shed key hangs by the door", DEBT, "who owes me money"):
        mia.chat(each, conversation_id="c")
    assert DEBT in mia.chat("who owes me money", conversation_id="other").response
    question = mia.chat("forget the zorblet thing", conversation_id="c").response
    mia.catch_up()
    assert f"- message from user: “{DEBT}”\n- message from user: “forget the zorblet thing”" in question
    assert DEBT in texts(memory)

    assert mia.chat("yes", conversation_id="c").response.startswith("Erased 2 messages and ")
    mia.catch_up()

    assert holding("zorblet") == holding("bucks") == []
    assert {"the shed key hangs by the door", "who owes me money"} <= set(texts(memory))


@pytest.mark.slow
def test_a_no_erases_nothing_and_that_request_goes_with_a_later_one(mia, memory, holding):
    for each in (DEBT, "forget the zorblet thing", "no"):
        mia.chat(each, conversation_id="c")
    assert DEBT in texts(memory)
    mia.chat("Forget about zorblet", conversation_id="c")
    assert mia.chat("yes", conversation_id="c").response.startswith("Erased 3 messages")
    assert holding("zorblet") == []


@pytest.mark.slow
def test_a_yes_is_asked_again_if_another_reply_has_quoted_the_message(mia, holding):
    mia.chat(DEBT, conversation_id="c")
    mia.chat("forget the zorblet thing", conversation_id="c")
    mia.chat("who owes me money", conversation_id="other")
    again = mia.chat("yes", conversation_id="c").response
    assert (again.startswith("That has changed"), "from user: “yes”" in again) == (True, False)
    assert mia.chat("yes", conversation_id="c").response.startswith("Erased 2 messages")
    assert holding("zorblet") == []


@pytest.mark.slow
def test_a_correction_goes_with_the_fact_that_it_corrected(mia, holding):
    for each in ("my locker is quillhorn", "wait no zorblet7", "forget my locker", "yes"):
        mia.chat(each, conversation_id="c")
    assert holding("quillhorn") == holding("zorblet7") == []


def test_a_fact_told_beside_the_request_keeps_its_words(mia, memory, holding):
    mia.chat(DEBT, conversation_id="c")
    question = mia.chat("My bank is Orvel. Forget the zorblet thing.", conversation_id="c").response
    assert "from user: “Forget the zorblet thing.”" in question
    mia.chat("yes", conversation_id="c")
    mia.catch_up()
    (bank,) = mia.facts()
    assert (bank.value, bank.sources[0].quote, holding("zorblet")) == ("Orvel", "My bank is Orvel", [])
    assert "My bank is Orvel." in texts(memory)


def forgetting(words):
    return lambda seen: Call(("forget", {"message_ids": [label(seen, words)]}))


@pytest.mark.slow
def test_a_model_names_a_message_and_only_what_rests_on_it_goes(scripted, model_server, holding):
    mia = scripted.mia("default")
    told = "Zorblet owes me 40 bucks. Tove's nickname is Quillhorn. Bram's bank is Orvel."
    facts = [
        {
            "subject": "Tove",
            "attribute": "nickname",
            "value": "Quillhorn",
            "quote": "Tove's nickname is Quillhorn",
        },
        {"subject": "Bram", "attribute": "bank", "value": "Orvel", "quote": "Bram's bank is Orvel"},
    ]
    model_server.play(Call(("store_knowledge", {"facts": facts})), Say("Noted, about Zorblet too."))
    mia.chat(told, conversation_id="a")
    model_server.play(Call(("store_knowledge", {"facts": facts[1:]})), Say("Noted."))
    mia.chat("Bram's bank is Orvel", conversation_id="b")
    model_server.play(Say("Zorblet owes you 40 bucks."))
    mia.chat("Who is in debt?", conversation_id="a")
    mia.catch_up()
    model_server.play(forgetting("40 bucks. Tove"), Say("I can erase what you said of Zorblet."))

    asked = mia.chat("Forget what Zorblet owes me", conversation_id="c")
    assert "- Tove, nickname: Quillhorn\n" in asked.response
    assert f"“{told}”" in asked.response
    assert history(mia) == {"Quillhorn": True, "Orvel": True}
    mia.chat("yes", conversation_id="c")
    mia.catch_up()

    assert history(mia) == {"Orvel": True}
    assert holding("Zorblet") == holding("Quillhorn") == []
    assert holding("Who is in debt?")


@pytest.mark.parametrize("named", [lambda seen: "E99", lambda seen: label(seen, "Quillhorn")])
def test_a_label_that_names_no_message_proposes_nothing(scripted, model_server, named):
    mia = scripted.mia("default")
    mia.add_fact("Tove", "nickname", "Quillhorn")
    mia.catch_up()
    model_server.play(lambda seen: Call(("forget", {"message_ids": [named(seen)]})), Say("I can't."))
    assert mia.chat("Forget Tove's nickname").approval is None
    assert any("Give the ids of messages" in each.text for each in model_server.seen)
