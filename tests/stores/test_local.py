"""What the laptop's stores owe beyond the contract."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from mia.stores.local import LocalStores, index_pool
from mia.stores.ports import Entry, Query


@pytest.mark.parametrize(
    "remove", [lambda index: index.replace(["a"], [], None), lambda index: index.clear()]
)
def test_a_removed_word_is_gone_from_the_index_file(tmp_path, remove):
    with closing(LocalStores(tmp_path)) as stores:
        index = stores.index("ada")
        index.replace(
            ["a", "b"], [Entry("a", 0, "fact", "tove zorblet"), Entry("b", 0, "fact", "tove")], None
        )
        remove(index)
        assert index.search(Query(["zorblet"], 1)).candidates == []
    assert b"zorblet" not in b"".join(file.read_bytes() for file in (tmp_path / "index").iterdir())


def test_only_a_removed_entry_or_word_has_the_index_rewritten(local_stores, monkeypatch):
    purges = []
    monkeypatch.setattr("mia.stores.local.index._purge", purges.append)
    index = local_stores.index("ada")
    for terms in ("oboe _2024", "oboe _2025"):
        index.replace(["a"], [Entry("a", 0, "fact", terms), Entry("b", 0, "fact", "oboe")], None)
    assert purges == []
    index.replace(["a"], [], None)
    assert len(purges) == 1


def open_files():
    return len(list(Path("/dev/fd").iterdir()))


@pytest.mark.slow
def test_only_a_few_spaces_indexes_stay_open_and_none_is_closed_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(index_pool, "MOST_OPEN", 2)

    def use(number):
        indexes[number].replace([], [Entry(f"ref-{number}", 0, "fact", "oboe")], None)
        return [each.ref for each in indexes[number].search(Query(["oboe"], 5)).candidates]

    gc.collect()
    before = open_files()
    with closing(LocalStores(tmp_path)) as stores, ThreadPoolExecutor(4) as threads:
        indexes = [stores.index(f"app-{number}") for number in range(8)]
        assert list(threads.map(use, [*range(8)] * 2)) == [[f"ref-{number}"] for number in range(8)] * 2
        assert open_files() <= before + 2 * 3
    assert open_files() <= before
