"""How soon a client sees the first words of a slow scripted model, and the writes that drafts add.

Run it with `python -m benchmarks.streaming`, after `make services`.
"""

import os
import sys
from collections import defaultdict
from statistics import median
from typing import Any

import pytest

from benchmarks import report
from infra.config import ROOT

ROUNDS = 7
_TEST = "tests/deployed/test_live_turns.py::test_a_slow_reply_is_seen_as_it_is_written"


def main() -> None:
    rounds: dict[str, list[dict[str, float]]] = defaultdict(list)

    class Listener:
        def pytest_runtest_logreport(self, report: Any) -> None:
            for name, value in report.user_properties if report.when == "call" else ():
                if name == "streaming":
                    rounds[value[0]].append(value[1])

    os.environ["STREAMING_ROUNDS"] = str(ROUNDS)
    if pytest.main(["-q", str(ROOT / _TEST)], plugins=[Listener()]):
        sys.exit("The run failed.")
    medians = {
        home: {name: median(each[name] for each in found) for name in found[0]}
        for home, found in rounds.items()
    }
    report.show(medians, None)


if __name__ == "__main__":
    main()
