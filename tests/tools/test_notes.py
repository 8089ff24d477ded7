"""Notes are added to, edited and deleted by chat."""

import pytest

from tests.support.homes import label
from tests.support.scripted_server import Call, Say

LIST = "- milk\n- eggs\n- oat milk"


@pytest.fixture
def home(make_home, model_server):
    model_server.responder = lambda seen: Say("There.")
    return make_home(**model_server.settings("compatible"))


@pytest.fixture
def note(memory):
    return memory.notes.write("Shopping", LIST, author="user", key="k", tags=["home"])


def edit(mia, model_server, note, *changes):
    model_server.play(Call(*(("edit_note", {"note_id": note.id, **each}) for each in changes)))
    return mia.chat("Change my list")


def test_two_additions_side_by_side_are_both_kept(mia, memory, model_server, note):
    edit(mia, model_server, note, {"new": "- bread"}, {"new": "- jam"})
    saved = memory.notes.get([note.id])[note.id]
    assert sorted(saved.content.splitlines()) == sorted([*LIST.splitlines(), "- bread", "- jam"])
    assert (saved.tags, memory.notes.versions(note.id)) == (["home"], [])


def test_a_removed_line_can_be_had_back(mia, memory, model_server, note):
    turn = edit(mia, model_server, note, {"old": "- eggs", "new": ""})
    assert memory.notes.get([note.id])[note.id].content == "- milk\n- oat milk"
    assert [each.content for each in memory.notes.versions(note.id)] == [LIST]
    assert "earlier text" in turn.remarks[-1].text


def test_an_ambiguous_edit_changes_nothing(mia, memory, model_server, note):
    turn = edit(mia, model_server, note, {"old": "milk", "new": "cream"})
    assert "2 times" in turn.actions[0].error
    assert "I couldn't change the note." in turn.response
    assert memory.notes.get([note.id])[note.id].content == LIST


def test_a_note_is_deleted_once_the_user_has_seen_it(mia, memory, model_server, note):
    model_server.play(Call(("forget", {"note_id": note.id})))
    turn = mia.chat("Delete my shopping list", conversation_id="c")
    assert "- the whole note Shopping: “- milk - eggs - oat milk”" in turn.response
    assert (turn.approval.arguments, len(memory.notes.get([note.id]))) == ({"notes": [note.id]}, 1)
    mia.catch_up()
    assert mia.chat("yes", conversation_id="c").response.startswith("Erased 1 note")
    assert memory.notes.get([note.id]) == {}
    assert "eggs" not in mia.turn(turn.id).model_dump_json()


def read_aloud(mia, model_server):
    """A reply that gives the note and some advice, in a conversation of its own."""
    reply = "Walk there, since parking costs dearly downtown today. You need milk, eggs and oat milk"
    model_server.play(Call(("read_notes", {})), lambda seen: Say(f"{reply} {label(seen, 'eggs')}."))
    mia.chat("Plan my errands")
    mia.catch_up()


@pytest.mark.slow
def test_a_deleted_note_goes_from_a_reply_that_repeated_another_reply(mia, model_server, note):
    def repeat(seen):
        source = label(seen, "parking")
        return Say(f"I said to walk {source}. It listed milk, eggs and oat milk {source}.")

    read_aloud(mia, model_server)
    model_server.play(repeat)
    second = mia.chat("What did you say about parking downtown?")
    model_server.play(Call(("forget", {"note_id": note.id})))
    asked = mia.chat("Delete my shopping list")
    assert "It listed milk" in asked.response
    mia.approve(asked.approval.id)
    assert mia.turn(second.id).response == "I said to walk [1]."
    assert "eggs" not in mia.turn(second.id).model_dump_json()


def test_a_yes_holds_though_the_note_was_looked_at_meanwhile(mia, model_server, note):
    model_server.play(Call(("forget", {"note_id": note.id})))
    asked = mia.chat("Delete my shopping list")
    model_server.play(Call(("answer_from_knowledge", {"question": "shopping milk eggs"})))
    looked = mia.chat("Anything?")
    assert mia.approve(asked.approval.id).response.startswith("Erased 1 note")
    assert "eggs" not in mia.turn(looked.id).model_dump_json()
