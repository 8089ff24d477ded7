"""Runs the programs of docs/apps.md, as they stand on the page."""

import io
import re
import sys
from pathlib import Path

import pytest

from mia.access import Keys
from tests.support.script import Say
from tests.support.servers import start_server as start_server

PROGRAMS = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/apps.md").read_text(), re.DOTALL
)


@pytest.mark.slow
@pytest.mark.parametrize("program", PROGRAMS, ids=["behind the protocol", "with its own model"])
def test_each_user_has_a_memory(program, start_server, model_server, monkeypatch, capsys):
    home, variables = start_server()
    own = model_server.settings("openai")
    variables |= {"OPENAI_BASE_URL": own["openai_base_url"], "OPENAI_API_KEY": own["openai_api_key"]}
    variables["MIA_API_KEY"], _ = Keys(home.stores).create_for_prefix("app-", "backend")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    model_server.responder = lambda seen: Say("Porto" if "Porto" in seen.system else "Oh")

    def run(user, typed):
        monkeypatch.setattr(sys, "argv", ["bot.py", user])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        exec(program, {})
        return capsys.readouterr().out

    assert len(program.splitlines()) <= 20
    run("ana", "Hello\nI live in Porto\n")
    assert "Porto" in run("ana", "Where do I live?\n")
    assert "Porto" not in run("bo", "Where do I live?\n")
