"""Evidence recall@10: the share of a question's evidence among the first ten hits, as a mean."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from statistics import mean

from benchmarks import locomo, report
from benchmarks.locomo import CATEGORIES, Sample
from benchmarks.peer import Peer, open_peer
from benchmarks.spaces import filled
from benchmarks.vectors import cached_embedder
from mia import Mia

K = 10
TUNED_ON = 3
"""The weights were chosen on this many of the file's first samples. The others are held out."""

Search = Callable[[str], Iterable[str]]


class Scores:
    def __init__(self, samples: list[Sample]) -> None:
        self._tuned_on = {sample.name for sample in samples[:TUNED_ON]}
        self._shares: dict[str, dict[str, list[float]]] = {}

    def measure(self, system: str, sample: Sample, search: Search) -> None:
        columns = ["all", "tuned on", "held out", *CATEGORIES.values()]
        shares = self._shares.setdefault(system, {column: [] for column in columns})
        part = "tuned on" if sample.name in self._tuned_on else "held out"
        for question in sample.with_evidence:
            share = question.share_found(search(question.text))
            for column in ("all", part, CATEGORIES[question.category]):
                shares[column].append(share)

    def means(self) -> report.Rows:
        return {
            system: {column: mean(values) for column, values in shares.items() if values}
            for system, shares in self._shares.items()
        }


def messages(mia: Mia, query: str) -> list[str]:
    return [hit.id for hit in mia.search(query, k=K, kinds=["message"]).items]


def all_kinds(mia: Mia, query: str) -> list[str]:
    """A fact takes up a place, and earns nothing."""
    return [hit.id for hit in mia.search(query, k=K).items]


def _by_peer(peer: Peer, space: str, query: str) -> list[str]:
    return peer.search(space, query, K)[0]


def main() -> None:
    parser = report.arguments(__doc__, peers=True)
    parser.add_argument("--opensearch", metavar="URL", help="also measure Mia on this server")
    parser.add_argument("--one-person", action="store_true", help="as chats of a user with an assistant")
    options = parser.parse_args()
    samples = locomo.read(options.data)
    if options.one_person:
        samples = [locomo.as_one_person(sample) for sample in samples]
    scores = Scores(samples)
    with cached_embedder() as embedder:
        for sample in samples:
            with filled(sample.messages, embedder) as mia:
                scores.measure("Mia", sample, partial(messages, mia))
                scores.measure("Mia, all kinds", sample, partial(all_kinds, mia))
            if options.opensearch:
                with filled(sample.messages, embedder, options.opensearch) as mia:
                    scores.measure("Mia on OpenSearch", sample, partial(messages, mia))
            for python, dated in product(options.mem0, (False, True)):
                with open_peer(python, embedder) as peer:
                    peer.add(sample.name, sample.messages, dated=dated)
                    name = f"{peer.name}, with dates" if dated else peer.name
                    scores.measure(name, sample, partial(_by_peer, peer, sample.name))
    report.show(scores.means(), options.json)


if __name__ == "__main__":
    main()
