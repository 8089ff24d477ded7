"""How many round trips and bytes the common requests take, and that taking fewer changes no answer."""

from functools import partial

import pytest

from benchmarks import reads
from mia.background.upkeep import Upkeep
from mia.memory.facts import listing
from mia.memory.graph import picture
from mia.memory.graph.queries import Graph
from mia.memory.recall.block import as_message
from mia.memory.recall.context import assemble
from mia.memory.recall.filters import Filter
from mia.stores.jobs import Lane
from mia.stores.local import LocalStores
from mia.stores.overlap import on_a_thread
from tests.support.api import client_for
from tests.support.homes import verdict
from tests.support.scripted_server import Say

pytestmark = pytest.mark.slow


@pytest.fixture
def stores(tmp_path):
    return reads.CountedStores(tmp_path)


@pytest.fixture
def home(make_home, stores):
    return make_home(stores=stores)


def test_a_question_takes_few_round_trips(make_home, stores, model_server):
    model_server.responder, model_server.structured = lambda seen: Say("Fine."), lambda seen: verdict()
    home = make_home(stores=stores, judge_model="compatible:judge", **model_server.settings("compatible"))
    reads.add_facts(home, range(100))
    assert 20 < reads.question(home, stores, "c")["round trips"] <= 37


def test_a_hundred_conversations_share_transactions(home, stores):
    assert reads.hundred_conversations(home, stores)["round trips"] <= 30
    assert len(home.mia("tickets").conversations(limit=200)) == 101


def test_a_burst_of_facts_is_rendered_once(home, stores):
    assert reads.burst(home, stores) == {"rewrites": 1}


def test_a_prompt_reads_only_the_newest_rows_and_is_the_same(mia, memory, stores):
    mia.add_fact("me", "favourite tea", "Sencha")
    mia.add_fact("me", "standing instruction", "Be brief")
    mia.add_fact("me", "time zone", "Europe/Lisbon")
    for number in range(150):
        mia.add_fact("me", f"thing {number % 130}", f"value {number}")
    mia.catch_up()
    message, contexts = as_message(memory, "Any news?", "user", None), []

    def kilobytes(**options):
        return stores.cost(lambda: contexts.append(assemble(memory, message, tokens=4000, k=9, **options)))[
            "KB"
        ]

    # A filter that admits everything, but has every row read.
    assert kilobytes() < 0.75 * kilobytes(filter=Filter())
    assert contexts[0] == contexts[1]
    assert (len(contexts[0].about_asker), contexts[0].facts_left_out + len(contexts[0].facts)) == (3, 130)


def test_a_prompt_and_the_newest_facts_read_no_more_of_a_larger_space(home, stores, monkeypatch):
    monkeypatch.setattr(listing, "_MOST_ROWS", 100)
    mia, api, costs = home.mia("default", "ilse"), client_for(home, space="default"), []
    for numbers in (range(1000, 1150), range(1150, 1450)):
        for number in numbers:
            mia.add_fact("me", f"thing {number}", f"value {number}")
        memory = home.runtime("default").memory
        work = [
            partial(memory.ledger.newest, "ilse", 50, 20),
            partial(memory.profile, "ilse"),
            partial(api.get, "/facts?order=newest&total=false&limit=20"),
            partial(api.get, "/facts?order=newest&total=false&limit=20&contains=nowhere"),
        ]
        costs.append([stores.cost(each) for each in work])
    for small, large in zip(*costs, strict=True):
        assert small["round trips"] >= large["round trips"] > 0
        assert large["KB"] <= small["KB"] + 1


def test_a_turn_works_with_its_reads_on_threads(make_home, tmp_path):
    stores = LocalStores(tmp_path / "threads")
    stores.start = on_a_thread
    mia = make_home(stores=stores).mia("default")
    mia.chat("My bank is Orvel.", conversation_id="c")
    assert "Orvel" in mia.chat("What is my bank?", conversation_id="c").response


def test_the_overview_of_a_large_space_says_that_it_is_a_sample(mia, memory, monkeypatch):
    monkeypatch.setattr(picture, "_MOST_FACTS", 5)
    for number in range(20):
        mia.add_fact(f"Shed {number}", "maker", "Orvel")
    mia.add_fact("me", "bank", "Tolv")
    drawn = Graph(memory, "user").picture()
    assert {"orvel", "user"} <= {each.key for each in drawn.nodes}
    assert len(drawn.nodes) < 12
    assert "from a sample of" in drawn.cut_short[0]


def test_a_backlog_that_is_counted_in_part_says_so(home, mia):
    mia.add_messages({"conversation_id": str(n), "speaker": "user", "text": "Hello"} for n in range(3))
    upkeep = Upkeep(home.runtime("default"))
    counted = [upkeep.backlog([Lane.SKIM], most=most)[0] for most in (2, 3, None)]
    assert [(each.records, each.more) for each in counted] == [(2, True), (3, False), (3, False)]
