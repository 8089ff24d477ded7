"""Runs the programs of docs/extending.md, as they stand on the page."""

import re
from pathlib import Path

import pytest

from mia import open_mia
from tests.support.script import Call, Say

TOOLS, PROGRAM = re.findall(
    r"```python\n(.*?)```", (Path(__file__).parents[1] / "docs/extending.md").read_text(), re.DOTALL
)


@pytest.mark.slow
def test_the_tools_are_loaded_from_their_file_and_called(model_server, monkeypatch):
    Path("own.py").write_text(TOOLS)
    monkeypatch.setenv("MIA_TOOLS", "own.py")
    model_server.play(Call(("stock", {"part": "bolt"}), ("order", {"part": "bolt"})), Say("Done."))
    with open_mia(user="ilse", **model_server.settings("compatible")) as mia:
        turn = mia.chat("Order a bolt")
    assert {(each.tool, each.ok) for each in turn.actions} == {("stock", True), ("order", True)}
    assert any("Ordered bolt for ilse" in seen.text for seen in model_server.seen)


def test_the_program_answers_with_its_source(capsys):
    exec(PROGRAM, {})
    assert capsys.readouterr().out == "Your location is Porto [1]. I live in Porto\n"
