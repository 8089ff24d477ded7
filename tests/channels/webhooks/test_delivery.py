"""What becomes of an event when its destination fails."""

import threading
from contextlib import suppress
from datetime import timedelta
from email.utils import format_datetime

import pytest

from mia import clock
from mia.channels.webhooks import sender
from mia.channels.webhooks.job import LEASE
from mia.channels.webhooks.letters import dead_letters, redeliver
from mia.channels.webhooks.registry import DESTINATIONS
from mia.channels.webhooks.sender import BACKOFF_SECONDS, WAITS
from mia.errors import Unavailable
from mia.network import guarded
from tests.support.loopback import Answer
from tests.support.waiting import eventually
from tests.support.webhooks import OWN_SERVERS, stalling


def seconds_until(job):
    return (job.due - clock.now()).total_seconds()


def change(mia, times=1):
    for _ in range(times):
        mia.add_fact("shop", "item", f"item {len(mia.facts())}", many=True)


def test_retries_end_in_a_dead_letter_that_can_be_sent_again(
    home, mia, memory, listen, deliver, advance, home_stores
):
    receiver = listen()
    receiver.usual = Answer({}, 500)
    change(mia)
    for wait in WAITS:
        (job,) = deliver()
        assert wait - 4 < seconds_until(job) <= wait * 1.1
        assert job.error == f"Destination {receiver.id}: It answered 500."
        advance(wait * 1.1)
    assert deliver() == []
    (letter,) = dead_letters(memory.table)
    assert (letter.attempts, letter.error, receiver.ids()) == (10, "It answered 500.", [letter.id] * 10)
    assert "dead letter" in home.events[-1].text

    receiver.usual = Answer({})
    assert [redeliver(memory.table, [letter]) for _ in range(2)] == [1, 0]
    assert deliver() == dead_letters(memory.table) == []
    assert receiver.ids() == [letter.id] * 11
    stamps = [int(each.headers["webhook-timestamp"]) for each in receiver.received]
    assert stamps[-1] - stamps[0] >= sum(WAITS)


@pytest.mark.parametrize(
    ("status", "header", "wait"),
    [
        (429, "900", 900),
        (503, "date", 900),
        (500, "900", 900),
        (429, "soon", BACKOFF_SECONDS),
        (429, "1e9", WAITS[-1]),
    ],
)
def test_retry_after_holds_back_every_event_of_the_destination(
    mia, listen, deliver, advance, status, header, wait
):
    receiver = listen()
    date = format_datetime(clock.now() + timedelta(seconds=wait), usegmt=True)
    receiver.answers = [Answer({}, status, {"Retry-After": date if header == "date" else header})]
    change(mia, 2)
    deliver()
    advance(wait - 30)
    change(mia)
    assert len(deliver()) == 3
    assert len(receiver.received) == 1
    advance(31)
    assert deliver() == []
    assert len(receiver.received) == 4


def test_one_refused_event_does_not_hold_up_the_next(mia, listen, deliver):
    receiver = listen()
    receiver.answers = [Answer({}, 400)]
    change(mia, 3)
    assert len(deliver()) == 1
    assert len(set(receiver.ids())) == 3


def test_410_disables_the_destination(mia, memory, registry, listen, deliver):
    receiver = listen()
    receiver.answers = [Answer({}, 410)]
    change(mia, 2)
    assert deliver() == []
    change(mia)
    assert deliver() == []
    assert (len(receiver.received), len(dead_letters(memory.table))) == (1, 2)
    assert not registry.find(receiver.id).enabled


def test_a_hurried_backlog_tries_a_destination_that_is_down_only_once(mia, memory, listen, deliver):
    receiver = listen()
    receiver.usual = Answer({}, 503)
    change(mia, 3)
    deliver()
    memory.jobs.retry()
    assert [job.attempts for job in deliver()] == [2, 2, 2]
    assert len(receiver.received) == 2


def test_a_dead_address_is_tried_once_for_a_backlog(mia, registry, listen, deliver, own_port, connections):
    registry.add_destination(
        "default", f"http://{OWN_SERVERS}:{own_port.getsockname()[1]}", (), [OWN_SERVERS]
    )
    alive = listen()
    change(mia, 5)
    assert ["Connection refused" in job.error for job in deliver()] == [True] * 5
    assert (len(alive.received), len(connections)) == (5, 6)


def test_a_slow_address_holds_up_no_other(home, mia, listen, monkeypatch):
    monkeypatch.setattr(guarded, "TIMEOUT", 600)
    slow, beside, elsewhere = listen(), listen(), listen(space="other")
    with home.worker(), stalling(slow):
        change(mia, 2)
        eventually(lambda: slow.received and len(beside.received) == 2)
        change(mia)
        change(home.mia("other"))
        eventually(lambda: len(beside.received) == 3 and elsewhere.received)
        assert len(slow.received) == 1


@pytest.mark.slow
def test_workers_side_by_side_send_each_event_once_and_in_order(mia, listen, deliver):
    receiver = listen()
    change(mia, 20)
    workers = [threading.Thread(target=deliver) for _ in range(4)]
    for each in workers:
        each.start()
    for each in workers:
        each.join()
    sent = [each["data"]["facts"][0]["value"] for each in receiver.verified()]
    assert sent == [f"item {number}" for number in range(20)]


def test_a_worker_that_died_is_replaced_when_its_lease_ends(mia, registry, listen, deliver, advance):
    receiver = listen()
    registry.change(DESTINATIONS, receiver.id, lambda _: {"busy_until": clock.now() + LEASE})
    change(mia)
    assert [job.attempts for job in deliver()] == [0]
    advance(LEASE.total_seconds())
    assert deliver() == []
    assert len(receiver.received) == 1


def test_a_fault_of_our_own_keeps_the_event(home, mia, listen, deliver, advance, monkeypatch):
    def fail(memory, event):
        raise Unavailable("The table is down.")

    receiver = listen()
    change(mia)
    with monkeypatch.context() as patch:
        patch.setattr(sender, "payload", fail)
        assert [job.error for job in deliver()] == ["The table is down."]
    assert "is kept" in home.events[-1].text
    advance(11)
    assert deliver() == []
    assert len(receiver.verified()) == 1


@pytest.mark.parametrize(
    ("beginning", "cause"), [(b"HTTP/1.1 200 OK\r\nX: ", "within 0.5 s"), (b"Zorblet\r\n", "was not HTTP")]
)
def test_an_answer_that_trickles_or_is_not_http_fails(
    mia, registry, deliver, own_port, monkeypatch, beginning, cause
):
    def trickle():
        with own_port.accept()[0] as connection, suppress(ConnectionError):
            connection.sendall(beginning)
            while not done.wait(0.05):
                connection.sendall(b"x")

    monkeypatch.setattr(guarded, "TIMEOUT", 0.5)
    registry.add_destination(
        "default", f"http://{OWN_SERVERS}:{own_port.getsockname()[1]}", (), [OWN_SERVERS]
    )
    change(mia)
    own_port.listen()
    done = threading.Event()
    threading.Thread(target=trickle, daemon=True).start()
    (job,) = deliver()
    done.set()
    assert cause in job.error
    assert "Zorblet" not in job.error
