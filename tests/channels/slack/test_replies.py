"""What a reply looks like, and that it arrives once whatever fails."""

import random
import re

import pytest

from mia.background.upkeep import Upkeep
from mia.channels.slack import markup
from mia.channels.slack.api import Slack
from mia.stores.jobs import Jobs, Lane
from tests.support.loopback import Answer
from tests.support.script import Fail, Say
from tests.support.slack import MIA_BOT, shown

LONG = "\n".join(f"Line {number} of the tale, with <b> & so on." for number in range(700))


class Crash(BaseException):
    """No handler of Mia's runs, as when the process dies."""


def wait(team, advance, seconds, times=1):
    for _ in range(times):
        advance(seconds)
        team.work()


@pytest.mark.slow
def test_a_direct_message_is_answered_with_its_sources(team, slack, ilse):
    team.direct(ilse, "My bank is Orvel")
    answer = team.direct(ilse, "What is my bank?")
    assert re.search(r"Orvel \[1\]\.\n\[1\] .*Orvel \(fact, Ilse Marr, \d{4}-", answer)
    assert [(each["channel"], each.get("thread_ts")) for each in slack.posts] == [(f"D{ilse[1:]}", None)] * 2


@pytest.mark.slow
def test_mia_shows_that_it_is_working_until_it_has_answered(scripted, slack, model_server, ilse):
    def think(seen):
        assert (len(slack.called("reactions.add")), slack.called("reactions.remove")) == (1, [])
        return Say("Hello.")

    model_server.play(think)
    assert scripted.direct(ilse, "Hello") == "Hello."
    assert [name for name, _ in slack.calls[-2:]] == ["chat.postMessage", "reactions.remove"]
    assert slack.called("reactions.add") == slack.called("reactions.remove")


@pytest.mark.slow
def test_a_mention_is_answered_in_its_thread_with_that_in_view(
    scripted, slack, model_server, ilse, bram, channel
):
    root = slack.write(channel, bram, "The Heron printer is jammed")["ts"]
    for number in range(20):
        slack.write(channel, bram, f"Attempt {number} failed", thread_ts=root)
    slack.write(channel, "U0APP", "Alert: tray &lt;2&gt; is empty", thread_ts=root, bot_id="B0APP")
    slack.write(channel, "", "An old answer", thread_ts=root, bot_id=MIA_BOT, subtype="bot_message")
    slack.write(channel, bram, "Elsewhere in the channel")
    model_server.responder = Say("Try turning it off.")
    scripted.mention(channel, ilse, f"what should <@{bram}> do?", thread_ts=root)
    slack.write(channel, bram, "That did nothing", thread_ts=root)
    scripted.mention(channel, ilse, "and now?", thread_ts=root)

    first, second = (each for each in model_server.seen if not each.schema)
    for said in ("(Bram Oake said) The Heron printer", "Attempt 19", "(another app said) Alert: tray <2>"):
        assert said in first.text
    assert first.text.endswith("what should Bram Oake do?")
    assert "Elsewhere" not in first.text
    assert "An old answer" not in first.text
    assert "(Bram Oake said) That did nothing" in second.text
    assert len(scripted.memory(channel).messages.page(f"slack-{channel}-{root}", 99)) == 22 + 1 + 4
    assert [each["thread_ts"] for each in slack.posts] == [root, root]


def test_a_thread_that_cannot_be_read_is_disclosed(team, slack, ilse, channel):
    slack.scopes -= {"channels:history", "reactions:write"}
    root = slack.write(channel, ilse, "Hello")["ts"]
    assert "earlier messages (missing_scope)" in team.mention(channel, ilse, "Who am I?", thread_ts=root)


@pytest.mark.slow
def test_stored_text_pings_no_one(team, ilse, bram, channel):
    """The workspace refuses a post that would."""
    fact = "&lt;!channel&gt; @here &lt;@U0BOSS&gt; <!everyone>"
    team.mention(channel, ilse, f"The motto is {fact}")
    team.home.mia(team.space(channel), "<!here>").add_fact("door", "sign", "<!channel> <@U0BOSS>")
    assert "&lt;!channel&gt; &lt;@U0BOSS&gt;" in team.mention(channel, bram, "What is the door's sign?")
    assert "&lt;!here&gt;" in team.command(bram, "memory", channel)
    assert "&lt;!channel&gt;" in team.command(bram, f"Is the sign {fact}?", channel)


def test_a_reply_that_no_judge_has_read_is_marked(scripted, model_server, ilse):
    model_server.structured = lambda seen: "unreadable" if seen.schema == "Judgement" else {"facts": []}
    model_server.play(Say("Hello."))
    assert scripted.direct(ilse, "Hi") == "Hello.\nThis reply was not checked."


@pytest.mark.slow
def test_a_long_reply_is_split_and_survives_a_429(scripted, slack, model_server, ilse, advance):
    model_server.play(Say(LONG))
    scripted.direct(ilse, "Tell me a tale")
    slack.faults_before["chat.postMessage"] += [Answer({"ok": False}, 429, {"Retry-After": "40"})]
    wait(scripted, advance, 2)
    wait(scripted, advance, 30)
    assert (len(slack.posts), len(slack.called("chat.postMessage"))) == (1, 2)
    wait(scripted, advance, 11, times=4)
    assert len(slack.posts) == 3
    assert markup.plain("\n".join(map(shown, slack.posts)), str) == LONG


@pytest.mark.slow
def test_a_command_is_answered_five_times_at_most(scripted, slack, model_server, ilse, advance):
    model_server.play(Say(LONG[:24_000] + "<" * 12_000))
    scripted.command(ilse, "Tell me a tale")
    wait(scripted, advance, 2, times=7)
    assert len(slack.called("commands")) == 5
    assert "Slack takes no more" in shown(slack.posts[-1])


def test_no_text_is_lost_in_splitting():
    chance = random.Random(8)
    pieces = [
        "<",
        ">",
        "&",
        "😀",
        "\n",
        " ",
        "word",
        "x" * 900,
        "&" * 700,
        "<!here>",
        "https://a.example/?b&c ",
    ]
    for _ in range(60):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 200))) + "."
        sections = [block["text"]["text"] for each in markup.messages(text) for block in each["blocks"]]
        assert max(len(each.encode("utf-16-le")) for each in sections) <= 2 * 3000
        assert not re.search("<(?!https)", "".join(sections))
        assert "".join(markup.plain("".join(sections), str).split()) == "".join(text.split())


def test_markdown_becomes_slacks_markup():
    text = "## Plan\n- **Go** to [the site](https://a.example/x?a=1&b=2).\n```python\n- x**2**\n```"
    (message,) = markup.messages(markup.from_markdown(text))
    assert (
        shown(message)
        == "*Plan*\n• *Go* to the site (<https://a.example/x?a=1&amp;b=2>).\n```\n- x**2**\n```"
    )
    (message,) = markup.messages("```\n" + "code\n" * 800 + "```")
    assert [block["text"]["text"].count("```") for block in message["blocks"]] == [2, 2]


@pytest.mark.sampled
@pytest.mark.parametrize("fault", [None, Answer("Bad gateway", 502), Answer({"error": "internal_error"})])
@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("way", ["direct", "mention", "command"])
def test_a_post_that_fails_arrives_once(team, slack, ilse, channel, advance, fault, when, way):
    if way == "command" and fault and fault.status == 200:
        fault = Answer("rollup_error", 500)
    getattr(slack, f"faults_{when}")["commands" if way == "command" else "chat.postMessage"].append(fault)
    arguments = {"direct": (ilse, "Hi"), "mention": (channel, ilse, "Hi"), "command": (ilse, "Hi", channel)}
    getattr(team, way)(*arguments[way])
    assert len(slack.posts) == (when == "after")
    wait(team, advance, 100, times=2)
    assert len(slack.posts) == 1
    assert team.memory(ilse if way == "direct" else channel).jobs.first(Lane.SLACK, 1) == []


@pytest.mark.sampled
@pytest.mark.parametrize("is_after", [False, True])
@pytest.mark.parametrize("call", range(1, 6))
def test_a_crash_at_any_job_loses_no_reply_and_repeats_none(
    team, slack, ilse, advance, monkeypatch, call, is_after
):
    """Every lease and every end of a job, and the post itself."""
    calls = []

    def crashing(real):
        def stand_in(self, first, *others, **more):
            if getattr(first, "lane", Lane.SLACK) is not Lane.SLACK:
                return real(self, first, *others, **more)
            calls.append(real)
            if len(calls) != call:
                return real(self, first, *others, **more)
            if is_after:
                real(self, first, *others, **more)
            raise Crash

        return stand_in

    monkeypatch.setattr(Jobs, "finish", crashing(Jobs.finish))
    monkeypatch.setattr(Slack, "post", crashing(Slack.post))
    with pytest.raises(Crash):
        team.direct(ilse, "My bank is Orvel")
    wait(team, advance, 95, times=3)
    assert ["Orvel" in shown(each) for each in slack.posts] == [True]


@pytest.mark.slow
def test_a_turn_that_fails_or_dies_still_has_a_reply(scripted, slack, model_server, ilse, advance):
    model_server.play(Fail(400))
    assert "scripted failure" in scripted.direct(ilse, "Hello")
    scripted.home.start_execution = lambda ref: None
    assert scripted.direct(ilse, "Hello again") == ""
    wait(scripted, advance, 200)
    assert "interrupted" in shown(slack.posts[-1])


def test_a_reply_that_slack_refuses_is_parked_with_its_cause(team, slack, ilse, channel, advance):
    slack.unseen.add(channel)
    team.mention(channel, ilse, "My bank is Orvel")
    wait(team, advance, 600, times=5)
    upkeep = Upkeep(team.home.runtime(team.space(channel)))
    assert "channel_not_found" in upkeep.backlog([Lane.PARKED])[0].error
    slack.unseen.clear()
    upkeep.retry()
    team.work()
    assert len(slack.posts) == 1


def test_past_an_allowance_the_user_is_told(team, ilse):
    team.direct(ilse, "My bank is Orvel")
    team.memory(ilse).space.update(daily_tokens=1)
    assert "Today's allowance is used up" in team.direct(ilse, "My desk is 4")
    assert "desk: 4" in team.command(ilse, "memory")


def test_what_cannot_be_read_is_explained(team, ilse):
    assert "I read only text" in team.direct(ilse, "", subtype="file_share")
    assert "80000 characters" in team.direct(ilse, "x" * 80_001)
    assert "`/mia memory`" in team.command(ilse, "")


def test_a_command_is_answered_only_at_slack(team, slack, ilse):
    address = slack.url.replace("127.0.0.1", "localhost")
    team.hear(slack.command(ilse, "help") | {"response_url": f"{address}/commands/x"})
    assert slack.called("commands") == []
    assert "not one of Slack's" in team.home.events[-1].text
