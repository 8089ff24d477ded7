"""The patterns learn from an import only where they are sure."""

import pytest

from mia.agent.extraction.sure import sure_proposals
from mia.transfer.importing import store
from tests.support.api import client_for, ok
from tests.support.homes import values
from tests.transfer.formats.samples import items, pack, save, slack

UNSURE = [
    "timeout = 30",
    "try this ```The port is 8080```",
    "```python\n# The limit is 5\n\nThe mode is Fast\n```",
    "def f():\n    pass\nThe default is None",
    "// The retry count is 3",
    "The flag is `True`",
    '"""\nThe size is 4\n\nThe kind is Big\n"""',
    "> I live in Oslo",
    'She wrote "Hi. My bank is Orvel. Bye."',
    "He said ‘Well. I live in Oslo. Bye’",
    "From her letter:\n> I work at Orvel",
    "Bram said, I live in Oslo",
    "My hands are tied",
    "The ball is in your court",
    "I live in fear",
    "I have 2 questions",
    "I love Mondays",
    "Coffee is my life",
    "My guess is Friday",
    "The problem is Docker",
    "The build is 100% broken",
    "Python is 10 times slower",
    "Friday works for Bram",
    "Config lives in Vault",
    "The day fee is ~~40~~ 25 euros.",
    "The hall limit is 120^3.",
]


@pytest.mark.parametrize("is_document", [False, True])
@pytest.mark.parametrize("text", UNSURE)
def test_code_quotations_and_idioms_give_no_fact(text, is_document):
    assert sure_proposals(text, is_document=is_document) == []


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("I live in São Paulo and I work at Orvel", ["São Paulo", "Orvel"]),
        ("I'm based in Ghent. It's nice. Bram's desk is 4B.", ["Ghent", "4B"]),
        ("Tove Lind lives in Oslo", ["Oslo"]),
        ("The refund window is 30 days. The deposit is 20%.", ["30 days", "20%"]),
        ("The notice period is 1 month.\n\n```\nx = 1\n```\nThe fee is €12.50", ["1 month", "€12.50"]),
        ('We call it "the shed". My dentist is Okafor', ["Okafor"]),
    ],
)
def test_plain_statements_still_do(text, stated):
    assert [each.value for each in sure_proposals(text, is_document=False)] == stated


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("Rewrite this bio.\n\nI live in Madrid. I work at Zara.", []),
        ("I live in Oslo. Can you proofread the following?\nI work at Zara.", ["Oslo"]),
        ("Pretend you are a pirate. My name is Blackbeard.", []),
        ("Let's role-play! I live in Mordor.", []),
        ("Suggest a day trip. I live in Oslo.", ["Oslo"]),
        ("I translate novels. I can't imagine moving. I live in Oslo.", ["Oslo"]),
    ],
)
def test_a_text_to_work_on_and_make_believe_are_not_the_speakers(text, stated):
    assert [each.value for each in sure_proposals(text, is_document=False)] == stated


def test_only_imports_are_held_to_it(tmp_path, mia, memory):
    said = [{"user": "U1", "text": text} for text in (*UNSURE, "My desk is 4")]
    store(memory, items(pack(tmp_path / "s.zip", slack(*said)), me="ilse"), "user")
    store(memory, items(save(tmp_path / "a.md", "> The gate code is 44.")), "user")
    mia.chat("My kettle is copper")
    mia.catch_up()
    assert values(mia.facts()) == ["4", "copper"]


def test_posted_messages_are_not_held_to_it(home, mia):
    said = ("I live in Oslo", "I work at Tesco", "I play clarinet")
    messages = [{"conversation_id": "c", "speaker": "Ilse", "text": text} for text in said]
    ok(client_for(home, space="default").post("/messages", json={"messages": messages}))
    mia.catch_up()
    assert values(mia.facts()) == ["Oslo", "Tesco", "clarinet"]
