from datetime import UTC, datetime

import pytest

from mia.errors import Unavailable
from mia.memory.conversations.messages import MESSAGES
from tests.support.homes import WordEmbedder

CHATTER = [f"Some remark on gardening, number {number}" for number in range(30)]


class Misleading(WordEmbedder):
    """Holds every query to be about gardening."""

    def embed(self, texts, *, query=False):
        return super().embed(["remark gardening"] if query else texts)


def test_a_match_on_keywords_alone_can_rank_first(make_home, tell):
    mia = make_home(embedder=Misleading()).mia("default")
    tell(*CHATTER, conversation_id="garden", to=mia)
    tell("ZX-48213 went astray", to=mia)
    assert mia.search("ZX-48213").items[0].text == "ZX-48213 went astray"


def test_an_answer_is_found_through_its_question_and_outranks_it(tell, found):
    tell("Which bakery makes that rye loaf?", speaker="Bram", conversation_id="talk")
    tell("Orvel, on Mill Lane.", speaker="Ilse", conversation_id="talk")
    tell("Lovely weather.", speaker="Bram", conversation_id="talk")
    assert found("Which bakery makes the rye loaf?") == [
        "Orvel, on Mill Lane.",
        "Which bakery makes that rye loaf?",
    ]


def test_a_question_that_is_gone_finds_no_answer(tell, found, memory):
    tell("Which bakery makes that rye loaf?", speaker="Bram", conversation_id="talk")
    tell("Orvel, on Mill Lane.", speaker="Ilse", conversation_id="talk")
    memory.table.write([MESSAGES.delete(next(MESSAGES.scan(memory.table)).id)])
    assert found("rye loaf") == []


@pytest.mark.slow
def test_earlier_askings_do_not_crowd_out_the_answer(tell, found):
    for number in range(60):
        tell("Where is the spare key?", conversation_id=str(number))
    tell("We hid a spare key under one of these blue pots")
    assert found("Where is the spare key?")[0] == "We hid a spare key under one of these blue pots"


def test_neighbours_supply_what_a_message_leaves_out(tell, found):
    tell("We reached Lisbon.", "The hotel was damp.", conversation_id="one")
    tell("We reached Oslo.", "The hotel was warm.", conversation_id="two")
    for city, wanted, other in (("Lisbon", "damp", "warm"), ("Oslo", "warm", "damp")):
        hits = found(f"hotel in {city}")
        assert hits.index(f"The hotel was {wanted}.") < hits.index(f"The hotel was {other}.")


def test_a_message_that_dates_an_event_comes_before_one_that_does_not(tell, found):
    tell("Went rowing gladly", "Went rowing with Bram yesterday")
    assert found("rowing")[0] == "Went rowing with Bram yesterday"


def test_the_speaker_whom_the_query_means_comes_first(tell, found):
    tell("Tried the ramen place", speaker="user")
    tell("Try the ramen cart", speaker="Mia", role="assistant")
    tell("Tried the ramen bar, Ilse", speaker="Bram")
    tell("Tried the ramen stall", speaker="Ilse Berg")
    assert found("Which ramen did Ilse try?")[0] == "Tried the ramen stall"
    assert found("Can you say which ramen I tried?")[0] == "Tried the ramen place"
    assert found("Which ramen did you suggest?")[0] == "Try the ramen cart"


def test_another_speakers_name_is_not_the_askers(tell, memory):
    tell("My name is Bram", speaker="b")
    assert not any(hit.close for hit in memory.recall.search("What is my name?", asker="a").items)
    tell("My name is Ilse", speaker="a")
    assert memory.recall.search("What is my name?", asker="a").items[0].value == "Ilse"


def test_the_current_value_ranks_above_the_replaced_one_and_the_messages(mia, tell):
    tell("My bank is Orvel")
    tell("My bank is Tessary", at=datetime(2024, 2, 1, tzinfo=UTC))
    for query in ("What is my bank?", "Is my bank Orvel?"):
        first, *others = mia.search(query).items
        assert (first.kind, first.text) == ("fact", "user, bank: Tessary")
        assert sorted(hit.outdated for hit in others) == [False, True, True]


def test_a_fact_that_matches_loosely_gives_way_to_a_message(mia, tell):
    tell("I like hiking", "We went hiking up Ben Vorlich")
    assert [hit.kind for hit in mia.search("hiking boots blisters").items] == ["message", "message", "fact"]


@pytest.mark.parametrize("filler", ["Nothing much to report here. ", "没有什么特别的事情。", "x"])
def test_the_end_of_a_long_message_is_found_with_its_speaker_and_source(mia, tell, filler):
    tell(f"{filler * 2000} Vessby hides a cabin.", speaker="Ilse", id="long", conversation_id="diary")
    (hit,) = mia.search("Vessby cabin", kinds=["message"]).items
    assert (hit.id, hit.speaker, hit.conversation_id) == ("long", "Ilse", "diary")
    assert hit.text.endswith("Vessby hides a cabin.")
    assert len(hit.text) <= 900


def test_as_many_hits_come_back_as_were_asked_for(mia, tell):
    tell(*(f"Remark {number}" for number in range(160)), conversation_id="long")
    assert len(mia.search("remark", k=150).items) == 150


def test_a_write_is_found_before_it_is_indexed(mia, found):
    mia.add_messages([{"conversation_id": "c", "speaker": "user", "text": "An oboe arrived"}])
    assert found("oboe") == ["An oboe arrived"]


def test_without_the_index_recent_messages_are_searched_and_it_says_so(mia, memory, tell, monkeypatch):
    def asleep(index, query):
        raise Unavailable("Asleep.")

    tell("An oboe arrived")
    monkeypatch.setattr(type(memory.index), "search", asleep)
    result = mia.search("oboe")
    assert ([hit.text for hit in result.items], result.degraded) == (["An oboe arrived"], True)
