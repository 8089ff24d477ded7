"""An export holds nothing that was erased, and an import brings none of it back."""

import pytest

from mia.agent.turn.records import ERASED_REPLY
from mia.erasure.eraser import Eraser
from mia.errors import Erased
from mia.memory.documents.records import NewDocument
from mia.transfer.archive.archiver import Archiver
from tests.erasure.helpers import history, id_of, said
from tests.support.memories import contents, export, has_word, restore


def gossip(home, space):
    mia = home.mia(space)
    mia.chat("Tove's nickname is Zorblet", conversation_id="one")
    mia.add_messages([said("other", "My desk is 4")])
    mia.catch_up()
    turn = mia.chat("What is Tove's nickname?", conversation_id="two")
    assert "Zorblet" in turn.response
    return mia, turn


def is_clean(home, space, tmp_path):
    return not has_word(export(home, space, tmp_path / "check.zip"), "Zorblet")


def test_an_export_after_an_erasure_holds_nothing_of_it(home, tmp_path):
    mia, _ = gossip(home, "one")
    assert not is_clean(home, "one", tmp_path)
    mia.forget(id_of(mia, "Zorblet"))
    assert is_clean(home, "one", tmp_path)


@pytest.mark.slow
def test_an_earlier_export_does_not_bring_it_back(home, tmp_path):
    mia, _ = gossip(home, "one")
    path = export(home, "one", tmp_path / "before.zip")
    mia.forget(id_of(mia, "Zorblet"))
    after = contents(home, "one")

    assert restore(home, "one", path) == {}
    assert contents(home, "one") == after


@pytest.mark.slow
def test_nor_do_messages_and_turns_that_the_space_never_had(home, tmp_path):
    laptop, _ = gossip(home, "laptop")
    laptop.add_messages([said("again", "Zorblet, as we call Tove, came by")])
    handbook = NewDocument(
        source="a.md", title="A", text="# A\n\nTove's nickname is Zorblet.\n\n# B\n\nTea is free."
    )
    home.runtime("laptop").memory.documents.put(handbook, by="Ilse")
    laptop.catch_up()
    cloud = home.mia("cloud")
    cloud.forget(cloud.add_fact("Tove", "nickname", "Zorblet").id)

    restore(home, "cloud", export(home, "laptop", tmp_path / "a.zip"))
    assert is_clean(home, "cloud", tmp_path)
    assert history(cloud)["4"]
    assert has_word(tmp_path / "check.zip", "Tea is free")


@pytest.mark.slow
def test_an_erasure_reaches_the_turns_that_were_imported(home, tmp_path):
    _, turn = gossip(home, "one")
    restore(home, "two", export(home, "one", tmp_path / "a.zip"))
    two = home.mia("two")
    two.forget(id_of(two, "Zorblet"))

    assert two.turn(turn.id).response == ERASED_REPLY
    assert is_clean(home, "two", tmp_path)


def test_an_erased_note_and_document_stay_erased(home, mia, memory, tmp_path):
    note = memory.notes.write("Names", "Zorblet", author="Ilse", key="k")
    memory.documents.put(NewDocument(source="a.md", title="A", text="Tove's nickname is Zorblet."), by="Ilse")
    mia.catch_up()
    path = export(home, "default", tmp_path / "a.zip")
    Eraser(memory).note(note.id)
    Eraser(memory).document("a.md")

    assert restore(home, "default", path) == {}
    assert is_clean(home, "default", tmp_path)


def test_a_value_stays_ended_though_what_ended_it_was_erased(home, mia, memory, tmp_path):
    mia.add_messages(
        [said("m1", "My bank is Orvel"), said("m2", "My bank is Tessary", conversation="d", day=2)]
    )
    mia.catch_up()
    Eraser(memory).conversation("d")
    path = export(home, "default", tmp_path / "a.zip")

    restore(home, "two", path)
    assert history(home.mia("two")) == {"Orvel": False}
    assert restore(home, "default", export(home, "two", path)) == {}


def test_wiping_the_space_stops_an_import(home, tmp_path):
    gossip(home, "one")
    path = export(home, "one", tmp_path / "a.zip")

    def wipe(progress):
        if progress.stage == "storing" and progress.done:
            home.mia("two").forget_all()

    with pytest.raises(Erased):
        Archiver(home.runtime("two")).restore(path, wipe)
    assert not any(contents(home, "two").values())
