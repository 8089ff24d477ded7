"""`mia slack` and `mia doctor`."""

import json

import pytest

from tests.support.slack import APP_TOKEN


@pytest.mark.slow
def test_the_manifest_is_for_socket_mode_unless_there_is_an_address(run, team):
    laptop = json.loads(run("slack", "manifest").out)
    assert laptop["settings"]["socket_mode_enabled"]
    assert "url" not in json.dumps(laptop)
    public = json.loads(run("slack", "manifest", "--url", "https://mia.example/").out)
    assert not public["settings"]["socket_mode_enabled"]
    addresses = (
        public["settings"]["event_subscriptions"]["request_url"],
        public["features"]["slash_commands"][0]["url"],
    )
    paths = [each.removeprefix("https://mia.example") for each in addresses]
    assert paths == [each for each in team.http.app.openapi()["paths"] if "slack" in each]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("manifest --url http://mia.example", "https://"),
        ("link #general default", "not a member's or a channel's id"),
        ("link C012 nowhere", "no space 'nowhere'"),
        ("link C012 default --user ilse", "--user is for a member"),
        ("unlink C012", "not linked"),
        ("share nowhere", "no space 'nowhere'"),
        ("share default --workspace orvel", "not a workspace's id"),
        ("unshare default", "not shared"),
        ("admin C012", "not a member's id"),
        ("admin U012 --remove", "not an admin"),
    ],
)
def test_a_mistake_is_named(run, slack, memory, arguments, cause):
    assert cause in run("slack", *arguments.split(), code=1).err


def test_status_lists_people_and_channels(run, team, ilse, channel):
    assert "No one" in run("slack", "status").err
    team.mention(channel, ilse, "Hello")
    run("slack", "admin", ilse)
    assert run("slack", "status").out.splitlines()[1:] == [
        f"{ilse}\tIlse Marr\t{team.space(ilse)}\t\tyes\t",
        f"{channel}\t\t{team.space(channel)}\t\t\t",
    ]


def test_a_command_that_takes_up_a_request_sees_its_turn_through(run, team, slack, ilse):
    team.send(slack.direct(ilse, "My bank is Orvel"))
    run("pending", "--run", "--space", team.space(ilse))
    assert len(slack.posts) == 1


@pytest.mark.slow
def test_the_doctor_tries_the_tokens_and_the_scopes(run, slack):
    def finding(code, **environment):
        found = run("doctor", "--json", code=code, **environment)["items"]
        return next(each["detail"] for each in found if each["part"] == "slack")

    assert "workspace Orvel" in finding(0, MIA_SLACK_APP_TOKEN=APP_TOKEN)
    assert "MIA_SLACK_APP_TOKEN: invalid_auth" in finding(1, MIA_SLACK_APP_TOKEN="xapp-old")
    assert "MIA_SLACK_BOT_TOKEN: invalid_auth" in finding(1, MIA_SLACK_BOT_TOKEN="xoxb-old")
    assert "hears nothing" in finding(1, MIA_SLACK_SIGNING_SECRET="")
    slack.scopes.remove("im:history")
    assert "lacks the scopes im:history" in finding(1)
