import math

import pytest

from mia.background.upkeep import Upkeep
from mia.errors import Unavailable
from mia.llm.embeddings.vectors import unit_vector
from mia.memory.recall.calibration import CALIBRATIONS, EXAMPLES, RETRY_SECONDS
from mia.stores.jobs import Lane
from mia.stores.ports import SYSTEM_SPACE

QUESTION = "Which boat is ours?"
ANSWER, NEAR_MISS = "We paddle a green canoe", "We tow a white caravan"
QUESTIONS, ANSWERS, NEAR_MISSES = map(set, zip(*EXAMPLES, strict=True))


class Scaled:
    """Every query has the same vector, and each text is at a given cosine from it."""

    def __init__(self, unrelated, near_miss, answer):
        self.name = f"compatible:scaled-{answer}"
        self.cosines = dict.fromkeys([*ANSWERS, f"user: {ANSWER}"], answer)
        self.cosines |= dict.fromkeys(NEAR_MISSES, near_miss)
        self.cosines[f"user: {NEAR_MISS}"] = near_miss - 0.005
        self.unrelated = unrelated
        self.calibrations = 0
        self.refuses_to_calibrate = False

    def embed(self, texts, *, query=False):
        if set(texts) == QUESTIONS:
            self.calibrations += 1
            if self.refuses_to_calibrate:
                raise Unavailable("Too many requests.")
        cosines = [1 if query else self.cosines.get(text, self.unrelated) for text in texts]
        return [unit_vector([cosine, math.sqrt(1 - cosine**2)]) for cosine in cosines]


def low():
    return Scaled(0.02, 0.15, 0.25)


def compressed():
    return Scaled(0.73, 0.82, 0.85)


def close(home, query=QUESTION, space="default"):
    hits = home.runtime(space).memory.recall.search(query, asker="user", kinds=["message"]).items
    assert ANSWER in [hit.text for hit in hits]
    return [hit.text for hit in hits if hit.close]


@pytest.mark.parametrize("embedder", [low, compressed])
def test_a_paraphrase_is_close_and_a_near_miss_is_not_at_any_scale(
    make_home, home_stores, tell, settle, embedder
):
    home = make_home(stores=home_stores, embedder=embedder())
    tell(ANSWER, NEAR_MISS, "It rained all day", to=home.mia("default"))
    settle(home.mia("default"))
    assert close(home) == [ANSWER]


def test_an_embedder_is_measured_once_for_all_spaces_and_processes(make_home, tell):
    first, later = make_home(embedder=low()), make_home(embedder=low())
    tell(ANSWER, to=first.mia("default"))
    tell(ANSWER, to=later.mia("other"))
    assert close(later) == close(later, space="other") == [ANSWER]
    assert (first.embedder.calibrations, later.embedder.calibrations) == (1, 0)


def test_an_older_store_is_calibrated_by_its_next_write_and_never_by_a_search(make_home, tell):
    home = make_home(embedder=low())
    tell(ANSWER, to=home.mia("default"))
    table = home.stores.table(SYSTEM_SPACE)
    table.write([CALIBRATIONS.delete(each.id) for each in CALIBRATIONS.scan(table)])
    assert (close(home), close(home, "green canoe"), home.embedder.calibrations) == ([], [ANSWER], 1)
    tell("It rained all day", to=home.mia("default"))
    assert close(home) == [ANSWER]


def test_another_embedder_gets_its_own_threshold_from_reindexing(make_home, tell):
    tell(ANSWER, NEAR_MISS, to=make_home(embedder=low()).mia("default"))
    home = make_home(embedder=compressed())
    list(Upkeep(home.runtime("default")).reindex())
    assert close(home) == [ANSWER]


def test_a_failed_calibration_holds_up_no_indexing_and_is_tried_again_later(make_home, tell, advance, caplog):
    home = make_home(embedder=low())
    mia, embedder = home.mia("default"), home.embedder
    embedder.refuses_to_calibrate = True
    tell(ANSWER, to=mia)
    tell(NEAR_MISS, to=mia)
    assert (close(home), embedder.calibrations) == ([], 1)
    assert Upkeep(home.runtime("default")).backlog([Lane.BULK_INDEX, Lane.EMBED]) == []
    assert "Too many requests." in caplog.text

    embedder.refuses_to_calibrate = False
    advance(RETRY_SECONDS)
    tell("It rained all day", to=mia)
    assert close(home) == [ANSWER]


def test_keywords_decide_if_the_embedder_prefers_near_misses_to_answers(make_home, tell):
    home = make_home(embedder=Scaled(unrelated=0.9, near_miss=0.6, answer=0.5))
    tell(ANSWER, "It rained all day", to=home.mia("default"))
    assert (close(home), close(home, "green canoe")) == ([], [ANSWER])
