"""Socket Mode, through slack-sdk's own client and a WebSocket on loopback."""

import base64
import hashlib
import json
import re
import secrets
import signal
import socket
import struct
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from mia.channels.slack import socket_mode
from tests.support.loopback import Answer
from tests.support.slack import APP_TOKEN, shown
from tests.support.waiting import eventually

_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_TEXT, _PING, _PONG = 1, 9, 10


class Line:
    """The server's end of a WebSocket, as RFC 6455 has it."""

    def __init__(self, listener):
        self._socket = listener.accept()[0]
        self._socket.settimeout(60)
        self._incoming = self._socket.makefile("rb")
        request = b"".join(iter(self._incoming.readline, b"\r\n"))
        key = re.search(rb"(?i)sec-websocket-key: (\S+)", request)[1]
        proof = base64.b64encode(hashlib.sha1(key + _GUID).digest())
        self._socket.sendall(b"HTTP/1.1 101 Switching Protocols\r\nSec-WebSocket-Accept: %s\r\n\r\n" % proof)
        self.send({"type": "hello"})

    def send(self, message):
        self._write(_TEXT, json.dumps(message).encode())

    def deliver(self, payload):
        """What the acknowledgement carries."""
        id, kind = secrets.token_hex(8), "slash_commands" if "command" in payload else "events_api"
        self.send(
            {"type": "interactive" if "actions" in payload else kind, "envelope_id": id, "payload": payload}
        )
        while (frame := self._read())[0] != _TEXT:
            assert frame[0] == _PING
            self._write(_PONG, frame[1])
        answer = json.loads(frame[1])
        assert answer["envelope_id"] == id
        return answer.get("payload")

    def close(self):
        self._incoming.close()
        self._socket.close()

    def _write(self, kind, data):
        length = bytes([len(data)]) if len(data) < 126 else struct.pack("!BH", 126, len(data))
        self._socket.sendall(bytes([0x80 | kind]) + length + data)

    def _read(self):
        first, second = self._incoming.read(2)
        length = second & 0x7F if second & 0x7F < 126 else int.from_bytes(self._incoming.read(2))
        mask, data = self._incoming.read(4), self._incoming.read(length)
        return first & 0x0F, bytes(byte ^ mask[place % 4] for place, byte in enumerate(data))


@pytest.fixture
def listener(slack):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        slack.socket_url = f"ws://127.0.0.1:{server.getsockname()[1]}/link"
        yield server


@contextmanager
def serving():
    command = [sys.executable, "-m", "mia", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.slow
def test_mia_serve_answers_without_a_public_address(slack, listener, ilse, channel, monkeypatch):
    monkeypatch.setenv("MIA_SLACK_APP_TOKEN", APP_TOKEN)
    monkeypatch.delenv("MIA_SLACK_SIGNING_SECRET")
    with serving() as mia, closing(Line(listener)) as first:
        event = slack.direct(ilse, "My bank is Orvel")
        assert [first.deliver(each) for each in (event, event, {"event": 4})] == [None] * 3
        eventually(lambda: slack.posts)

        first.send({"type": "disconnect", "reason": "refresh_requested"})
        with closing(Line(listener)) as second:
            assert second.deliver(slack.command(ilse, "What is my bank?"))["text"] == "Working on it…"
            eventually(lambda: slack.called("commands"))
            mia.send_signal(signal.SIGINT)
        told = mia.communicate(timeout=60)[1]
    assert ["Orvel" in shown(each) for each in slack.posts] == [True, True]
    assert "Connected to the Slack workspace Orvel" in told
    assert "Traceback" not in told
    assert mia.returncode == 0


@pytest.mark.slow
def test_a_wrong_token_is_named(run, slack):
    told = run("serve", "--port", 0, code=1, MIA_SLACK_APP_TOKEN="xapp-old").err
    assert "Slack refused MIA_SLACK_APP_TOKEN: invalid_auth" in told


@pytest.mark.slow
def test_an_outage_at_the_start_is_waited_out(team, slack, listener, ilse, monkeypatch):
    monkeypatch.setattr(socket_mode, "RETRY_SECONDS", 0.01)
    slack.faults_before["apps.connections.open"] += [None, Answer({"ok": False, "error": "fatal_error"}, 500)]
    told = []
    with socket_mode.connected(team.home, APP_TOKEN, told.append), closing(Line(listener)) as line:
        line.deliver(slack.direct(ilse, "My bank is Orvel"))
    team.work()
    assert ["keeps trying" in each for each in told] == [True, True, False]
    assert len(slack.posts) == 1


@pytest.mark.slow
def test_a_button_is_heard(team, slack, listener, ilse, monkeypatch):
    monkeypatch.setattr(socket_mode, "RETRY_SECONDS", 0.01)
    slack.faults_before["apps.connections.open"].append(None)  # so that it connects on a thread
    team.direct(ilse, "My bank is Orvel")
    team.direct(ilse, "Forget my bank")
    with socket_mode.connected(team.home, APP_TOKEN, print), closing(Line(listener)) as line:
        line.deliver(slack.press(ilse, slack.posts[-1], "Yes"))
    team.work()
    assert "Erased 1 fact" in shown(slack.posts[-1])
