"""The research sub-plan and the evidence plan, through the real SDKs."""

import threading
from pathlib import Path

import pytest

from mia import InvalidInput, tool
from mia.agent.diagram import diagram
from mia.agent.plan import END, FanOut, Goal, Plan
from mia.agent.plans import PLANS
from mia.agent.steps import run_branch, run_goal
from mia.turns import ChatRequest, begin_turn
from tests.support.homes import details, fact, label, store, values
from tests.support.research import CHAIN, OTHER_SUPPLIER, QUESTION, RESEARCH, follow_chain, is_research, rows
from tests.support.scripted_server import PROVIDERS, Call, Fail, Say

PUMP = ("node_properties", {"entity": "Pump P7"})
DONE = Say("That is all.")


@pytest.fixture(autouse=True)
def review(model_server):
    """What the consolidator's model answers. Anything else structured is extraction."""
    answer = {"conflicts": [], "gaps": []}
    model_server.structured = lambda seen: answer if seen.schema == "Review" else {"facts": []}
    return answer


def with_chain(home):
    mia = home.mia("default")
    for each in (*CHAIN, OTHER_SUPPLIER):
        mia.add_fact(*each)
    return mia


def cited(turn):
    return [hit.text for hit in turn.citations]


@pytest.mark.slow
@pytest.mark.parametrize("model", [*((each,) for each in PROVIDERS), ("openai", "gpt-6-astra")], ids="-".join)
def test_three_hops_are_cited_and_follow_the_middle_fact(make_home, model_server, model):
    mia = with_chain(make_home(**model_server.settings(*model), mode="strict"))
    model_server.responder = follow_chain

    turn = mia.chat(QUESTION, conversation_id="c")
    assert cited(turn) == ["Pump P7, seal: Seal S2", "Seal S2, supplier: Orvel", "Orvel, base: Porto"]
    assert turn.verification.rejected == []
    rounds = ["iterator", "tool_callers"] * 3
    assert turn.steps == [
        *["recall", "think", "research", *rounds, "iterator", "consolidator"],
        *["think", "verify", "reply"],
    ]
    assert turn.usage.model_calls == 7
    before, after = (seen for seen in model_server.seen if not is_research(seen))
    assert (after.system, after.tools, after.turns[:-2]) == (before.system, before.tools, before.turns)

    mia.add_fact("Seal S2", "supplier", "Tessary")
    turn = mia.chat(QUESTION, conversation_id="c")
    assert cited(turn)[1:] == ["Seal S2, supplier: Tessary", "Tessary, base: Ghent"]
    assert turn.response.endswith("The base of Tessary is Ghent [3].")


def test_a_greeting_starts_no_research(scripted, model_server):
    model_server.play(Say("Hello!"))
    assert scripted().mia("default").chat("Hi").steps == ["recall", "think", "verify", "reply"]


def test_look_ups_run_side_by_side_and_repeats_are_dropped(scripted, model_server):
    both = threading.Barrier(2, timeout=20)

    @tool
    def stock(site: str) -> str:
        """The stock of seals."""
        both.wait()
        return "40 seals"

    model_server.play(Call(("stock", {"site": "a"}), ("stock", {"site": "b"})), DONE)
    turn = scripted(tools=[stock]).mia("default").chat("How many are in stock?", plan="evidence")
    assert ([each.ok for each in turn.actions], cited(turn)) == ([True, True], ["40 seals"])


def test_research_only_reads(scripted, model_server):
    mia = with_chain(scripted())
    barred = [("write_note", {"title": "T", "content": "C"}), ("forget", {"subject": "Orvel"}), RESEARCH]
    model_server.play(Call(RESEARCH), Call(*barred), DONE, Say("I couldn't find out."))
    turn = mia.chat(QUESTION)
    assert {"store_knowledge", *(name for name, _ in barred)}.isdisjoint(model_server.seen[1].tools)
    assert [(each.ok, each.attempts) for each in turn.actions[1:]] == [(False, 0)] * 3


def test_an_update_beside_research_is_stored_first(scripted, model_server):
    mia = with_chain(scripted())
    update = store(fact("seal", "Seal S9", "Pump P7's seal is Seal S9", "Pump P7"))
    model_server.play(
        Call(RESEARCH, update),
        Call(PUMP),
        lambda seen: Say(label(seen, '"value":"Seal S2"')),  # recalled as current, before the update
        Say("I couldn't find out."),
    )
    turn = mia.chat(f"Pump P7's seal is Seal S9. {QUESTION}")
    found = rows(model_server.seen[-1].results[0])
    assert {row["value"]: "outdated" in row for row in found if row.get("subject") == "Pump P7"} == {
        "Seal S9": False,
        "Seal S2": True,
    }
    ids = {each.value: each.id for each in mia.facts("Pump P7", history=True)}
    assert [each.evidence for each in turn.conflicts] == [[ids["Seal S2"], ids["Seal S9"]]]


@pytest.mark.slow
def test_questions_asked_together_share_a_report_and_a_later_one_starts_afresh(scripted, model_server):
    mia = with_chain(scripted())
    model_server.play(
        Call(RESEARCH, ("research", {"question": "Who makes the valve?"})),
        Call(PUMP),
        DONE,
        Call(("research", {"question": "Where is Tessary?"})),
        Call(("node_properties", {"entity": "Tessary"})),
        DONE,
        lambda seen: Say(f"Tessary is in Ghent {label(seen, 'Ghent')}."),
    )
    assert cited(mia.chat(QUESTION)) == ["Tessary, base: Ghent"]
    _, first, _, reported, second, _, last = (seen for seen in model_server.seen if not seen.schema)
    assert ("valve" in first.text, "valve" in second.text, second.results) == (True, False, [])
    assert [bool(rows(each)) for each in reported.results] == [True, False]
    assert last.turns[: len(reported.turns)] == reported.turns


def test_a_refused_question_is_not_researched(scripted, model_server):
    model_server.play(Call(("research", {"topic": "pumps"})), Say("I couldn't find out."))
    turn = scripted().mia("default").chat(QUESTION)
    assert "⚠ I couldn't search my memory fully" in turn.response
    assert "The arguments are wrong." in details(turn)
    assert turn.usage.model_calls == 2


def test_a_failed_look_up_reaches_the_user(scripted, model_server):
    mia = with_chain(scripted(inject_failure="node_properties"))
    model_server.play(Call(RESEARCH), Call(PUMP), DONE, Say("Have a nice day."))
    turn = mia.chat(QUESTION)
    assert "⚠ I couldn't search my memory fully" in turn.response
    assert "`node_properties` failed" in turn.gaps[0]
    assert turn.gaps[0] in model_server.seen[-1].results[0]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("setting", "last_round", "reason"),
    [
        ({"research_rounds": 1}, lambda advance: Call(PUMP), "ran out of rounds"),
        ({"turn_tool_calls": 2}, lambda advance: Call(PUMP), "ran out of tool calls"),
        ({}, lambda advance: advance(95) or Call(PUMP), "ran out of time"),
        ({}, lambda advance: Fail(400, message="overworked"), "overworked"),
        ({}, lambda advance: Say("[E", "truncated"), "truncated"),
    ],
)
def test_unfinished_research_keeps_what_it_found(
    scripted, model_server, advance, setting, last_round, reason
):
    mia = with_chain(scripted(**setting))
    model_server.play(
        Call(RESEARCH),
        Call(("node_properties", {"entity": "Orvel"})),
        lambda seen: last_round(advance),
        lambda seen: Say(f"Orvel is in Porto {label(seen, 'Porto')}."),
    )
    turn = mia.chat(QUESTION)
    assert turn.response.startswith("Orvel is in Porto [1].")
    assert "⚠ I couldn't search my memory fully" in turn.response
    assert reason in details(turn)


def test_research_stops_when_its_tokens_are_spent(scripted, model_server):
    model_server.play(Call(PUMP))
    turn = with_chain(scripted(turn_tokens=2)).chat(QUESTION, plan="evidence")
    assert (turn.usage.model_calls, "Pump P7, seal: Seal S2" in cited(turn)) == (1, True)
    assert ["ran out of tokens" in gap for gap in turn.gaps] == [True, True]


def test_the_evidence_plan_gives_sources_conflicts_and_gaps(scripted, model_server, review):
    @tool
    def parts() -> str:
        """The parts system."""
        return "Pump P7 has Seal S3"

    def disagree(seen):
        sides = [label(seen, words).strip("[]") for words in ("Seal S3", '"value":"Seal S2"')]
        review.update(
            conflicts=[{"text": "The seal differs [E1].", "evidence": [*sides, "E99"]}], gaps=["Price."]
        )
        return Say("A composed answer.")

    model_server.play(Call(("parts", {}), PUMP), disagree)
    turn = with_chain(scripted(tools=[parts])).chat("What does it take?", plan="evidence")
    assert turn.steps == ["recall", "iterator", "tool_callers", "iterator", "consolidator", "evidence"]
    assert cited(turn) == ["Pump P7 has Seal S3", "Pump P7, seal: Seal S2"]
    assert turn.response == "Evidence: [1][2]\n- Conflict: The seal differs. [1][2]\n- Gap: Price."
    assert (turn.conflicts[0].evidence, turn.gaps) == ([hit.id for hit in turn.citations], ["Price."])


def test_what_recall_answers_needs_no_look_up(scripted, model_server):
    model_server.play(lambda seen: Say(label(seen, "Porto")))
    turn = with_chain(scripted()).chat("Is Orvel far away?", plan="evidence")
    assert "Orvel, base: Porto" in cited(turn)
    assert (turn.actions, turn.usage.model_calls) == ([], 1)


@pytest.mark.parametrize("answer", ["not JSON", Fail(400)])
def test_a_review_that_cannot_be_had_is_a_gap(scripted, model_server, answer):
    model_server.structured = lambda seen: answer
    model_server.play(Call(PUMP), DONE)
    turn = with_chain(scripted()).chat(QUESTION, plan="evidence")
    assert "Pump P7, seal: Seal S2" in cited(turn)
    assert turn.gaps[0].startswith("The evidence was not read for conflicts")


@pytest.mark.slow
def test_more_evidence_than_a_report_holds_is_a_gap(scripted, model_server):
    @tool
    def manual(page: int) -> str:
        """A page of the manual."""
        return f"Page {page}. " + "Tighten. " * 2000

    model_server.play(Call(*(("manual", {"page": page}) for page in range(24))), DONE)
    turn = scripted(tools=[manual]).mia("default").chat("What does the manual say?", plan="evidence")
    assert turn.gaps == [f"There was no room for {24 - len(turn.citations)} more of the sources."]


@pytest.mark.slow
def test_every_step_may_run_twice(scripted, model_server):
    home = scripted()
    mia, runtime = with_chain(home), home.runtime("default")
    model_server.responder = follow_chain
    ref = begin_turn(runtime, "user", ChatRequest(message=QUESTION))
    while ref.goal != END:
        if isinstance(goal := PLANS[ref.plan].goal(ref.goal), FanOut):
            for branch in ref.waves[0] * 2:
                run_branch(runtime, ref, branch)
            ref.goal = goal.then[0]
        following = run_goal(runtime, ref)
        assert run_goal(runtime, ref) == following
        ref = following
    assert (len(mia.turn(ref.turn).citations), len(model_server.seen)) == (3, 7)
    assert [event.kind for event in home.events].count("call") == 4


@pytest.mark.slow
@pytest.mark.parametrize("plan", PLANS)
def test_forgetting_reaches_what_only_research_saw(scripted, model_server, tmp_path, plan):
    mia = with_chain(scripted(memory_tokens=0))
    model_server.responder = follow_chain
    turn = mia.chat(QUESTION, plan=plan)
    assert "Porto" not in model_server.seen[0].text
    assert "Orvel, base: Porto" in cited(turn)
    mia.forget(mia.facts("Orvel")[0].id)
    mia.catch_up()
    assert "Porto" not in values(mia.facts(history=True))
    assert [file for file in tmp_path.rglob("*") if file.is_file() and b"Porto" in file.read_bytes()] == []


def test_an_unknown_plan_is_refused(mia):
    with pytest.raises(InvalidInput, match="must be one of assistant, evidence"):
        mia.chat("Hello", plan="research")


@pytest.mark.parametrize(
    "goals",
    [
        (FanOut("f", print, ("a",)), Goal("a", print, (END,))),
        (Goal("a", print, ("f",)), FanOut("f", print, (END,))),
        (Goal("a", print, ("f", END)), FanOut("f", print, ("a", "f"))),
    ],
)
def test_a_fan_out_must_stand_between_goals(goals):
    with pytest.raises(ValueError, match="needs a goal before f"):
        Plan("bad", goals)


def test_the_diagram_in_the_docs_is_current():
    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text()
    assert f"```mermaid\n{diagram(PLANS.values())}\n```" in page, "paste in `python -m mia.agent.diagram`"
