"""Signed requests to each home, and the calls that they lead to on a loopback Slack API."""

import json
import threading

import pytest

from mia.channels.slack.directory import own_space
from mia.memory.spaces.sharing import unshare
from tests.deployed.scenarios import citing, forgetting_in_slack, hear
from tests.support.cloud.sites import STAGE, AwsSite, in_slack
from tests.support.commands import run as run
from tests.support.homes import fact, store
from tests.support.script import Call, Say
from tests.support.slack import TEAM, buttons, shown, signed
from tests.support.waiting import eventually


@pytest.fixture
def slack(site):
    with in_slack(site) as workspace:
        yield workspace


def test_the_handshake_takes_a_signature(site):
    body = json.dumps({"type": "url_verification", "challenge": "3eZbrw1a"})
    assert site.http.post("/slack/events", content=body, headers=signed(body)).json() == {
        "challenge": "3eZbrw1a"
    }
    assert site.http.post("/slack/events", content=body, headers=signed(body, "wrong")).status_code == 401


@pytest.mark.slow
def test_a_handbook_is_cited_everywhere_and_a_direct_message_stays_there(site, slack, run, request):
    handbook, ilse = site.client(), slack.member("Ilse Marr")
    text = "# Refunds\n\nRefunds take 30 days to arrive."
    handbook.post("/import/items", documents=[{"source": "refunds.md", "title": "Refunds", "text": text}])
    handbook.settle()
    stage = ["--stage", STAGE] if isinstance(site, AwsSite) else []
    run("slack", "share", handbook.space, *stage)
    request.addfinalizer(lambda: unshare(site.home.stores, own_space(TEAM, "*"), handbook.space))

    secret = slack.direct(ilse, "My bank is Quorvel")
    hear(site, slack, secret, Call(store(fact("bank", "Quorvel", "My bank is Quorvel"))), Say("Noted."))
    for retry in "12":
        assert slack.send(site.http, secret, **{"X-Slack-Retry-Num": retry}).status_code == 200
    private = site.client(own_space(TEAM, ilse))
    private.settle()
    assert len(private.get(f"/conversations/slack-{secret['event']['channel']}/messages")["items"]) == 2

    question, prompts = "How long do refunds take, and which is my bank?", []

    def answer(seen):
        prompts.append(seen.text)
        return citing("30 days", "Refunds take 30 days.")(seen)

    events = [slack.direct(ilse, question), *(slack.mention(slack.channel(), ilse, question) for _ in "12")]
    for event in events:
        reply, source = hear(site, slack, event, answer).splitlines()
        assert reply == "Refunds take 30 days. [1]"
        assert "refunds.md" in source
        assert f"from {handbook.space}" in source
    assert ["Quorvel" in each for each in prompts] == [True, False, False]

    said = [each["event"] for each in (secret, *events)]
    eventually(lambda: len(slack.called("reactions.remove")) == len(said))
    assert [each["timestamp"] for each in slack.called("reactions.add")] == [each["ts"] for each in said]
    assert [(each["channel"], each.get("thread_ts")) for each in slack.called("chat.postMessage")] == [
        (each["channel"], each["ts"] if each["type"] == "app_mention" else None) for each in said
    ]


@pytest.mark.slow
def test_a_draft_is_shown_and_its_button_stops_the_turn(site, slack):
    ilse = slack.member("Ilse Marr")
    site.model.play(Say("Alpha beta gamma delta epsilon omega", hold=threading.Event()))
    slack.send(site.http, slack.direct(ilse, "Count"))
    (draft,) = eventually(lambda: [each for each in slack.posts if "Alpha" in shown(each)])
    assert "not yet checked" in shown(draft)
    assert slack.send(site.http, slack.press(ilse, draft, "Stop")).status_code == 200
    eventually(lambda: slack.called("reactions.remove"))
    assert ("Stopped." in shown(*slack.posts), buttons(*slack.posts)) == (True, {})


@pytest.mark.slow
@pytest.mark.soak
def test_case_13_holds_through_slack_and_an_admin_erases_a_space(aws_site, run):
    with in_slack(aws_site) as slack:
        bram = slack.member("Bram Oake")
        forgetting_in_slack(aws_site, slack, bram, "Zorblim")
        assert aws_site.holding("zorblim") == []
        assert "zorblim" not in aws_site.stack.logs().lower()

        client = aws_site.client(own_space(TEAM, bram))
        client.post("/notes", title="Tides", content="High at Vessbrook")
        client.settle()
        assert aws_site.holding("vessbrook")
        run("slack", "admin", bram, "--stage", STAGE)
        assert "1 note" in hear(aws_site, slack, slack.command(bram, "forget everything confirm"))
        client.settle()
        assert aws_site.holding("vessbrook") == []
    manifest = json.loads(run("slack", "manifest", "--stage", STAGE).out)
    assert manifest["settings"]["event_subscriptions"]["request_url"] == f"{aws_site.home.url}/slack/events"
