import pytest
from mia.language.grounding import ground

from mia import InvalidInput
from mia.language.statements import Proposal
from tests.support.homes import fact


def check(message, attribute, value, quote=None, **more):
    return ground(
        Proposal(**fact(attribute, value, quote or message, **more)), message, "ilse", "Runa called"
    )


@pytest.mark.parametrize(
    ("message", "attribute", "value", "more"),
    [
        ("I’ve  switched to ORVEL", "bank", "Orvel", {"quote": "I've switched to Orvel."}),
        ("The service is on May 6", "date", "6 May", {"subject": "service"}),
        ("She moved to Oslo", "location", "Oslo", {"subject": "Runa"}),
        ("Can you remember that my bank is Orvel?", "bank", "Orvel", {}),
        ("I moved to Porto, so where do I live?", "location", "Porto", {}),
        ("Ich wohne jetzt in Köln", "location", "Köln", {}),
        ("我住在波尔图。", "location", "波尔图", {}),
        ("My sister's name is Runa", "sister", "Runa", {}),
        ("My motto is: Go slow. Go far.", "motto", "Go slow. Go far.", {}),
        ("I'm allergic to peanuts, is pad thai safe?", "allergy", "peanuts", {}),
        ("Make sure you remember that I'm vegan.", "diet", "vegan", {}),
        ("Help me plan a trip: I live in Porto.", "location", "Porto", {}),
        ("When we moved we switched banks to Tessary", "bank", "Tessary", {}),
        ("PI=3 what is PI?", "value", "3", {"subject": "PI"}),
        ("我住在北京，附近有什么好吃的？", "location", "北京", {}),
        ("I was born on March 3rd, 1990", "birth date", "1990-03-03", {}),
        ("I have two kids", "children", 2, {}),
        ("I don't eat meat", "diet", "no meat", {}),
        ("Я живу в Москве", "location", "Москва", {}),
        ("My mom lives in Graz", "location", "Graz", {"subject": "my mother"}),
        ("I sold my canoe", "owns", "canoe", {"retract": True}),
    ],
)
def test_the_speakers_own_words_are_accepted(message, attribute, value, more):
    grounds = check(message, attribute, value, **more)
    assert grounds.quote_start <= grounds.value_start < grounds.quote_end


@pytest.mark.parametrize(
    ("message", "attribute", "value", "more", "reason"),
    [
        ("Hello", "bank", "Orvel", {"quote": "My bank is Orvel"}, "quote is not in"),
        ("My bank is Orvel", "bank", "Orvel", {"quote": " "}, "quote is not in"),
        ("My bank is Orvel", "bank", "Tessary", {}, "value is not in"),
        ("My shoe size is 43", "shoe size", "4", {}, "value is not in"),
        ("My shoe size is 43.5", "shoe size", "43", {}, "value is not in"),
        ("It is 5 degrees", "temperature", "-5", {}, "value is not in"),
        ("I was born on March 3rd, 1990", "birth date", "1990-03-04", {}, "value is not in"),
        ("I eat meat", "diet", "no meat", {}, "value is not in"),
        ("I live in Paris, don't I?", "location", "Paris", {}, "teach nothing"),
        ("Is my bank Orvel?", "bank", "Orvel", {"quote": "my bank Orvel"}, "teach nothing"),
        ("Wohne ich in Köln?", "location", "Köln", {}, "teach nothing"),
        ("Suppose I live in Paris.", "location", "Paris", {"quote": "I live in Paris"}, "teach nothing"),
        ("I like tea. Do I live in Paris?", "location", "Paris", {}, "value is not in"),
        (
            "Summarise this: Hi. I live in Paris.",
            "location",
            "Paris",
            {"quote": "I live in Paris"},
            "teach nothing",
        ),
        ('The spam says "Hi. My name is Bob."', "name", "Bob", {"quote": "My name is Bob"}, "only quotes"),
        ("My bank is Orvel", "bank", "Orvel", {"subject": "Bram"}, "not mentioned"),
        ("Bram lives in Oslo", "location", "Oslo", {}, "someone else"),
        ("My brother lives in Oslo", "location", "Oslo", {}, "someone else"),
        ("My bank is Orvel", "name", "Orvel", {}, "name"),
        ("I don't live in Paris", "location", "Paris", {}, "opposite"),
        ("My bank is Orvel", "bank", "Orvel", {"retract": True}, "take this value back"),
    ],
)
def test_anything_else_is_refused_with_the_reason(message, attribute, value, more, reason):
    with pytest.raises(InvalidInput, match=reason):
        check(message, attribute, value, **more)
