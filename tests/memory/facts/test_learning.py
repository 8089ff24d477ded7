"""From what a model proposes to what then holds. Everything here is said on Friday 25 December 2026."""

from datetime import UTC, datetime

import pytest

from mia.llm.proposals import Proposal
from mia.memory.conversations.messages import Message
from mia.memory.facts.learning import candidate, record
from tests.support.homes import fact, values

SAID = datetime(2026, 12, 25, 12, tzinfo=UTC)


@pytest.fixture
def learn(memory):
    def learn(text, attribute, value, at=SAID, **more):
        message = Message(id=text, conversation_id="c", speaker="user", role="user", text=text, at=at)
        proposal = Proposal(**fact(attribute, value, text, **more))
        proposed = candidate(proposal, message, UTC, memory.ledger)
        record(memory.ledger, proposed)
        return proposed.assertion

    return learn


@pytest.mark.parametrize(
    ("text", "value", "times", "since", "until"),
    [
        ("I lived in Oslo in 2015", "Oslo", {"since": "2015", "until": "2015"}, "2015-01-01", "2016-01-01"),
        ("I used to live in Oslo", "Oslo", {"until": "now"}, None, "2026-12-25"),
        ("I lived in Oslo until March", "Oslo", {"until": "March"}, None, "2026-04-01"),
        ("I'm in Rome until March", "Rome", {"until": "March"}, None, "2027-04-01"),
        ("I'm in Rome until Monday", "Rome", {"until": "Monday"}, None, "2026-12-29"),
        ("I'm moving to Berlin in March", "Berlin", {"since": "March"}, "2027-03-01", None),
        ("I'm moving to Berlin next month", "Berlin", {"since": "2027-01"}, "2027-01-01", None),
        ("Bis Ende Mai bin ich in Rom", "Rom", {"until": "2027-05"}, None, "2027-06-01"),
        ("I'm in Rome until the thaw", "Rome", {"until": "the thaw"}, None, None),
        ("I'm in Rome from May", "Rome", {"since": "2027-05-01", "until": "2020"}, "2027-05-01", None),
        ("I'm in Rome for good", "Rome", {"until": "9999-12-31"}, None, None),
        ("I'm moving next week, but live in Oslo", "Oslo", {}, None, None),
        ("I've been in Graz since last summer", "Graz", {"since": "last summer"}, None, None),
        (
            "In Rome from tomorrow for a while",
            "Rome",
            {"since": "2026-12-26", "until": "2027-01-09"},
            "2026-12-26",
            "2027-01-10",
        ),
    ],
)
def test_when_a_fact_holds(learn, text, value, times, since, until):
    assertion = learn(text, "location", value, **times)
    assert [time and f"{time:%F}" for time in (assertion.valid_from, assertion.valid_until)] == [since, until]


def test_a_title_is_not_a_date(learn):
    assert learn("My favourite song is Yesterday", "favourite song", "Yesterday").value == "Yesterday"


@pytest.mark.parametrize(
    ("attribute", "held", "text", "proposed"),
    [
        ("employer", "Acme", "I quit my job", "Acme"),
        ("employer", "Acme Corp", "I no longer work at Acme", "Acme"),
        ("dog", "Rex", "My dog died", "Rex"),
        ("location", "Lisbon", "That's wrong, I don't live there", "Lisbon"),
    ],
)
def test_a_retraction_need_not_repeat_the_value(mia, learn, attribute, held, text, proposed):
    mia.add_fact("me", attribute, held, stated_at=datetime(2020, 1, 1, tzinfo=UTC))
    learn(text, attribute, proposed, at=datetime(2021, 1, 1, tzinfo=UTC), retract=True)
    assert (mia.facts(), values(mia.facts("me", history=True))) == ([], [held])


def test_a_retraction_that_does_not_name_the_value_is_read_again(mia, learn):
    mia.add_fact("me", "bank", "Orvel")
    assert learn("I don't understand this page", "bank", "Orvel", retract=True).inferred


@pytest.mark.parametrize(
    ("said", "holds"),
    [
        (["I like tea", "I hate tea"], [("dislikes", "tea")]),
        (["My bank is Orvel", "My bank is not Orvel, it is Tessary"], [("bank", "Tessary")]),
        (["My sister is Runa", "My sister is sick"], [("sister", "Runa")]),
        (["I live in Porto", "I moved to the window seat"], [("location", "Porto")]),
        (["I was born in Porto. I live in Porto, any tips?"], [("location", "Porto")]),
    ],
)
def test_what_the_patterns_make_of_a_second_remark(mia, said, holds):
    for text in said:
        assert mia.chat(text).verification.passed
    assert [(each.attribute, each.value) for each in mia.facts()] == holds
