"""A laptop's Mia in a workspace. It has no worker: a test says when the background work is done."""

import pytest
from fastapi.testclient import TestClient

from mia import clock
from mia.agent.loop import run_turn
from mia.channels.http import create_app
from mia.stores.jobs import Lane
from tests.support.api import ok
from tests.support.commands import run as run
from tests.support.homes import passing_judge
from tests.support.slack import TEAM, Workspace, shown


class Team:
    def __init__(self, home, slack):
        self.home, self.slack, self.http = home, slack, TestClient(create_app(home))
        home.delivers = True
        home.start_execution = lambda ref: run_turn(home.runtime(ref.space), ref)

    def send(self, payload, **headers):
        return ok(self.slack.send(self.http, payload, **headers))

    def work(self):
        """Until nothing is due."""
        while due := sorted(self.home.stores.due(clock.now())):
            if not sum(self.home.background(space).work(Lane.of(partition)) for space, partition in due):
                return

    def hear(self, payload):
        """All that Mia posts in answer."""
        before = len(self.slack.posts)
        self.send(payload)
        self.work()
        return "\n".join(map(shown, self.slack.posts[before:]))

    def direct(self, user, text, **more):
        return self.hear(self.slack.direct(user, text, **more))

    def mention(self, channel, user, text, **more):
        return self.hear(self.slack.mention(channel, user, text, **more))

    def command(self, user, text, channel=None):
        return self.hear(self.slack.command(user, text, channel))

    def space(self, id):
        return f"slack-{TEAM}-{id}".lower()

    def memory(self, id):
        return self.home.runtime(self.space(id)).memory

    def facts(self, id):
        return sorted((each.subject, each.value) for each in self.memory(id).ledger.select())


@pytest.fixture
def slack(monkeypatch):
    with Workspace() as workspace:
        for name, value in workspace.settings().items():
            monkeypatch.setenv(f"MIA_{name.upper()}", value)
        yield workspace


@pytest.fixture
def team(make_home, slack):
    """With the offline model."""
    return Team(make_home(), slack)


@pytest.fixture
def scripted(make_home, slack, model_server):
    model_server.structured = passing_judge
    return Team(make_home(**model_server.settings("compatible"), judge_model=""), slack)


@pytest.fixture
def ilse(slack):
    return slack.member("Ilse Marr")


@pytest.fixture
def bram(slack):
    return slack.member("Bram Oake")


@pytest.fixture
def channel(slack):
    return slack.channel()


@pytest.fixture
def holding(tmp_path):
    """The files whose raw content has the word."""

    def search(word):
        files = (each for each in (tmp_path / "home").rglob("*") if each.is_file())
        return [each.name for each in files if word.lower().encode() in each.read_bytes().lower()]

    return search
