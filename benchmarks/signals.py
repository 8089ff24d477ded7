"""What each signal of the ranking gains: recall@10 with that one switched off.

Only the weights of keywords and vectors are settings, so this reaches inside for the others.
"""

from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

from benchmarks import locomo, report
from benchmarks.recall import Scores, all_kinds, messages
from benchmarks.spaces import filled
from benchmarks.vectors import cached_embedder
from mia.language import multilingual
from mia.memory.recall import ranking

_SWITCHED_OFF: dict[str, dict[str, object]] = {
    "every signal": {},
    "without neighbours": {"ranking.EARLIER_SHARE": 0, "ranking.LATER_SHARE": 0},
    "without answers": {"ranking.ANSWER_SHARE": ranking.EARLIER_SHARE, "search.QUESTIONS_FOLLOWED": 0},
    "without the topic": {"ranking.TOPIC_SHARE": 0},
    "without the speaker": {"ranking.OTHER_SPEAKER": 1},
    "without the first person": {"candidates.in_first_person": lambda space, query: query},
    "without events": {"ranking.UNDATED": 1},
    "without length": {"ranking.SHORTEST": 1},
    "without time": {"query.multilingual": SimpleNamespace(**vars(multilingual) | {"times": lambda *_: []})},
    "without demoting what is beside the point": {"closeness.Closeness.weight": lambda closeness, hit: 1},
}


def main() -> None:
    options = report.arguments(__doc__).parse_args()
    samples = locomo.read(options.data)
    scores = Scores(samples)
    with cached_embedder() as embedder:
        for sample in samples:
            with filled(sample.messages, embedder) as mia:
                for name, changes in _SWITCHED_OFF.items():
                    with ExitStack() as stack:
                        for target, value in changes.items():
                            stack.enter_context(patch(f"mia.memory.recall.{target}", value))
                        scores.measure(name, sample, partial(messages, mia))
                with patch("mia.memory.recall.search.LOOSE_FACT", 1):
                    scores.measure("all kinds, without demoting loose facts", sample, partial(all_kinds, mia))
            for name, setting in (
                ("without vectors", "vector_weight"),
                ("without keywords", "keyword_weight"),
            ):
                with filled(sample.messages, embedder, None, **{setting: 0}) as mia:
                    scores.measure(name, sample, partial(messages, mia))
    report.show(scores.means(), options.json)


if __name__ == "__main__":
    main()
