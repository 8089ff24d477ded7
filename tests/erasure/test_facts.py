"""Erasing a fact: what goes with it, what stays, and what can't bring it back."""

import pytest

from mia import InvalidInput, NotFound
from mia.agent.turn.records import ERASED_REPLY
from mia.errors import Erased, MiaError
from mia.stores.jobs import Lane
from tests.erasure.helpers import history, id_of, said, texts
from tests.support.homes import WordEmbedder, values
from tests.support.scripted_server import Call, Say


def test_case_12_a_search_finds_nothing_while_the_index_still_has_it(home_stores, mia, settle, monkeypatch):
    mia.chat("My cabin is in Vessby")
    settle()
    assert mia.search("Vessby cabin").items

    def asleep(*arguments):
        raise MiaError("The index is asleep.")

    monkeypatch.setattr(type(home_stores.index("default")), "replace", asleep)
    erasure = mia.forget(mia.facts()[0].id)

    assert erasure.status == "unreadable"
    assert mia.search("Vessby cabin").items == []
    assert mia.facts(history=True) == []


@pytest.mark.slow
def test_case_13_no_store_holds_what_a_reply_quoted(home_stores, home, settle, holding):
    home.embedder = WordEmbedder()
    mia = home.mia("default")
    mia.chat("Tove's nickname is Zorblet. My bank is Orvel.", conversation_id="a")
    settle()
    quoting = mia.chat("What is Tove's nickname?", conversation_id="b")
    mia.chat("Thanks", conversation_id="b")
    mia.chat("My desk is 9")
    settle()
    assert "Zorblet" in quoting.response
    assert len(holding("Zorblet")) >= 3

    mia.forget(id_of(mia, "Zorblet"))
    settle()

    assert holding("Zorblet") == []
    assert mia.turn(quoting.id).response == ERASED_REPLY
    assert values(mia.facts()) == ["9", "Orvel"]
    assert "Orvel" in mia.chat("What is my bank?", conversation_id="b").response


def test_the_answer_counts_what_went_and_an_unrelated_turn_stays(mia, memory):
    unrelated = mia.chat("Hello", conversation_id="other")
    mia.chat("Tove's nickname is Zorblet", conversation_id="c")
    mia.chat("What is Tove's nickname?", conversation_id="c")

    erasure = mia.forget(id_of(mia, "Zorblet"))

    assert str(erasure) == "Erased 1 fact, 1 message and 2 turns."
    assert texts(memory) == ["What is Tove's nickname?"]
    assert mia.turn(unrelated.id) == unrelated


def test_earlier_values_go_too(mia, holding):
    mia.chat("My bank is Orvel")
    mia.chat("My bank is Tessary")
    mia.catch_up()
    assert mia.forget(id_of(mia, "Tessary")).removed.facts == 2
    assert holding("Orvel") == holding("Tessary") == []


def test_a_past_value_takes_only_its_own_past(mia):
    for bank in ("Orvel", "Tessary", "Quill"):
        mia.add_fact("Ilse", "bank", bank)
    mia.forget(id_of(mia, "Tessary"))
    assert history(mia) == {"Quill": True}


def test_of_many_values_only_that_one_goes(mia):
    mia.add_fact("Ilse", "plays", "oboe", many=True)
    mia.add_fact("Ilse", "plays", "banjo")
    mia.add_fact("Ilse", "plays", "flute")
    mia.forget(id_of(mia, "oboe"))
    assert history(mia) == {"banjo": True, "flute": True}


def test_a_value_that_it_had_replaced_stays_ended(mia):
    mia.add_fact("Ilse", "plays", "drums", many=True)
    mia.add_fact("Ilse", "plays", "oboe", many=False)
    (drums,) = [fact for fact in mia.facts(history=True) if fact.value == "drums"]
    mia.forget(id_of(mia, "oboe"))
    assert mia.facts(history=True) == [drums]


def test_other_facts_of_the_message_stay_without_their_quote(mia, holding):
    mia.chat("My cat is Zorblet and my bank is Orvel")
    mia.forget(id_of(mia, "Zorblet"))
    assert [(fact.value, fact.sources[0].quote) for fact in mia.facts()] == [("Orvel", None)]
    assert holding("Zorblet") == []


def test_a_place_is_repeated_with_any_preposition(mia, memory):
    mia.add_messages(
        [
            said("1", "My cabin is in Vessby"),
            said("2", "Should the cabin at Vessby get paint?"),
            said("3", "Driving to Vessby?", conversation="trip"),
        ]
    )
    mia.catch_up()
    erasure = mia.forget(id_of(mia, "in Vessby"))
    assert texts(memory) == []
    assert [each.id for each in erasure.still_mentioned_in] == ["trip"]


def test_a_conversation_is_not_said_to_hold_what_went_with_a_reply(mia, holding):
    mia.chat("My bank is Orvel")
    assert "Orvel" in mia.chat("What is my bank?").response
    assert mia.forget(id_of(mia, "Orvel")).still_mentioned_in == holding("Orvel") == []


def test_messages_that_repeat_it_go_and_other_uses_of_the_word_are_named(mia, memory):
    mia.add_messages(
        [
            said("1", "My desk is 4"),
            said("2", "Noted, four it is.", speaker="ChatGPT", role="assistant"),
            said("3", "Was desk 4 by the window?"),
            said("4", "We need 4 apples", conversation="shopping"),
            said("5", "Desk 44 wobbles"),
        ]
    )
    mia.catch_up()
    note = memory.notes.write("Seats", "Ilse sits at 4", author="Bram", key="k")

    erasure = mia.forget(id_of(mia, "4"))

    assert texts(memory) == ["Desk 44 wobbles"]
    assert [(each.kind, each.id) for each in erasure.still_mentioned_in] == [
        ("conversation", "shopping"),
        ("note", note.id),
    ]


def test_a_question_that_only_names_the_value_goes(mia, holding):
    mia.chat("Tove's nickname is Zorblet")
    mia.chat("Who is Zorblet?")
    mia.forget(id_of(mia, "Zorblet"))
    assert holding("Zorblet") == []


def test_a_thorough_one_follows_replies_that_were_seen_by_later_turns(scripted, model_server, holding):
    mia = scripted.mia("default")
    fact = mia.add_fact("Tove", "nickname", "Zorblet")
    model_server.play(Say("Backwards, that is telbroz."), Say("You mean telbroz? Yes."))
    mia.chat("Spell Tove's nickname backwards", conversation_id="c")
    mia.chat("Sure?", conversation_id="c")
    assert holding("telbroz")
    mia.forget(fact.id, thorough=True)
    assert holding("telbroz") == []


def test_failed_calls_and_jobs_lose_their_errors(scripted, model_server, memory, holding):
    mia = scripted.mia("default")
    fact = mia.add_fact("Tove", "nickname", "Zorblet")
    model_server.play(Call(("write_note", {"title": "a", "content": "b", "replaces": "Zorblet"})), Say("No."))
    assert "Zorblet" in mia.chat("Note down Tove's nickname").actions[0].error
    memory.jobs.fail(memory.jobs.first(Lane.INDEX, 1)[0], MiaError("The provider refused “Zorblet”."))
    mia.forget(fact.id)
    assert holding("Zorblet") == []


def test_importing_again_brings_nothing_back_but_saying_it_again_does(mia, holding):
    export = [said("1", "My bank is Tessary", day=2)]
    mia.add_messages(export)
    mia.catch_up()
    mia.forget(id_of(mia, "Tessary"))

    assert mia.add_messages(export) == 0
    assert mia.add_messages([said("0", "My bank is Orvel", day=1)]) == 1
    mia.catch_up()
    assert (history(mia), holding("Tessary")) == ({}, [])

    mia.add_messages([said("2", "My bank is Tessary") | {"at": None}])
    mia.catch_up()
    assert history(mia) == {"Tessary": True}


def test_a_retried_request_is_refused(mia):
    mia.forget(mia.add_fact("Ilse", "bank", "Orvel", key="k").id)
    with pytest.raises(Erased, match="state it anew"):
        mia.add_fact("Ilse", "bank", "Orvel", key="k")
    assert mia.add_fact("Ilse", "bank", "Orvel", key="other").current


def test_one_unknown_id_erases_nothing(mia):
    fact = mia.add_fact("Ilse", "bank", "Orvel")
    with pytest.raises(NotFound, match="'nope'"):
        mia.forget(fact.id, "nope")
    with pytest.raises(InvalidInput):
        mia.forget()
    assert mia.facts() == [fact]


@pytest.mark.slow
def test_a_slot_larger_than_a_transaction(mia, holding):
    facts = [mia.add_fact("Ilse", "code", f"zorblet{number}") for number in range(60)]
    assert mia.forget(facts[-1].id).removed.facts == 60
    assert holding("zorblet") == []


def test_a_profile_that_did_not_fit_the_prompt_is_reached_too(make_home, stores, holding):
    mia = make_home(stores=stores, memory_tokens=0).mia("default")
    stated = mia.add_fact("user", "location", "Vessby")
    mia.chat("Hello")
    mia.forget(stated.id)
    assert holding("Vessby") == []


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("value", "repeat", "other"),
    [
        ("555-0199-123", "555 01 99 123", "555-0199-1234"),
        ("5550199123", "(555) 019-9123", "15550199123"),
        ("91,250", "91250", "191,250"),
        ("1250", "1,250", "12.50"),
        ("ZX-48213", "zx48213", "ZX-48214"),
        ("Orvel Savings", "**Orvel** Savings", "Orvel"),
        ("1.5", "1.5", "15"),
        ("C++", "c++", "C"),
    ],
)
def test_a_value_is_repeated_however_it_is_punctuated(mia, memory, value, repeat, other):
    fact = mia.add_fact("Tove", "code", value)
    mia.add_messages(
        [said("1", f"Ask Tove about code {repeat} later"), said("2", f"Ask Tove about code {other} later")]
    )
    mia.catch_up()
    mia.forget(fact.id)
    assert texts(memory) == [f"Ask Tove about code {other} later"]
