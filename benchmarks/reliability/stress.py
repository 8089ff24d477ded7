"""Clients write at once to contested slots and shared conversations, and repeat their requests."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from benchmarks.reliability import audit, load
from benchmarks.reliability.client import Client, connect
from benchmarks.reliability.outcome import Outcome
from benchmarks.reliability.servers import Server, happens, new_key

SPACES = 2
DEPLOYED_SIZE = "STRESS_SIZE"
"""The variable that tells the deployed stack's test how many clients, how many writes and which seed."""


@dataclass
class Stress:
    spaces: Sequence[Client]
    clients: int
    writes: int
    seed: int

    def __post_init__(self) -> None:
        places = [divmod(number, len(self.spaces)) for number in range(self.clients)]
        self._work = [(space, load.plan(space, client, self.writes, self.seed)) for client, space in places]

    def written(self, space: int | None = None) -> list[load.Write]:
        return [write for number, writes in self._work if space in (None, number) for write in writes]

    def send(self, most_turns: int | None = None) -> None:
        load.send_all([(self.spaces[space], writes) for space, writes in self._work], self.seed, most_turns)

    def check(self, name: str, show_index: Callable[[], None] = lambda: None) -> Outcome:
        faults: list[audit.Fault] = []
        for space, client in enumerate(self.spaces):
            writes = self.written(space)
            for write in writes:
                if write.kind == "chat" and write.answers:
                    client.ended(write.answers[0]["id"])
            if not happens(lambda: not client.backlog()):  # noqa: B023 - called at once
                faults.append(("lost", f"background work never ended: {client.backlog()}"))
            show_index()
            faults += audit.audit(space, writes, audit.read(client, writes))
        counts = Counter(kind for kind, _ in faults)
        row = self._figures() | {kind: counts[kind] for kind in audit.FAULTS}
        return Outcome({name: row}, [f"{kind}: {what}" for kind, what in faults])

    def _figures(self) -> dict[str, float]:
        done = [write for write in self.written() if write.answers]
        seconds = [write.acknowledged - write.sent for write in done]
        return {
            "clients": self.clients,
            "writes": len(done),
            "turns": sum(write.kind == "chat" for write in done),
            "repeats": sum(len(write.answers) - 1 for write in done),
            "retries": sum(client.retries.total() for client in self.spaces),
            "median ms": round(1000 * statistics.median(seconds or [0])),
            "slowest ms": round(1000 * max(seconds, default=0)),
        }


def run(folder: Path, *, clients: int, writes: int, processes: int, kills: int, seed: int) -> Outcome:
    with ExitStack() as running, ThreadPoolExecutor(1) as pool:
        keys = [new_key(folder, f"space{number}") for number in range(SPACES)]
        servers = [running.enter_context(Server(folder)) for _ in range(processes)]
        connections = [running.enter_context(connect(server.url)) for server in servers]
        stress = Stress([Client(connections, key) for key in keys], clients, writes, seed)
        sending = pool.submit(stress.send)
        for kill in range(kills):
            share = clients * writes * (kill + 1) / (kills + 1)
            while sum(bool(each.answers) for each in stress.written()) < share and not sending.done():
                time.sleep(0.05)
            servers[kill % processes].crash()
        sending.result()
        return stress.check(f"{processes} processes, {kills} kills")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--writes", type=int, help="for each client: 24, or 12 with --deployed")
    parser.add_argument("--processes", type=int, default=3, help="servers that share the store")
    parser.add_argument("--kills", type=int, default=0, help="how often to kill a server under load")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deployed", action="store_true", help="the stack on ministack; `make services`")
    options = vars(parser.parse_args())
    options["writes"] = options["writes"] or (12 if options["deployed"] else 24)
    if options.pop("deployed"):  # the tests' fixtures know how to deploy it
        size = {DEPLOYED_SIZE: "{clients} {writes} {seed}".format(**options)}
        test = Path(__file__).parents[2] / "tests/deployed/test_stress.py"
        environment = os.environ | size | {"CI": "true"}  # a skip then fails
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", "-qs", test], env=environment))
    with tempfile.TemporaryDirectory(prefix="mia-stress-") as folder:
        run(Path(folder), **options).report()


if __name__ == "__main__":
    main()
