"""The chat's commands from a pipe, and its drafts and keys on a real terminal."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial

import pytest

from mia import clock
from mia.channels.cli.chat import _Chat
from mia.channels.cli.session import LocalSession, Notices
from tests.support.homes import passing_judge
from tests.support.script import Say
from tests.support.servers import start_server as start_server
from tests.support.waiting import eventually


@pytest.mark.slow
def test_a_conversation_is_edited_renamed_found_and_gone_on_with(run):
    typed = "/retry\nWhere is the quince?\n/edit Where is the pear?\n/rename Fruit bowl\n"
    assert "no message to try again" in run("chat", "--conversation", "c", typed=typed, code=1).err
    (found,) = run("conversations", "pear", "--json")["items"]
    assert (found["id"], found["title"], found["length"]) == ("c", "Fruit bowl", 2)
    assert run("conversations", "quince", "--json")["items"] == []
    assert run("chat", "--conversation", "c", typed="/retry\n").out
    assert "\t2\tPears" in run("conversations", "--rename", "c", "Pears").out


def test_a_temporary_chat_reads_a_file_and_leaves_nothing(run, tmp_path, model_server):
    model = {f"MIA_{name.upper()}": value for name, value in model_server.settings("compatible").items()}
    model_server.play(lambda seen: Say("4,321 zorbs" if "4,321 zorbs" in seen.text else "Unread"))
    (tmp_path / "pay slip.txt").write_text("The net pay is 4,321 zorbs.")
    typed = f"/attach '{tmp_path}/pay slip.txt'\nWhat is the net pay?\n"
    assert "4,321 zorbs" in run("chat", "--temporary", typed=typed, **model).out
    files = (each for each in (tmp_path / "home").rglob("*") if each.is_file())
    assert [each for each in files if b"zorbs" in each.read_bytes()] == []
    assert "There is no file nowhere" in run("chat", typed="/attach nowhere\n", code=1).err


def test_a_reminder_shows_in_its_own_chat_though_another_was_quicker(make_home, advance, capsys):
    session = LocalSession(make_home(), "default")
    chats = {id: _Chat(session, Notices(), id, None, "assistant", False, False) for id in "abc"}
    session.mia.add_reminder("Stretch", at=clock.now(), conversation_id="c")
    advance(1)
    session.mia.catch_up()
    shown = []
    for id in "abcc":
        chats[id].show_arrivals()
        shown.append("⏰ Stretch" in capsys.readouterr().err)
    assert shown == [True, False, True, False]


@pytest.mark.slow
def test_an_approval_is_answered_by_typing(run):
    done = run("chat", typed="My bank is Orvel\nForget my bank\nyes\n")
    assert "Erased 1 fact" in done.out
    assert "→ Saving to memory" in done.err


class Terminal:
    def __init__(self, end):
        self._end, self.printed, self._read = end, b"", 0
        threading.Thread(target=self._listen, daemon=True).start()

    def type(self, text):
        os.write(self._end, text.encode())

    def expect(self, text):
        """Gives what was printed up to it."""
        eventually(lambda: text.encode() in self.printed[self._read :])
        start, self._read = self._read, self.printed.index(text.encode(), self._read) + len(text.encode())
        return self.printed[start : self._read].decode()

    def _listen(self):
        with suppress(OSError):
            while data := os.read(self._end, 4096):
                self.printed += data


@contextmanager
def in_a_terminal(*arguments, **environment):
    ours, theirs = os.openpty()
    environment = os.environ | environment | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    # A run in the background would pass on that it ignores Ctrl-C.
    interruptible = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [sys.executable, "-m", "mia", *arguments]
    with subprocess.Popen(command, env=environment, preexec_fn=interruptible, **streams) as process:
        os.close(theirs)
        try:
            yield Terminal(ours)
            assert process.wait(30) == 0
        finally:
            process.kill()
            os.close(ours)


@pytest.mark.slow
@pytest.mark.parametrize("where", ["here", "on a server"])
def test_drafts_and_reminders_show_and_either_key_stops(model_server, start_server, run, where):
    model_server.structured = passing_judge
    settings = model_server.settings("compatible") | {"judge_model": ""}
    local = {f"MIA_{name.upper()}": str(value) for name, value in settings.items()}
    held = Say("Alpha beta gamma delta epsilon omega", hold=threading.Event())
    model_server.play(held, held, Say("All done."))
    environment = local if where == "here" else start_server(**settings)[1]
    run("reminders", "add", "Stretch", "--at", clock.now().isoformat(), **environment)
    with in_a_terminal("chat", **environment) as terminal:
        for line, key in (("Count\r", "\x1b"), ("/retry\r", "\x03")):
            terminal.expect("you ›")
            terminal.type(line)
            assert "Alpha" in terminal.expect("draft, not yet checked")
            terminal.type(key)
            assert "omega" not in terminal.expect("Stopped. No action was taken.")
        terminal.expect("you ›")
        terminal.type("/edit\r")
        terminal.expect("Count")
        terminal.type(" again\r")
        terminal.expect("All done.")
        terminal.expect("you ›")
        terminal.type("\x04")
    assert terminal.printed.count("⏰ Stretch".encode()) == 1
    assert [each for each in model_server.seen if not each.schema][-1].text.endswith("Count again")
