"""What is acknowledged, what is refused, and what gets one reply or none."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from mia.agent.turn.records import TURNS
from mia.channels.http import create_app
from mia.memory.conversations.inbox import INBOX
from mia.memory.spaces.space import space_names
from tests.support.api import ok, problem
from tests.support.slack import MIA, SIGNING_SECRET, shown, signed
from tests.support.sleeping import put_to_sleep

HANDSHAKE = json.dumps({"type": "url_verification", "challenge": "3eZbrw1a", "token": "old"})


def test_the_signing_secret_alone_is_enough_for_the_handshake(make_home):
    home = make_home(slack_signing_secret=f"{SIGNING_SECRET}\n")
    answer = TestClient(create_app(home)).post("/slack/events", content=HANDSHAKE, headers=signed(HANDSHAKE))
    assert ok(answer) == {"challenge": "3eZbrw1a"}
    assert space_names(home.stores) == []


@pytest.mark.parametrize("path", ["events", "commands"])
def test_signatures_and_timestamps_are_checked(team, ilse, path):
    body = json.dumps(team.slack.direct(ilse, "My bank is Orvel"))
    wrong = {
        "Signature": [
            signed(body, "another secret"),
            signed(body + " "),
            signed(body) | {"X-Slack-Signature": ""},
            signed(body) | {"X-Slack-Signature": "v0=é".encode()},
        ],
        "Timestamp": [
            {},
            signed(body, age=310),
            signed(body, age=-310),
            signed(body) | {"X-Slack-Request-Timestamp": "nan"},
        ],
    }
    for cause, attempts in wrong.items():
        for headers in attempts:
            assert cause in problem(team.http.post(f"/slack/{path}", content=body, headers=headers), 401)
    assert space_names(team.home.stores) == []


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("events", "{"),
        ("events", "[]"),
        ("events", '{"type": "event_callback", "event": {"type": "message"}}'),
        (
            "events",
            '{"type": "x", "event": {"type": "message", "channel": "D1", "user": "../a", "ts": "1.1"}}',
        ),
        ("commands", "text=hello"),
    ],
)
def test_a_signed_request_of_the_wrong_shape_is_refused(team, path, body):
    answer = team.http.post(f"/slack/{path}", content=body, headers=signed(body))
    assert "not what Slack sends" in problem(answer, 400)


def test_case_17_three_deliveries_make_one_turn_and_one_reply(team, slack, ilse):
    event = slack.direct(ilse, "My bank is Orvel")
    team.send(event)
    team.send(event, **{"X-Slack-Retry-Num": "1"})
    assert slack.calls == []
    team.work()
    team.send(event, **{"X-Slack-Retry-Num": "2"})
    team.work()
    assert len(list(TURNS.scan(team.memory(ilse).table))) == len(slack.posts) == 1


def test_a_retry_is_answered_if_it_is_the_first_to_arrive(team, slack, ilse):
    team.send(slack.direct(ilse, "My bank is Orvel"), **{"X-Slack-Retry-Num": "2"})
    team.work()
    assert len(slack.posts) == 1


def test_a_mention_that_comes_as_two_events_and_meets_two_workers_has_one_reply(team, slack, ilse, channel):
    mention = slack.mention(channel, ilse, "My bank is Orvel")
    message = slack.event(mention["event"], type="message")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(team.send, [mention, message] * 3))
        list(pool.map(lambda _: team.work(), range(3)))
    team.work()
    assert len(slack.posts) == 1


def test_bots_edits_and_talk_among_people_are_not_stored(team, slack, ilse, channel):
    events = [
        slack.direct(ilse, "Hello", bot_id="B0OTHER"),
        slack.direct(MIA, "Hello"),
        slack.direct("USLACKBOT", "A reminder"),
        slack.direct(ilse, "", subtype="message_changed"),
        slack.mention(channel, ilse, "Hello", bot_id="B0OTHER"),
        slack.mention(channel, ilse, "has joined", subtype="channel_join"),
        slack.event(slack.write(channel, ilse, "Lunch?"), channel=channel),
        slack.event({"type": "app_home_opened"}),
        {"type": "app_rate_limited"},
    ]
    assert [team.send(each) for each in events] == [{}] * len(events)
    assert space_names(team.home.stores) == []


def test_another_workspace_is_ignored(team, slack, ilse):
    event = slack.direct(ilse, "My bank is Orvel") | {"team_id": "T0ELSE", "authorizations": []}
    assert team.hear(event) == ""
    assert list(INBOX.scan(team.home.stores.table(f"slack-t0else-{ilse.lower()}"))) == []


def test_messages_are_stored_in_the_order_in_which_they_were_said(team, slack, ilse, advance):
    first, second = slack.direct(ilse, "My desk is 4"), slack.direct(ilse, "My desk is 9")
    team.send(second)
    team.send(first)
    team.work()
    advance(5)
    team.work()
    assert (len(slack.posts), team.facts(ilse)) == (2, [("Ilse Marr", "9")])


def test_without_a_bot_token_a_message_waits_and_says_why(team, slack, ilse, advance):
    token, team.home.settings.slack_bot_token = team.home.settings.slack_bot_token, None
    assert team.direct(ilse, "My bank is Orvel") == ""
    assert "MIA_SLACK_BOT_TOKEN" in team.home.events[-1].text
    team.home.settings.slack_bot_token = token
    advance(20)
    team.work()
    assert "Orvel" in shown(*slack.posts)


@pytest.mark.slow
def test_the_acknowledging_function_imports_little():
    script = "import sys, functions.slack.handler; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[3], text=True)
    heavy = {
        "slack_sdk",
        "fastapi",
        "numpy",
        "opensearchpy",
        "mia.factory",
        "mia.agent",
        "mia.llm",
        "mia.tools",
    }
    assert heavy.isdisjoint(loaded.split())
    assert "mia.channels.slack.receiving" in loaded.split()


def test_a_command_starts_waking_search_but_only_after_its_acknowledgement(team, ilse, monkeypatch):
    index = put_to_sleep(team.home, monkeypatch)
    team.send(team.slack.command(ilse, "help"))
    assert index.requests == 0
    team.work()
    assert index.requests == 1
