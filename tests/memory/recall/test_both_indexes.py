from datetime import UTC, datetime

import pytest

from mia.background.upkeep import Upkeep
from tests.support.homes import WordEmbedder


@pytest.fixture
def home(make_home, home_stores):
    return make_home(stores=home_stores)


def test_keywords_alone_find_any_script_and_identifier(mia, tell, found, settle):
    """Case 10."""
    texts = {
        "备用钥匙": "备用钥匙在蓝色花盆下面",
        "ZX-48213": "Parcel ZX-48213 went astray",
        "zx48214": "Parcel ZX-48214 arrived",
        "会議室": "明日の会議室は三階です",
        "creme brulee": "Zoë adores crème brûlée",
        "12500": "They quoted 12,500 for roofing",
        "3.14": "Upgrade to 3.14 soon",
        "buy": "We bought cheese",
        'NEAR("oboe" OR *) ^{[\\:': "An oboe arrived",
    }
    tell(*texts.values(), "花园的门没有锁")
    settle(mia)
    assert {query: found(query)[0] for query in texts} == texts
    assert found('"*" -- ) _asks _by_') == []


def test_a_correction_survives_reindexing(home, mia, settle):
    """Case 22."""
    mia.chat("Runa is my aunt")
    mia.chat("Runa is my cousin")
    settle(mia)
    runtime = home.runtime("default")
    runtime.memory.index.clear()
    assert sum(Upkeep(runtime).reindex()) >= 4
    settle(mia)
    first, *others = mia.search("Is Runa my aunt?").items
    assert (first.kind, first.outdated, "cousin" in first.text) == ("fact", False, True)
    assert {hit.outdated for hit in others if "aunt" in hit.text} == {True}
    assert "cousin" in mia.chat("Who is Runa?").response


def test_search_works_while_the_model_changes(home, settle, tell, monkeypatch):
    monkeypatch.setattr("mia.background.upkeep._REINDEX_BATCH", 2)
    words = ["oboe", "banjo", "cello", "flute", "harp"]
    home.embedder = WordEmbedder(8)
    tell(*words, to=home.mia("default"))
    settle(home.mia("default"))
    home.embedder = WordEmbedder(1024)
    mia = home.mia("default")
    steps = 0
    for _ in Upkeep(home.runtime("default")).reindex():
        steps += 1
        settle(mia)
        assert [mia.search(word).items[0].text for word in words] == words
        assert "mia reindex" in mia.search("oboe").notices[0]
    assert steps == 3
    assert home.mia("default").search("oboe").notices == []


def test_the_index_finds_by_date_and_speaker(mia, tell, found, settle):
    tell("Went sailing", speaker="Bram", at=datetime(2023, 3, 4, tzinfo=UTC))
    tell("Went rowing", speaker="Ilse", at=datetime(2023, 3, 4, tzinfo=UTC))
    tell("Went skiing", speaker="Ilse", at=datetime(2023, 5, 4, tzinfo=UTC))
    settle(mia)
    assert found("What did Ilse do in March 2023?")[0] == "Went rowing"
