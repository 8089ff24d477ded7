"""The local commands."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.homes import fact
from tests.support.loopback import Answer, Loopback


def mia(*arguments, typed="", code=0, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "mia", *arguments],
        input=typed,
        capture_output=True,
        text=True,
        env=os.environ | environment,
        timeout=120,
    )
    assert done.returncode == code, done.stderr
    assert "Traceback" not in done.stderr
    return done


def write_messages(path, *texts):
    lines = (
        {"id": f"m{n}", "conversation_id": "c", "speaker": "Ilse", "text": text, "at": f"202{n}-03-01"}
        for n, text in enumerate(texts)
    )
    path.write_text("\n".join(map(json.dumps, lines)))
    return str(path)


@pytest.mark.slow
def test_it_learns_and_after_a_restart_answers_with_the_source():
    first = mia("chat", typed="I live in Lisbon\nI moved to Porto\n")
    second = mia("chat", "Where do I live?")
    answer, source = second.stdout.splitlines()
    assert answer == "Your location is Porto [1]."
    assert "“I moved to Porto”" in source
    assert (first.stderr + second.stderr).count("offline model") == 1


@pytest.mark.slow
def test_an_injected_failure_shows_its_retries(run):
    done = run("chat", "Write a note: buy milk", INJECT_FAILURE="write_note")
    assert [line[:33] for line in done.err.splitlines() if "retry" in line] == [
        "↻ write_note failed, retry 1 of 2",
        "↻ write_note failed, retry 2 of 2",
    ]
    assert done.out.startswith("I couldn't save the note.")


def test_import_then_facts_and_search(run, tmp_path):
    path = write_messages(tmp_path / "old.jsonl", "I live in Lisbon", "I moved to Porto")
    assert run("import", "--json", path, "--space", "team")["added"] == 2
    assert [
        each["value"] for each in run("facts", "--json", "--space", "team", "--as-of", "2020-06-01")["items"]
    ] == ["Lisbon"]
    hits = run("search", "--json", "Lisbon", "--kind", "message", "-k", "1", "--space", "team")["items"]
    assert [(hit["id"], hit["outdated"]) for hit in hits] == [("m0", True)]
    assert run("facts", "--json", "--history") == {"items": [], "next": None}


def test_a_file_with_a_bad_line_stores_nothing(run, tmp_path):
    path = write_messages(tmp_path / "old.jsonl", "I live in Lisbon", " ")
    assert "line 2: “text” is empty" in run("import", path, code=1).err
    assert run("search", "--json", "Lisbon")["items"] == []


def test_extract_states_the_cost_before_it_spends(run, tmp_path, model_server):
    run("import", write_messages(tmp_path / "old.jsonl", "Finally joined Acme"))
    model = {"MIA_MODEL": "compatible:any", "MIA_BASE_URL": model_server.settings("compatible")["base_url"]}
    model_server.structured = lambda seen: {"facts": [fact("employer", "Acme", "joined Acme")]}
    assert "1 message takes 1 call" in run("extract", code=1, **model).err
    assert model_server.seen == []
    assert run("extract", "--json", "--yes", **model) == {"messages": 1, "facts": 1}


@pytest.mark.slow
def test_without_the_embedding_model_it_says_so_and_uses_keywords(tmp_path):
    with Loopback(lambda request: Answer({}, 404)) as hub:
        done = mia(
            "chat",
            typed="My bank is Orvel\nWhat is my bank?\n",
            MIA_EMBEDDINGS="local:all-MiniLM-L6-v2",
            MIA_MODEL_CACHE=str(tmp_path / "models"),
            HF_HOME=str(tmp_path / "hub"),
            HF_ENDPOINT=hub.url,
        )
    assert "Searching by keywords alone" in done.stderr
    assert "Your bank is Orvel [1]." in done.stdout


def test_stored_text_cannot_drive_the_terminal(run):
    done = run("chat", "My motto is [bold]\x1b[2Jgo")
    assert done.out == "Noted. Your motto is [bold]\ufffd[2Jgo.\n"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["chat", " "], "message: is empty"),
        (["facts", "--space", "../x"], "space's name"),
        (["extract"], "needs a"),
    ],
)
def test_bad_input_is_named_on_standard_error(run, arguments, problem):
    done = run(*arguments, code=1)
    assert (done.out, problem in done.err) == ("", True)
