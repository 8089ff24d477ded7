"""A reminder, from a chat in Slack to its post there, on the deployed stack."""

import os
import signal
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest

from mia import clock
from mia.channels.slack.directory import own_space
from mia.stores.jobs import Lane
from tests.deployed.scenarios import hear
from tests.support.cloud.sites import in_slack
from tests.support.script import Call, Say
from tests.support.slack import TEAM, shown
from tests.support.waiting import eventually


def descendants(pid):
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in map(int, children.read_text().split()):
                yield child
                yield from descendants(child)


def kill(site, function):
    """Kills that function's processes, among those that this test run has started, and counts them."""
    mark, count = f"AWS_ENDPOINT_URL={site.relay.url(function, 'aws')}".encode(), 0
    for pid in list(descendants(os.getpid())):
        with suppress(OSError):
            if mark in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
                os.kill(pid, signal.SIGKILL)
                count += 1
    return count


@pytest.mark.slow
def test_a_reminder_reaches_slack_once_though_its_worker_is_killed(aws_site):
    with in_slack(aws_site) as slack:
        ilse, channel, killed = slack.member("Ilse Marr"), slack.channel(), []
        event = slack.mention(channel, ilse, "Remind me in ten minutes to check the oven")
        setting = Call(("set_reminder", {"text": "Check the oven", "in_minutes": 10}))
        hear(aws_site, slack, event, setting, Say("I will."))
        eventually(lambda: slack.called("reactions.remove"))
        client, respond = aws_site.client(own_space(TEAM, channel), "Ilse Marr"), slack.respond

        def kill_before_answering(request):
            answer = respond(request)
            if "Check the oven" in shown(slack.posts[-1]) and not killed:
                killed.append(kill(aws_site, "deliver"))
            return answer

        slack.respond = kill_before_answering
        address = f"/reminders/{client.get('/reminders')['items'][0]['id']}"
        client.send("PATCH", address, {"at": (clock.now() + timedelta(seconds=2)).isoformat()})
        assert eventually(lambda: killed)[0] > 0
        assert client.get(address)["last_delivery"]["status"] == "running"

        jobs = aws_site.home.runtime(client.space).memory.jobs
        for leased in list(jobs.all(Lane.SLACK)):
            jobs.move(leased, Lane.SLACK)  # in place of waiting for the dead worker's lease to end
        eventually(lambda: client.get(address)["last_delivery"]["status"] == "delivered")
        posts = [each for each in slack.posts if "Check the oven" in shown(each)]
        assert [each["thread_ts"] for each in posts] == [event["event"]["ts"]]
