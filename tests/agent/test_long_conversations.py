"""A long conversation keeps its decisions, and Mia finds its own advice again."""

import pytest

from mia.agent import summaries
from mia.memory.conversations.messages import SUMMARIES
from tests.support.homes import label, verdict
from tests.support.scripted_server import Say

DECISION = "We take Zorblet as the Gala venue."


@pytest.fixture
def home(scripted, model_server):
    """Its model's summary is the decision, if the request holds that."""

    def respond(seen):
        if "summary of a long" in seen.system:
            return Say("Decided: the Zorblet venue." if "Zorblet" in seen.text else "Nothing decided.")
        return Say("Fine.")

    model_server.responder = respond
    return scripted(history_tokens=300)


def talk(mia, model_server, turns):
    prompts = []
    for number in range(turns):
        mia.chat(f"And point {number}?", conversation_id="c")
        prompts.append(next(each for each in reversed(model_server.seen) if each.tools))
        mia.catch_up()
    return prompts


@pytest.mark.slow
def test_a_decision_is_in_every_later_prompt_at_a_call_for_several_turns(mia, model_server):
    mia.chat(DECISION, conversation_id="c")
    prompts = talk(mia, model_server, 12)
    assert all("Zorblet" in each.text.partition("<memory>")[0] for each in prompts)
    assert "A summary of" not in prompts[0].text
    assert DECISION not in prompts[-1].text.partition("<memory>")[0]
    assert 0 < sum("summary of a long" in each.system for each in model_server.seen) <= 4


@pytest.mark.slow
def test_an_erasure_takes_the_summary_and_it_is_made_anew(mia, memory, model_server):
    venue = mia.add_fact("Gala", "venue", "Zorblet")
    mia.chat(DECISION, conversation_id="c")
    talk(mia, model_server, 8)
    mia.forget(venue.id)
    assert "Zorblet" not in str(list(SUMMARIES.scan(memory.table)))
    assert "Nothing decided." in talk(mia, model_server, 2)[-1].text
    mia.forget_conversation("c")
    assert list(SUMMARIES.scan(memory.table)) == []


@pytest.mark.slow
def test_a_summary_made_during_an_erasure_is_not_stored(mia, memory, model_server, monkeypatch):
    venue = mia.add_fact("Gala", "venue", "Zorblet")
    mia.chat(DECISION, conversation_id="c")
    extended = summaries._extended

    def erasing_meanwhile(*arguments):
        monkeypatch.setattr(summaries, "_extended", extended)
        return (extended(*arguments), mia.forget(venue.id))[0]

    monkeypatch.setattr(summaries, "_extended", erasing_meanwhile)
    talk(mia, model_server, 6)
    assert mia.facts() == []
    assert "Zorblet" not in str(list(SUMMARIES.scan(memory.table)))


@pytest.mark.parametrize("judge", ["off", "compatible:judge"])
def test_advice_is_found_again_and_marked_once_its_grounds_are_replaced(scripted, model_server, judge):
    mia = scripted(judge_model=judge).mia("default")
    mia.add_fact("me", "allergy", "gluten")
    model_server.structured = lambda seen: verdict(advises="almond" in seen.text.rpartition("Reply:")[2])
    model_server.play(
        lambda seen: Say(
            f"Bake a flourless almond cake with orange zest, given your allergy {label(seen, 'gluten')}."
        ),
        lambda seen: Say(f"You are allergic to gluten {label(seen, 'gluten')}."),
    )
    mia.chat("Which cake do you recommend for my party?")
    mia.chat("What is my allergy?")
    mia.catch_up()

    def own_words(query):
        return [(hit.text[:6], hit.outdated) for hit in mia.search(query).items if hit.role == "assistant"]

    assert own_words("What did you recommend?") == own_words("gluten allergy") == [("Bake a", False)]
    mia.add_fact("me", "allergy", "nuts")
    assert own_words("What cake did you recommend?") == [("Bake a", True)]
