from datetime import UTC, datetime

import pytest

from mia import clock


def day(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.fixture(autouse=True)
def june(monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: day(2024, 6, 12, 20))


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("time", "dish"),
    [
        ("yesterday", "soup"),
        ("last week", "pie"),
        ("last March", "stew"),
        ("in March 2023", "curry"),
        ("on 20 November", "rice"),
        ("in 2021", "tacos"),
    ],
)
def test_a_query_is_read_from_the_time_of_asking(tell, memory, time, dish):
    meals = {"soup": (2024, 6, 11), "pie": (2024, 6, 4), "stew": (2024, 3, 9), "curry": (2023, 3, 9)}
    for name, date in (meals | {"rice": (2022, 11, 20), "tacos": (2021, 1, 5)}).items():
        tell(f"Cooked {name}", at=day(*date))
    hits = memory.recall.search(f"What did I cook {time}?", asker="user").items
    assert hits[0].text == f"Cooked {dish}"
    assert [hit.close for hit in hits] == [True, *[False] * 5]


def test_a_message_is_read_from_when_it_was_said(tell, found):
    tell("Sat an exam yesterday", at=day(2024, 3, 1))
    tell("Sat one more exam yesterday", at=day(2024, 6, 12))
    assert found("exam on 29 February 2024")[0] == "Sat an exam yesterday"
    assert found("exam yesterday")[0] == "Sat one more exam yesterday"


def test_a_day_is_found_among_many_with_no_word_in_common(tell, memory):
    tell(*(f"They say {number}" for number in range(150)), conversation_id="old")
    tell("Fixed a gutter", at=day(2024, 6, 11))
    first = memory.recall.search("What did I say yesterday?", asker="user").items[0]
    assert (first.text, first.close) == ("Fixed a gutter", True)


def test_yesterday_is_in_the_askers_time_zone(mia, tell, found):
    tell("Cooked soup", at=day(2024, 6, 11, 3))
    tell("Cooked pie", at=day(2024, 6, 12, 3))
    assert found("What did I cook yesterday?")[0] == "Cooked soup"
    mia.add_fact("user", "time zone", "America/Los_Angeles")
    assert found("What did I cook yesterday?")[0] == "Cooked pie"


def test_a_question_about_the_past_gets_the_value_of_that_time(mia):
    mia.add_fact("user", "location", "Oslo", stated_at=day(2012, 1, 1))
    mia.add_fact("user", "location", "Porto", stated_at=day(2020, 1, 1))
    mia.catch_up()
    assert "Oslo" in mia.search("Where did I live in 2015?").items[0].text
    assert "Porto" in mia.search("Where do I live today?").items[0].text
    assert "Porto" in mia.search("Where did I live last year?").items[0].text


def test_a_note_still_answers_a_question_that_mentions_another_time(memory):
    memory.notes.write("Refunds", "An order is refunded within 30 days.", author="user", key="k")
    (hit,) = memory.recall.search("Is an order from last week refunded?", asker="user").items
    assert hit.close
