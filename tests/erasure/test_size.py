"""What an erasure costs, and that the space stays open meanwhile."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.erasure import Meter, fill_slot, reads_for_one_fact
from tests.erasure.helpers import history


@pytest.mark.slow
def test_one_fact_reads_as_much_in_a_larger_space(tmp_path):
    small, large = (reads_for_one_fact(tmp_path / str(size), size)["KB read"] for size in (10, 100))
    assert large < 1.1 * small


@pytest.mark.slow
def test_a_long_slot_takes_linear_work(home):
    def work(values):
        mia = home.mia(f"s{values}")
        last = fill_slot(mia, values)
        with Meter() as meter:
            assert mia.forget(last.id).removed.facts == values
        assert history(mia) == {}
        return meter.bytes

    assert work(600) < 4.4 * work(150)


@pytest.mark.slow
def test_two_clients_are_served_while_a_long_slot_goes(home, mia, holding):
    mia.add_fact("Ilse", "bank", "Orvel")
    last, done = fill_slot(mia, 1000), threading.Event()
    mia.catch_up()

    def ask(client):
        answers = []
        while not (answers and done.is_set()):
            answers.append([each.value for each in client.facts("Ilse", "bank")])
            client.facts("Ilse")
            client.search("Ilse weight")
        return answers

    with ThreadPoolExecutor(2) as pool:
        clients = [pool.submit(ask, home.mia("default")) for _ in range(2)]
        try:
            assert mia.forget(last.id).status == "gone"
        finally:
            done.set()
    assert all(answer == ["Orvel"] for each in clients for answer in each.result())
    assert (history(mia), holding("kilos")) == ({"Orvel": True}, [])


@pytest.mark.slow
def test_a_space_that_the_first_release_closed_for_good_opens(released, make_home, holding):
    stuck = released("""
        from mia.agent.erasure.job import begin, resume
        from mia.memory.erasure.finding import Target
        from mia.memory.facts import Assertion, Source
        from mia.memory.ledger import ASSERTIONS, FACTS, SLOTS, Slot

        mia.add_fact("Ilse", "bank", "Orvel")
        start, ledger = datetime(2020, 1, 1, tzinfo=UTC), memory.ledger
        sources = (Source(id=str(n), speaker="ilse", at=start + timedelta(hours=n)) for n in range(6000))
        weight = {"subject": "Ilse", "attribute": "weight"}
        stated = [Assertion(**weight, value=f"{each.id} kilos", source=each) for each in sources]
        # Its appends take quadratic time, so the slot is written as they would leave it.
        slot = ledger.slot_id("Ilse", "weight")
        rows = ledger.rows(slot, stated)
        writes = [FACTS.put(*each) for each in rows.items()]
        writes += (ASSERTIONS.put(ledger._assertion_id(each), each) for each in stated)
        writes.append(SLOTS.put(slot, Slot(erased=dict.fromkeys(list(rows)[:5840], clock.now()))))
        for first in range(0, len(writes), 90):
            memory.table.write(writes[first : first + 90])
        try:
            resume(memory, begin(memory, Target("facts", [ledger.fact_id("Ilse", "weight", "5999 kilos")])))
        except Exception as error:
            answer = str(error)
    """)
    assert "too large" in stuck
    mia = make_home().mia("default")
    assert [each.value for each in mia.facts("Ilse", "bank")] == ["Orvel"]
    mia.catch_up()
    assert (history(mia), holding("kilos")) == ({"Orvel": True}, [])
