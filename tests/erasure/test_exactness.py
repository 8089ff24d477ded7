"""An erasure takes what holds the thing, and nothing else."""

import json
from datetime import UTC, datetime

import pytest

from mia.agent.turn.records import ERASED_REPLY
from mia.errors import Changed, Erased, InvalidInput, Unavailable
from mia.memory.documents.records import NewDocument
from mia.memory.facts.records import Assertion, Source
from tests.erasure.helpers import history, id_of, said, texts
from tests.support.homes import fact, label, store, verdict
from tests.support.memories import export, restore
from tests.support.scripted_server import Call, Say


def month(number):
    return datetime(2024, number, 1, tzinfo=UTC)


def learn(memory, source, subject, attribute, value, quote):
    """As extraction would, from a message or a passage."""
    at, speaker = source.at, getattr(source, "speaker", "document")
    where = getattr(source, "conversation_id", None)
    source = Source(id=source.id, speaker=speaker, at=at, conversation_id=where, quote=quote)
    return memory.ledger.append(Assertion(subject=subject, attribute=attribute, value=value, source=source))


@pytest.mark.slow
def test_twenty_replies_outlive_a_code_that_was_in_their_prompts(scripted, model_server, holding):
    mia = scripted.mia("default")
    model_server.play(Call(store(fact("locker code", "4821Q", "My locker code is 4821Q"))), Say("Noted."))
    mia.chat("My locker code is 4821Q", conversation_id="c")
    model_server.responder = lambda seen: Say(f"Kyoto is lovely in week {len(model_server.seen)}.")
    turns = [mia.chat(f"Tell me of Japan, part {number}", conversation_id="c") for number in range(20)]
    assert "4821Q" in model_server.seen[-1].text

    assert str(mia.forget(id_of(mia, "4821Q")).removed) == "1 fact, 1 message and 1 turn"

    assert [mia.turn(each.id) for each in turns] == turns
    assert holding("4821Q") == []


@pytest.mark.slow
@pytest.mark.parametrize("line", ["I live in Ghent", "test"])
def test_the_other_conversations_outlive_one(scripted, model_server, mia, memory, line, holding):
    mia.chat(line, conversation_id="one")
    mia.catch_up()
    model_server.responder = lambda seen: Say("A good test takes a while to write.")
    askers = [scripted.mia("default", name) for name in ("user", "Bram")]
    turns = [askers[n % 2].chat(f"How do I test part {n}?", conversation_id=f"c{n}") for n in range(39)]

    erasure = mia.forget_conversation("one")

    assert (erasure.removed.messages, erasure.removed.turns) == (1, 1)
    assert [mia.turn(each.id) for each in turns] == turns
    assert (len(memory.messages.conversations(50)), holding("Ghent")) == (39, [])


@pytest.mark.parametrize(("one", "other"), [("Acme Ltd", "Borealis Ltd"), ("Tove Berg", "Anders Berg")])
def test_another_subject_with_the_same_value_keeps_all_of_its_own(
    home_stores, mia, memory, settle, one, other
):
    lines = {name: f"{name} is on the Pro plan." for name in (one, other)}
    mia.add_messages([said(name, line) for name, line in lines.items()])
    text = f"# Plans\n\n{lines[one]} {lines[other]}\n\n# Renewals\n\n{other} renews Pro in May.\n"
    memory.documents.put(handbook := NewDocument(source="h.md", title="Handbook", text=text), by="Ilse")
    first, _ = memory.documents.passages(memory.documents.id_for("h.md"))
    for name, line in lines.items():
        learn(memory, memory.messages.get(name), name, "plan", "Pro", line)
        learn(memory, first, name, "plan", "Pro", line)
    settle()
    asking = mia.chat(f"What is {other}'s plan?", conversation_id="c")
    theirs = mia.facts(other, "plan")

    mia.forget(mia.facts(one, "plan")[0].id)

    assert texts(memory) == [lines[other], f"What is {other}'s plan?", asking.response]
    assert mia.facts(other, "plan") == theirs
    for _ in range(2):
        passages = memory.documents.passages(memory.documents.id_for("h.md"))
        assert "".join(each.text for each in passages).startswith(text.replace(f"{lines[one]} ", ""))
        memory.documents.put(handbook.model_copy(update={"text": f"{text}More."}), by="Ilse")


@pytest.mark.parametrize("erased", ["fact", "conversation"])
def test_replies_that_are_merely_worded_alike_stay_whole(mia, erased):
    lines = ["Acme Ltd's plan is Pro", "Borealis Ltd's plan is Pro", "What is Borealis Ltd's plan?"]
    _, *others = [mia.chat(line, conversation_id=f"c{number}") for number, line in enumerate(lines)]
    mia.catch_up()
    mia.forget(mia.facts("Acme Ltd")[0].id) if erased == "fact" else mia.forget_conversation("c0")
    assert [mia.turn(each.id) for each in others] == others


def test_and_so_does_the_reply_that_noted_a_newer_value(mia):
    mia.chat("Acme's plan is Zorbium", conversation_id="c")
    newer = mia.chat("Acme's plan is Basic", conversation_id="c")
    mia.forget(id_of(mia, "Zorbium"))
    assert mia.turn(newer.id).response == "Noted. Acme's plan is Basic."


@pytest.mark.slow
def test_a_conversations_facts_have_mentions_too(mia, holding):
    mia.chat("My locker code is 99173", conversation_id="one")
    mia.chat("Hello. Is my locker code 99173?", conversation_id="two")
    mia.catch_up()
    (mention,) = mia.forget_conversation("one", preview=True).mentions
    assert mention.text == "Is my locker code 99173?"
    mia.forget_conversation("one", also=[mention.ref])
    assert holding("99173") == []


def test_a_part_of_a_name_is_a_mention(mia, memory, holding):
    mia.add_messages([said("1", "My therapist is Dr Marrowby."), said("2", "Hi. I see Marrowby on Tuesday.")])
    mia.catch_up()
    seen = mia.forget(id := id_of(mia, "Dr Marrowby"), preview=True)
    assert (len(seen.items), [each.text for each in seen.mentions]) == (2, ["I see Marrowby on Tuesday."])
    mia.forget(id, also=[seen.mentions[0].ref])
    assert (texts(memory), holding("Marrowby")) == (["Hi."], [])


def test_a_small_number_needs_its_attribute_beside_it(mia, memory):
    lines = [
        "Halden has 3 seats. Halden has 3 open tickets.",
        "Halden has 3 open tickets",
        "Halden's 3 seats",
    ]
    mia.add_messages([said(str(number), line) for number, line in enumerate(lines)])
    mia.forget(learn(memory, memory.messages.get("0"), "Halden", "seats", "3", "3").id)
    assert texts(memory) == ["Halden has 3 open tickets.", "Halden has 3 open tickets"]


def test_the_other_sentences_stay_and_their_sources_open(home_stores, mia, memory, settle, holding):
    mia.chat("My name is Ilse. I live in Lisbon. My bank is Tessary.", conversation_id="c")
    settle()
    bank = mia.facts("user", "bank")

    mia.forget(id_of(mia, "Lisbon"))
    settle()

    assert mia.facts("user", "bank") == bank
    assert memory.messages.get(bank[0].sources[0].id).text == "My name is Ilse. My bank is Tessary."
    assert mia.search("Tessary", kinds=["message"]).items[0].text == "My name is Ilse. My bank is Tessary."
    assert holding("Lisbon") == []


def test_a_message_that_was_cut_is_imported_again_and_teaches_only_what_it_holds(mia, memory):
    export = [said("1", "My cat is Zorblet. We bank with Orvel.")]
    mia.add_messages(export)
    mia.catch_up()
    mia.forget(id_of(mia, "Zorblet"))

    assert mia.add_messages(export) == 0
    with pytest.raises(Erased):
        learn(memory, memory.messages.get("1"), "Ilse", "pet", "Zorblet", "My cat is Zorblet")
    assert learn(memory, memory.messages.get("1"), "Ilse", "bank", "Orvel", "We bank with Orvel").current


@pytest.mark.parametrize("name", ["Dr Marrowby", "Dr. Marrowby"])
def test_a_question_that_names_the_value_goes_with_its_answer(scripted, model_server, holding, name):
    mia = scripted.mia("default")
    model_server.play(Call(store(fact("therapist", name, f"My therapist is {name}"))), Say("Noted."))
    mia.chat(f"My therapist is {name}", conversation_id="c")
    model_server.play(Say(f"Yes, {name}."), Say(f"Thursday, then. {name} works late."))
    mia.chat(f"Is it still {name}?", conversation_id="c")
    later = mia.chat("Which day suits?", conversation_id="c")
    mia.forget(id_of(mia, name))
    assert (holding("Marrowby"), mia.turn(later.id).response) == ([], "Thursday, then.")


def test_a_fact_that_later_turns_merely_saw(mia):
    bank = mia.add_fact("Bram", "bank", "Orvel")
    turns = [
        mia.chat(each, conversation_id="c")
        for each in ("Bram's car is Volvo", "What is the capital of Peru?")
    ]
    assert mia.forget(bank.id).status == "gone"
    assert [mia.turn(each.id) for each in turns] == turns


def test_a_reply_keeps_its_other_sentences_and_citations(scripted, model_server, memory, holding):
    mia = scripted.mia("default")
    cat, bank = mia.add_fact("user", "cat", "Zorblet"), mia.add_fact("user", "bank", "Orvel")
    model_server.play(
        lambda seen: Say(
            f"You have a cat {label(seen, 'Zorblet')}.\n\nYou bank at Orvel {label(seen, 'Orvel')}."
        )
    )
    turn = mia.chat("What do you know of me?", conversation_id="c")
    mia.forget(cat.id)
    kept = mia.turn(turn.id)
    assert (kept.response, [each.id for each in kept.citations]) == ("You bank at Orvel [1].", [bank.id])
    assert (texts(memory)[-1], holding("Zorblet")) == (kept.response, [])


@pytest.mark.parametrize(
    ("judged", "thorough", "goes"), [(True, False, True), (False, False, False), (False, True, True)]
)
def test_a_paraphrase_goes_on_the_judges_word_or_when_thorough(
    make_home, stores, model_server, judged, thorough, goes
):
    settings = model_server.settings("compatible")
    mia = make_home(stores=stores, **settings, judge_model=settings["model"] if judged else "off").mia(
        "default"
    )
    condition = mia.add_fact("user", "condition", "diabetes")
    model_server.structured = lambda seen: verdict(used=["E1"])
    model_server.play(Say("Better not. Mind your blood sugar."))
    turn = mia.chat("May I have cake?")
    mia.forget(condition.id, thorough=thorough)
    assert mia.turn(turn.id).response == (ERASED_REPLY if goes else turn.response)


def test_the_calls_under_a_reply_lose_the_value_and_the_reply_stays(scripted, model_server, holding):
    mia = scripted.mia("default")
    cat = mia.add_fact("user", "cat", "Zorblet")
    model_server.play(Call(("read_notes", {"query": "Zorblet"})), Say("Hello!"))
    turn = mia.chat("Hello")
    assert [each.kind for each in mia.forget(cat.id, preview=True).items] == ["fact", "details"]
    mia.forget(cat.id)
    kept = mia.turn(turn.id)
    assert (kept.response, kept.actions, holding("Zorblet")) == (turn.response, turn.actions, [])


@pytest.mark.parametrize("backdated", [False, True])
def test_an_erased_value_leaves_a_gap(home, mia, tmp_path, backdated):
    for value, number in (("Pro", 1), ("Paused", 3), ("Pro", 6)):
        mia.add_fact("Acme", "plan", value, **{"valid_from" if backdated else "stated_at": month(number)})
    mia.forget(id_of(mia, "Paused"))
    restore(home, "copy", export(home, "default", tmp_path / "a.zip"))
    for each in (mia, home.mia("copy")):
        held = [[fact.value for fact in each.facts(as_of=month(number))] for number in (2, 4, 7)]
        assert (held, history(each)) == ([["Pro"], [], ["Pro"]], {"Pro": True})


def test_a_plan_that_is_erased_ends_nothing(mia):
    mia.add_fact("Ilse", "location", "NYC")
    mia.forget(mia.add_fact("Ilse", "location", "Boston", valid_from=datetime(2090, 1, 1, tzinfo=UTC)).id)
    assert [each.value for each in mia.facts(as_of=datetime(2091, 1, 1, tzinfo=UTC))] == ["NYC"]


def test_a_corrected_value_of_many_takes_its_earlier_wordings(mia, holding):
    mia.add_fact("Ilse", "allergy", "kiwi", many=True)
    wrong = mia.add_fact("Ilse", "allergy", "quilnut")
    right = mia.correct_fact(mia.correct_fact(wrong.id, "quillnot").id, "quillnut")
    assert mia.forget(right.id).removed.facts == 3
    assert (history(mia), holding("quil")) == ({"kiwi": True}, [])


def test_a_preview_names_what_goes_and_whose_it_is_and_mentions_can_be_added(mia, memory, holding):
    lines = [said("1", "Hello. My cat is Zorblet."), said("2", "Nice. Zorblet is a band.", conversation="d")]
    mia.add_messages(lines)
    mia.catch_up()
    note = memory.notes.write("Vet", "Take Zorblet", author="Bram", key="k")
    memory.notes.keep_version(note)
    memory.notes.write("Vet", "Take the cat", author="Bram", key="", replaces=note.id)
    cat = id_of(mia, "Zorblet")

    seen = mia.forget(cat, preview=True)

    assert list(map(str, seen.items)) == [
        "fact by Ilse: Ilse, cat: Zorblet",
        "part of a message by Ilse: My cat is Zorblet.",
    ]
    assert list(map(str, seen.mentions)) == [
        "part of a message by Ilse: Zorblet is a band.",
        "earlier text of a note “Vet” by Bram: Take Zorblet",
    ]
    assert (history(mia), texts(memory)) == ({"Zorblet": True}, [lines[0]["text"]])
    with pytest.raises(InvalidInput, match="also"):
        mia.forget(cat, also=["../x"])
    assert mia.forget(cat, also=[each.ref for each in seen.mentions]).still_mentioned_in == []
    assert (texts(memory, "d"), holding("Zorblet")) == (["Nice."], [])
    assert memory.notes.get([note.id])[note.id].content == "Take the cat"


def test_confirming_erases_what_was_shown_or_nothing(mia):
    cat = mia.add_fact("Tove", "cat", "Zorblet")
    seen = mia.forget(cat.id, preview=True)
    mia.chat("What is Tove's cat?")
    with pytest.raises(Changed, match="since it was shown"):
        mia.forget(cat.id, shown=seen.shown)
    seen = mia.forget(cat.id, preview=True)
    mia.chat("My desk is 4")
    assert mia.forget(cat.id, shown=seen.shown).removed == seen.removed


def test_without_the_index_every_record_is_read(mia, memory, stores, monkeypatch):
    cat = mia.add_fact("Tove", "cat", "Zorblet")
    mia.add_messages([said("1", "Tove fed Zorblet. Then she left.")])
    mia.catch_up()

    def asleep(*arguments):
        raise Unavailable("The index is asleep.")

    monkeypatch.setattr(type(stores.index("default")), "search", asleep)
    mia.forget(cat.id)
    assert texts(memory) == ["Then she left."]


def test_the_readable_files_keep_everyone_else(mia, memory):
    mia.chat("I live in Lisbon")
    mia.add_fact("Bram", "bank", "Orvel")
    mia.catch_up()
    mia.forget(id_of(mia, "Lisbon"))
    assert "Orvel" in memory.files.get("learned_facts.md").text
    assert json.loads(memory.files.get("profile.json").text)["profiles"] == {}


def test_the_words_that_ended_a_value_stay_as_its_successors_source(mia, memory):
    mia.add_messages([said("1", "Home is Lisbon"), said("2", "Porto it is, from now on", day=2)])
    old = learn(memory, memory.messages.get("1"), "Ilse", "home", "Lisbon", "Home is Lisbon")
    new = learn(memory, memory.messages.get("2"), "Ilse", "home", "Porto", "Porto it is")
    ending = Assertion(subject="Ilse", attribute="home", value="Lisbon", retract=True, source=new.sources[0])
    memory.ledger.append(ending)
    mia.forget(old.id)
    assert (texts(memory), mia.facts()) == (["Porto it is, from now on"], [new])
