"""Conversations are listed, searched and renamed."""

import pytest

from mia import NotFound
from mia.transfer.archive.archiver import Archiver


@pytest.fixture(autouse=True)
def talked(mia):
    said = [
        ("trip", "Hello there"),
        ("trip", "We take the night train to Lisbon"),
        ("work", "The audit is due"),
    ]
    mia.add_messages({"conversation_id": id, "speaker": "user", "text": text} for id, text in said)
    mia.catch_up()


def test_a_search_finds_messages_and_names_and_nothing_for_nonsense(mia):
    assert [(each.id, each.match) for each in mia.conversations("lisbon")] == [
        ("trip", "We take the night train to Lisbon")
    ]
    assert mia.rename_conversation("work", " Lisbon  office ").title == "Lisbon office"
    assert [each.id for each in mia.conversations("Lisbon")] == ["work", "trip"]
    assert mia.conversations("zzqxv") == []
    assert mia.rename_conversation("work", "").title == "The audit is due"
    with pytest.raises(NotFound):
        mia.rename_conversation("none", "A name")


def test_a_name_is_exported_and_erased_with_what_it_holds(home, mia, tmp_path):
    nickname = mia.add_fact("Tove", "nickname", "Zorblet")
    mia.rename_conversation("trip", "With Zorblet")
    mia.rename_conversation("work", "Audit")
    Archiver(home.runtime("default")).export(tmp_path / "a.zip", lambda progress: None)
    assert "name of a conversation: With Zorblet" in map(str, mia.forget(nickname.id, preview=True).items)
    mia.forget(nickname.id)
    for space, title in (("default", "Hello there"), ("copy", "With Zorblet")):
        Archiver(home.runtime(space)).restore(tmp_path / "a.zip", lambda progress: None)
        assert {each.title for each in home.mia(space).conversations()} == {title, "Audit"}
