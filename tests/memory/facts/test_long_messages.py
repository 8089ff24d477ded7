"""A message with many statements costs as much for each as a short one."""

import pytest

from mia.agent.extraction import extract
from mia.erasure import job
from mia.language.quotes import find
from mia.llm.offline.statements import propose
from mia.memory.facts import learning
from mia.stores.local.table import SqliteTable

pytestmark = pytest.mark.slow


def say(mia, count, conversation="c"):
    text = " ".join(f"The shed{number} is green." for number in range(count))
    mia.add_messages([{"conversation_id": conversation, "speaker": "user", "text": text}])


def test_the_message_is_parsed_and_its_claims_are_written_once(mia, monkeypatch):
    parsed, claims, clauses, write = [], [], learning.clauses, SqliteTable.write
    monkeypatch.setattr(learning, "clauses", lambda text: parsed.append(text) or clauses(text))

    def counted(table, writes):
        claims.extend(each for each in writes if "claims" in each.key.partition and hasattr(each, "body"))
        write(table, writes)

    monkeypatch.setattr(SqliteTable, "write", counted)
    say(mia, 120)
    mia.catch_up()
    assert (len(mia.facts()), len(parsed), len(claims)) == (120, 1, 1)


def test_an_erasure_that_is_planned_midway_takes_the_facts_learned_after_its_plan(mia, memory, monkeypatch):
    say(mia, 60)
    record, removal, rest = extract.record, job._removal, []

    def hold_back(ledger, accepted):
        return (
            rest.append((ledger, accepted))
            if accepted.assertion.subject != "shed0"
            else record(ledger, accepted)
        )

    def learn_the_rest(*arguments):
        while rest:
            record(*rest.pop())
        return removal(*arguments)

    monkeypatch.setattr(extract, "record", hold_back)
    mia.catch_up()
    assert len(rest) == 59
    monkeypatch.setattr(job, "_removal", learn_the_rest)
    mia.forget_conversation("c")
    assert not rest
    assert mia.facts(history=True) == []


@pytest.mark.parametrize(
    ("words", "text", "found"),
    [
        ("it's “on”", 'Yes,  IT’S\n  "on" now', 'IT’S\n  "on'),
        ("x=1", "x=1, x=11, x=1.5, ax=1", "x=1"),
        ("οδός", "İ ß ΟΔΌΣ 5", "ΟΔΌΣ"),
        ("5", "1.5 and 55", None),
    ],
)
def test_a_quote_is_found_at_its_own_place(words, text, found):
    assert find(words, text) == (found and (text.index(found), text.index(found) + len(found)))


def test_the_patterns_take_a_slots_last_hundred_statements_from_one_message():
    found = propose("My bank is Orvel. " + " ".join(f"My code is A{number}." for number in range(130)))
    assert [each.value for each in found] == ["Orvel", *(f"A{number}" for number in range(30, 130))]
