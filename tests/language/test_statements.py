import pytest

from mia.language.clauses import clauses
from mia.llm.offline.statements import propose


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My bank is Orvel.", [("me", "bank", "Orvel")]),
        ("my shoe size is now 43", [("me", "shoe size", "43")]),
        ("Actually, I’ve moved from Lisbon to Porto!", [("me", "location", "Porto")]),
        ("I live in St. Ives, Cornwall", [("me", "location", "St. Ives, Cornwall")]),
        ("I live in Malmö, it’s nice", [("me", "location", "Malmö")]),
        ("My bank is Orvel, which is small", [("me", "bank", "Orvel")]),
        ("Bram's project is Heron", [("Bram", "project", "Heron")]),
        ("My sister's name is Runa", [("My sister", "name", "Runa")]),
        ("PI=3.14, E = 2.72", [("PI", "value", "3.14"), ("E", "value", "2.72")]),
        ("Remember the boiler service is 6 May", [("boiler service", "value", "6 May")]),
        ("Can you remember that my bank is Orvel?", [("me", "bank", "Orvel")]),
        ("The capital of Peru is Lima", [("Peru", "capital", "Lima")]),
        ("Hi, my name is Ilse and I work at Acme", [("me", "name", "Ilse"), ("me", "employer", "Acme")]),
        ("I like fish and chips", [("me", "likes", "fish and chips")]),
        ("Yara keeps bees", [("Yara", "keeps", "bees")]),
        ("Runa is my aunt", [("Runa", "relation", "aunt")]),
        ("My email is ilse@example.com.", [("me", "email", "ilse@example.com")]),
        ("I moved to Porto, so where do I live?", [("me", "location", "Porto")]),
        ("Is my bank Orvel?", []),
        ("My bank is Orvel, isn't it?", []),
        ("If my bank is Orvel, I'm in trouble.", []),
        ("Suppose I live in Paris.", []),
        ("I love it! That is great.", []),
        ("Do you remember that I live in Paris?", []),
    ],
)
def test_plain_statements(text, expected):
    assert [(each.subject, each.attribute, each.value) for each in propose(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don't like jazz anymore", {"value": "jazz", "retract": True}),
        ("My bank is not Orvel", {"value": "Orvel", "retract": True}),
        ("Ilse also plays banjo", {"value": "banjo", "many": True}),
        ("In 2015 I lived in Oslo", {"value": "Oslo", "since": "2015", "until": "2015"}),
        ("I worked at Acme from 2015 to 2018", {"value": "Acme", "since": "2015", "until": "2018"}),
        ("I used to live in Oslo", {"value": "Oslo", "until": "now"}),
        ("I moved to Porto last week", {"value": "Porto", "since": "last week"}),
    ],
)
def test_retractions_additions_and_times(text, expected):
    (proposal,) = propose(text)
    assert (
        proposal.model_dump(exclude_defaults=True, exclude={"subject", "attribute", "quote"}).items()
        >= expected.items()
    )


@pytest.mark.parametrize(
    ("text", "moods"),
    [
        ("Hello there!", ["pleasantry"]),
        ("Hi, how are you?", ["pleasantry", "pleasantry"]),
        ("PI=7. what is PI", ["statement", "question"]),
        ("Tell me about Ilse", ["request"]),
        ("When I was young I lived in Oslo.", ["statement"]),
        ("Vivo en Porto ¿dónde vivo?", ["statement", "question"]),
        ("我住在波尔图。我住在哪里？", ["statement", "question"]),
        ("I might move to Paris", ["supposition"]),
    ],
)
def test_moods(text, moods):
    found = clauses(text)
    assert [clause.mood for clause in found] == moods
    assert all(text[clause.start : clause.end] == clause.text for clause in found)
