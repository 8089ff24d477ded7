"""What one `mia serve` holds and spends as an application's spaces grow in number. It needs Linux.

Each space is made by a request that stores a fact, and is searched once that is indexed.
"""

import argparse
import os
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import httpx2

from benchmarks.reliability.client import connect
from benchmarks.reliability.servers import Server, happens
from benchmarks.report import show
from mia import clock
from mia.access import Keys
from mia.stores.local import LocalStores

_IDLE_SECONDS = 10
_SAMPLE = 100


def run(home: Path, sizes: list[int], embeddings: str) -> dict[str, dict[str, float]]:
    rows = {}
    with (
        closing(LocalStores(home)) as stores,
        Server(home, MIA_EMBEDDINGS=embeddings) as server,
        connect(server.url) as http,
    ):
        secret, _ = Keys(stores).create_for_prefix("app-", "backend", "admin")
        http.headers["Authorization"] = f"Bearer {secret}"
        process = Path("/proc", str(server.process.pid))
        for made, size in zip([0, *sizes], sizes, strict=False):
            for number in range(made, size):
                fact = {"subject": "me", "attribute": "locker", "value": f"L{number}"}
                _ask(http, number, "POST", "/facts", fact)
            if not happens(lambda: not stores.due(clock.now()), seconds=size + 60):
                raise RuntimeError(f"The background work did not end:\n{server.log}")
            for number in range(made, size):
                _search(http, number)
            before = _cpu_seconds(process)
            time.sleep(_IDLE_SECONDS)
            rows[f"{size:,} spaces"] = {
                "idle CPU, ms a second": 1000 * (_cpu_seconds(process) - before) / _IDLE_SECONDS,
                "open files": len(list((process / "fd").iterdir())),
                "memory, MB": int((process / "statm").read_text().split()[1])
                * os.sysconf("SC_PAGESIZE")
                / 1e6,
                "search, ms": statistics.median(_search(http, n * size // _SAMPLE) for n in range(_SAMPLE)),
                "erasing a space, ms": _erase(http, size),
            }
    return rows


def _ask(http: httpx2.Client, number: int, method: str, path: str, body: object = None) -> httpx2.Response:
    return http.request(method, path, json=body, headers={"Mia-Space": f"app-{number}"}).raise_for_status()


def _search(http: httpx2.Client, number: int) -> float:
    response = _ask(http, number, "POST", "/search", {"query": "Which locker is mine?"})
    found = response.json()
    if found["degraded"] or [hit["text"].split()[-1].rstrip(".") for hit in found["items"]] != [f"L{number}"]:
        raise RuntimeError(f"The space {number} gave {found}")
    return 1000 * response.elapsed.total_seconds()


def _erase(http: httpx2.Client, size: int) -> float:
    spare = -size
    _ask(http, spare, "POST", "/facts", {"subject": "me", "attribute": "locker", "value": "L"})
    return 1000 * _ask(http, spare, "DELETE", "/memory").elapsed.total_seconds()


def _cpu_seconds(process: Path) -> float:
    return sum(int(each.read_text().split()[0]) for each in process.glob("task/*/schedstat")) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000, 10_000])
    parser.add_argument("--embeddings", default="none", help="as MIA_EMBEDDINGS")
    with tempfile.TemporaryDirectory(prefix="mia-spaces-") as folder:
        show(run(Path(folder), **vars(parser.parse_args())), None)


if __name__ == "__main__":
    main()
