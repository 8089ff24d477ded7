"""Settings and prompts."""

import re
from pathlib import Path

import pytest

from mia import InvalidInput
from mia.prompts import Prompts
from mia.settings import Settings, load_settings, variable_name
from tests.support.scripted_server import Say

EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("MIA_MODE=loose", "MIA_MODE: Input should be 'assistant' or 'strict'"),
        ("MIA_MODEL=claude", "MIA_MODEL: must be anthropic:NAME"),
        ("MIA_MODEL=openai:gpt-6-luna", "needs OPENAI_API_KEY"),
        ("MIA_MODEL=compatible:llama", "needs MIA_BASE_URL"),
        ("MIA_RECALL_K=many", "MIA_RECALL_K: Input should be a valid integer"),
        ("OPENAI_BASE_URL=localhost", "OPENAI_BASE_URL: must begin with http"),
        ("MIA_WEB_SEARCH=brave", "needs BRAVE_API_KEY"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, line, message):
    (tmp_path / ".env").write_text(line, encoding="utf-8-sig")
    with pytest.raises(InvalidInput, match=message):
        load_settings()


def test_the_model_follows_the_key(monkeypatch):
    assert load_settings().model == "offline"
    monkeypatch.setenv("MISTRAL_API_KEY", "key")
    assert load_settings().model.startswith("mistral:")


def test_the_example_names_every_setting_and_changes_nothing(tmp_path):
    assert set(re.findall(r"(?m)^# ?([A-Z_]+)=", EXAMPLE.read_text())) == set(
        map(variable_name, Settings.model_fields)
    )
    defaults = load_settings()
    (tmp_path / ".env").write_text(EXAMPLE.read_text())
    assert load_settings() == defaults


def override(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)
    return folder


def test_a_prompt_can_be_overridden(make_home, model_server, tmp_path):
    folder = override(tmp_path / "mine", "system/assistant.md", "Speak like a pirate for $5. {{rules}}")
    model_server.play(Say("Arr."))
    make_home(**model_server.settings("compatible"), prompts=folder).mia("default").chat("Hello {{rules}}")
    assert model_server.seen[0].system.startswith("Speak like a pirate for $5. ## Evidence")
    assert model_server.seen[0].last_user.endswith("Hello {{rules}}")


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("assistant.md", "Hi", "assistant.md is none of"),
        ("system/strict.md", "{{name}}", "It can use: rules"),
    ],
)
def test_a_mistaken_override_is_refused(tmp_path, name, text, problem):
    with pytest.raises(InvalidInput, match=problem):
        Prompts(override(tmp_path / "mine", name, text))
