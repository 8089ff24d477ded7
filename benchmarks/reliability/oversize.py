"""Sends input that is too large, too deep or too wide to a server whose memory is capped. Linux only."""

import argparse
import json
import os
import re
import resource
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import httpx2

from benchmarks.reliability.client import connect
from benchmarks.reliability.outcome import Outcome
from benchmarks.reliability.servers import Server, new_key
from mia.client.shapes import MAX_BODY_BYTES

CAP_MB = 512
_ROOM = MAX_BODY_BYTES - 100


@dataclass(frozen=True)
class Case:
    path: str
    body: Callable[[], bytes | Iterable[bytes]]
    status: int


def _filled(start: bytes, each: bytes, end: bytes) -> Callable[[], bytes]:
    return lambda: start + each * (_ROOM // len(each)) + end


def _many_fields() -> bytes:
    return b'{%s"query": "x"}' % b"".join(b'"%x":0,' % n for n in range(_ROOM // 10))


def _most_messages() -> bytes:
    message = {"conversation_id": "c", "speaker": "s", "text": "Yes, [this] is {fine}. " * 1700}
    return json.dumps({"messages": [message] * 100}).encode()


CASES = {
    "A small search": Case("/search", lambda: b'{"query": "x"}', 200),
    "500 MB, of unstated length": Case("/chat", lambda: repeat(b" " * 10**6, 500), 413),
    "500 MB to Slack's route": Case("/slack/events", lambda: repeat(b" " * 10**6, 500), 413),
    "A 4 MB message": Case("/chat", _filled(b'{"message": "', b"a, ", b'"}'), 422),
    "A 4 MB number": Case("/facts", _filled(b'{"value": ', b"9", b"}"), 400),
    "4 MB of escapes, unclosed": Case("/chat", _filled(b'{"message": "', b'\\",', b""), 400),
    "Lists 4 million deep": Case("/chat", _filled(b"", b"[", b""), 400),
    "Objects 800,000 deep, to MCP": Case("/mcp", _filled(b"", b'{"a":', b""), 400),
    "1.3 million empty messages": Case("/messages", _filled(b'{"messages": [', b"{},", b"{}]}"), 413),
    "2 million wrong kinds": Case("/search", _filled(b'{"query": "x", "kinds": [', b"0,", b"0]}"), 413),
    "400,000 unknown fields": Case("/search", _many_fields, 413),
    "1 million fractions, to sign in": Case("/sign-in", _filled(b"[", b"0.1,", b"0]"), 413),
    "3.9 MB of messages, stored": Case("/messages", _most_messages, 200),
}


def _cpu_ms(pid: int) -> float:
    """Unlike the time that passed, it says the same on a busy machine."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _peak_mb(pid: int) -> int:
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) // 1024 if peak else 0  # a process that has died has none


def _status(http: httpx2.Client, case: Case) -> int:
    try:
        return http.post(case.path, content=case.body()).status_code
    except httpx2.TransportError:
        return 0


def run(folder: Path, cases: Mapping[str, Case] = CASES, cap_mb: int = CAP_MB) -> Outcome:
    key, outcome = new_key(folder, "team"), Outcome()
    with Server(folder) as server, connect(server.url) as http:
        http.headers.update({"Authorization": f"Bearer {key}", "Content-Type": "application/json"})
        pid = server.process.pid
        for path in ("/slack/events", "/mcp", "/search"):  # so that no case pays for an import
            http.post(path, json={"query": "x"})
        resource.prlimit(pid, resource.RLIMIT_DATA, (cap_mb * 2**20, cap_mb * 2**20))
        for name, case in cases.items():
            Path(f"/proc/{pid}/clear_refs").write_text("5")  # forgets the peak so far
            before, status = _cpu_ms(pid), _status(http, case)
            outcome.rows[name] = {
                "status": status,
                "CPU ms": round(_cpu_ms(pid) - before),
                "peak MB": _peak_mb(pid),
            }
            if status != case.status:
                outcome.faults.append(f"{name}: {status or 'no answer'}, and not {case.status}")
    return outcome


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory(prefix="mia-oversize-") as folder:
        run(Path(folder)).report()


if __name__ == "__main__":
    main()
