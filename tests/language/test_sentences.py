"""Taking sentences out of a text."""

import pytest

from mia.language.sentences import split, without


@pytest.mark.parametrize(
    "sentences",
    [
        ["Hi. ", "Dr. Lee and J. Berg came [1]. ", "Did they? ", "“Yes.” ", "It cost 1.5 euros"],
        ["i live in lisbon. ", "my bank is orvel"],
        ["我住在里斯本。", "我的银行是Orvel。"],
        ["मैं लिस्बन में रहता हूँ। ", "मेरा बैंक ओरवेल है।"],
        ["The spare key for the back office is with the neighbour\n", "Buy milk"],
        ["To do:\n", "1. Buy milk\n", "- eggs\n\n", "| a | b |\n"],
        ["This line is long enough to have been wrapped by an editor in\nLisbon. ", "Done."],
    ],
)
def test_they_join_into_the_text_again(sentences):
    assert split("".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("One. Gone. Two.", "One. Two."),
        ("One. Gone.\n\nTwo.\n", "One.\n\nTwo.\n"),
        ("One.\n\nGone.\n", "One.\n"),
        ("if home:\n    Gone()\nprint(x)", "if home:\nprint(x)"),
        ("Gone. One.", "One."),
        ("\nGone.", ""),
    ],
)
def test_the_rest_keeps_its_layout(text, rest):
    assert without(text, lambda sentence: "Gone" in sentence) == rest
