"""A tool that asks runs once, as shown, for the person who was asked."""

import pytest

from mia import InvalidInput, NotFound, tool
from mia.agent.loop import run_turn
from mia.agent.steps import run_branch, run_goal
from mia.errors import Changed, Forbidden
from mia.turns import begin_answer
from tests.support.homes import verdict
from tests.support.scripted_server import Call, Say

EMAIL = ("send_email", {"to": "bram@example.com", "body": "Zorblet is late"})


@pytest.fixture
def sent():
    return []


@pytest.fixture
def asking(scripted, model_server, sent):
    """Makes a home whose model has just asked to send an email."""

    @tool(writes=True)
    def send_email(to: str, body: str) -> None:
        """Send an email."""
        sent.append((to, body))

    def make(*calls, permissions="send_*=ask", **settings):
        home = scripted(tools=[send_email], tool_permissions=permissions, **settings)
        model_server.responder = lambda seen: Say("Here you are.")
        model_server.play(Call(*(calls or [EMAIL])))
        return home, home.mia("default"), home.mia("default").chat("Tell Bram", conversation_id="c")

    return make


@pytest.mark.sampled
@pytest.mark.parametrize("answer", [True, "Yes, please", "oui", "はい"])
@pytest.mark.slow
def test_the_exact_call_is_shown_and_then_made_once(asking, sent, answer):
    _, mia, turn = asking()
    assert (turn.approval.tool, turn.approval.arguments) == EMAIL
    assert '```json\n{\n  "to": "bram@example.com",\n  "body": "Zorblet is late"\n}\n```' in turn.response
    assert (sent, turn.actions, "⚠" in turn.response) == ([], [], False)
    mia.catch_up()

    following = mia.approve(turn.approval.id) if answer is True else mia.chat(answer, conversation_id="c")

    assert [(each.tool, each.ok) for each in following.actions] == [("send_email", True)]
    assert (following.response, mia.turn(turn.id).approval) == ("Here you are.", None)
    with pytest.raises(Changed):
        mia.approve(turn.approval.id)
    mia.chat("yes", conversation_id="c")
    assert sent == [tuple(EMAIL[1].values())]


@pytest.mark.parametrize(("permissions", "runs"), [("", 1), ("send_email=allow, *=ask", 1), ("*=deny", 0)])
def test_other_permissions_ask_nothing(asking, model_server, sent, permissions, runs):
    _, _, turn = asking(permissions=permissions)
    assert (len(sent), turn.approval) == (runs, None)
    assert ("send_email" in model_server.seen[0].tools, "forget" in model_server.seen[0].tools) == (
        bool(runs),
        True,
    )


@pytest.mark.parametrize("permissions", ["send_emial=ask", "send_email=maybe", "write_note=ask"])
def test_a_mistaken_permission_is_refused(asking, permissions):
    with pytest.raises(InvalidInput, match="MIA_TOOL_PERMISSIONS"):
        asking(permissions=permissions)


def test_all_is_no_answer_to_a_tools_call(asking, sent):
    _, mia, turn = asking()
    with pytest.raises(InvalidInput, match="erasure"):
        mia.approve(turn.approval.id, "all")
    assert (sent, bool(mia.turn(turn.id).approval)) == ([], True)


def test_no_needs_no_model(asking, sent):
    _, mia, turn = asking()
    following = mia.approve(turn.approval.id, False)
    assert (following.response, following.usage.model_calls, sent) == ("All right, I haven't done it.", 0, [])


def test_an_unanswered_approval_lapses_aloud_and_the_chat_goes_on(asking, sent):
    _, mia, turn = asking()
    hello = mia.chat("hello", conversation_id="c")
    assert hello.response.startswith("Here you are.\n\n⚠ I didn't go ahead with “send email”")
    assert "⚠" not in mia.chat("yes", conversation_id="c").response
    assert (sent, mia.turn(turn.id).approval) == ([], None)


def test_a_late_yes_does_nothing_and_says_so(asking, sent, advance):
    _, mia, turn = asking()
    advance(3601)
    assert mia.turn(turn.id).approval is None
    assert mia.chat("yes", conversation_id="c").response.startswith("That request is no longer open")
    assert sent == []


def test_only_the_person_who_was_asked_can_answer(asking, sent):
    home, mia, turn = asking()
    bram = home.mia("default", "Bram")
    with pytest.raises(Forbidden):
        bram.approve(turn.approval.id)
    with pytest.raises(NotFound):
        home.mia("other").approve(turn.approval.id)
    bram.chat("yes", conversation_id="c")
    assert sent == []
    mia.approve(turn.approval.id)
    assert len(sent) == 1


@pytest.mark.sampled
@pytest.mark.parametrize(("reading", "runs"), [("yes", 1), ("no", 0), ("other", 0), ("nonsense", 0)])
@pytest.mark.slow
def test_the_judge_reads_an_answer_in_another_language_and_sees_nothing_else(
    asking, model_server, sent, reading, runs
):
    model_server.structured = lambda seen: {"answer": reading} if seen.schema == "Agreement" else verdict()
    _, mia, _ = asking(judge_model="compatible:judge")
    mia.chat("Evet, lütfen", conversation_id="c")
    assert [each.text for each in model_server.seen if each.schema == "Agreement"] == ['"Evet, lütfen"']
    assert len(sent) == runs


@pytest.mark.slow
def test_one_call_is_asked_about_at_a_time_and_none_that_is_wrong(asking, model_server, sent):
    other = ("send_email", {"to": "ilse@example.com", "body": "Hello"})
    _, mia, turn = asking(("send_email", {"to": "nobody"}), EMAIL, other)
    wrong, first, second = next(each for each in reversed(model_server.seen) if each.tools).results
    assert ("arguments are wrong" in wrong, "approve" in first, "again after" in second) == (True, True, True)
    assert turn.approval.arguments == EMAIL[1]
    model_server.play(Call(other))
    mia.approve(mia.approve(turn.approval.id).approval.id)
    assert [to for to, _ in sent] == ["bram@example.com", "ilse@example.com"]


def test_invisible_characters_are_shown(asking):
    _, _, turn = asking(("send_email", {"to": "a\u202eb", "body": "é\n```"}))
    assert '"a\\u202eb"' in turn.response
    assert '"é\\n```"' in turn.response


@pytest.mark.sampled
@pytest.mark.parametrize("steps_done", [0, 1, 2, 3])
def test_a_process_that_dies_after_the_approval_leaves_the_call_to_be_made_once(asking, sent, steps_done):
    home, mia, turn = asking()
    runtime = home.runtime("default")
    ref = first = begin_answer(runtime, "user", turn.approval.id, True)
    for _ in range(min(steps_done, 2)):
        ref = run_goal(runtime, ref)
    if steps_done == 3:
        run_branch(runtime, ref, 0)
    run_turn(home.runtime("default"), first)
    assert (len(sent), mia.turn(first.turn).status) == (1, "completed")


def test_erasing_what_the_call_holds_lets_it_lapse(asking, sent):
    _, mia, turn = asking(("send_email", {"to": "bram@example.com", "body": "Tove's nickname is Zorblet"}))
    mia.add_fact("Tove", "nickname", "Zorblet")
    mia.forget(mia.facts()[0].id, thorough=True)
    assert "Zorblet" not in mia.turn(turn.id).model_dump_json()
    assert mia.chat("yes", conversation_id="c").response.startswith("That request is no longer open")
    assert sent == []


@pytest.mark.slow
def test_forgetting_is_an_approval_too(mia):
    stored = mia.add_fact("me", "bank", "Orvel")
    turn = mia.chat("Forget my bank", conversation_id="c")
    assert (turn.approval.tool, turn.approval.arguments) == ("forget", {"facts": [stored.id]})
    assert "I erased nothing" in mia.chat("ok", conversation_id="c").response
    assert mia.approve(mia.chat("Forget my bank").approval.id).response.startswith("Erased 1 fact")
    assert mia.facts(history=True) == []
