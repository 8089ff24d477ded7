"""The offline model answers from close evidence only, so it shows where recall abstains."""

import pytest

TOLD = """My name is Ilse. I live in Porto. My favourite food is pizza. My sister lives in Oslo.
My bank is Orvel. Bram's project is Heron. Pier 31 = closed. I speak Dutch. Refunds take 30 days."""
ANSWERED = {
    "Which bank do I use?": "Orvel",
    "What languages do I speak?": "Dutch",
    "Where does my sister live?": "Oslo",
    "Tell me about Bram": "Heron",
    "How long do refunds take?": "30 days",
    "What do you know about me?": "pizza",
}
UNKNOWN = [
    "What is my favourite colour?",
    "What is my sister's name?",
    "Where does my brother live?",
    "What is Yara's project?",
    "What is Pier 32?",
    "How long does shipping take?",
]


@pytest.mark.slow
@pytest.mark.parametrize(
    "embeddings", ["none", pytest.param("local:all-MiniLM-L6-v2", marks=pytest.mark.slow)]
)
def test_what_is_near_is_told_from_what_answers(make_home, embeddings):
    mia = make_home(embeddings=embeddings).mia("default")
    for sentence in TOLD.split(".")[:-1]:
        mia.chat(sentence.strip())
    mia.catch_up()
    assert [
        question for question, value in ANSWERED.items() if value not in mia.chat(question).response
    ] == []
    assert [question for question in UNKNOWN if mia.chat(question).citations] == []
    assert mia.chat("Where does Bram live?").response.startswith("I don't know for sure.")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("question", "answer", "beside_it"),
    [
        ("How long do refunds take?", "Refunds take 30 days to arrive", "Refunds take a form"),
        ("How long do repairs usually take?", "Repairs take a week", "Repairs take skill"),
        ("How soon do parcels leave?", "Parcels leave within two hours", "Parcels leave by van"),
        ("How often do we water the ferns?", "We water the ferns twice a week", "We water the ferns by hand"),
        ("How many times do couriers call?", "Couriers call twice", "Couriers call ahead"),
        ("How far is the depot?", "From here the depot lies 12 km north", "Trucks fill the depot"),
        ("How old is the boiler?", "We run a 12-year-old boiler", "They service the boiler on 6 May"),
        ("What time does support open?", "Support opens at 9am", "Support opens tickets"),
        ("How much does shipping cost?", "Shipping costs 12 euros", "Shipping goes by sea"),
        ("How many vans do we lease?", "We lease nine vans", "We wash vans"),
    ],
)
def test_a_measure_is_answered_without_the_word_that_asks_for_it(make_home, question, answer, beside_it):
    mia = make_home().mia("default")
    mia.chat(beside_it)
    assert mia.chat(question).citations == []
    mia.chat(answer)
    assert answer in mia.chat(question).response


@pytest.mark.slow
def test_a_correction_is_no_answer_about_the_rest_of_the_message(make_home):
    mia = make_home().mia("default")
    mia.chat("My bank is Orvel. Couriers ring the side bell.")
    mia.chat("My bank is Tessary")
    assert [
        hit.text for hit in mia.chat("Which bell do couriers ring?").citations if hit.kind == "fact"
    ] == []
    assert "Tessary" in mia.chat("Is Orvel my bank?").response
