"""A reminder arrives where in Slack it was made."""

import pytest

from mia.channels.slack.api import Slack
from tests.channels.slack.test_replies import Crash, wait
from tests.support.script import Call, Say
from tests.support.slack import shown


@pytest.fixture
def remind(scripted, slack, model_server):
    def ask(payload, **more):
        model_server.play(
            Call(("set_reminder", {"text": "check the oven", "in_minutes": 10} | more)), Say("Set.")
        )
        assert "Set for" in scripted.hear(payload)
        slack.posts.clear()

    return ask


def last_delivery(team, id):
    return team.home.mia(team.space(id), "Ilse Marr").reminders()[0].last_delivery


def test_in_ten_minutes_in_that_thread(scripted, slack, remind, ilse, channel, advance):
    event = slack.mention(channel, ilse, "in ten minutes")
    remind(event, text="<!channel> oven")
    wait(scripted, advance, 570)
    assert slack.posts == []
    wait(scripted, advance, 30, times=3)
    (post,) = slack.posts
    assert (post["channel"], post["thread_ts"]) == (channel, event["event"]["ts"])
    assert shown(post) == "⏰ Reminder: &lt;!channel&gt; oven\nFor Ilse Marr"
    last = last_delivery(scripted, channel)
    assert (last.status, last.late, last.seen) == ("delivered", False, True)


@pytest.mark.slow
def test_one_from_a_colleagues_direct_message_goes_to_its_maker(scripted, slack, remind, ilse, advance):
    remind(slack.command(ilse, "in ten minutes", slack.channel("D")))
    wait(scripted, advance, 600)
    assert [(each["channel"], each.get("thread_ts")) for each in slack.posts] == [(ilse, None)]


@pytest.mark.slow
def test_a_routine_posts_its_answer(scripted, slack, model_server, remind, ilse, advance):
    remind(slack.direct(ilse, "In ten minutes, check the oven"), ask=True)
    model_server.play(Say("It is warm."))
    wait(scripted, advance, 600)
    assert shown(*slack.posts) == "*Ilse Marr:* check the oven\n\nIt is warm."
    assert last_delivery(scripted, ilse).status == "delivered"


@pytest.mark.slow
def test_a_refusal_shows_until_a_retry_succeeds(scripted, slack, remind, ilse, advance):
    remind(slack.direct(ilse, "in ten minutes"))
    slack.scopes.remove("chat:write")
    wait(scripted, advance, 600)
    last = last_delivery(scripted, ilse)
    assert (last.status, last.error) == ("failed", "Slack refused chat.postMessage: missing_scope.")
    slack.scopes.add("chat:write")
    wait(scripted, advance, 60)
    assert (len(slack.posts), last_delivery(scripted, ilse).error) == (1, None)


@pytest.mark.slow
def test_none_is_posted_where_outsiders_now_read(scripted, slack, remind, ilse, channel, advance):
    remind(slack.mention(channel, ilse, "in ten minutes"))
    slack.external.add(channel)
    wait(scripted, advance, 600)
    assert (slack.posts, "another organisation" in last_delivery(scripted, channel).error) == ([], True)


@pytest.mark.slow
def test_a_crash_after_the_post_does_not_repeat_it(scripted, slack, remind, ilse, advance, monkeypatch):
    remind(slack.direct(ilse, "in ten minutes"))
    post = Slack.post

    def crashing(*arguments, **more):
        post(*arguments, **more)
        raise Crash

    monkeypatch.setattr(Slack, "post", crashing)
    with pytest.raises(Crash):
        wait(scripted, advance, 600)
    wait(scripted, advance, 95)
    assert (len(slack.posts), last_delivery(scripted, ilse).status) == (1, "delivered")
