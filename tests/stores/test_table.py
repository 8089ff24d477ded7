from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest

from mia.errors import InvalidInput
from mia.stores.ports import (
    ABSENT,
    MAX_BODY_BYTES,
    MAX_PARTITION_BYTES,
    MAX_SORT_BYTES,
    MAX_WRITES,
    SYSTEM_SPACE,
    Check,
    Conflict,
    Delete,
    Item,
    Key,
    Put,
)

A, B, C = (Key("facts", sort) for sort in "abc")
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def table(stores):
    return stores.table("ada")


def bodies(table, *keys):
    return {key: item.body for key, item in table.get(keys).items()}


def sorts(items):
    return [item.key.sort for item in items]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("key", "body"),
    [(A, "plain"), (A, ""), (Key("谈话#1", "ключ/🔑 #%_"), "備用 \x00 🙂\r\n"), (Key("", "a"), "unnamed")],
)
def test_an_item_reads_back_as_written(table, key, body):
    put = Put(key, body)
    table.write([put])
    assert table.get([key]) == {key: Item(key, body, put.version)}
    assert table.range(key.partition) == [Item(key, body, put.version)]


@pytest.mark.slow
def test_get_takes_any_number_of_keys_repeated_or_missing(table):
    keys = [Key(f"p{n % 3}", str(n)) for n in range(230)]
    for key in keys[::2]:
        table.write([Put(key, key.sort)])
    assert list(table.get(iter(keys * 2))) == keys[::2]
    assert table.get([]) == {}


@pytest.mark.slow
def test_get_reads_more_than_fits_in_one_response(table):
    keys = [Key("large", str(n)) for n in range(46)]
    for key in keys:
        table.write([Put(key, "x" * MAX_BODY_BYTES)])
    assert list(table.get(keys)) == keys


def test_spaces_share_nothing(stores):
    spaces = ["a", "a-b", "a_b", SYSTEM_SPACE]
    for space in spaces:
        stores.table(space).write([Put(A, space, expect=ABSENT)])
    stores.table("a").write([Delete(A)])
    assert stores.table("a").range("facts") == []
    for space in spaces[1:]:
        assert [item.body for item in stores.table(space).range("facts")] == [space]
        assert bodies(stores.table(space), A) == {A: space}


@pytest.mark.sampled
@pytest.mark.parametrize("space", ["", "a#b", "a/b", "..", "Ada", "_other", "a" * 65, "ada\n"])
def test_a_malformed_space_gets_no_handle(stores, space):
    for handle in (stores.table, stores.files, stores.index):
        with pytest.raises(InvalidInput, match="space's name"):
            handle(space)


@pytest.mark.parametrize("others", [[], [Put(C, "other")]], ids=["alone", "in a transaction"])
class TestConditions:
    def test_conditions_that_hold(self, table, others):
        first, second = Put(A, "1", expect=ABSENT), Put(A, "2")
        table.write([first, *others])
        table.write([Check(A, first.version), *others])
        table.write([Put(A, "2", expect=first.version, version=second.version), *others])
        table.write([Check(B, ABSENT), *others])
        table.write([Delete(B, expect=ABSENT), *others])
        assert bodies(table, A, B) == {A: "2"}
        table.write([Delete(A, expect=second.version), *others])
        table.write([Delete(A), *others])
        assert bodies(table, A, B) == {}

    def test_a_failed_condition_writes_nothing(self, table, others):
        table.write([Put(A, "kept", version="v1")])
        for key, expect in [(A, ABSENT), (A, "v0"), (B, "v1")]:
            for write in (Put(key, "lost", expect), Delete(key, expect), Check(key, expect)):
                with pytest.raises(Conflict):
                    table.write([*others, write])
        assert bodies(table, A, B, C) == {A: "kept"}

    def test_a_write_that_the_caller_repeats_conflicts(self, table, others):
        writes = [Put(A, "once", expect=ABSENT), *others]
        table.write(writes)
        with pytest.raises(Conflict):
            table.write(writes)


def test_a_transaction_spans_partitions_and_kinds_of_write(table):
    elsewhere = Key("messages", "a")
    table.write([Put(A, "a", version="v1"), Put(B, "b")])
    table.write([Check(A, "v1"), Delete(B), Put(elsewhere, "new")])
    table.write([])
    assert bodies(table, A, B, elsewhere) == {A: "a", elsewhere: "new"}


@pytest.mark.slow
def test_range_agrees_with_byte_order_for_every_bound(table):
    # U+FF5E comes before the emoji in UTF-8, and after it in UTF-16.
    stored = ["B", "a", "a%", "a/1", "a/10", "a/2", "a/\U0010ffffz", "a0", "b", "é", "～", "🙂"]
    table.write([Put(Key("p", sort), "") for sort in reversed(stored)] + [Put(Key("p2", "a"), "")])
    for prefix in ["", "a", "a/", "a%", "é", "none"]:
        within = [sort for sort in stored if sort.startswith(prefix)]
        assert sorts(table.range("p", prefix)) == within
        assert sorts(table.range("p", prefix, reverse=True, limit=2)) == within[::-1][:2]
        for after in ["", "A", "a", "a/", "a/1", "a/15", "b", "🙃"]:
            later, earlier = [s for s in within if s > after], [s for s in within[::-1] if s < after]
            assert sorts(table.range("p", prefix, after=after)) == later
            assert sorts(table.range("p", prefix, after=after, reverse=True)) == earlier
    assert table.range("p", limit=0) == []


def test_range_goes_on_past_a_megabyte(table):
    stored = list("abcdefghi")
    table.write([Put(Key("p", sort), "x" * 300_000) for sort in stored])
    assert sorts(table.range("p")) == stored
    assert sorts(table.range("p", limit=7)) == stored[:7]
    assert sorts(table.range("p", after="h", limit=6, reverse=True)) == list("gfedcb")


def test_the_largest_writes_are_taken(stores):
    table = stores.table("s" * 64)
    key = Key("p" * MAX_PARTITION_BYTES, "é" * (MAX_SORT_BYTES // 2))
    table.write([Put(key, "é" * (MAX_BODY_BYTES // 2), due=NOON)])
    table.write([Put(Key("p", str(n)), "") for n in range(MAX_WRITES)])
    assert list(table.get([key])) == [key]
    assert len(table.range("p")) == MAX_WRITES


def test_writes_past_the_limits_are_refused(table):
    for writes in (
        [Put(A, "é" * (MAX_BODY_BYTES // 2 + 1))],
        [Put(Key("facts", str(n)), "x" * MAX_BODY_BYTES) for n in range(11)],
    ):
        with pytest.raises(InvalidInput, match="too large"):
            table.write(writes)
    for writes in ([Put(A, ""), Delete(A)], [Put(Key("facts", str(n)), "") for n in range(MAX_WRITES + 1)]):
        with pytest.raises(ValueError, match="at most"):
            table.write(writes)
    assert table.range("facts") == []


def test_a_key_that_cannot_exist_is_not_written_or_found(table):
    for key in (Key("p", ""), Key("p", "é" * 513), Key("p" * 3000, "a")):
        with pytest.raises(InvalidInput, match="empty or too long"):
            table.write([Put(key, "")])
        assert table.get([key]) == {}
        assert table.range(key.partition, key.sort) == []


@pytest.mark.slow
def test_concurrent_writers_lose_no_update(table):
    table.write([Put(A, "0")])

    def count(writer):
        while True:
            item = table.get([A])[A]
            receipt = [Put(Key("receipts", str(writer)), "")] if writer % 2 else []
            with suppress(Conflict):
                return table.write([Put(A, str(int(item.body) + 1), expect=item.version), *receipt])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(count, range(24)))
    assert bodies(table, A) == {A: "24"}
    assert len(table.range("receipts")) == 12


def test_due_names_the_partitions_whose_time_has_come(stores):
    moment = timedelta(milliseconds=1)
    stores.table("ada").write([Put(Key(f"work#{n}", "a"), "", due=NOON) for n in range(30)])
    stores.table("bo").write([Put(A, "", due=NOON + moment), Put(Key("never", "a"), "")])
    of_ada = {("ada", f"work#{n}") for n in range(30)}
    assert stores.due(NOON - moment) == set()
    assert stores.due(NOON) == of_ada
    assert stores.due(NOON + moment) == of_ada | {("bo", "facts")}


def test_an_item_stops_being_due_when_deleted_postponed_or_rewritten(stores, table):
    table.write([Put(key, "", due=NOON) for key in (A, B, C)])
    table.write([Delete(A), Put(B, "", due=NOON + timedelta(hours=1)), Put(C, "")])
    assert stores.due(NOON) == set()
