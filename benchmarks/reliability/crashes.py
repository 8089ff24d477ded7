"""Kills the process before each of its writes in turn, and runs every step and every job twice.

Each time, what is left in the end must be what an undisturbed run leaves.
"""

import argparse
import json
import multiprocessing
import os
import random
import signal
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.reliability.outcome import Outcome
from benchmarks.reliability.servers import PATIENCE
from benchmarks.reliability.story import Story
from mia import clock
from mia.agent import loop
from mia.background.runner import Background
from mia.stores.local.database import Database
from mia.stores.local.files import Folder
from mia.stores.local.index import SqliteIndex
from mia.stores.local.table import SqliteTable

Result = dict[str, Any]
Function = Callable[..., Any]

# Everything that outlasts the process. A step ends with a write, so each step boundary is among them.
_EFFECTS = (
    (SqliteTable, "write"),
    (SqliteIndex, "replace"),
    (Folder, "put"),
    (Path, "replace"),
    (Folder, "delete"),
    (Database, "scrub"),
    (Story, "note_down"),
)
_STEPS = ((loop, "run_goal"), (loop, "run_branch"), (Background, "_do"))

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(
    ["benchmarks.reliability.story", "mia.agent.verification.stages", "mia.transfer.uploads.job", "yaml"]
)


def _in_a_row(step: Function) -> Function:
    return lambda *arguments: [step(*arguments), step(*arguments)][1]


def _at_once(step: Function) -> Function:
    def twice(*arguments: object) -> object:
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(lambda _: step(*arguments), range(2)))[1]

    return twice


TWICE = {"in a row": _in_a_row, "at once": _at_once}


def _live(folder: Path, kill_at: int | None, twice: str | None) -> None:
    effects = count()

    def mortal(effect: Function) -> Function:
        def call(*arguments: object, **named: object) -> object:
            if next(effects) == kill_at:
                os.kill(os.getpid(), signal.SIGKILL)
            return effect(*arguments, **named)

        return call

    with ExitStack() as patches:
        for owner, name in _EFFECTS:
            patches.enter_context(patch.object(owner, name, mortal(getattr(owner, name))))
        for holder, name in _STEPS if twice else ():
            patches.enter_context(patch.object(holder, name, TWICE[twice or ""](getattr(holder, name))))
        story = Story(folder)
        patches.enter_context(patch.object(clock, "now", story.now))
        story.play()
        kill_at = None
        (folder / "effects").write_text(str(next(effects)))
        (folder / "result").write_text(json.dumps(story.result()))


def live(folder: Path, kill_at: int | None = None, twice: str | None = None) -> int | None:
    """Play the story, or what is left of it, in a new process, and return its exit code."""
    folder.mkdir(exist_ok=True)
    process = _processes.Process(target=_live, args=(folder, kill_at, twice))
    process.start()
    process.join(PATIENCE)
    code = process.exitcode
    process.kill()
    process.join()
    return code


def finish(folder: Path, twice: str | None = None) -> Result:
    code = live(folder, twice=twice)
    return dict(json.loads((folder / "result").read_text())) if code == 0 else {"exit code": code}


def differences(expected: Result, result: Result) -> Iterator[str]:
    """An outside effect that was under way may or may not have happened, if the turn says so."""
    if result.get("unknown outcomes") == 1 and result["rings"] <= 1:
        result = result | {"unknown outcomes": 0, "rings": 1}
    for name, value in result.items():
        if value != expected.get(name):
            yield f"{name}: {value}, and not {expected.get(name)}"


def run(folder: Path, *, sample: int | None, seed: int) -> Outcome:
    expected = finish(folder / "undisturbed")
    points = range(int((folder / "undisturbed/effects").read_text()))
    chosen = sorted(random.Random(seed).sample(points, min(sample or len(points), len(points))))

    def killed(point: int) -> Result:
        code = live(folder / str(point), kill_at=point)
        return finish(folder / str(point)) if code == -signal.SIGKILL else {"exit code of the killed": code}

    with ThreadPoolExecutor(2) as pool:
        kills = {f"killed at {n}": result for n, result in zip(chosen, pool.map(killed, chosen), strict=True)}
    repeats = {f"twice {how}": finish(folder / how, twice=how) for how in TWICE}
    outcome = Outcome()
    for name, results in (("Killed", kills), ("Every step twice", repeats)):
        wrong = {case: list(differences(expected, result)) for case, result in results.items()}
        outcome.faults += [f"{case}: {'; '.join(found)}" for case, found in wrong.items() if found]
        outcome.rows[name] = {
            "runs": len(results),
            "ended differently": sum(map(bool, wrong.values())),
            "outside effect reported as unknown": sum(r.get("unknown outcomes", 0) for r in results.values()),
        }
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="kill at only so many points")
    parser.add_argument("--seed", type=int, default=1)
    with tempfile.TemporaryDirectory(prefix="mia-crashes-") as folder:
        run(Path(folder), **vars(parser.parse_args())).report()


if __name__ == "__main__":
    main()
