"""A month's bill on AWS, from what a turn uses on the emulated stack.

Run it with `python -m benchmarks.cost`, after `make services`.
"""

import math
import sys
from typing import Any, NamedTuple

import pytest

from infra.config import ROOT
from mia.agent.turn.drafts import INTERVAL

# Dollars for one, at list prices in us-east-1 and without free tiers.
PRICES = {
    "input tokens": 2 / 1e6,
    "output tokens": 10 / 1e6,
    "judge's input tokens": 0.1 / 1e6,
    "judge's output tokens": 0.5 / 1e6,
    "embedded tokens": 0.02 / 1e6,
    "transitions": 25 / 1e6,
    "read units": 0.125 / 1e6,
    "write units": 0.625 / 1e6,
    "file reads": 0.4 / 1e6,
    "file writes": 5 / 1e6,
    "queue requests": 0.4 / 1e6,
    "invocations": 0.2 / 1e6,
    "GB-seconds": 13.3334 / 1e6,
    "API requests": 1 / 1e6,
    "traces": 5 / 1e6,
    "log GB": 0.5,
}
OCU_HOUR = 0.24
SMALL_DOMAIN = 0.036 * 730 + 20 * 0.122
"""One t3.small.search with 20 GB."""
ALARMS, METRICS, DASHBOARD = 12 * 0.10, 9 * 0.30, 3.0

# What no emulator can measure.
MEMORY_TOKENS = 2000
"""Added to each call of a turn, for a memory and a history that are fuller than the test's."""
JUDGE_TOKENS = 1000
"""The same, for the judge."""
OUTPUT_TOKENS = 200
MODEL_SECONDS = 3.0
INVOCATION_SECONDS = 0.15
POLL_SECONDS = 0.25
"""How often a client asks for a running turn's draft."""
POLL_READ_UNITS = 20
AWAKE_OCUS = 3
"""AWS starts two workers for search and one for indexing. Each is taken to be one OCU."""
IDLE_MINUTES = 10


class Load(NamedTuple):
    name: str
    turns: int
    awake_hours: float


def awake_hours(bursts: float, hours: float) -> float:
    """Of a span in which use comes at random, the time that is within `IDLE_MINUTES` of some."""
    return hours * (1 - math.exp(-bursts * IDLE_MINUTES / 60 / hours))


LOADS = (
    Load("Idle", 0, 0),
    Load("One person", 20 * 30, 30 * 4 * (5 + IDLE_MINUTES) / 60),  # four five-minute sittings a day
    Load("Ten, in office hours", 10 * 20 * 22, 22 * awake_hours(10 * 20, 9)),
    Load("1,000,000 turns", 1_000_000, 730),
)


def measure() -> dict[str, float]:
    usage: dict[str, float] = {}

    class Listener:
        def pytest_runtest_logreport(self, report: Any) -> None:
            usage.update(dict(report.user_properties).get("usage", {}))

    if pytest.main(["-q", str(ROOT / "tests/deployed/test_usage.py")], plugins=[Listener()]) or not usage:
        sys.exit("A turn could not be measured.")
    return usage


def price(usage: dict[str, float]) -> float:
    return sum(count * PRICES.get(name, 0) for name, count in usage.items())


def turn_costs(measured: dict[str, float]) -> tuple[float, float]:
    """For the models, and for the rest of AWS but search."""
    calls, verdicts = measured["model calls"], measured["judge calls"]
    models = {
        "input tokens": measured["input tokens"] + calls * MEMORY_TOKENS,
        "output tokens": calls * OUTPUT_TOKENS,
        "judge's input tokens": measured["judge's input tokens"] + verdicts * JUDGE_TOKENS,
        "judge's output tokens": verdicts * OUTPUT_TOKENS,
        "embedded tokens": measured["embedded tokens"],
    }
    # The scripted model answers at once, so what goes on while a real one streams is worked out here.
    waiting = (calls + verdicts) * MODEL_SECONDS
    requests = 1 + waiting / POLL_SECONDS
    drafts, checks = MODEL_SECONDS / INTERVAL, (waiting - MODEL_SECONDS) / INTERVAL
    background = measured["wake-ups"] + measured["stream batches"]
    invocations = requests + measured["steps"] + background
    rest = {name: count for name, count in measured.items() if name not in models} | {
        "invocations": invocations,
        "GB-seconds": waiting + invocations * INVOCATION_SECONDS,
        "read units": measured["read units"] + requests * POLL_READ_UNITS + checks,
        "write units": measured["write units"] + 4 * drafts,  # a transaction of two items
        "queue requests": 3 * measured["wake-ups"],
        "API requests": requests,
        "traces": requests + background,
        "log GB": invocations * 1e-6,
    }
    return price(models), price(rest)


def standing_cost(in_use: bool) -> float:
    sweeps = 730 * 60
    polls = 4 * 5 * 3 * sweeps  # four queues, up to five pollers each, every 20 s
    sweeper = {"invocations": 1, "GB-seconds": 0.5 * INVOCATION_SECONDS, "read units": 4, "traces": 1}
    return sweeps * price(sweeper) + price({"queue requests": polls}) + ALARMS + DASHBOARD + METRICS * in_use


def main() -> None:
    measured = measure()
    models, rest = turn_costs(measured)
    print("\nA turn uses:", ", ".join(f"{count:,.1f} {name}" for name, count in sorted(measured.items())))
    print(f"It costs ${models:.4f} for the models and ${rest:.5f} for the rest, without search.\n")
    print("| Load | Turns | Models | Turns' other costs | Standing | Hours awake | Collection | Total |")
    print("|---" * 8 + "|")
    for load in LOADS:
        search = load.awake_hours * AWAKE_OCUS * OCU_HOUR
        costs = [load.turns * models, load.turns * rest, standing_cost(load.turns > 0)]
        cells = [
            *map(_dollars, costs),
            f"{load.awake_hours:.0f}",
            _dollars(search),
            _dollars(sum(costs) + search),
        ]
        print(f"| {load.name} | {load.turns:,} | {' | '.join(cells)} |")
    hours = SMALL_DOMAIN / (AWAKE_OCUS * OCU_HOUR)
    print(f"\nA small domain costs ${SMALL_DOMAIN:.0f}, as does a collection awake for {hours:.0f} hours.")


def _dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount < 10 else f"${amount:,.0f}"


if __name__ == "__main__":
    main()
