"""`mia setup`, against the scripted server."""

import os
import pty
import select
import subprocess
import sys
import termios

import pytest

from mia.channels.cli import setup
from mia.settings import load_settings
from tests.support.scripted_server import Say, ScriptedServer

KEY = "anthropic-test-key"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    path = tmp_path / "config" / "settings.env"
    monkeypatch.setenv("MIA_SAVED_SETTINGS", str(path))
    return path


@pytest.fixture
def server(monkeypatch):
    with ScriptedServer() as server:
        server.responder = lambda seen: Say("Ahoy")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.settings("anthropic")["anthropic_base_url"])
        yield server


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(setup, "_has_terminal", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda *prompt, **options: input())


@pytest.mark.slow
def test_the_first_chat_on_a_terminal_connects_a_model(saved, server):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "mia", "chat"]
    chat = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
    screen = b""
    try:
        for shown, typed in [
            ("Connect one now?", "y"),
            ("Which", "1"),
            ("Model [", ""),
            ("not shown", "a-wrong-key"),
            ("Try again?", "y"),
            ("Which", "1"),
            ("Model [", ""),
            ("not shown", KEY),
            ("you ›", "Hello"),
            ("Ahoy", None),
        ]:
            start = len(screen)
            # A hidden prompt discards what is typed before it has switched the echo off.
            while shown.encode() not in screen[start:] or ("shown" in shown and echoes(theirs)):
                is_shown = shown.encode() in screen[start:]
                if select.select([ours], [], [], 0.01 if is_shown else 60)[0]:
                    screen += os.read(ours, 4096)
                else:
                    assert is_shown, screen.decode()
            if typed is not None:
                os.write(ours, f"{typed}\r".encode())
    finally:
        chat.kill()
        chat.wait()
        os.close(ours)
        os.close(theirs)
    assert KEY.encode() not in screen
    assert (saved.stat().st_mode & 0o777, saved.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert "a-wrong-key" not in saved.read_text()


def echoes(descriptor):
    return termios.tcgetattr(descriptor)[3] & termios.ECHO


@pytest.mark.slow
def test_a_server_is_found_from_any_folder_and_other_settings_go_first(
    run, saved, server, terminal, tmp_path, monkeypatch
):
    address = server.settings("compatible")["base_url"]
    run("setup", typed=f"9\n4\n{address}\nllama3.3\n s3cret#'x \n")
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path / "other")
    assert run("chat", "Hello").out.startswith("Ahoy")
    assert server.seen[-1].headers["authorization"] == "Bearer s3cret#'x"

    (tmp_path / "other" / ".env").write_text(f"MIA_MODEL=compatible:qwen\nMIA_BASE_URL={address}/other\n")
    assert (load_settings().model, load_settings().compatible_api_key) == ("compatible:qwen", None)
    monkeypatch.setenv("MIA_MODEL", "offline")
    assert load_settings().model == "offline"


@pytest.mark.slow
def test_nothing_saved_is_replaced_unseen(run, saved, server, terminal):
    saved.parent.mkdir()
    saved.write_text(before := "# Mine\nMIA_USER=ilse\nANTHROPIC_API_KEY=an-earlier-key-1234")
    assert "Nothing is saved" in run("setup", typed="1\n\nwrong\nn\n", code=1).err
    asked = run("setup", typed=f"1\n\n{KEY}\nn\n", code=1).err
    assert ("ANTHROPIC_API_KEY=…1234" in asked, saved.read_text()) == (True, before)

    told = run("setup", typed=f"1\n\n{KEY}\ny\n", ANTHROPIC_API_KEY="stale").err
    assert "ANTHROPIC_API_KEY is also set in the environment" in told
    settings = load_settings()
    assert (settings.user, settings.anthropic_api_key.get_secret_value()) == ("ilse", KEY)
    assert saved.stat().st_mode & 0o777 == 0o600


def test_it_is_never_offered_to_a_pipe(run, saved):
    assert "Connect one" not in run("chat", typed="Hello\n").err
    assert "needs a terminal" in run("setup", code=1).err
    assert not saved.exists()


def test_it_is_offered_once_and_only_without_a_model(run, saved, terminal):
    assert "Connect one" not in run("chat", MIA_MODEL="offline").err
    assert ["Connect one" in run("chat", typed=typed).err for typed in ("n\n", "")] == [True, False]
