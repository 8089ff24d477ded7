from datetime import UTC, datetime, timedelta

import pytest

from mia.errors import InvalidInput, Unavailable
from mia.memory.documents.records import NewDocument
from mia.memory.recall import candidates, tags
from mia.memory.spaces.sharing import share
from mia.stores.aws import AwsStores
from mia.stores.jobs import Lane
from mia.stores.ports import Query
from tests.support.aws import refresh, temporary_index
from tests.support.homes import WordEmbedder

NOON = datetime(2024, 1, 10, 12, tzinfo=UTC)
RARE = {"conversation_id": "rare", "speaker": "Bram", "at": NOON + timedelta(days=3)}
FILTERS = [
    {"speaker": "bram"},
    {"conversation_id": "rare"},
    {"since": NOON + timedelta(days=1), "until": NOON + timedelta(days=4)},
    {"metadata": {"team": "night", "floor": ["2", "9"]}},
]


def texts(mia, query="kettle", k=2, **filter):
    found = mia.search(query, k=k, filter=filter)
    assert not found.degraded, found.notices
    return sorted(hit.text for hit in found.items)


def crowd(count, **fields):
    """Messages that match "kettle" better than any other in these tests."""
    said = {"conversation_id": "busy", "speaker": "Ilse", "text": "kettle kettle", "at": NOON}
    return [said | {"id": f"crowd-{number}"} | fields for number in range(count)]


@pytest.fixture
def few_candidates(monkeypatch):
    """Five and no more, so that only a filter inside the index finds anything behind a crowd."""
    monkeypatch.setattr(candidates, "CANDIDATES", 5)
    monkeypatch.setattr(candidates, "_MOST_CANDIDATES", 5)


class TestInBothIndexes:
    @pytest.fixture
    def home(self, make_home, home_stores):
        return make_home(stores=home_stores, embedder=WordEmbedder(16))

    def test_a_filter_applies_before_the_cut(self, mia, settle, few_candidates):
        mia.add_messages(crowd(12, metadata={"team": "night"}))
        settle(mia)
        mia.add_messages([RARE | {"text": "My kettle is Orvel", "metadata": {"team": "night", "floor": 2}}])
        for filter in FILTERS:
            assert texts(mia, **filter) == ["My kettle is Orvel"], "while it awaits indexing"
        settle(mia)
        for filter in FILTERS:
            assert texts(mia, **filter) == ["Bram, kettle: Orvel", "My kettle is Orvel"]
        assert texts(mia, speaker="Bram", conversation_id="busy") == []
        assert texts(mia, metadata={"team": "day"}) == []


@pytest.mark.slow
@pytest.mark.parametrize("index", ["sqlite", "opensearch"])
def test_an_index_that_the_first_release_made_is_filtered(index, request, released, home, few_candidates):
    opening, show = "", lambda: None
    if index == "opensearch":  # beside this machine's table, which both processes can open
        url = request.getfixturevalue("opensearch_url")
        name = request.getfixturevalue("index_name")
        stores = AwsStores("", "", url, None, name)
        request.addfinalizer(stores.close)
        home.stores.index, show = stores.index, lambda: refresh(url)
        opening = "from mia.stores.aws import AwsStores; "
        opening += f"home.stores.index = AwsStores('', '', {url!r}, None, {name!r}).index"
    released(f"""
        {opening}
        mia, memory = home.mia("old", "ilse"), home.runtime("old").memory
        noon = datetime(2024, 1, 10, 12, tzinfo=UTC)
        busy = dict(conversation_id="busy", speaker="Ilse", text="kettle kettle", at=noon)
        rare = dict(conversation_id="rare", speaker="Bram", at=noon + timedelta(days=3))
        mia.add_messages([*(dict(busy, id=str(n)) for n in range(12)), dict(rare, text="My kettle is Orvel")])
        mia.add_fact("Ilse", "kettle", "Quill")
        memory.notes.write("Repairs", "The kettle leaks", author="Tove", key="1")
        mia.catch_up()
        clock.now = lambda: datetime.now(UTC) + timedelta(seconds=3)
        mia.catch_up()
    """)
    show()
    mia = home.mia("old")
    assert not list(home.runtime("old").memory.jobs.all(Lane.BULK_INDEX))
    for filter in FILTERS[:3]:
        assert texts(mia, **filter) == ["Bram, kettle: Orvel", "My kettle is Orvel"]
    assert texts(mia, speaker="Tove") == ["The kettle leaks"]
    mia.add_fact("office", "kettle", "Vessby", metadata={"team": "night"})
    mia.catch_up()
    show()
    found = home.stores.index("old").search(Query(tags.metadata({"team": "night"}), 5))
    assert [each.ref for each in found.candidates] == [f"fact/{mia.facts('office')[0].id}"]
    reading = f'{opening}\nanswer = [each.text for each in home.mia("old").search("Vessby").items]'
    assert released(reading) == ["office, kettle: Vessby"]


@pytest.fixture
def index_name(opensearch_url):
    with temporary_index(opensearch_url) as name:
        yield name


def test_hours_are_told_apart_behind_a_crowd_of_the_same_day(mia, monkeypatch):
    monkeypatch.setattr(candidates, "CANDIDATES", 5)
    later = NOON + timedelta(hours=1)
    mia.add_messages([*crowd(12), RARE | {"text": "Someone descaled the kettle today", "at": later}])
    mia.catch_up()
    assert texts(mia, since=later) == ["Someone descaled the kettle today"]
    assert texts(mia, "descaled", until=later) == []
    monkeypatch.setattr(candidates, "_MOST_CANDIDATES", 10)
    found = mia.search("kettle", k=2, filter={"since": later})
    assert (found.items, found.degraded) == ([], True)
    assert "best 10 matches" in found.notices[0]


def test_what_a_hit_brings_along_is_filtered_too(mia):
    said = [("Ilse", "Who has the kettle?"), ("Bram", "Tove, upstairs"), ("Ilse", "My bank is Orvel")]
    mia.add_messages({"conversation_id": "c", "speaker": who, "text": text, "at": NOON} for who, text in said)
    mia.add_fact("Ilse", "bank", "Quill")
    mia.catch_up()
    assert "Tove, upstairs" in texts(mia, k=9)
    assert texts(mia, k=9, speaker="Ilse") == ["Who has the kettle?"]
    assert "Ilse, bank: Quill" in texts(mia, "Orvel", k=9)
    old = mia.search("Orvel", filter={"conversation_id": "c"}).items
    assert [hit.outdated for hit in old] == [True, True]


def test_a_document_is_found_by_its_latest_metadata(mia, memory):
    def put(**metadata):
        new = NewDocument(source="a.md", title="Tea", text="Descale the kettle weekly.", metadata=metadata)
        change = memory.documents.put(new, by="ilse")
        mia.catch_up()
        return change

    assert [put(state="draft"), put(state="draft"), put(state=["final", "public"])] == [
        *("added", "unchanged", "replaced")
    ]
    assert texts(mia, metadata={"state": "draft"}) == []
    (hit,) = mia.search("kettle", filter={"metadata": {"state": "final"}}).items
    assert hit.metadata == memory.documents.find("a.md").metadata == {"state": ["final", "public"]}


def test_a_filter_reaches_shared_spaces_and_the_fallback(home, mia, memory, monkeypatch):
    home.mia("team").add_messages([*crowd(2), RARE | {"text": "Their kettle"}])
    home.mia("team").catch_up()
    share(home.stores, "default", "team")
    mia.add_messages([*crowd(2), RARE | {"text": "Our kettle"}])
    mia.catch_up()
    assert texts(mia, k=9, conversation_id="rare") == ["Our kettle", "Their kettle"]

    def down(self, query):
        raise Unavailable("It sleeps.")

    monkeypatch.setattr(type(memory.index), "search", down)
    found = mia.search("kettle", filter={"speaker": "Bram"})
    assert (sorted(hit.text for hit in found.items), found.degraded) == (["Our kettle", "Their kettle"], True)


@pytest.mark.parametrize(
    ("filter", "cause"),
    [
        ({"user_id": "ilse"}, "filter.user_id"),
        ({"since": NOON, "until": NOON}, "later than since"),
        ({"metadata": {"team": []}}, "would match nothing"),
        ({"metadata": {"size": {"gte": 3}}}, "size must be a text, a number"),
    ],
)
def test_a_filter_that_cannot_be_meant_is_refused(mia, filter, cause):
    with pytest.raises(InvalidInput, match=cause):
        mia.search("kettle", filter=filter)
