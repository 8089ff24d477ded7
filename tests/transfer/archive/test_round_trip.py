"""What goes out comes in again."""

import tracemalloc
from datetime import UTC, datetime

import pytest

from mia.memory.documents.records import NewDocument
from mia.stores import records
from mia.stores.jobs import Lane
from mia.transfer.archive import container
from mia.transfer.archive.archiver import Archiver
from tests.erasure.helpers import history, said, texts
from tests.support.memories import contents, export, files_in, fill, restore
from tests.support.seeds import seeds


@seeds(10, quick=0)
def test_any_memory_survives_the_way_there_and_back(home, tmp_path, seed):
    fill(home, "one", seed)
    original = contents(home, "one")

    assert restore(home, "two", export(home, "one", tmp_path / "there.zip"))
    assert contents(home, "two") == original
    assert restore(home, "two", tmp_path / "there.zip") == {}
    assert restore(home, "one", export(home, "two", tmp_path / "back.zip")) == {}
    assert contents(home, "one") == contents(home, "two") == original


def test_a_citation_names_the_fact_by_its_id_in_the_new_space(home, mia, tmp_path):
    mia.chat("My bank is Orvel", conversation_id="talk")
    turn = mia.chat("What is my bank?", conversation_id="talk")
    restore(home, "two", export(home, "default", tmp_path / "a.zip"))

    there = home.mia("two")
    (fact,), cited = there.facts(), there.turn(turn.id).citations
    assert [(each.id, each.text) for each in cited] == [(fact.id, "user, bank: Orvel")]
    assert home.runtime("two").memory.messages.conversation("talk").record.last_turn == turn.id
    assert "Orvel" in there.chat("What is my bank?", conversation_id="talk").response
    assert [hit.text for hit in there.search("noted", kinds=["message"]).items if hit.role != "user"] == []


def test_an_archive_joins_a_memory_and_displaces_nothing_newer(home, mia, tmp_path):
    def keep(space, day, bank, id):
        memory, at = home.runtime(space).memory, datetime(2024, 3, day, tzinfo=UTC)
        home.mia(space).add_messages([said(id, f"My bank is {bank}", day=day)])
        memory.documents.put(NewDocument(source="a.md", title="A", text=f"Ask {bank}", at=at), by="Ilse")
        memory.notes.restore("notes/bank.md", bank, at)
        home.mia(space).catch_up()
        return memory

    old, new = keep("old", 1, "Orvel", "m1"), keep("default", 2, "Tessary", "m2")
    restore(home, "default", export(home, "old", tmp_path / "old.zip"))
    restore(home, "old", export(home, "default", tmp_path / "new.zip"))

    assert history(mia) == history(home.mia("old")) == {"Orvel": False, "Tessary": True}
    for memory in (old, new):
        assert sorted(texts(memory)) == ["My bank is Orvel", "My bank is Tessary"]
        assert [each.content for each in memory.notes.find(limit=9)] == ["Tessary"]
        assert [each.text for each in memory.documents.passages(memory.documents.id_for("a.md"))] == [
            "Ask Tessary"
        ]


def test_a_note_just_written_by_hand_is_not_overwritten(home, memory, tmp_path):
    memory.files.put("notes/a.md", "Old")
    path, files = export(home, "default", tmp_path / "a.zip"), home.stores.files("two")
    files.put("notes/a.md", "Mine")

    assert restore(home, "two", path) == {}
    assert files.get("notes/a.md").text == "Mine"


def test_a_restored_document_is_known_when_its_file_is_imported(home, memory, tmp_path):
    document = NewDocument(source="a.md", title="A", text="# One\n\nFirst.\n\n# Two\n\nSecond.")
    memory.documents.put(document, by="Ilse")
    restore(home, "two", export(home, "default", tmp_path / "a.zip"))

    documents = home.runtime("two").memory.documents
    first, _ = documents.passages(documents.id_for("a.md"))
    assert documents.put(document, by="Ilse") == "unchanged"
    document.text += " Third."
    assert documents.put(document, by="Ilse") == "replaced"
    assert documents.passages(documents.id_for("a.md"))[0] == first


def test_what_was_unread_stays_to_be_read(home, mia, tmp_path):
    mia.add_messages([said("m1", "My bank is Orvel")])
    mia.catch_up()
    mia.add_messages([said("m2", "My desk is 4")])
    restore(home, "two", export(home, "default", tmp_path / "a.zip"))

    assert history(home.mia("two")) == {"Orvel": True, "4": True}
    assert sum(len(each.job.refs) for each in home.runtime("two").memory.jobs.all(Lane.UNREAD)) == 2


@pytest.mark.slow
def test_an_interrupted_import_is_finished_by_the_next(home, tmp_path):
    fill(home, "one", seed=1)
    path = export(home, "one", tmp_path / "a.zip")

    def interrupt(progress):
        if progress.stage == "storing" and progress.done > progress.total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Archiver(home.runtime("two")).restore(path, interrupt)
    assert restore(home, "two", path)
    assert contents(home, "two") == contents(home, "one")


def test_a_person_can_read_it(home, mia, memory, tmp_path):
    mia.add_messages([said("m1", "My bank is Örvel"), said("m2", "My bank is Tessary", day=2)])
    memory.files.put("notes/by hand.md", "Collect the oboe")
    mia.catch_up()

    files = {
        name: each.decode() for name, each in files_in(export(home, "default", tmp_path / "a.zip")).items()
    }
    assert "- Ilse, bank: Örvel (from 2024-03-01 until 2024-03-02)\n" in files["facts.md"]
    assert "My bank is Örvel" in files["messages.jsonl"]
    assert files["notes/by hand.md"] == "Collect the oboe"


@pytest.mark.slow
def test_memory_use_does_not_follow_the_size(home, tmp_path, monkeypatch):
    monkeypatch.setattr(records, "_PAGE", 20)
    monkeypatch.setattr(container, "_BATCH_LINES", 20)

    def peak(space, messages):
        home.mia(space).add_messages(said(f"m{n}", f"{n} " + "word " * 2000) for n in range(messages))
        tracemalloc.start()
        try:
            Archiver(home.runtime(f"{space}-copy")).restore(export(home, space, tmp_path / "a.zip"))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak("large", 600) < 1.5 * peak("small", 150)
