"""What erasing one fact reads as the space grows, what a long slot costs, and what a turn keeps."""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Self
from unittest.mock import patch

from benchmarks.report import show
from mia import Mia, clock
from mia.agent.turn.links import LINKS, USES
from mia.agent.turn.records import RESULTS, STEPS, TURNS
from mia.factory import Home, build_home
from mia.memory.conversations.messages import MESSAGES
from mia.memory.facts.records import Fact
from mia.memory.memory import Memory
from mia.settings import Settings
from mia.stores.local.table import SqliteTable

_MESSAGES_A_TURN = 10


class Meter(ExitStack):
    """Counts what is read from the laptop's table."""

    bytes = items = 0

    def __enter__(self) -> Self:
        for name in ("get", "range"):
            self.enter_context(patch.object(SqliteTable, name, self._counted(getattr(SqliteTable, name))))
        return self

    def _counted(self, read: Callable[..., Any]) -> Callable[..., Any]:
        def counted(*arguments: object, **named: object) -> Any:
            found = read(*arguments, **named)
            self.items += len(found)
            self.bytes += sum(
                len(each.body) for each in (found.values() if isinstance(found, dict) else found)
            )
            return found

        return counted


def turn_sizes(memory: Memory) -> dict[str, int]:
    """By turn, the bytes of all that is stored of it, its reply included."""
    sizes = {each.id: 0 for each in TURNS.scan(memory.table)}
    replies = {id: each.turn for id, each, _ in MESSAGES.scan(memory.table) if each.role == "assistant"}
    for collection in (TURNS, LINKS, STEPS, RESULTS, USES, MESSAGES):
        for key, body, _ in (
            item for partition in collection.partitions for item in memory.table.range(partition)
        ):
            turn = replies.get(key.sort) if collection is MESSAGES else key.sort.rpartition(".")[2][:32]
            if turn in sizes:
                sizes[turn] += len(f"{key.partition}{key.sort}{body}".encode())
    return sizes


def fill_slot(mia: Mia, values: int) -> Fact:
    start = datetime(2020, 1, 1, tzinfo=UTC)
    times = (start + timedelta(hours=number) for number in range(values))
    return [mia.add_fact("Ilse", "weight", f"{n} kilos", stated_at=at) for n, at in enumerate(times)][-1]


def reads_for_one_fact(folder: Path, turns: int) -> dict[str, float]:
    """The fact is in every prompt, and one conversation states it and asks for it."""
    with closing((home := _home(folder)).stores), ExitStack() as later:
        mia = home.mia("default")
        mia.chat("My locker code is ZX-48213", conversation_id="locker")
        for n in range(turns):
            mia.chat(f"Client{n}'s city is Town{n}" if n % 2 else f"What is Client{n - 1}'s city?")
            lines = (f"Ticket {n}-{line} is about a late parcel" for line in range(_MESSAGES_A_TURN))
            mia.add_messages(
                {"conversation_id": f"log{n}", "speaker": "Bram", "text": each} for each in lines
            )
            mia.catch_up()
        mia.chat("What is my locker code?", conversation_id="locker")
        now = clock.now
        later.enter_context(patch.object(clock, "now", lambda: now() + timedelta(minutes=1)))
        mia.catch_up()
        largest = max(turn_sizes(home.runtime("default").memory).values())
        (code,) = mia.facts("user", "locker code")
        with Meter() as thorough:
            mia.forget(code.id, preview=True, thorough=True)
        return _erasing(mia, code) | {
            "KB read, thorough": thorough.bytes / 1000,
            "largest turn, KB": largest / 1000,
        }


def reads_for_a_slot(folder: Path, values: int) -> dict[str, float]:
    with closing((home := _home(folder)).stores):
        last = fill_slot(mia := home.mia("default"), values)
        mia.catch_up()
        return _erasing(mia, last)


def _erasing(mia: Mia, fact: Fact) -> dict[str, float]:
    with Meter() as meter:
        start = time.perf_counter()
        mia.forget(fact.id)
    return {"items read": meter.items, "KB read": meter.bytes / 1000, "seconds": time.perf_counter() - start}


def _home(folder: Path) -> Home:
    settings = Settings.model_construct(home=folder, model="offline", embeddings="none")
    return build_home(settings, observe=lambda event: None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, nargs="*", default=[100, 1000])
    parser.add_argument("--values", type=int, nargs="*", default=[1000, 6000])
    sizes = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="mia-erasure-") as name:
        rows = {f"One fact, {n:,} turns": reads_for_one_fact(Path(name, f"t{n}"), n) for n in sizes.turns}
        show(
            rows | {f"A slot of {n:,}": reads_for_a_slot(Path(name, f"v{n}"), n) for n in sizes.values}, None
        )


if __name__ == "__main__":
    main()
