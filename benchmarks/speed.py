"""CPU time of import and search, embedding apart, as a space grows.

The file's conversations are repeated until the space has its size, each copy a week later.
"""

import resource
import sys
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import count, islice
from statistics import quantiles

from benchmarks import locomo, report
from benchmarks.locomo import Message, Sample
from benchmarks.peer import Peer, open_peer
from benchmarks.spaces import filled
from benchmarks.vectors import CachedEmbedder, cached_embedder
from mia import Mia

_QUERIES = 200
_K = 10


def repeated(samples: list[Sample]) -> Iterator[Message]:
    for copy in count():
        for sample in samples:
            for message in sample.messages:
                names = {key: f"{copy}/{sample.name}/{message[key]}" for key in ("id", "conversation_id")}
                yield message | names | {"at": message["at"] + timedelta(weeks=copy)}


def _figures(
    size: int, import_seconds: float, search: Callable[[str], float], queries: list[str]
) -> dict[str, float]:
    first = search(queries[0])
    percentiles = quantiles(map(search, queries), n=100)
    return {
        "messages": size,
        "imported a second": size / import_seconds,
        "first search ms": 1000 * first,
        "p50 ms": 1000 * percentiles[49],
        "p95 ms": 1000 * percentiles[94],
    }


def _of_mia(messages: list[Message], queries: list[str], embedder: CachedEmbedder) -> dict[str, float]:
    def search(mia: Mia, query: str) -> float:
        start = time.process_time() - embedder.seconds  # a query that Mia rewords is not in the cache
        mia.search(query, k=_K)
        return time.process_time() - embedder.seconds - start

    start = time.process_time() - embedder.seconds
    with filled(messages, embedder) as mia:
        seconds = time.process_time() - embedder.seconds - start
        figures = _figures(len(messages), seconds, partial(search, mia), queries)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return figures | {"peak MB": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def _of_peer(messages: list[Message], queries: list[str], peer: Peer) -> dict[str, float]:
    seconds = peer.add("speed", messages)
    return _figures(len(messages), seconds, lambda query: peer.search("speed", query, _K)[1], queries)


def main() -> None:
    parser = report.arguments(__doc__, peers=True)
    parser.add_argument("--sizes", type=int, nargs="+", default=[6000], help="mem0 runs at the smallest")
    options = parser.parse_args()
    samples, sizes = locomo.read(options.data), sorted(options.sizes)
    questions = [question.text for sample in samples for question in sample.with_evidence]
    queries = questions[:: max(len(questions) // _QUERIES, 1)]
    rows = {}
    with cached_embedder() as embedder:
        embedder.embed(queries, query=True)
        for python in options.mem0:
            with open_peer(python, embedder) as peer:
                messages = list(islice(repeated(samples), sizes[0]))
                rows[f"{peer.name} at {sizes[0]:,}"] = _of_peer(messages, queries, peer)
        for size in sizes:
            rows[f"Mia at {size:,}"] = _of_mia(list(islice(repeated(samples), size)), queries, embedder)
    report.show(rows, options.json)


if __name__ == "__main__":
    main()
