"""Notes and the rendered files."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from mia import clock
from mia.memory.facts.profile import Profile
from mia.memory.facts.records import Assertion, Source


@pytest.fixture
def folder(home):
    return home.settings.home / "spaces" / "default"


def test_the_files_follow_the_ledger(mia, folder):
    for message in ("I live in Lisbon", "Bram's desk is 4", "I moved to Porto", "I like jazz"):
        mia.chat(message)
        mia.catch_up()
    learned = (folder / "learned_facts.md").read_text()
    assert "**location**: Porto" in learned
    assert "~~Lisbon~~" in learned
    assert "## Bram" in learned
    assert "**Location**: Porto" in (folder / "profile.md").read_text()
    profiles = json.loads((folder / "profile.json").read_text())["profiles"]
    assert list(profiles) == ["user"]
    assert (profiles["user"]["location"], profiles["user"]["preferences"]) == ("Porto", ["likes: jazz"])


def test_a_deleted_or_spoiled_file_is_written_whole_again(mia, folder):
    mia.chat("I live in Porto")
    mia.catch_up()
    (folder / "learned_facts.md").unlink()
    (folder / "profile.json").write_text("{")
    mia.add_fact("Bram", "desk", "4")
    mia.catch_up()
    assert "Porto" in (folder / "learned_facts.md").read_text()
    assert "Porto" in (folder / "profile.json").read_text()


def test_markup_in_a_value_stays_text(mia, folder):
    mia.add_fact("page", "text", "<script>\n<!-- abc -->\n# [a](b)")
    mia.catch_up()
    assert r"\<script\> \<!-- abc --\> \# \[a\](b)" in (folder / "learned_facts.md").read_text()


def test_the_files_change_when_a_fact_expires(mia, folder, advance):
    mia.add_fact("door", "code", "1234", valid_until=datetime.now(UTC) + timedelta(hours=1))
    mia.catch_up()
    advance(3602)
    mia.catch_up()
    assert "~~1234~~" in (folder / "learned_facts.md").read_text()


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("timezone", "europe/lisbon", Profile(time_zone="Europe/Lisbon")),
        ("time zone", "New York", Profile(time_zone="America/New_York")),
        ("time zone", "UTC+2", Profile(time_zone="Etc/GMT-2")),
        ("time zone", "whenever", Profile()),
        ("name", "12345", Profile()),
        ("occupation", "nurse", Profile(role="nurse")),
    ],
)
def test_the_profile_keeps_only_values_of_the_right_type(mia, memory, attribute, value, expected):
    source = Source(id="said", speaker="user", at=clock.now())
    memory.ledger.append(Assertion(subject="user", attribute=attribute, value=value, source=source))
    assert mia.profile() == expected


def test_notes_are_filtered(memory, advance):
    notes = memory.notes
    notes.write("Garden", "Prune the roses", author="user", key="1", tags=["Home"])
    advance(86400 * 3)
    notes.write("Trip: Oslo/Bergen", "Book the trains", author="user", key="2", tags=["travel"])
    tomorrow = datetime.now(UTC) + timedelta(days=1)

    def titles(**filters):
        return [note.title for note in notes.find(limit=10, **filters)]

    assert titles() == ["Trip: Oslo/Bergen", "Garden"]
    assert titles(tag="#home") == titles(words="pruning rose") == titles(until=tomorrow) == ["Garden"]
    assert titles(title="oslo") == titles(since=tomorrow) == ["Trip: Oslo/Bergen"]
    assert titles(tag="home", words="trains") == []


@pytest.mark.parametrize("title", ["../../escape", "---\nformat: 9", "日本語", "no", "🙂"])
def test_any_title_and_content_come_back_as_written(memory, title):
    content = "---\ntitle: other\n---\n\n  text\r\n"
    note = memory.notes.write(title, content, author="user", key="1")
    assert memory.notes.get([note.id]) == {note.id: note}
    assert (note.title, note.content) == (title, content)


def test_a_note_is_written_once_for_a_key_and_replaced_only_by_id(memory):
    first = memory.notes.write("Shopping", "milk", author="user", key="1")
    memory.notes.write("Shopping", "milk", author="user", key="1")
    memory.notes.write("Shopping", "eggs", author="user", key="2")
    memory.notes.write("Shopping", "oat milk", author="user", key="3", replaces=first.id)
    assert sorted(note.content for note in memory.notes.find(limit=10)) == ["eggs", "oat milk"]


def test_notes_changed_by_hand_are_picked_up(mia, memory, folder):
    memory.notes.write("Garden", "Prune the roses", author="user", key="1")
    mia.catch_up()
    (file,) = (folder / "notes").iterdir()
    file.write_text(file.read_text().replace("roses", "wisteria"))
    (folder / "notes" / "Café.md").write_bytes("Espresso at the café".encode("cp1252"))
    memory.notes.sync()
    mia.catch_up()
    assert [hit.text for hit in mia.search("wisteria").items] == ["Prune the wisteria"]
    assert [hit.text for hit in mia.search("espresso").items] == ["Espresso at the café"]
    assert mia.search("roses").items == []
