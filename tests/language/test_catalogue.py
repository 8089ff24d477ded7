import re
import tomllib
from pathlib import Path

import pytest

from mia.language import catalogue
from mia.language.catalogue import LANGUAGES, say, say_counts
from mia.language.quotes import find


def sentences(language):
    return tomllib.loads(Path(catalogue.__file__).with_name(f"{language}.toml").read_text("utf-8"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_sentence_and_names_no_tool_or_variable(language):
    def placeholders(language):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in sentences(language).items()}

    assert placeholders(language) == placeholders("en")
    assert [text for text in sentences(language).values() if re.search(r"[_`]", text)] == []


def test_another_language_gets_english_and_a_users_braces_stay_text():
    assert say("tr", "note_failed", title="{title} {0}") == "I couldn't save the note “{title} {0}”."


def test_counts_agree_in_number():
    assert say_counts("de", {"facts": 1, "messages": 2}) == "1 Fakt und 2 Nachrichten"


@pytest.mark.parametrize(
    ("words", "text", "found"),
    [
        ("I've switched to Orvel.", "I’ve  switched to ORVEL", True),
        ("波尔图", "我住在波尔图。", True),
        ("4", "My shoe size is 43", False),
        ("43", "My shoe size is 43.5", False),
        (" ", "My bank is Orvel", False),
        (".*", "My bank is Orvel", False),
    ],
)
def test_a_quote_must_stand_whole(words, text, found):
    assert bool(find(words, text)) is found
