from collections import Counter

import pytest

from mia.stores.local.table import SqliteTable


@pytest.fixture
def usage(monkeypatch):
    """Counts the calls to the Table, and the items that they read and write."""
    counts = Counter()

    def count(name):
        original = getattr(SqliteTable, name)

        def counted(table, *arguments, **options):
            result = original(table, *arguments, **options)
            counts.update({name: 1, f"items of {name}": len(arguments[0] if name == "write" else result)})
            return result

        monkeypatch.setattr(SqliteTable, name, counted)

    for name in ("get", "range", "write"):
        count(name)
    return counts


def cost_of_turns(home, usage, size):
    mia = home.mia(f"size-{size}")
    mia.add_messages(
        {"conversation_id": conversation, "speaker": "user", "text": text}
        for number in range(size)
        for conversation, text in (
            ("long", f"Planted tulips in row {number:04}"),
            (f"short-{number // 10}", f"The shed{number:04} is green"),
        )
    )
    mia.catch_up()
    assert len(mia.facts()) == size
    usage.clear()
    for text in ("My bank is Orvel", "Where did I plant tulips?", "and roses?", "What is green?"):
        assert mia.chat(text, conversation_id="long").status == "completed"
    return Counter(usage)


@pytest.mark.slow
def test_a_turns_reads_and_writes_grow_with_neither_the_space_nor_the_conversation(home, usage):
    small, large = (cost_of_turns(home, usage, size) for size in (150, 600))
    assert small["items of get"] > 0
    # Ties among equal hits fall differently in each space, which moves a few reads.
    assert large == pytest.approx(small, rel=0.1)
