"""Forgetting from Slack, and forgetting what came through it."""

import re

import pytest

from mia.agent.turn.records import ERASED_REPLY
from mia.channels.slack.directory import Directory
from mia.erasure.eraser import Eraser
from tests.support.loopback import Answer
from tests.support.script import Call, Say
from tests.support.slack import shown


def listed(answer):
    return re.findall(r"`([0-9a-f]{16,})`", answer)


@pytest.mark.slow
def test_case_13_nothing_holds_what_was_forgotten(team, slack, ilse, bram, channel, holding):
    root = slack.write(channel, bram, "Tove's nickname is Zorblet")["ts"]
    team.mention(channel, ilse, "Hello", thread_ts=root)
    assert "Zorblet" in team.mention(channel, ilse, "What is Tove's nickname?")
    assert "Zorblet" in team.command(ilse, "Is Tove's nickname Zorblet?", channel)
    offer = team.command(ilse, "forget Zorblet", channel)
    assert "Nothing is erased yet" in offer
    assert holding("Zorblet")

    preview = team.command(ilse, f"forget `{listed(offer)[0]}`", channel)
    assert "• message by Bram Oake: Tove's nickname is Zorblet" in preview
    assert "has changed" in team.command(ilse, f"forget {listed(offer)[0]} confirm other", channel)
    assert "Erased 1 fact" in team.command(ilse, re.findall("`/mia (.+?)`", preview)[-1], channel)
    assert holding("Zorblet") == []
    assert "Zorblet" not in team.mention(channel, ilse, "What is Tove's nickname?", thread_ts=root)
    assert holding("Zorblet") == []
    assert "no fact with the id" in team.command(ilse, f"forget {listed(offer)[0]}", channel)


@pytest.mark.slow
def test_a_mention_is_added_by_a_word(team, ilse, holding):
    team.direct(ilse, "Tove's nickname is Zorblet")
    team.direct(ilse, "Write a note: Zorblet is a band")
    answer = team.command(ilse, f"forget {listed(team.command(ilse, 'memory'))[0]}")
    for _ in ("all", "confirm"):
        answer = team.command(ilse, re.findall("`/mia (.+?)`", answer)[0])
    assert ("1 note" in answer, holding("Zorblet")) == (True, [])


@pytest.mark.slow
def test_a_yes_in_the_chat_erases(team, ilse, holding):
    team.direct(ilse, "Tove's nickname is Zorblet")
    assert "Reply “yes”" in team.direct(ilse, "Forget Tove's nickname")
    assert "Erased 1 fact" in team.direct(ilse, "yes")
    assert holding("Zorblet") == []


@pytest.mark.slow
@pytest.mark.parametrize("target", ["fact", "conversation", "person"])
def test_erasure_reaches_a_message_that_is_still_waiting(
    team, slack, run, ilse, bram, channel, holding, target
):
    first = slack.mention(channel, ilse, "Tove's nickname is Zor&amp;blet")
    team.hear(first)
    root = first["event"]["ts"]
    team.send(slack.mention(channel, ilse, "Who is Zor&amp;blet?", thread_ts=root))
    team.send(slack.mention(channel, bram, "My desk is 4"))
    memory = team.memory(channel)
    if target == "fact":
        Eraser(memory).facts([each.id for each in memory.ledger.select()])
    elif target == "conversation":
        Eraser(memory).conversation(f"slack-{channel}-{root}")
    else:
        run("forget", "--person", "Ilse Marr", "--yes")
    assert holding("blet") == []
    team.work()
    assert sum("An erasure reached your message" in shown(each) for each in slack.posts) == 1
    assert team.facts(channel) == [("Bram Oake", "4")]


@pytest.mark.slow
def test_a_reply_that_was_erased_before_its_post_is_not_posted(team, slack, ilse, advance):
    team.direct(ilse, "Tove's nickname is Zorblet")
    slack.faults_before["chat.postMessage"].append(Answer({}, 503))
    team.direct(ilse, "What is Tove's nickname?")
    memory = team.memory(ilse)
    Eraser(memory).facts([each.id for each in memory.ledger.select()])
    advance(60)
    team.work()
    assert shown(slack.posts[-1]) == ERASED_REPLY


def test_a_turn_that_an_erasure_ends_has_one_reply(scripted, slack, model_server, ilse):
    fact = scripted.home.mia(scripted.space(ilse), "Ilse Marr").add_fact("Tove", "nickname", "Zorblet")

    def erase_meanwhile(seen):
        Eraser(scripted.memory(ilse)).facts([fact.id])
        return Say("It is Zorblet.")

    model_server.play(Call(("read_notes", {})), erase_meanwhile)
    assert scripted.direct(ilse, "What is Tove's nickname?") == ERASED_REPLY


def test_a_message_that_fails_for_a_day_is_dropped(team, slack, ilse, advance):
    slack.scopes.remove("users:read")
    assert team.direct(ilse, "My bank is Orvel") == ""
    advance(86_401)
    team.work()
    assert "within a day" in shown(*slack.posts)


@pytest.mark.slow
def test_only_an_admin_erases_a_whole_space(team, run, ilse, bram, channel, holding):
    team.mention(channel, ilse, "Tove's nickname is Zorblet")
    run("slack", "admin", bram)
    assert "Only an admin" in team.command(ilse, "forget everything confirm", channel)
    assert "Nothing is erased yet" in team.command(bram, "forget everything", channel)
    assert holding("Zorblet")
    assert "Erased 1 fact" in team.command(bram, "forget everything confirm", channel)
    assert holding("Zorblet") == []
    run("slack", "admin", bram, "--remove")
    assert "Only an admin" in team.command(bram, "forget everything confirm", channel)


@pytest.mark.slow
@pytest.mark.parametrize("called", ["ilse marr", "{id}", "imarr"])
def test_forgetting_a_person_reaches_all_their_slack_spaces(
    team, slack, run, ilse, bram, channel, holding, called
):
    team.direct(ilse, "Write a note: buy quinces")
    team.mention(channel, ilse, "My bank is Tessary")
    team.mention(channel, bram, "My desk is 4")
    root = slack.write(channel, ilse, "My cabin is in Vessby")["ts"]
    team.home.runtime("mine")
    run("slack", "link", ilse, "mine", "--user", "imarr")
    run("slack", "admin", ilse)
    team.direct(ilse, "My tortoise is Pimlet")

    told = run("forget", "--person", called.format(id=ilse), "--yes").err
    assert f"{team.space(ilse)} is their own space" in told
    team.mention(channel, bram, "What is this about?", thread_ts=root)
    assert [word for word in ("quinces", "Tessary", "Pimlet", "Vessby", "Marr") if holding(word)] == []
    assert team.facts(channel) == [("Bram Oake", "4")]
    directory = Directory(team.home.stores)
    assert (directory.admins(), directory.links()) == ([], {})


@pytest.mark.slow
def test_forgetting_a_person_in_one_space_leaves_the_others(team, run, ilse, channel):
    team.direct(ilse, "My bank is Orvel")
    team.mention(channel, ilse, "My desk is 4")
    run("forget", "--person", ilse, "--space", team.space(channel), "--yes")
    assert team.facts(channel) == []
    assert Directory(team.home.stores).member(ilse).name == "Ilse Marr"
    assert "Orvel" in team.direct(ilse, "What is my bank?")
