"""The share of a question's evidence that reaches the prompt, within a budget of tokens for memory.

A prompt is not part of the public interface, so this assembles one as a turn does.
"""

from collections import defaultdict
from contextlib import closing
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks import locomo, report
from benchmarks.vectors import cached_embedder
from mia import clock
from mia.agent.goals.recall import DEPTH
from mia.factory import build_home
from mia.language.terms import estimate_tokens
from mia.memory.conversations.messages import Message
from mia.memory.recall.context import assemble, describe
from mia.settings import load_settings


def main() -> None:
    parser = report.arguments(__doc__)
    parser.add_argument("--tokens", type=int, nargs="+", default=[1000, 2000, 4000])
    options = parser.parse_args()
    shares, used = defaultdict(list), defaultdict(list)
    with cached_embedder() as embedder, TemporaryDirectory() as folder:
        home = build_home(load_settings(home=folder, model="offline"))
        home.embedder = embedder
        with closing(home.stores):
            for number, sample in enumerate(locomo.read(options.data)):
                mia, memory = home.mia(str(number)), home.runtime(str(number)).memory
                mia.add_messages(sample.messages)
                mia.catch_up()
                for question in sample.with_evidence:
                    asked = Message(
                        id="q",
                        conversation_id="q",
                        speaker="user",
                        role="user",
                        text=question.text,
                        at=clock.now(),
                    )
                    for budget in options.tokens:
                        hits = assemble(
                            memory, asked, tokens=budget, k=DEPTH * home.settings.recall_k
                        ).evidence
                        shares[budget].append(question.share_found(hit.id for hit in hits))
                        used[budget].append(
                            sum(estimate_tokens(describe(hit, "E00", "user")) for hit in hits)
                        )
    rows = {
        f"{budget:,} tokens": {"evidence": mean(shares[budget]), "tokens used": mean(used[budget])}
        for budget in options.tokens
    }
    report.show(rows, options.json)


if __name__ == "__main__":
    main()
