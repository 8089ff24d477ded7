"""Conversations that several tests hold. Each gives its turns."""

import re

from mia.channels.slack.directory import own_space
from tests.support.homes import fact, label, store
from tests.support.script import Call, Say
from tests.support.slack import TEAM, buttons, shown
from tests.support.waiting import eventually


def citing(words, sentence):
    return lambda seen: Say(f"{sentence} {label(seen, words)}")


def banking(client):
    """Stores a fact, replaces it beside a note, and answers with a citation."""
    note = ("write_note", {"title": "Errands", "content": "Collect the oboe"})
    return _talk(
        client,
        ("My bank is Orvel", Call(store(fact("bank", "Orvel", "My bank is Orvel"))), Say("Noted.")),
        (
            "My bank is Tessary now. Also write a note called Errands: Collect the oboe",
            Call(store(fact("bank", "Tessary", "My bank is Tessary")), note, ("read_notes", {})),
            Say("Noted, and I saved the note."),
        ),
        (
            "Which bank do I use?",
            Call(("answer_from_knowledge", {"question": "Which bank do I use?"})),
            citing("Tessary", "Your bank is Tessary."),
        ),
    )


def locker(client):
    """Uses the owner's tool, whose text is from outside and so goes before the judge."""
    reply = citing("quince", "The locker code is quince-4471.")
    return _talk(client, ("What is the locker code?", Call(("locker_code", {})), reply))


def hear(site, slack, payload, *script):
    """The text of Mia's answer to something that Slack sends."""
    before = len(slack.posts)
    site.model.play(*script)
    answer = slack.send(site.http, payload)
    assert answer.status_code == 200, answer.text
    return shown(
        eventually(lambda: [each for each in slack.posts[before:] if "Stop" not in buttons(each)])[0]
    )


def forgetting_in_slack(site, slack, user, word):
    """Teaches a fact, has a reply quote it, and erases it and a note with the command."""
    said = f"Tove's nickname is {word}"
    taught = Call(store(fact("nickname", word, said, subject="Tove"))), Say("Noted.")
    hear(site, slack, slack.direct(user, said), *taught)
    client = site.client(own_space(TEAM, user))
    client.settle(left=["slack"])
    assert word in hear(site, slack, slack.direct(user, "Tove's nickname?"), citing(word, f"{said}."))
    (id,) = re.findall("`([0-9a-f]+)`", hear(site, slack, slack.command(user, f"forget {word}")))
    client.post("/notes", title="Bands", content=f"{word} plays tonight")
    preview = hear(site, slack, slack.command(user, f"forget {id} all"))
    (confirming,) = re.findall("`/mia (.+?)`", preview)
    assert "Erased 1 fact" in hear(site, slack, slack.command(user, confirming))
    client.settle()


def _talk(client, *exchanges):
    turns = []
    for message, *script in exchanges:
        client.site.model.play(*script)
        turns.append(client.chat(message))
        client.settle()
    return turns
