"""Round trips to the Table, and bytes read, for today's code beside the first release's. Nothing is timed.

Reads that overlap count as one round trip, and a read of over 100 keys as one for each 100, as on DynamoDB.
This file also runs on the first release's code, so it imports little that has moved since.
"""

import argparse
import json
import logging
import math
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi.testclient import TestClient

from benchmarks import report
from mia import clock, service
from mia.access import Keys
from mia.agent import loop
from mia.channels.http import create_app
from mia.factory import Home, build_home
from mia.settings import load_settings
from mia.stores.local import LocalStores

RELEASED = "e9af29a"
SPACE, USER = "default", "ilse"
_PASSED = {"problems": [], "admission": "", "used": [], "unstored": False}
Figures = dict[str, float]


class CountedStores(LocalStores):
    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self.trips = self.bytes = self.rewrites = 0

    def start(self, read: Callable[[], Any]) -> Callable[[], Any]:
        """Counts as if the read ran on a thread: whoever takes its result has waited for its trips."""
        before, result = self.trips, read()
        after, self.trips = self.trips, before

        def wait() -> Any:
            self.trips = max(self.trips, after)
            return result

        return wait

    def table(self, space: str) -> Any:
        return _CountedTable(super().table(space), self)

    def files(self, space: str) -> Any:
        files: Any = super().files(space)
        put = files.put

        def counted(path: str, *arguments: Any) -> Any:
            self.rewrites += path == "learned_facts.md"
            return put(path, *arguments)

        files.put = counted
        return files

    def cost(self, work: Callable[[], object]) -> Figures:
        self.trips = self.bytes = 0
        work()
        return {"round trips": self.trips, "KB": round(self.bytes / 1000)}


class _CountedTable:
    def __init__(self, table: Any, counts: CountedStores) -> None:
        self._table, self._counts = table, counts

    def get(self, keys: Iterable[Any]) -> Any:
        found = self._table.get(wanted := list(dict.fromkeys(keys)))
        self._count(math.ceil(len(wanted) / 100), found.values())
        return found

    def range(self, partition: str, prefix: str = "", **bounds: Any) -> Any:
        found = self._table.range(partition, prefix, **bounds)
        self._count(1, found)
        return found

    def write(self, writes: Sequence[Any]) -> None:
        self._count(1, [])
        self._table.write(writes)

    def _count(self, trips: int, items: Iterable[Any]) -> None:
        # Drafts are stored by a thread of their own, while the model answers.
        if not threading.current_thread().name.endswith("(_run)"):
            self._counts.trips += trips
            self._counts.bytes += sum(len(f"{item.key.sort}{item.body}".encode()) for item in items)


def add_facts(home: Home, numbers: range) -> None:
    """One in four is about the asker, and the others about customers, with 15 to each."""
    mia = home.mia(SPACE, USER)
    for number in numbers:
        mia.add_fact(f"Customer {number // 20}" if number % 4 else "me", f"thing {number}", f"value {number}")
    mia.catch_up()


def ask(home: Home, text: str, conversation: str) -> None:
    """As the deployed functions run a turn: the request and each step open the space anew."""
    module: Any = getattr(service, "turns", service)
    mia = home.mia(SPACE, USER)
    request = module.ChatRequest(message=text, conversation_id=conversation)
    getattr(mia, "_wait_until_open", lambda: None)()  # which the first release does in `_runtime`
    ref = module.begin_turn(mia._runtime, USER, request)
    while ref.goal != "end":
        ref = vars(loop)["run_goal"](home.runtime(SPACE), ref)
    turn = mia.turn(ref.turn)
    assert (turn.status, turn.steps) == ("completed", ["recall", "think", "verify", "reply"]), turn


def question(home: Home, stores: CountedStores, conversation: str) -> Figures:
    ask(home, "Hello", conversation)
    home.mia(SPACE, USER).catch_up()
    return stores.cost(lambda: ask(home, "What is thing 61 of Customer 3?", conversation))


def hundred_conversations(home: Home, stores: CountedStores) -> Figures:
    messages = [{"conversation_id": f"ticket-{n}", "speaker": USER, "text": "Hello"} for n in range(100)]
    home.mia("tickets", USER).add_messages([{**messages[0], "conversation_id": "first"}])
    return stores.cost(lambda: home.mia("tickets", USER).add_messages(messages))


def burst(home: Home, stores: CountedStores) -> Figures:
    """100 facts in two seconds of a clock that is moved by hand, with a worker that keeps up."""
    mia, worker, real, now = home.mia("burst", USER), home.worker("burst"), clock.now, clock.now()
    lanes = list(vars(sys.modules[type(worker).__module__])["Lane"])
    stores.rewrites = 0
    try:
        clock.now = lambda: now
        for number in range(100):
            mia.add_fact("Shed", f"shelf {number}", "full")
            worker._round(lanes)
            now += timedelta(seconds=0.02)
        now += timedelta(minutes=1)
        worker._round(lanes)
    finally:
        clock.now = real
    assert "shelf 99" in stores.files("burst").get("learned_facts.md").text
    return {"rewrites": stores.rewrites}


def pages(home: Home, stores: CountedStores, size: int, is_released: bool) -> dict[str, Figures]:
    """What the web app asks for. For /pending, a conversation for each fact waits to be read by a model."""
    http = TestClient(create_app(home))
    http.headers["Authorization"] = f"Bearer {Keys(stores).create(SPACE, USER, 'read')[0]}"
    newest = "/facts?order=newest" if is_released else "/facts?order=newest&total=false"
    paths = {
        "newest facts": newest,
        "their filter": f"{newest}&contains=thing+61",
        "the newest facts, counted": "/facts?order=newest",
        "graph's overview": "/graph/picture",
    }
    costs = {name: stores.cost(lambda: http.get(path).raise_for_status()) for name, path in paths.items()}  # noqa: B023
    waiting = ({"conversation_id": str(n), "speaker": USER, "text": "Hello"} for n in range(size))
    home.mia(f"waiting-{size}", USER).add_messages(waiting)
    http.headers["Authorization"] = f"Bearer {Keys(stores).create(f'waiting-{size}', USER, 'read')[0]}"
    pending = "/pending" if is_released else "/pending?jobs=500"
    return costs | {"/pending": stores.cost(lambda: http.get(pending).raise_for_status())}


def measure(sizes: Sequence[int], models: dict[str, Any], is_released: bool) -> dict[str, Figures]:
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        stores = CountedStores(Path(folder))
        home = build_home(load_settings(home=folder, embeddings="none", **models), stores=stores)
        rows = {"100 conversations": hundred_conversations(home, stores), "a burst": burst(home, stores)}
        for stored, size in zip([0, *sizes], sizes, strict=False):
            add_facts(home, range(stored, size))
            costs = {"question": question(home, stores, str(size)), **pages(home, stores, size, is_released)}
            rows |= {f"{name}, {size:,}": figures for name, figures in costs.items()}
        stores.close()
    return rows


def _released(sizes: Sequence[int], models: dict[str, Any]) -> dict[str, Figures]:
    root = Path(__file__).parents[1]
    with TemporaryDirectory() as folder:
        source = f"{folder}/source.zip"
        archive = ["git", "archive", "--output", source, RELEASED, "layers/core", "prompts"]
        subprocess.run(archive, cwd=root, check=True)
        shutil.unpack_archive(source, folder)
        script = (
            f"import json, mia, benchmarks.reads as reads; assert mia.__file__.startswith({folder!r});"
            f" print(json.dumps(reads.measure({sizes!r}, {models!r}, True)))"
        )
        env = os.environ | {"PYTHONPATH": f"{folder}/layers/core"}
        figures: dict[str, Figures] = json.loads(
            subprocess.check_output([sys.executable, "-c", script], cwd=root, env=env)
        )
    return figures


def main() -> None:
    from tests.support.scripted_server import Say, ScriptedServer

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000], help="facts in the space")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    options = parser.parse_args()
    with ScriptedServer() as server:
        server.responder, server.structured = lambda seen: Say("Fine."), lambda seen: _PASSED
        models = server.settings("compatible") | {"judge_model": "compatible:judge"}
        before, today = (
            _released(sorted(options.sizes), models),
            measure(sorted(options.sizes), models, False),
        )
    rows = {
        name: {
            f"{unit}, {when}": side[name][unit]
            for unit in figures
            for when, side in [("released", before), ("today", today)]
        }
        for name, figures in today.items()
    }
    report.show(rows, options.json)


if __name__ == "__main__":
    main()
