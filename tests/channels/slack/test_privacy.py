"""Whose memory is used where, and who is speaking."""

import pytest

from mia.memory.spaces.sharing import shared_with
from tests.support.slack import TEAM


@pytest.fixture
def handbook(run, slack, tmp_path):
    (tmp_path / "refunds.md").write_text("# Refunds\n\nRefunds take 30 days to arrive.")
    run("import", "--space", "handbook", tmp_path / "refunds.md")
    run("slack", "share", "handbook")


@pytest.mark.slow
@pytest.mark.parametrize("letter", "CG")
def test_nothing_private_is_recalled_in_a_channel_or_a_group(team, slack, ilse, bram, letter):
    channel = slack.channel(letter)
    team.direct(ilse, "My bank is Orvel")
    answers = [
        team.mention(channel, ilse, "What is my bank?"),
        team.command(ilse, "What is my bank?", channel),
        team.command(ilse, "memory", channel),
        team.direct(bram, "What is Ilse Marr's bank?"),
    ]
    assert all(each and "Orvel" not in each for each in answers)
    assert "Orvel" in team.direct(ilse, "What is my bank?")


@pytest.mark.slow
def test_a_command_shows_others_only_a_channels_answers(team, slack, ilse, bram, channel):
    team.direct(ilse, "My bank is Orvel")
    with_bram = slack.channel("D")
    assert team.send(slack.command(ilse, "The gate is blue", channel))["response_type"] == "ephemeral"
    team.work()
    assert slack.posts[-1]["text"].startswith("*Ilse Marr:* The gate is blue\n")
    assert "Orvel" in team.command(ilse, "What is my bank?", with_bram)
    assert "blue" in team.command(bram, "memory gate", channel)
    assert [each["response_type"] for each in slack.posts[1:]] == ["in_channel", "ephemeral", "ephemeral"]


@pytest.mark.slow
def test_each_speaker_keeps_a_name_of_their_own(team, slack, run, ilse, channel):
    run("keys", "create", "--user", "Runa")
    others = [slack.member(name) for name in ("ilse marr", "Mia", "Runa", "Me", "Ilse Marr's sister")]
    for desk, user in enumerate([ilse, *others]):
        team.mention(channel, user, f"My desk is {desk}")
    slack.users[ilse]["profile"]["real_name"] = "Ilse Vane"
    team.mention(channel, ilse, "My desk is 77")
    taken = [f"{name} ({id})" for name, id in zip(("ilse marr", "Mia", "Runa", "Me"), others, strict=False)]
    names = ["Ilse Marr", *taken, "Ilse Marrs sister"]
    assert team.facts(channel) == sorted(zip(names, ["77", *"12345"], strict=True))
    assert team.mention(channel, others[0], "What is my desk?").startswith("Your desk is 1 ")


@pytest.mark.slow
def test_the_workspace_reads_a_shared_space_and_sources_name_it(team, run, handbook, ilse, channel, tmp_path):
    for answer in (team.direct(ilse, "When do refunds arrive?"), team.mention(channel, ilse, "Refunds?")):
        assert "30 days" in answer
        assert "refunds.md" in answer
        assert "from handbook" in answer
        assert str(tmp_path) not in answer
    run("slack", "unshare", "handbook", "--workspace", TEAM)
    assert "30 days" not in team.direct(ilse, "When do refunds arrive?")


@pytest.mark.slow
def test_a_channel_linked_to_the_handbook_corrects_it_for_everyone(team, run, handbook, ilse, bram, channel):
    run("slack", "link", channel, "handbook")
    team.mention(channel, ilse, "The gate's code is 4471")
    answer = team.direct(bram, "What is the gate's code?")
    assert "4471 (fact, Ilse Marr" in answer
    assert "from handbook" in answer


@pytest.mark.slow
def test_other_organisations_get_nothing(team, slack, handbook, ilse, channel):
    slack.external.add(channel)
    hidden, stranger = slack.channel("G"), slack.member("Tove", team="T0ELSE")
    slack.unseen.add(hidden)
    assert "another organisation" in team.mention(channel, ilse, "When do refunds arrive?")
    assert "another organisation" in team.command(ilse, "When do refunds arrive?", channel)
    assert "Invite me" in team.command(ilse, "When do refunds arrive?", hidden)
    for user in (stranger, "U0UNKNOWN"):
        assert "only the members" in team.direct(user, "When do refunds arrive?")
    assert team.memory(channel).messages.conversations(9) == []


@pytest.mark.slow
def test_a_linked_member_is_the_user_of_their_own_space(team, run, handbook, ilse, channel):
    run("chat", "--space", "mine", "--user", "ilse", "My bank is Orvel")
    run("keys", "create", "--space", "mine", "--user", "ilse")
    assert "as ilse" in run("slack", "link", ilse, "mine").err
    assert "Orvel" in team.direct(ilse, "What is my bank?")
    assert "from handbook" in team.direct(ilse, "When do refunds arrive?")
    assert "Orvel" not in team.mention(channel, ilse, "What is my bank?")
    run("slack", "unlink", ilse)
    assert "Orvel" not in team.direct(ilse, "What is my bank?")
    assert shared_with(team.home.stores, "mine") == []


@pytest.mark.slow
def test_no_link_or_share_brings_direct_messages_to_others(team, run, handbook, ilse, bram, channel):
    team.direct(bram, "My bank is Orvel")
    for space in ("mine", "support"):
        team.home.runtime(space)
    run("slack", "link", ilse, "mine")
    run("slack", "unlink", ilse)
    run("slack", "link", channel, "support")
    for private in ("mine", team.space(bram)):
        for command in (("link", channel), ("link", "U0ELSE"), ("share",)):
            assert "someone's direct messages" in run("slack", *command, private, code=1).err
    assert "Other spaces read handbook" in run("slack", "link", ilse, "handbook", code=1).err
    assert "a space to themselves" in run("slack", "link", ilse, "support", code=1).err

    run("spaces", "link", team.space(bram), "--space", "support")
    assert "private memory has been shared" in team.mention(channel, ilse, "What is Bram Oake's bank?")
    status = {each["id"]: each for each in run("slack", "status", "--json")["items"]}
    assert (status[channel]["blocked_by"], status[bram]["name"]) == ([team.space(bram)], "Bram Oake")


@pytest.mark.slow
def test_the_owner_is_warned_on_sharing_direct_messages(team, run, ilse, channel):
    team.direct(ilse, "My bank is Orvel")
    team.mention(channel, ilse, "Hello")
    told = [run("spaces", "link", team.space(id), "--space", "helpdesk").err for id in (ilse, channel)]
    assert [f"holds {ilse}'s direct messages" in each for each in told] == [True, False]


def test_a_listing_names_the_shared_spaces_that_it_leaves_out(team, run, ilse):
    run("chat", "--space", "handbook", "The gate code is 4412")
    assert "handbook" not in team.command(ilse, "forget gate")
    run("slack", "share", "handbook")
    assert "I also answer from `handbook`" in team.command(ilse, "forget gate")
