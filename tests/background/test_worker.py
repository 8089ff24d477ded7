"""One worker for many spaces."""

from mia.background import worker
from mia.memory.spaces.space import SPACE
from mia.stores.jobs import Lane
from mia.stores.ports import Put
from tests.support.waiting import eventually


def test_a_damaged_space_holds_up_no_other_and_idle_ones_are_not_opened(home, monkeypatch, caplog):
    monkeypatch.setattr(worker, "_POLL_SECONDS", 0.01)
    damaged, sound = [f"bad-{n}" for n in range(5)], [f"app-{n}" for n in range(5)]
    home.runtime("idle")
    for name in (*damaged, *sound):
        home.mia(name).add_fact("Ada", "city", "Oslo")
    for name in damaged:
        home.stores.table(name).write([Put(SPACE.key("space"), "1:[")])
    opened = set()

    def background(space):
        opened.add(space)
        return home.background(space)

    with worker.Worker(home.stores, background):
        eventually(lambda: not any(home.runtime(name).memory.jobs.first(Lane.INDEX, 1) for name in sound))
    assert "idle" not in opened
    assert "is damaged" in caplog.text
