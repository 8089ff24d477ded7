"""How often a hit counts as close when it should, and when it shouldn't, with the model of MIA_EMBEDDINGS.

paraphrases.tsv is model-written, and shares nothing with the examples that calibrate a model.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from benchmarks import locomo, report
from benchmarks.locomo import Message, Sample
from benchmarks.recall import K
from benchmarks.spaces import filled
from benchmarks.vectors import cached_embedder
from mia import Mia
from mia.memory.recall.calibration import NEVER, Calibration, measure
from mia.memory.recall.hits import Evidence

Verdicts = Iterator[tuple[str, bool]]
"""A column of the report, and whether a hit was close."""

_PARAPHRASES = Path(__file__).with_name("paraphrases.tsv")


def _of_statements(rows: list[dict[str, str]], mia: Mia) -> Verdicts:
    for row in rows:
        close = [hit for hit in _search(mia, row["paraphrase"]) if hit.close]
        yield "paraphrase", any(hit.conversation_id == row["statement"] for hit in close)
        yield "near miss", any(hit.close for hit in _search(mia, row["near miss"]))


def _of_conversations(sample: Sample, other: Sample, mia: Mia) -> Verdicts:
    for question in sample.with_evidence:
        hits = _search(mia, question.text, "message")
        yield from (("evidence", hit.close) for hit in hits if hit.id in question.evidence)
    for query in _unrelated_questions(sample, other):
        yield from (("unrelated", hit.close) for hit in _search(mia, query, "message"))


def _search(mia: Mia, query: str, *kinds: str) -> list[Evidence]:
    return mia._runtime.memory.recall.search(query, asker="user", k=K, kinds=kinds).items


def _unrelated_questions(sample: Sample, other: Sample) -> list[str]:
    """The other's questions with this one's names, since a stranger's name alone makes a hit weak."""
    theirs, ours = (
        dict.fromkeys(message["speaker"] for message in each.messages) for each in (other, sample)
    )
    names = dict(zip(theirs, ours, strict=True))
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
    return [pattern.sub(lambda name: names[name[0]], each.text) for each in other.with_evidence]


def _trials(samples: list[Sample]) -> Iterator[tuple[list[Message], Callable[[Mia], Verdicts]]]:
    rows = list(csv.DictReader(_PARAPHRASES.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    told = [
        {"conversation_id": row["statement"], "speaker": "user", "text": row["statement"]} for row in rows
    ]
    yield told, partial(_of_statements, rows)
    for sample, other in zip(samples, [*samples[1:], samples[0]], strict=True):
        yield sample.messages, partial(_of_conversations, sample, other)


def main() -> None:
    options = report.arguments(__doc__).parse_args()
    found: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    with cached_embedder() as embedder:
        print(f"The threshold of {embedder.name} is {measure(embedder):.3f}.\n")
        for messages, verdicts in _trials(locomo.read(options.data)):
            with filled(messages, embedder) as mia:
                with patch.object(Calibration, "threshold", return_value=NEVER):
                    for column, close in verdicts(mia):
                        found["keywords alone"][column].append(close)
                for column, close in verdicts(mia):
                    found["calibrated"][column].append(close)
    shares = {name: {column: mean(each) for column, each in row.items()} for name, row in found.items()}
    report.show(shares, options.json)


if __name__ == "__main__":
    main()
