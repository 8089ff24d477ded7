import math
import random
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from mia.stores.ports import Candidate, Entry, Found, Query, Selector

MODEL = "vendor/model-v1.5:0"


@pytest.fixture
def index(indexes):
    return indexes[0].index("ada")


@pytest.fixture
def search(indexes):
    stores, settle = indexes

    def search(*terms, space="ada", limit=10, embedder=MODEL, **options):
        settle()
        return stores.index(space).search(Query(terms, limit, embedder=embedder, **options))

    return search


def unit(*values, dimensions=4):
    length = math.hypot(*values)
    return struct.pack(f"<{dimensions}f", *(v / length for v in values), *[0] * (dimensions - len(values)))


def entry(ref, terms="word", vector=None, *, part=0, kind="fact"):
    return Entry(ref, part, kind, terms, vector)


def add(index, *entries, embedder=MODEL):
    index.replace([entry.ref for entry in entries], entries, embedder)


def parts(ref, count):
    return [entry(ref, part=part, vector=unit(1)) for part in range(count)]


def refs(found):
    return sorted(candidate.ref for candidate in found.candidates)


def similarities(found):
    return {candidate.ref: candidate.similarity for candidate in found.candidates}


def test_conditions_apply_before_the_limit_to_keywords_and_to_vectors(index, search):
    add(index, *(entry(f"note/{n}", "word word _new _on_2024-01-01", unit(1)) for n in range(20)))
    add(
        index,
        entry("fact/old", "word and more _on_2024-02-29", unit(1, 2)),
        entry("fact/red", "word and more _new _red _on_2024-03-01", unit(1, 3)),
        entry("message/a-1", "word and more _red _on_2024-03-02", unit(1, 4)),
    )
    red, old = Selector(tags=("_red", "_red")), Selector("fact/", lacking="_new")
    spring = Selector(tags=("_on_2024-02-01", "_on_2024-03-01"))
    cases = [
        ([[red]], ["fact/red", "message/a-1"]),
        ([[old]], ["fact/old"]),
        ([[spring]], ["fact/old", "fact/red"]),
        ([[red], [spring]], ["fact/red"]),
        ([[old, Selector("message/a-")]], ["fact/old", "message/a-1"]),
        ([[Selector(tags=("_blue", "_blue"))]], []),
    ]
    for conditions, expected in cases:
        by_word = search("word", limit=2, conditions=conditions)
        assert refs(by_word) == refs(search(vector=unit(1), limit=2, conditions=conditions)) == expected
        assert (by_word.entries, by_word.frequencies) == (23, {"word": 23})


def test_an_index_that_was_never_written_is_empty(index, search):
    assert search("word", vector=unit(1)) == Found([], 0, {"word": 0})
    index.replace([], [], None)
    index.replace(["missing"], [], None)
    assert search("word", vector=unit(1)) == Found([], 0, {"word": 0})


def test_any_term_finds_an_entry_and_the_statistics_count_entries(index, search):
    add(index, entry("a", "blue pot pot", part=3), entry("b", "red pot"), entry("c", "key"), entry("d", ""))
    found = search("blue", "pot", "pot", "absent")
    assert sorted(found.candidates) == [Candidate("a", 3, "blue pot pot", None), ("b", 0, "red pot", None)]
    assert (found.entries, found.frequencies) == (4, {"blue": 1, "pot": 2, "absent": 0})
    assert search() == Found([], 4, {})


def test_terms_match_exactly_in_any_script(index, search):
    terms = ["zx-48213", "zx", "v1.2", "v1", "a_b", "a", "café", "cafe", "cafe\u0301", "钥匙", "钥", "किताब"]
    terms += ["مفتاح", "straße", "οδός", "𠮷", "and", "not", "runs", "run", "-5", "x" * 255, "x" * 300]
    add(index, *(entry(f"é/{n}", f"before {term} after") for n, term in enumerate(terms)))
    assert search(*terms).frequencies == dict.fromkeys(terms, 1)
    for n, term in enumerate(terms):
        assert refs(index.search(Query([term], 10))) == [f"é/{n}"]


def test_the_limit_keeps_the_best_keyword_matches(index, search):
    add(index, *(entry(f"common{n}", "common filler") for n in range(20)), entry("best", "common rare"))
    assert refs(search("common", "rare", limit=1)) == ["best"]
    assert len(search("common", limit=5).candidates) == 5
    assert len(search("common", limit=20_000).candidates) == 21
    assert search("common", limit=0, vector=unit(1)) == Found([], 21, {"common": 21})


def test_a_query_may_have_thousands_of_terms(index, search):
    add(index, entry("first", "t0"), entry("last", "t1999"))
    found = search(*(f"t{n}" for n in range(2000)))
    assert refs(found) == ["first", "last"]
    assert (len(found.frequencies), sum(found.frequencies.values())) == (2000, 2)


def test_similarity_is_the_cosine(index, search):
    vectors = {"same": unit(1), "near": unit(3, 4), "across": unit(0, 1), "opposite": unit(-1)}
    add(index, *(entry(ref, vector=vector) for ref, vector in vectors.items()), entry("without"))
    expected = {"same": 1, "near": 0.6, "across": 0, "opposite": -1}
    assert similarities(search(vector=unit(1))) == pytest.approx(expected, abs=1e-5)


def test_the_nearest_of_many_full_size_vectors_are_found(index, search):
    chance = random.Random(1)
    query, *vectors = (unit(*(chance.gauss() for _ in range(384)), dimensions=384) for _ in range(121))
    add(index, *(entry(str(n), vector=vector) for n, vector in enumerate(vectors)))
    cosines = {
        str(n): sum(a * b for a, b in zip(*(struct.unpack("<384f", v) for v in (query, vector)), strict=True))
        for n, vector in enumerate(vectors)
    }
    best = {ref: cosines[ref] for ref in sorted(cosines, key=cosines.get)[-5:]}
    assert similarities(search(vector=query, limit=5)) == pytest.approx(best, abs=1e-4)


def test_keywords_and_vectors_each_bring_their_own_candidates(index, search):
    add(index, entry("both", "key", unit(1)), entry("near", "pot", unit(4, 3)), entry("far", "key", unit(-1)))
    found = search("key", vector=unit(1), limit=2)
    assert refs(found) == ["both", "far", "near"]
    assert similarities(found) == pytest.approx({"both": 1, "near": 0.8, "far": None}, abs=1e-5)


def test_kinds_filter_before_the_limit_and_leave_the_statistics_alone(index, search):
    add(index, *(entry(f"m{n}", "key", unit(1), kind="message") for n in range(5)))
    add(index, entry("note", "key of many words", unit(1, 1), kind="note"))
    found = search("key", kinds=["note", "document"], limit=1)
    assert (refs(found), found.entries, found.frequencies) == (["note"], 6, {"key": 6})
    assert refs(search(vector=unit(1), kinds=["note"], limit=1)) == ["note"]
    assert refs(search("key", vector=unit(1), kinds=["document"])) == []


def test_spaces_share_nothing(indexes, index, search):
    other = indexes[0].index("ada-2")
    add(index, entry("0", "dentist berg", unit(1, 1)))
    add(other, *(entry(str(n), "dentist lund", unit(1)) for n in range(5)))
    found = search("dentist", "lund", vector=unit(1), limit=1)
    assert found.candidates == [("0", 0, "dentist berg", pytest.approx(math.sqrt(0.5), abs=1e-5))]
    assert (found.entries, found.frequencies) == (1, {"dentist": 1, "lund": 0})
    other.replace(["0"], [], None)
    assert (search().entries, search(space="ada-2").entries) == (1, 4)


def test_replace_leaves_only_the_new_entries_of_those_refs(index, search):
    add(index, *parts("shrinks", 3), *parts("goes", 2), *parts("grows", 1), *parts("stays", 1))
    assert len(search(vector=unit(1)).candidates) == 7
    index.replace(["shrinks", "goes", "grows"], [entry("shrinks", "new", part=7), *parts("grows", 2)], MODEL)
    found = search("word", "new", vector=unit(1))
    assert sorted(c[:2] for c in found.candidates) == [
        ("grows", 0),
        ("grows", 1),
        ("shrinks", 7),
        ("stays", 0),
    ]
    assert (found.entries, found.frequencies) == (4, {"word": 3, "new": 1})
    assert similarities(found)["shrinks"] is None


def test_replace_removes_entries_that_search_has_yet_to_see(index, search):
    add(index, *parts("note", 250), *parts("erased", 3))
    add(index, *parts("note", 2))
    index.replace(["erased"], [], None)
    assert refs(search("word")) == ["note", "note"]


def test_a_repeated_replace_adds_nothing(index, search):
    add(index, *parts("a", 2))
    index.replace([], parts("a", 2), MODEL)
    assert search().entries == 2


def test_vectors_of_different_models_or_sizes_are_never_compared(index, search):
    small, large = unit(1, dimensions=384), unit(1, dimensions=1024)
    add(index, entry("old", vector=small), entry("moves", vector=small))
    assert similarities(search("word", vector=large, embedder="new")) == {"old": None, "moves": None}
    add(index, entry("moves", vector=large), embedder="new")
    add(index, entry("resized", vector=large))
    add(index, entry("twin", vector=small), embedder="twin")
    add(index, entry("unnamed", vector=small), embedder=None)
    assert refs(search(vector=small)) == ["old"]
    assert refs(search(vector=large)) == ["resized"]
    assert refs(search(vector=large, embedder="new")) == ["moves"]
    assert refs(search(vector=small, embedder=None)) == []
    assert len(search("word").candidates) == 5


def test_clear_removes_all_of_one_space_however_recent(indexes, index, search):
    add(indexes[0].index("bo"), entry("theirs"))
    add(index, *parts("long", 1100))
    index.clear()
    assert search("word", vector=unit(1)) == Found([], 0, {"word": 0})
    assert refs(search("word", space="bo")) == ["theirs"]
    add(index, *parts("long", 1))
    assert refs(search(vector=unit(1))) == ["long"]


def test_concurrent_first_writers_all_succeed(index, search):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: add(index, *parts(str(n), 2)), range(8)))
    assert len(search(vector=unit(1), limit=100).candidates) == 16
