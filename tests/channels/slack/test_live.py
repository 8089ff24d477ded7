"""Drafts, stopping and approvals."""

from contextlib import contextmanager
from threading import Event, Thread

import pytest

import mia
from mia.agent.loop import run_turn
from mia.agent.turn.drafts import DRAFTS
from mia.agent.turn.records import ERASED_REPLY
from mia.channels.slack.api import Slack
from mia.erasure.eraser import Eraser
from tests.channels.slack.conftest import Team
from tests.channels.slack.test_replies import Crash, wait
from tests.support.homes import passing_judge
from tests.support.loopback import Answer
from tests.support.script import Call, Say
from tests.support.slack import buttons, shown
from tests.support.waiting import eventually

TALE = "<!channel> see https://a.example/x now, and then the tale ends"
PLAIN = "One two three four five six"


@contextmanager
def writing(team, model_server, event, text=PLAIN, before=()):
    """The model has written half of its reply until the block ends."""
    hold, threads = Event(), []

    def start(ref):
        threads.append(Thread(target=run_turn, args=(team.home.runtime(ref.space), ref)))
        threads[-1].start()

    team.home.start_execution = start
    model_server.play(*before, Say(text, hold=hold))
    team.hear(event)
    said = event["event"]
    table = team.memory(said["user"] if said["channel"][0] == "D" else said["channel"]).table
    eventually(lambda: any(len(each.record.text.split()) > 1 for each in DRAFTS.scan(table)))
    try:
        yield
    finally:
        hold.set()
        threads[0].join()


@pytest.mark.slow
def test_the_checked_reply_takes_the_place_of_the_draft(scripted, slack, model_server, ilse, advance):
    with writing(scripted, model_server, slack.direct(ilse, "Count")):
        assert slack.posts == []
        wait(scripted, advance, 3, times=3)
        (draft,) = slack.posts
        assert shown(draft).startswith("One two")
        assert shown(draft).endswith("Draft, not yet checked")
        assert "One" not in draft["text"]
        assert len(slack.called("chat.update")) <= 1  # none for a draft that has not changed
    wait(scripted, advance, 3)
    assert [(shown(each), buttons(each)) for each in slack.posts] == [(PLAIN, {})]
    assert len(slack.called("chat.postMessage")) == 1


@pytest.mark.slow
def test_a_reply_of_many_bytes_still_takes_the_place_of_its_draft(
    scripted, slack, model_server, ilse, advance
):
    reply = "One two three " + "слово " * 450
    with writing(scripted, model_server, slack.direct(ilse, "Count"), reply):
        wait(scripted, advance, 3)
    wait(scripted, advance, 3)
    assert [shown(each).split() for each in slack.posts] == [reply.split()]
    assert len(slack.called("chat.postMessage")) == 1


def test_a_draft_pings_and_links_nothing(scripted, slack, model_server, ilse, channel, advance):
    with writing(scripted, model_server, slack.mention(channel, ilse, "Tell"), TALE):
        wait(scripted, advance, 3)
        assert shown(*slack.posts).startswith("&lt;!channel&gt; see")
        assert "<" not in shown(*slack.posts)
    scripted.work()
    assert "<https://a.example/x> now, and then the tale ends" in shown(*slack.posts)


@pytest.mark.parametrize("method", ["post", "update"])
def test_a_crash_leaves_one_message(scripted, slack, model_server, ilse, advance, monkeypatch, method):
    real = getattr(Slack, method)

    def crashing(*arguments, **more):
        monkeypatch.setattr(Slack, method, real)
        real(*arguments, **more)
        raise Crash

    monkeypatch.setattr(Slack, method, crashing)
    with pytest.raises(Crash):  # noqa: PT012
        with writing(scripted, model_server, slack.direct(ilse, "Count")):
            wait(scripted, advance, 3)
        scripted.work()
    wait(scripted, advance, 95, times=2)
    assert shown(*slack.posts) == PLAIN


def test_a_throttled_update_does_not_hold_up_the_reply(scripted, slack, model_server, ilse, advance):
    with writing(scripted, model_server, slack.direct(ilse, "Count")):
        wait(scripted, advance, 3)
    slack.faults_before["chat.update"].append(Answer({"ok": False}, 429, {"Retry-After": "40"}))
    scripted.work()
    assert shown(*slack.posts) == PLAIN


@pytest.mark.slow
def test_an_erasure_takes_the_draft_out_of_slack(scripted, slack, model_server, ilse, advance):
    fact = scripted.home.mia(scripted.space(ilse), "Ilse Marr").add_fact("Tove", "nickname", "Zorblet")
    event = slack.direct(ilse, "What is Tove's nickname?")
    with writing(scripted, model_server, event, "Zorblet it is, I think", [Call(("read_notes", {}))]):
        wait(scripted, advance, 3)
        assert "Zorblet" in shown(*slack.posts)
        Eraser(scripted.memory(ilse)).facts([fact.id])
        scripted.work()
        assert shown(*slack.posts) == ERASED_REPLY


@pytest.mark.slow
def test_only_the_asker_stops_a_turn(scripted, slack, model_server, ilse, bram, channel, advance):
    with writing(scripted, model_server, slack.mention(channel, ilse, "Count")):
        wait(scripted, advance, 3)
        (draft,) = slack.posts
        assert "Only Ilse Marr" in scripted.hear(slack.press(bram, draft, "Stop"))
        assert (slack.posts[-1]["response_type"], slack.posts[-1]["replace_original"]) == ("ephemeral", False)
        assert scripted.hear(slack.press(ilse, draft, "Stop")) == ""
        assert shown(draft).startswith("One two")
        assert "Stopped. No action was taken." in shown(draft)


@pytest.mark.slow
@pytest.mark.parametrize("way", ["button", "typed", "command"])
def test_only_the_person_asked_approves(make_home, slack, model_server, ilse, bram, channel, way):
    sent = []

    @mia.tool(ask=True)
    def send_email(body: str) -> str:
        """Send an email."""
        sent.append(body)
        return "Sent."

    model_server.structured = passing_judge
    team = Team(make_home(tools=[send_email], **model_server.settings("compatible"), judge_model=""), slack)
    body = "``` **hi** <!here>"
    model_server.play(Call(("send_email", {"body": body})), Say("Shall I?"), Say("It is sent."))
    team.hear(
        slack.command(ilse, "Mail", channel) if way == "command" else slack.mention(channel, ilse, "Mail")
    )
    (question,) = slack.posts
    assert r'"\u0060\u0060\u0060 **hi** &lt;!here&gt;"' in shown(question)
    assert "Only Ilse Marr" in team.hear(slack.press(bram, question, "Yes"))
    assert sent == []
    if way == "typed":
        team.mention(channel, ilse, "yes", thread_ts=question["thread_ts"])
    else:
        team.hear(slack.press(ilse, question, "Yes"))
    assert shown(slack.posts[-1]).endswith("It is sent.")
    assert slack.posts[-1].get("thread_ts") == question.get("thread_ts")
    assert slack.posts[-1].get("response_type") == question.get("response_type")
    assert "no longer open" in team.hear(slack.press(ilse, question, "Yes"))
    assert sent == [body]


@pytest.mark.slow
def test_a_button_needs_a_signature_and_no_declines(team, slack, ilse):
    team.direct(ilse, "My bank is Orvel")
    team.direct(ilse, "Forget my bank")
    yes, no = (slack.press(ilse, slack.posts[-1], label) for label in ("Yes", "No"))
    assert slack.send(team.http, yes, **{"X-Slack-Signature": "v0=0"}).status_code == 401
    assert team.hear(no) == "All right, I erased nothing."
    assert team.facts(ilse) == [("Ilse Marr", "Orvel")]
