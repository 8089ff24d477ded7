"""Budgets, order, and steps that run twice."""

import threading

import pytest

from mia import InvalidInput, tool
from mia.agent.loop import run_turn
from mia.agent.plan import END, Goal, Plan
from mia.agent.steps import run_branch, run_goal
from mia.turns import ChatRequest, begin_turn
from tests.support.homes import details, fact, store, values
from tests.support.scripted_server import Call, Say

SEARCH = ("answer_from_knowledge", {"question": "What is my bank?"})


def begin(runtime, message, key=None):
    return begin_turn(runtime, "user", ChatRequest(message=message, conversation_id="c"), key)


@pytest.mark.parametrize(
    ("setting", "budget", "searches"),
    [
        ({"turn_steps": 3}, "steps", 3),
        ({"turn_tool_calls": 2}, "tool calls", 2),
        ({"turn_tokens": 1}, "tokens", 1),
    ],
)
def test_a_spent_budget_gives_an_honest_partial_answer(scripted, model_server, setting, budget, searches):
    mia = scripted(**setting).mia("default")
    mia.add_fact("user", "bank", "Orvel")
    model_server.responder = lambda seen: Call(SEARCH)
    turn = mia.chat("What is my bank?")
    assert turn.response.startswith("That needed more time or work")
    assert f"ran out of {budget}" in details(turn)
    assert (len(turn.actions), [hit.text for hit in turn.citations]) == (searches, ["user, bank: Orvel"])


def test_time_runs_out_too(scripted, model_server, advance):
    model_server.play(lambda seen: advance(121) or Call(SEARCH))
    assert "ran out of time" in details(scripted().mia("default").chat("What is my bank?"))


@pytest.mark.slow
def test_a_tool_that_hangs_does_not_hold_the_turn(scripted, model_server, advance):
    release = threading.Event()

    @tool(writes=True)
    def deploy() -> None:
        """Deploys."""
        release.wait(30)

    model_server.play(lambda seen: advance(119) or Call(("deploy", {})))
    turn = scripted(tools=[deploy]).mia("default").chat("Deploy")
    release.set()
    assert "I can't tell whether this took effect: deploy" in turn.response


def test_running_every_step_twice_repeats_no_effect(scripted, model_server):
    sent = []

    @tool(writes=True)
    def send(text: str) -> None:
        """Sends a text."""
        sent.append(text)

    home = scripted(tools=[send])
    runtime, mia = home.runtime("default"), home.mia("default")
    note = ("write_note", {"title": "Bank", "content": "Orvel"})
    model_server.play(
        Call(store(fact("bank", "Orvel", "My bank is Orvel")), note, ("send", {"text": "hi"})), Say("Done.")
    )
    ref = begin(runtime, "My bank is Orvel", key="1")
    assert begin(runtime, "My bank is Orvel", key="1") == ref
    while ref.goal != END:
        if ref.goal == "tools":
            for branch in ref.waves[0] * 2:
                run_branch(runtime, ref, branch)
            ref.goal = "think"
        following = run_goal(runtime, ref)
        assert run_goal(runtime, ref) == following
        ref = following
    assert mia.turn(ref.turn).response == "Done."
    assert (sent, values(mia.facts()), len(runtime.memory.notes.find(limit=9))) == (["hi"], ["Orvel"], 1)
    assert [message.role for message in runtime.memory.messages.latest("c", 9)] == ["user", "assistant"]


def test_a_key_cannot_be_used_for_another_message(home):
    begin(home.runtime("default"), "One", key="1")
    with pytest.raises(InvalidInput, match="different message"):
        begin(home.runtime("default"), "Two", key="1")


def test_a_turn_waits_for_the_one_before_it(home):
    runtime = home.runtime("default")
    first, second = begin(runtime, "My bank is Orvel"), begin(runtime, "What is my bank?")
    assert run_goal(runtime, second) == second.model_copy(update={"wait": 1})
    run_turn(runtime, first)
    run_turn(runtime, second)
    assert home.mia("default").turn(second.turn).response == "Your bank is Orvel [1]."


def test_background_work_ends_a_turn_that_was_left_running(home, mia, advance):
    runtime = home.runtime("default")
    ref = run_goal(runtime, begin(runtime, "My bank is Orvel"))
    advance(600)
    mia.catch_up()
    assert (mia.turn(ref.turn).status, values(mia.facts())) == ("failed", ["Orvel"])
    assert run_goal(runtime, ref).goal == END


def test_a_fault_in_a_step_still_ends_the_turn(home, monkeypatch):
    monkeypatch.setattr(home.model, "complete", lambda request: 1 / 0)
    turn = home.mia("default").chat("Hello")
    assert turn.status == "failed"
    assert "ZeroDivisionError" in details(turn)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Say(""), "gave no reply"),
        (Say("No.", "refused"), "declined"),
        (Say("Once upon", "truncated"), "cut short"),
    ],
)
def test_a_reply_that_is_missing_or_cut_short_says_so(scripted, model_server, step, words):
    model_server.play(step)
    assert words in scripted().mia("default").chat("Tell me a story").response


@pytest.mark.parametrize(
    ("follows", "problem"),
    [
        ({"a": ("b",)}, "not one of its goals"),
        ({"a": (END,), "b": (END,)}, "never reaches b"),
        ({"a": ("b", END), "b": ("b",)}, "can't end after b"),
    ],
)
def test_a_malformed_plan_is_refused_when_declared(follows, problem):
    with pytest.raises(ValueError, match=problem):
        Plan("bad", tuple(Goal(name, print, then) for name, then in follows.items()))
