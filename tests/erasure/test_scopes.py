"""Erasing a note, a conversation, a space and a person."""

import pytest
from pydantic import BaseModel

from mia import NotFound
from mia.access import Keys
from mia.channels.slack.directory import Directory
from mia.erasure.eraser import Eraser, ErasureOptions
from mia.erasure.person import erase_person
from mia.errors import Erased
from mia.memory.spaces.space import space_names
from mia.stores.records import Collection
from tests.erasure.helpers import history, said, texts
from tests.support.homes import values


class Scribble(BaseModel):
    text: str


def test_a_note_goes_with_its_versions_and_the_turns_that_wrote_or_read_it(
    home_stores, mia, memory, settle, holding
):
    mia.chat("Write a note titled Zorblet: the key is under the quillpot")
    (note,) = memory.notes.find(limit=5)
    memory.notes.write("Zorblet", "the quillpot has moved", author="user", key="", replaces=note.id)
    assert "quillpot" in mia.chat("Read my notes").response
    kept = memory.notes.write("Shopping", "milk", author="user", key="k")
    settle()

    assert Eraser(memory).note(note.id).removed.notes == 1
    settle()

    assert holding("quillpot") == holding("Zorblet") == []
    assert [each.id for each in memory.notes.find(limit=5)] == [kept.id]


def test_a_note_takes_the_sentence_that_had_it_written(mia, memory, holding):
    mia.chat("Write a note titled Key: it is under the quillpot")
    (note,) = memory.notes.find(limit=5)
    assert Eraser(memory).note(note.id).removed.messages == 1
    assert holding("quillpot") == []


def test_a_repeated_write_leaves_an_erased_note_erased(memory, holding):
    note = memory.notes.write("Key", "quillpot", author="user", key="k")
    Eraser(memory).note(note.id)
    with pytest.raises(Erased):
        memory.notes.write("Key", "quillpot", author="user", key="k")
    assert holding("quillpot") == []


@pytest.mark.slow
def test_a_conversation_takes_the_facts_stated_only_there(home_stores, mia, memory, settle, holding):
    mia.chat("My bank is Orvel. My desk is 9.", conversation_id="c")
    mia.chat("My bank is Tessary. My desk is 9.", conversation_id="secret-plans")
    mia.chat("What is my bank?", conversation_id="c")
    settle()

    Eraser(memory).conversation("secret-plans")
    settle()

    assert history(mia) == {"Orvel": False, "9": True}
    assert holding("Tessary") == holding("secret-plans") == []
    assert [each.id for _, each in memory.messages.conversations(10)] == ["c"]


def test_a_conversation_is_reached_after_its_only_message_was_erased(mia, memory, holding):
    mia.chat("My cat is Zorblet and my bank is Orvel", conversation_id="secret-plans")
    mia.forget(mia.facts("user", "cat")[0].id)
    Eraser(memory).conversation("secret-plans")
    assert holding("secret-plans") == holding("Orvel") == []


def test_an_erased_conversation_is_not_imported_again_but_can_go_on(mia, memory):
    export = [said("1", "My bank is Orvel"), said("2", "Nice weather")]
    mia.add_messages(export)
    Eraser(memory).conversation("c")
    assert mia.add_messages([*export, said("3", "Hello again")]) == 1
    mia.catch_up()
    assert (texts(memory), history(mia)) == (["Hello again"], {})


@pytest.mark.parametrize("erase", [Eraser.note, Eraser.conversation])
@pytest.mark.parametrize("id", ["", "nope"])
def test_an_unknown_id_is_not_found(memory, erase, id):
    with pytest.raises(NotFound):
        erase(Eraser(memory), id)


def test_a_wiped_space_keeps_only_its_keys_and_settings(home_stores, home, mia, memory, settle, holding):
    secret, key = Keys(home_stores).create("default", "user")
    memory.space.update(mode="strict")
    home.mia("other").add_fact("Bram", "bank", "Orvel")
    mia.chat("Tove's nickname is Zorblet")
    mia.chat("Write a note titled Zorblet: call her")
    memory.files.put("notes/.draft", "Zorblet")
    memory.table.write([Collection("of-a-later-feature", Scribble).put("a1", Scribble(text="Zorblet"))])
    settle()

    erasure = mia.forget_all()
    mia.add_fact("Ilse", "desk", "quillpot")
    settle()

    assert str(erasure.removed) == "1 fact, 4 messages, 1 note and 2 turns"
    assert holding("Zorblet") == []
    assert [hit.text for hit in mia.search("quillpot").items] == ["Ilse, desk: quillpot"]
    assert Keys(home_stores).authenticate(secret) == key
    assert home.runtime("default").memory.space.record.mode == "strict"
    assert values(home.mia("other").facts()) == ["Orvel"]


def test_a_wiped_space_takes_a_new_import(mia):
    export = [said("1", "My bank is Orvel")]
    for _ in range(2):
        assert mia.add_messages(export) == 1
        mia.catch_up()
        assert history(mia) == {"Orvel": True}
        mia.forget_all()


@pytest.mark.slow
@pytest.mark.soak_on_aws
def test_a_person_goes_from_every_space_after_a_preview(home_stores, home, holding):
    keys = Keys(home_stores)
    keys.create("team", "Bramwell")
    keys.create("bramwell", "Bramwell")
    _, staying = keys.create("team", "Ilse")
    ilse, bramwell = home.mia("team", "Ilse"), home.mia("team", "Bramwell")
    ilse.chat("My desk is 9", conversation_id="c")
    ilse.chat("Bramwell's allergy is quillnut")
    ilse.add_fact("Heron", "lead", "Bramwell")
    bramwell.chat("My bank is Tessary", conversation_id="c")
    bramwell.chat("Write a note: zorblet")
    home.mia("bramwell", "owner").chat("My cabin is in Vessby")
    home.mia("unrelated").chat("My bank is Orvel")

    def erase(**options):
        erasers = [
            Eraser(home.runtime(name).memory, options=ErasureOptions(**options))
            for name in space_names(home_stores)
        ]
        return erase_person("Bramwell", erasers, keys, Directory(home_stores))

    preview = erase(preview=True)
    assert (preview.status, preview.private_space, len(preview.spaces)) == ("preview", "bramwell", 2)
    assert str(preview.spaces["team"]) == "3 facts, 3 messages, 1 note and 3 turns"
    assert len(ilse.facts()) == 4

    erase()
    for name in space_names(home_stores):
        home.mia(name).catch_up()

    assert [holding(word) for word in ("quillnut", "Tessary", "zorblet", "Vessby")] == [[]] * 4
    # Their own space is empty, but keeps its name.
    assert [place for place in holding('"Bramwell') if "bramwell" not in place] == []
    assert keys.list() == [staying]
    assert values(ilse.facts()) == ["9"]
    assert values(home.mia("unrelated").facts()) == ["Orvel"]


def test_a_space_that_others_use_is_not_private_whatever_its_name(home, stores):
    Keys(stores).create("bram", "Ilse")
    home.mia("bram", "Ilse").chat("My desk is 9")
    home.mia("bram", "Bram").chat("My desk is 4")
    erasers = [Eraser(home.runtime("bram").memory)]
    assert erase_person("Bram", erasers, Keys(stores), Directory(stores)).private_space is None
    assert values(home.mia("bram").facts()) == ["9"]
    with pytest.raises(NotFound, match="Nothing is stored"):
        erase_person("Bram", erasers, Keys(stores), Directory(stores))


def test_a_person_goes_from_the_earlier_texts_of_a_note_that_stays(home, memory, stores, holding):
    note = memory.notes.write("Key", "under the quillpot", author="Bram", key="k")
    memory.notes.keep_version(note)
    memory.notes.write("Key", "in the shed", author="Ilse", key="", replaces=note.id)
    erase_person("Bram", [Eraser(memory)], Keys(stores), Directory(stores))
    assert ([each.content for each in memory.notes.find(limit=5)], holding("quillpot")) == (
        ["in the shed"],
        [],
    )
