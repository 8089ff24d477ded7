"""A temporary conversation uses the memory, teaches nothing and leaves no copy."""

import zipfile

import pytest

from mia import InvalidInput, NotFound, open_mia
from mia.transfer.archive.archiver import Archiver
from tests.support.scripted_server import Say


def test_it_uses_the_memory_teaches_nothing_and_is_listed_nowhere(mia, memory, tmp_path):
    mia.add_fact("me", "bank", "Orvel")
    assert "temporary" in mia.chat("My nickname is Zorblet", conversation_id="t", temporary=True).response
    assert "Orvel" in mia.chat("What is my bank?", conversation_id="t").response
    mia.catch_up()
    assert [fact.value for fact in mia.facts()] == ["Orvel"]
    assert (mia.conversations(), mia.search("Zorblet", kinds=["message"]).items) == ([], [])
    assert list(memory.loader.refs()) == [f"fact/{mia.facts()[0].id}"]
    Archiver(mia._runtime).export(tmp_path / "a.zip", lambda progress: None)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert not any(b"Zorblet" in archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("leaves", [True, False])
def test_no_copy_stays_once_it_is_left_or_idle(mia, holding, advance, leaves):
    mia.add_fact("me", "bank", "Orvel")
    mia.chat("What is my bank, Zorblet?", conversation_id="t", temporary=True)
    advance(3000)
    turn = mia.chat("Zorblet again", conversation_id="t")
    advance(700)
    mia.catch_up()
    assert mia.turn(turn.id).response
    if leaves:
        mia.forget_conversation("t")
    else:
        advance(3000)
        mia.catch_up()
    assert holding("Zorblet") == []
    with pytest.raises(NotFound):
        mia.turn(turn.id)
    assert mia.facts()[0].value == "Orvel"


def test_it_ends_with_the_block_that_began_it():
    with open_mia() as mia:
        turn = mia.chat("Hello Zorblet", temporary=True)
    with open_mia() as mia, pytest.raises(NotFound):
        mia.turn(turn.id)


def test_a_kept_conversation_and_a_temporary_one_do_not_mix(mia):
    mia.chat("Hello", conversation_id="kept")
    mia.chat("Hello", conversation_id="t", temporary=True)
    with pytest.raises(InvalidInput, match="already kept"):
        mia.chat("Hello", conversation_id="kept", temporary=True)
    with pytest.raises(InvalidInput, match="temporary"):
        mia.add_messages([{"conversation_id": "t", "speaker": "Bram", "text": "Hello"}])


def test_the_model_gets_no_tool_that_changes_the_memory(scripted, model_server, holding, advance):
    mia = scripted.mia("default")
    model_server.play(Say("Hi."), Say("Hi."))
    mia.chat("Hello", temporary=True)
    mia.chat("Hello", instructions="Speak like a quillhorn")
    temporary, kept = (each for each in model_server.seen if each.tools)
    assert set(kept.tools) - set(temporary.tools) >= {"store_knowledge", "write_note", "forget"}
    assert "answer_from_knowledge" in temporary.tools
    assert kept.system.endswith("Speak like a quillhorn")
    advance(31)
    mia.catch_up()
    assert "quillhorn" not in str([mia._runtime.memory.table.range(f"turns/{n:x}") for n in range(16)])
