"""The server's work for the web app's views of memory, as facts are added."""

import argparse
import time
from statistics import median
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient

from benchmarks import report
from benchmarks.graph import add_unrelated
from mia.access import Keys
from mia.channels.http import create_app
from mia.factory import build_home
from mia.settings import load_settings

_RUNS = 7
_VIEWS = {
    "facts": "/facts?order=newest&total=false",
    "filter": "/facts?order=newest&total=false&contains=link+17",
    "timeline": "/facts?order=newest&history=true&subject=Thing+1&attribute=link+1",
    "overview": "/graph/picture",
    "one entity": "/graph/picture?entity=Thing+1",
}


def _milliseconds(client: TestClient, address: str) -> float:
    start = time.process_time()
    client.get(address).raise_for_status()
    return 1000 * (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 10_000])
    rows, stored = {}, 0
    with TemporaryDirectory() as folder:
        home = build_home(load_settings(home=folder, model="offline", embeddings="none"))
        key, _ = Keys(home.stores).create("web", "user", "read")
        client = TestClient(create_app(home), headers={"Authorization": f"Bearer {key}"})
        for size in sorted(parser.parse_args().sizes):
            add_unrelated(home.mia("web"), range(stored, size))
            stored = size
            rows[f"{size:,} facts, CPU ms"] = {
                view: median(_milliseconds(client, address) for _ in range(_RUNS))
                for view, address in _VIEWS.items()
            }
        home.stores.close()
    report.show(rows, None)


if __name__ == "__main__":
    main()
