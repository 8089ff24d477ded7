import pytest

from mia import clock
from mia.language.followups import completed, is_follow_up
from mia.language.terms import terms


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        (["What is the refund policy in France?", "and in Germany?"], "refund policy Germany"),
        (["Refunds in France?", "and in Germany?", "What about Spain?"], "refunds Spain"),
        (["What does Ilse do in Paris?", "How about Bram?"], "Bram Paris"),
        (["What does Ilse do in Paris?", "In Rome?"], "Ilse Rome"),
        (["What did I cook yesterday?", "and last week?"], "cook last week"),
        (["Where does Ilse live?", "Where does she work?"], "Ilse work"),
        (["Who is Ilse?", "When is the boiler service?", "Who does it?"], "boiler service"),
    ],
)
def test_a_follow_up_takes_over_what_it_leaves_out(said, meant):
    assert is_follow_up(said[-1])
    assert set(terms(completed(said, clock.now()))) == set(terms(meant))


@pytest.mark.parametrize(
    "text",
    ["What is my bank?", "And what is my bank?", "and my dentist?", "Is there a lift?", "It rains.", ""],
)
def test_a_whole_question_takes_over_nothing(text):
    assert not is_follow_up(text)


@pytest.mark.parametrize("first", ["What is the refund policy in France?", "How long do refunds take?"])
def test_and_in_germany_finds_the_german_policy(mia, tell, first):
    tell(
        "Refund policy: in France refunds take 30 days.",
        "Refund policy: in Germany refunds take 14 days.",
        "Germany has an office.",
        speaker="handbook",
    )
    mia.chat(first, conversation_id="c")
    assert "14 days" in mia.chat("and in Germany?", conversation_id="c").response
    unknown = mia.chat("and in spain?", conversation_id="c")
    assert (unknown.citations, "don't know" in unknown.response) == ([], True)
