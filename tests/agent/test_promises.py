"""Failures that users of other memory systems have reported, each with its right outcome."""

from datetime import UTC, datetime

import pytest

from tests.support.homes import fact, label, store, values
from tests.support.scripted_server import Call, Say


def test_a_replaced_value_is_history_and_its_message_outdated(mia):
    mia.chat("My bank is Orvel")
    mia.chat("My bank is Tessary")
    mia.catch_up()
    assert values(mia.facts()) == ["Tessary"]
    assert {each.value: each.current for each in mia.facts(history=True)} == {"Orvel": False, "Tessary": True}
    hits = mia.search("my bank", kinds=["message"]).items
    assert {hit.text: hit.outdated for hit in hits} == {"My bank is Orvel": True, "My bank is Tessary": False}
    assert mia.chat("What is my bank?").response == "Your bank is Tessary [1]."


@pytest.mark.parametrize(
    "question", ["Where did I live before?", "Where did I use to live?", "What was my previous location?"]
)
def test_a_question_about_the_past_never_gets_the_current_value(mia, question):
    mia.chat("I live in Lisbon")
    assert mia.chat(question).response.startswith("I don't know")
    mia.chat("I moved to Porto")
    assert mia.chat(question).response == "No longer so: Your location is Lisbon [1]."


def test_also_adds_a_value(mia):
    mia.chat("Ilse plays oboe")
    mia.chat("Ilse also plays banjo")
    assert values(mia.facts("Ilse")) == ["banjo", "oboe"]
    assert len(mia.chat("What does Ilse play?").citations) == 2


def test_another_spelling_of_an_attribute_lands_in_the_same_slot(scripted, model_server):
    mia = scripted().mia("default")
    mia.add_fact("Bram", "project", "Heron")
    model_server.play(
        Call(store(fact("Current Project", "Quill", "Bram is on Quill now", "Bram"))), Say("Noted.")
    )
    mia.chat("Bram is on Quill now")
    assert [(each.attribute, each.value) for each in mia.facts()] == [("project", "Quill")]
    assert '"attribute":"project","value":"Heron"' in model_server.seen[0].text


@pytest.mark.slow
def test_recalling_a_fact_adds_no_fact_and_no_source(scripted, model_server):
    mia = scripted().mia("default")
    before = [mia.add_fact("Yara", "keeps", "bees")]
    echo = fact("keeps", "bees", "Yara keeps bees", "Yara")
    model_server.structured = lambda seen: {"facts": [echo]}
    for _ in range(10):
        model_server.play(
            lambda seen: Say(f"Yara keeps bees {label(seen, 'bees')}."), Call(store(echo)), Say("OK.")
        )
        assert mia.chat("What does Yara keep?", conversation_id="c").citations
        mia.chat("thanks", conversation_id="c")
        mia.catch_up()
    assert mia.facts(history=True) == before


def test_nothing_is_learned_from_the_assistants_words(scripted, model_server):
    mia = scripted().mia("default")
    model_server.play(Say("I'd try a kayak"))
    proposals = [fact("sold", "canoe", "I sold my canoe"), fact("wants", "kayak", "I'd try a kayak")]
    model_server.structured = lambda seen: {"facts": proposals}
    mia.chat("I sold my canoe")
    mia.add_messages(
        [{"conversation_id": "old", "speaker": "bot", "role": "assistant", "text": "I like kayaks"}]
    )
    mia.catch_up()
    assert values(mia.facts()) == ["canoe"]
    assert "kayak" not in model_server.seen[-1].text


def test_a_fact_moves_to_the_person_it_belongs_to(scripted, model_server):
    mia = scripted().mia("default")
    mia.add_fact("user", "condition", "asthma")
    words = "The asthma is my brother's, not mine"
    moved = store(
        fact("condition", "asthma", words, retract=True), fact("condition", "asthma", words, "my brother")
    )
    model_server.play(Call(moved), Say("Corrected."))
    assert mia.chat(words).response == "Corrected."
    assert [(each.subject, each.value) for each in mia.facts()] == [("user's brother", "asthma")]


EXAM = {"conversation_id": "old", "speaker": "Ilse", "text": "I passed my exam yesterday", "at": "2024-03-01"}


def test_yesterday_in_an_import_is_the_day_before_it_was_said(mia):
    mia.add_messages([EXAM])
    mia.catch_up()
    assert [each.valid_from for each in mia.facts()] == [datetime(2024, 2, 29, tzinfo=UTC)]


@pytest.mark.parametrize("since", ["yesterday", "2024-02-29"])
def test_and_a_model_is_told_that_day_to_count_from(scripted, model_server, since):
    mia = scripted().mia("default")
    model_server.structured = lambda seen: {"facts": [fact("exam", "passed", EXAM["text"], since=since)]}
    mia.add_messages([EXAM], extract=True)
    mia.catch_up()
    assert "Friday 2024-03-01" in model_server.seen[0].text
    assert [each.valid_from for each in mia.facts()] == [datetime(2024, 2, 29, tzinfo=UTC)]


def test_days_begin_in_the_speakers_time_zone(mia):
    mia.add_fact("Ilse", "time zone", "Pacific/Auckland")
    mia.add_messages([EXAM | {"text": "My dentist appointment is tomorrow", "at": "2024-03-01T20:00Z"}])
    mia.catch_up()
    assert values(mia.facts(attribute="dentist appointment")) == ["tomorrow (2024-03-03)"]


def test_two_speakers_have_two_profiles(home):
    ilse, bram, runa = (home.mia("team", user) for user in ("u1", "u2", "u3"))
    ilse.chat("My name is Ilse")
    bram.chat("My name is Bram")
    ilse.catch_up()
    assert (ilse.profile().name, bram.profile().name) == ("Ilse", "Bram")
    assert ilse.chat("What is my name?").response == "Your name is Ilse [1]."
    assert bram.chat("What is my name?").response == "Your name is Bram [1]."
    assert runa.chat("What is my name?").citations == []
