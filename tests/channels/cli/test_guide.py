"""Plays docs/guide.md as it stands on the page, with the offline model."""

import re
import shlex
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[3] / "docs/guide.md"
PROMPT = "you › "


@pytest.mark.slow
def test_the_day_goes_as_the_guide_says(run):
    printed = {}
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL):
        if kind == "text":
            turns = [turn.splitlines() for turn in block.split(PROMPT)[1:]]
            replies = run("chat", typed="\n".join(message for message, *_ in turns)).out
            for line in (line for _, *reply in turns for line in reply if line):
                assert line in replies
                replies = replies.partition(line)[2]
            continue
        for line in block.splitlines():
            match shlex.split(line):
                case ["echo", text, ">", name]:
                    Path(name).write_text(text)
                case ["mia", command, *arguments]:
                    printed[command] = run(command, *arguments).out
                case _:
                    pytest.fail(f"Can't play: {line}")

    assert "Oslo" in printed["facts"]
    assert "stretch" in printed["reminders"]
    assert "Lisbon" in printed["reminders"]
    assert "Tessary" not in run("facts", "--history").out
    assert Path("memory.zip").exists()
