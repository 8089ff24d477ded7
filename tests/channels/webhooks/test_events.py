"""Which events there are, and what they hold."""

import json
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest
from standardwebhooks import Webhook

from mia.agent.turn.records import ERASED_REPLY
from mia.channels.webhooks.letters import dead_letters
from mia.erasure.eraser import Eraser
from mia.erasure.job import begin, finish
from mia.erasure.plan import Target
from mia.errors import InvalidInput, Unavailable
from mia.stores.jobs import Lane
from mia.stores.local.table import SqliteTable
from mia.stores.outbox import MOST_DESTINATIONS
from mia.turns import ChatRequest, begin_turn
from tests.support.loopback import Answer


def changes(receiver):
    return [
        [(fact["value"], fact["current"]) for fact in each["data"]["facts"]] for each in receiver.verified()
    ]


def test_the_reference_library_verifies_a_turn_and_its_fact(mia, listen, deliver, home_stores):
    receiver = listen()
    turn = mia.chat("My café is Zoë's")
    mia.catch_up()
    assert deliver() == []
    fact, completed = receiver.verified()
    assert (fact["type"], completed["type"]) == ("fact.changed", "turn.completed")
    assert fact["data"] == {
        "space": "default",
        "facts": [mia.facts()[0].model_dump(mode="json")],
        "erased": [],
    }
    assert completed["data"] == {"space": "default", "turn": turn.model_dump(mode="json")}
    assert fact["timestamp"] < completed["timestamp"]
    assert len(set(receiver.ids())) == 2
    assert {(each.path, each.headers["content-type"]) for each in receiver.received} == {
        ("/hook?from=mia", "application/json")
    }


def test_a_turn_that_runs_out_of_time_is_announced_as_failed(home, mia, listen, deliver, advance):
    receiver = listen()
    ref = begin_turn(home.runtime("default"), "ilse", ChatRequest(message="Hello"))
    advance(home.settings.turn_seconds + 60)
    mia.catch_up()
    deliver()
    (event,) = [json.loads(each.body) for each in receiver.received]
    assert (event["type"], event["data"]["turn"]["id"]) == ("turn.failed", ref.turn)


def test_a_destination_gets_only_its_own_events_of_its_own_space(mia, listen, deliver):
    turns, facts, elsewhere = listen("turn.completed"), listen("fact.changed"), listen(space="other")
    mia.chat("My bank is Orvel")
    assert deliver() == deliver("other") == []
    assert [[event["type"] for event in each.verified()] for each in (turns, facts, elsewhere)] == [
        ["turn.completed"],
        ["fact.changed"],
        [],
    ]


def test_a_change_names_the_fact_that_it_ended_and_a_repeat_is_no_change(mia, listen, deliver):
    receiver = listen()
    for value in ("Orvel", "Orvel", "Tindra"):
        mia.add_fact("me", "bank", value)
        deliver()
    assert changes(receiver) == [[("Orvel", True)], [("Tindra", True), ("Orvel", False)]]


@pytest.mark.slow
def test_the_largest_change_fits_with_the_most_destinations(mia, listen, deliver):
    for number in range(120):
        mia.add_fact("shop", "item", f"item {number}", many=True)
    receivers = [listen() for _ in range(MOST_DESTINATIONS)]
    with pytest.raises(InvalidInput, match="10 destinations at most"):
        listen()
    mia.add_fact("shop", "item", "nothing", many=False)
    deliver()
    assert {(len(facts), facts[0]) for each in receivers for facts in changes(each)} == {
        (100, ("nothing", True))
    }


@pytest.mark.parametrize("event", ["fact.changed", "turn.completed"])
def test_a_change_is_not_stored_without_its_event(mia, memory, listen, monkeypatch, event):
    listen(event)
    write = SqliteTable.write

    def failing(table, writes):
        if any(event in getattr(each, "body", "") and Lane.of(each.key.partition) for each in writes):
            raise Unavailable("The disk is full.")
        write(table, writes)

    monkeypatch.setattr(SqliteTable, "write", failing)
    if event == "fact.changed":
        with pytest.raises(Unavailable):
            mia.add_fact("me", "bank", "Orvel")
        assert mia.facts() == []
    else:
        with suppress(Unavailable):
            mia.chat("Hello", conversation_id="c")
        assert mia.turn(memory.messages.conversation("c").record.last_turn).status != "completed"


@pytest.mark.slow
def test_erased_text_is_neither_kept_nor_sent(mia, memory, listen, deliver, advance, tmp_path):
    waiting, gone = listen(), listen()
    waiting.answers, gone.usual = [Answer({}, 503)], Answer({}, 410)
    mia.chat("Tove's nickname is Zorblet")
    assert "Zorblet" in mia.chat("What is Tove's nickname?").response
    assert len(deliver()) == len(dead_letters(memory.table)) == 3
    (fact,) = mia.facts()
    mia.forget(fact.id)
    files = [each for each in (tmp_path / "home").rglob("*") if each.is_file()]
    assert files
    assert [each for each in files if b"zorblet" in each.read_bytes().lower()] == []

    waiting.received.clear()
    advance(70)
    assert deliver() == []
    assert not any(b"zorblet" in each.body.lower() for each in waiting.received)
    told = [each["data"] for each in waiting.verified()]
    assert [each["turn"]["response"] for each in told if "turn" in each] == [ERASED_REPLY] * 2
    assert [(each["facts"], each["erased"]) for each in told if "facts" in each] == [([], [fact.id])] * 2


def test_nothing_is_sent_while_an_erasure_is_under_way(mia, memory, listen, deliver, advance):
    receiver = listen()
    fact = mia.add_fact("Tove", "nickname", "Zorblet")
    target = Target("facts", [fact.id])
    erasure = begin(memory, target, Eraser(memory).look(target)[0])
    assert [job.attempts for job in deliver()] == [0]
    assert receiver.received == []
    finish(erasure, None)
    advance(6)
    assert deliver() == []
    assert changes(receiver) == [[], []]


def test_a_wipe_drops_the_events_and_keeps_the_registrations(mia, registry, listen, deliver, home_stores):
    receiver, source = listen(), registry.add_source("default", "helpdesk")
    mia.add_fact("me", "bank", "Orvel")
    mia.forget_all()
    mia.add_fact("me", "bank", "Tindra")
    assert deliver() == []
    assert changes(receiver) == [[("Tindra", True)]]
    assert registry.sources() == [source]


def test_both_secrets_sign_during_a_rotation(mia, registry, listen, deliver, advance):
    receiver = listen()
    old, receiver.secret = (
        receiver.secret,
        registry.rotate(registry.find(receiver.id), timedelta(seconds=100)),
    )
    mia.add_fact("me", "bank", "Orvel")
    deliver()
    advance(101)
    mia.add_fact("me", "cat", "Pim")
    deliver()
    during, after = receiver.received
    assert len(receiver.verified()) == 2
    assert Webhook(old).verify(during.body, during.headers)
    assert len(after.headers["webhook-signature"].split()) == 1


def test_a_turn_pays_only_for_the_events_that_it_makes(home, listen, monkeypatch):
    """Announcing takes no call of its own, and a space with no destination touches no webhook record."""
    calls, partitions = Counter(), Counter()

    def count(name):
        original = getattr(SqliteTable, name)

        def counted(table, first, *more, **options):
            first = first if name == "range" else list(first)
            keys = [] if name == "range" else [getattr(each, "key", each) for each in first]
            calls.update([name])
            partitions.update([first] if name == "range" else [key.partition for key in keys])
            return original(table, first, *more, **options)

        monkeypatch.setattr(SqliteTable, name, counted)

    def cost(space):
        mia = home.mia(space)
        mia.chat("My bank is Orvel")
        calls.clear()
        partitions.clear()
        mia.chat("My cat is Pim")
        return dict(calls), {name: n for name, n in partitions.items() if "webhook" in name}

    listen(space="heard")
    for name in ("get", "range", "write"):
        count(name)
    calls_alone, records_alone = cost("alone")
    assert records_alone == {}
    assert cost("heard") == (calls_alone, {"pending/webhook": 2})
