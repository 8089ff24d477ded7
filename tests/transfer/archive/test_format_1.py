"""Every version must open what the first one wrote. If this fails, mend the code and not the fixtures."""

import shutil
from pathlib import Path

import pytest

from mia.access import Keys
from mia.background.migrations import MIGRATIONS
from mia.memory.facts.rows import FACTS, SLOTS
from tests.erasure.helpers import history, said
from tests.support.memories import restore

FIXTURES = Path(__file__).parents[2] / "fixtures/format_1"


@pytest.fixture
def from_store(make_home, tmp_path):
    shutil.unpack_archive(FIXTURES / "store.zip", tmp_path / "home")
    return make_home()


@pytest.fixture
def from_archive(home):
    restore(home, "default", FIXTURES / "archive.zip")
    return home


@pytest.mark.parametrize("opened", ["from_store", "from_archive"])
def test_it_opens_with_its_history_and_citations(request, opened):
    home = request.getfixturevalue(opened)
    mia, memory = home.mia("default", "ilse"), home.runtime("default").memory
    mia.catch_up()

    def best(query, kind):
        return mia.search(query, kinds=[kind]).items[0]

    held = {"Orvel": False, "Tessary": True, "oboe": True, "banjo": True, "Pim": True}
    assert history(mia).items() >= held.items()
    assert best("Orvel", "message").outdated
    assert best("备用钥匙", "note").title == "Errands"
    assert "21 days" in best("refunds", "document").text
    turn = mia.turn(memory.messages.conversation("talk").record.last_turn)
    (bank,) = mia.facts("ilse", "bank")
    assert "Tessary" in turn.response
    assert bank.id in [each.id for each in turn.citations]

    mia.chat("My bank is Quill", conversation_id="talk")
    assert [each.value for each in mia.facts("ilse", "bank")] == ["Quill"]


def test_the_store_is_migrated_with_its_facts_unchanged(from_store):
    memory = from_store.runtime("default").memory
    before = {id: fact for id, fact, _ in FACTS.scan(memory.table)}
    from_store.mia("default").catch_up()
    assert memory.space.reload().migrated == max(MIGRATIONS)
    assert {slot.head is not None for _, slot, _ in SLOTS.scan(memory.table)} == {True}
    assert memory.ledger.get(before) == before != {}


def test_the_store_keeps_its_keys_and_tombstones_and_knows_its_archive(from_store):
    assert [key.user for key in Keys(from_store.stores).list("default")] == ["ilse"]
    assert from_store.mia("default").add_messages([said("erased", "Tove's nickname is Zorblet")]) == 0
    assert restore(from_store, "default", FIXTURES / "archive.zip") == {}
