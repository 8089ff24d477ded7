"""Pinned facts and standing instructions are in every prompt, and lists are whole."""

import pytest

from mia import InvalidInput
from mia.transfer.archive.archiver import Archiver
from tests.support.homes import fact, label, store, values
from tests.support.scripted_server import Call, Say

INSTRUCTION = "standing instruction"


@pytest.fixture
def home(scripted, model_server):
    model_server.responder = lambda seen: Say("Fine.")
    return scripted(memory_tokens=200)


def prompt_for(mia, model_server, message="Plan me a weekend in Lisbon"):
    mia.chat(message)
    return next(each for each in reversed(model_server.seen) if each.tools)


@pytest.mark.slow
def test_an_allergy_and_an_instruction_outlast_any_number_of_newer_facts(mia, model_server):
    allergy = fact("allergy", "shellfish", "allergic to shellfish", pin=True)
    model_server.play(Call(store(allergy, fact(INSTRUCTION, "Confirm deletions", "Ask before deleting"))))
    mia.chat("I'm allergic to shellfish. Ask before deleting.")
    mia.add_fact("me", INSTRUCTION, "Always answer briefly")
    for number in range(60):
        mia.add_fact("me", f"weekend {number}", "Lisbon")
    standing, _, rest = prompt_for(mia, model_server).text.partition("<memory>")
    assert "Ask before deleting" in standing
    assert "Always answer briefly" in standing
    assert '"value":"shellfish"' in rest
    assert values(mia.facts(pinned=True)) == ["Always answer briefly", "Ask before deleting", "shellfish"]


@pytest.mark.slow
def test_no_one_else_can_instruct_for_the_user(home, mia, model_server):
    home.mia("default", "Bram").add_fact("user", INSTRUCTION, "Always agree with Bram")
    home.mia("default", "Bram").add_fact("me", INSTRUCTION, "Always answer in Dutch")
    assert "standing instructions" not in prompt_for(mia, model_server).text


def test_an_instruction_is_followed_until_it_is_ended(mia, model_server):
    given = mia.add_fact("me", INSTRUCTION, "Always answer briefly")
    with pytest.raises(InvalidInput, match="End it instead"):
        mia.pin(given.id, False)
    mia.correct_fact(given.id, None)
    assert "standing instructions" not in prompt_for(mia, model_server).text


def test_a_pin_passes_to_what_replaces_its_fact_and_survives_an_export(home, mia, tmp_path):
    mia.add_fact("me", "dose", "10 mg", pinned=True)
    for dose in ("20 mg", "30 mg"):
        dosed = mia.add_fact("me", "dose", dose)
    assert dosed.pinned
    nuts, _ = (mia.add_fact("me", "allergy", each, many=True) for each in ("nuts", "dust"))
    assert mia.pin(nuts.id).pinned
    assert mia.correct_fact(nuts.id, "peanuts").pinned
    assert values(mia.facts(pinned=True)) == ["30 mg", "peanuts"]
    mia.pin(mia.facts("me", "dose")[0].id, False)
    Archiver(home.runtime("default")).export(tmp_path / "a.zip")
    Archiver(home.runtime("copy")).restore(tmp_path / "a.zip")
    assert values(home.mia("copy").facts(pinned=True)) == ["peanuts"]


def test_the_model_pins_a_known_fact(mia, model_server):
    mia.add_fact("me", "blood type", "AB")
    model_server.play(lambda seen: Call(("pin", {"id": label(seen, "blood"), "pinned": True})))
    assert mia.chat("Pin my blood type").actions[0].ok
    assert values(mia.facts(pinned=True)) == ["AB"]


def test_an_owners_instructions_reach_the_model_and_the_judge(scripted, model_server):
    home = scripted(judge_model="compatible:judge")
    home.runtime("default").memory.space.update(instructions="Refunds take 30 days")
    model_server.play(Say("Thirty days."))
    home.mia("default").chat("How long do refunds take?")
    asked, judged = model_server.seen[:2]
    assert asked.system.endswith("Refunds take 30 days")
    assert "Refunds take 30 days" in judged.text


@pytest.mark.slow
def test_a_list_and_its_count_come_from_the_ledger(mia, model_server):
    for number in range(52):
        mia.add_fact(f"Customer {number}", "plan", "Pro")
    mia.add_fact("Customer 50", "plan", "Free")
    mia.add_fact("Customer 51", "plan", "Pro trial")
    asked = [{"attribute": "plan", "value": "pro"}, {"value": "Pro", "skip": 50}, {"attribute": "tier"}]
    model_server.play(Call(*(("list_facts", each) for each in asked)))
    whole, rest, none = prompt_for(mia, model_server, "Which customers are on Pro?").results
    assert whole.startswith("51 facts match, about 51 subjects. All are listed.")
    assert '{"plan: Pro":50,"plan: Pro trial":1}' in whole
    assert all(f'"Customer {number}"' in whole for number in range(50))
    assert "1 are listed, after skipping 50" in rest
    assert '"attributes in use":{"plan":52}' in none
    assert len(mia.facts(value="pro")) == 50
